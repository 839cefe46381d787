// Bringing duelists in and out, on the Roster tab: pasted rows, spreadsheets and roster files.
import { hasStatus, postFile } from "./api.js";
import { card, download, labelled, tick, upload } from "./controls.js";
import { button, counted, el } from "./dom.js";
import { sheet } from "./sheets.js";
import { attempt, sentence } from "./taps.js";

/** @typedef {import("./roster.js").RosterTab} RosterTab */

/** Names beyond this many are only counted. */
const MOST_NAMED = 40;

let removeOthers = false;
/** What was pasted is kept until it has been imported. */
let pasted = "";

/** @param {string} verb @param {string[]} names */
function part(verb, names) {
  return names.length > 0 && el("div", {}, el("h3", {}, `${verb} ${counted(names.length, "duelist")}`),
    el("p", {}, names.slice(0, MOST_NAMED).join(", "), names.length > MOST_NAMED && `, and ${names.length - MOST_NAMED} more`));
}

/**
 * Shows what some text would do to the roster, and asks. It fails if the box cannot read the text.
 * @param {RosterTab} tab @param {string} name @param {Blob | string} body @param {() => void} [imported]
 */
async function offerImport(tab, name, body, imported) {
  const query = { file: name, replace: String(removeOthers) };
  /** @template T @param {Record<string, string>} more @returns {Promise<T>} */
  const send = (more) => postFile("/api/roster/import", { ...query, ...more }, body);
  /** @type {Preview} */
  const { revision, add, replace, update, remove, remarks = [] } = await send({ preview: "true" });
  const changes = add.length + replace.length + update.length + remove.length > 0;
  sheet(changes ? `Import ${name}?` : "Nothing to import", ({ close }) => [
    !changes && el("p", {}, `The roster already matches ${name}.`),
    part("Removes", remove), part("Replaces", replace), part("Updates", update),
    update.length > 0 && el("p", { class: "faint" }, "They keep their present losses and their effects."),
    part("Adds", add),
    ...remarks.map((remark) => el("p", { class: "faint" }, remark)),
    changes && button("Import", () => attempt(() => {
      close();
      return tab.changed(send({ revision: String(revision) }), "Imported.").then(imported);
    }), { class: remove.length > 0 ? "danger" : "primary" }),
  ]);
}

/** Returns the message for a mistake in the text, which must stay in view while it is put right. Any other error is thrown, for a toast. @param {unknown} error */
function faultInText(error) {
  if (!hasStatus(error, 400)) throw error;
  return sentence(error);
}

/** @param {RosterTab} tab @param {File} file */
function importFile(tab, file) {
  return offerImport(tab, file.name, file).catch((error) => {
    const fault = faultInText(error);
    sheet("Nothing was imported", () => [el("p", { class: "fault", role: "alert" }, fault)]);
  });
}

/** @param {RosterTab} tab */
function pasteRows(tab) {
  let fault = "";
  sheet("Paste rows", ({ draw, close }) => [
    el("p", {}, "Copy the cells from your spreadsheet, with their headings. One column is Name, and the others are numbers and notes, such as Willpower, WIS, PSPs, Group and Notes."),
    labelled("Rows", el("textarea", { rows: 8, wrap: "off", spellcheck: "false", value: pasted, oninput: (_, field) => (pasted = field.value) })),
    el("p", { key: "fault", class: "fault", role: "alert" }, fault),
    button("Check these rows", () => attempt(async () => {
      fault = await offerImport(tab, "the pasted rows", pasted, () => {
        pasted = "";
        close();
      }).then(() => "", faultInText);
      draw();
    }), { class: "primary" }),
  ]);
}

/** @param {RosterTab} tab @param {string} group is the one to export, or "" for everyone */
export function transferCard(tab, group) {
  /** @param {string} kind @param {string} format */
  const exporter = (kind, format) => download(`Export ${group || "all"} ${kind}`, `/api/roster/export?${new URLSearchParams({ format, group })}`);
  return card("Spreadsheets and files",
    el("div", { key: "in", class: "row" }, button("Paste rows", () => pasteRows(tab)), upload("Import a file", (file) => attempt(() => importFile(tab, file)))),
    tick("An import also removes everyone who is not in it", removeOthers, (ticked) => {
      removeOthers = ticked;
      tab.draw();
    }),
    tab.roster().duelists.length > 0 && el("div", { key: "out", class: "row" }, exporter("as a spreadsheet", "csv"), exporter("as TOML", "toml")));
}
