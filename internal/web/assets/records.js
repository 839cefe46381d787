// Past duels and their exports, and the care of the box itself.
import { post, request } from "./api.js";
import { button, byId, counted, el, put, title } from "./dom.js";
import { LogView } from "./log.js";
import { attempt, confirm, download, sheet, toast, turn, upload } from "./prompts.js";
import { Log } from "./shapes.js";

const FORMATS = Object.entries({ text: "Text", csv: "CSV", json: "JSON" });

/** Offers an export in each format. @param {string} what @param {string} query */
function formats(what, query) {
  return el("div", { class: "row", role: "group", "aria-label": what },
    ...FORMATS.map(([format, label]) => download(label, `/api/export?format=${format}${query}`)));
}

/** Offers duels as the GM saw them, or as the players did. @param {string} what @param {string} query */
function exportsOf(what, query) {
  const links = el("div", {}, formats(what, query));
  const forPlayers = el("input", { type: "checkbox" });
  forPlayers.addEventListener("change", () => put(links, formats(what, `${query}&public=${forPlayers.checked}`)));
  return el("section", { class: "card" }, el("h2", {}, what), links, el("label", { class: "tick" }, forPlayers, "For players: leave out hidden numbers"));
}

/** @param {Summary} summary */
async function openDuel({ id }) {
  /** @type {PastDuel} */
  const { names, result, entries } = await request(`/api/duels/${id}`);
  const log = new Log();
  const steps = el("div");
  log.add(entries);
  new LogView(steps, log).show(names);
  sheet(names.join(" v "), el("p", {}, result), exportsOf("Export this duel", `&id=${id}`), steps);
}

export async function openPast() {
  const list = el("ul", { class: "list" });
  const more = el("div");
  /** @param {string} query */
  async function load(query) {
    /** @type {Duels} */
    const { duels, before, day } = await request(`/api/duels${query}`);
    list.append(...duels.map((duel) => el("li", {}, el("button", { type: "button", onclick: () => attempt(() => openDuel(duel)) },
      el("b", {}, duel.names.join(" v ")), el("small", {}, duel.result),
      el("small", {}, `No. ${duel.id} · ${title(duel.rules)} · ${new Date(duel.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`)))));
    put(more, before ? button("Show older duels", () => attempt(() => load(`?before=${before}`))) : null);
    return day;
  }
  const day = await load("");
  put(byId("past"), el("section", { class: "card" }, el("h2", {}, "Past duels"), list.firstChild ? list : el("p", { class: "faint" }, "None yet."), more),
    exportsOf("Export every duel", ""),
    day ? el("section", { class: "card" }, el("h2", {}, `Convention day ${day}`), formats("The day's figures", "&day=latest")) : null);
}

/** @param {File} file */
function restore(file) {
  confirm("Restore this backup?", `${file.name} replaces the roster and every duel. What is there now is kept as a file in the box's data folder.`, "Restore it", async () => {
    toast("Restoring…");
    /** @type {Restored} */
    const { duelists, duels } = await request("/api/restore", { method: "POST", body: file });
    toast(`Restored ${counted(duelists, "duelist")} and ${counted(duels, "duel")}.`);
  });
}

function renew() {
  confirm("Renew the code?", "Every other phone is signed out, and needs the new code from the box.", "Renew it", async () => {
    await post("/api/gm/renew", {});
    toast("The code is renewed. The box shows it from its menu.");
  });
}

/** @param {boolean} convention @param {boolean} networked */
export function boxPanel(convention, networked) {
  /** @param {string} heading @param {string} words @param {HTMLElement[]} controls */
  const card = (heading, words, ...controls) =>
    el("section", { class: "card" }, el("h2", {}, heading), el("p", { class: "faint" }, words), el("div", { class: "row" }, ...controls));
  /** @param {string} label @param {string} href */
  const link = (label, href) => el("a", { class: "button", href, target: "_blank" }, label);
  return [
    card("Convention", "The box teaches the game, takes on all comers and keeps a leaderboard. The duel on the table ends, and the roster is left alone.",
      button("Convention mode", () => (convention ? turn("convention", false)
        : confirm("Start convention mode?", "The duel on the table is ended where it stands.", "Start it", () => post("/api/gm/switch", { switch: "convention", on: true }))),
      { "aria-pressed": convention })),
    card("Audience", "These pages show only what the players may see, and need no code.", link("For a TV", "/audience"), link("For a stream overlay", "/audience?transparent")),
    card("Backup", "One file holds the roster and every duel.", download("Download a backup", "/api/backup"), upload("Restore a backup", restore)),
    networked && card("The GM's code", "Renew it if a player has seen it.", button("Renew the code", renew)),
  ];
}
