// The Event tab's card for an event with several boxes. The host lists its tables, and a table shows its host.
import { postFile } from "./api.js";
import { card, form, inputField, upload } from "./controls.js";
import { button, counted, el } from "./dom.js";
import { changeEvent, desk, loadEvent } from "./event.js";
import { ask, confirm, sheet } from "./sheets.js";
import { attempt, sentence, toast } from "./taps.js";

/** A table reports every two seconds, so one that has been silent this long is cut off. */
const SILENT_SECONDS = 15;

/** @param {number | undefined} silent */
function contact(silent) {
  if (silent === undefined) return el("small", { class: "fault" }, "Not heard from since this box started.");
  if (silent < SILENT_SECONDS) return el("small", {}, "In touch.");
  return el("small", { class: "fault" }, `Not heard from for ${silent < 120 ? counted(silent, "second") : counted(Math.floor(silent / 60), "minute")}.`);
}

/** @param {Place} table */
function tableRow({ id, name, code = "", joined, silent }) {
  const remove = () => confirm(`Remove ${name}?`, "Its match goes to another table, and results that it has not sent yet are refused. Those that it has sent stay.",
    "Remove it", () => changeEvent("event/table/remove", { id }));
  return el("li", { key: id, class: "row spread" },
    el("div", {}, el("b", {}, name), " ", el("code", {}, code.replace(/(....)(?=.)/g, "$1-")), joined ? contact(silent) : el("small", {}, "Has not joined yet.")),
    button("Remove", remove, { "aria-label": `Remove ${name}` }));
}

/** @param {File} file */
function importDay(file) {
  return attempt(async () => {
    /** @type {{new: number, known: number}} */
    const done = await postFile("/api/gm/event/import", { file: file.name }, file);
    await loadEvent();
    toast(`Imported ${counted(done.new, "new result")}. ${done.known} had come already.`);
  });
}

function join() {
  const typed = { address: "", code: "" };
  /** @param {string} label @param {keyof typed} name @param {string} placeholder */
  const field = (label, name, placeholder) => inputField(label, { placeholder, required: true, autocapitalize: "none" }, (text) => (typed[name] = text));
  sheet("Join an event", ({ close }) => [
    el("p", { class: "faint" }, "On the host's Event tab, add a table. Type the address and the code that it shows."),
    form({ class: "column" }, () => attempt(() => changeEvent("event/join", typed).then(close)),
      field("The host's address", "address", "192.168.1.20:8080"), field("The table's code", "code", "XXXX-XXXX-XXXX"), el("button", { class: "primary" }, "Join")),
  ]);
}

/** @param {Joined} joined */
function hostCard({ address, table, unsent, silent, fault, refused }) {
  const consequence = unsent > 0 ? `The host has still to get ${counted(unsent, "result")}. Join it again later, or export the day as JSON and import it there.` : "The host has every result.";
  return card("Tables",
    el("div", {}, el("p", {}, "This box is ", el("b", {}, table), ` of the event at ${address}.`), contact(silent)),
    el("p", { class: "faint" }, unsent > 0 ? `Waiting to be sent: ${counted(unsent, "result")}.` : "Every result has been sent."),
    el("p", { class: "fault" }, [fault, refused].filter(Boolean).map(sentence).join(" ")),
    button("Leave the event", () => confirm("Leave the event?", consequence, "Leave it", () => changeEvent("event/leave", {}))));
}

export function tablesCard() {
  if (desk.joined) return hostCard(desk.joined);
  const tables = desk.places.filter(({ code }) => code);
  const add = () => ask("Add a table", "Name", `Table ${tables.length + 2}`, "Add it", (name) => changeEvent("event/table", { name }));
  return card("Tables",
    el("p", { class: "faint" }, tables.length === 0 ? "Other boxes can play in this event, and share its leaderboard."
      : desk.shared ? `Each joins from its own Event tab, with the address ${desk.shared.replace(/^http:\/\//, "")} and its code.`
        : "No other box can reach this one yet. Invite phones on the Box tab."),
    el("ul", { class: "list" }, ...tables.map(tableRow)),
    el("div", { class: "row" }, button("Add a table", add), upload("Import a table's day", importDay), tables.length === 0 && button("Join another box", join)));
}
