// The GM's prepared encounters: listing, starting, saving, importing and exporting them.
import { hasStatus, post, postFile } from "./api.js";
import { download, form, inputField, tick, upload } from "./controls.js";
import { button, counted, el } from "./dom.js";
import { watchDuel } from "./gm.js";
import { live } from "./live.js";
import { confirm, sheet } from "./sheets.js";
import { attempt, toast } from "./taps.js";

/** @param {string} name */
function start(name) {
  const { at, onBox } = live.state.gm;
  return attempt(() => post("/api/gm/encounters/start", { name, at: onBox ? at : undefined }).then(() => watchDuel(0)));
}

/** @param {Encounter} encounter */
function open({ name, duels }) {
  sheet(name, ({ close }) => [el("ol", {}, ...duels.map((duel) => el("li", {}, duel))), button("Remove", () => {
    close();
    confirm(`Remove ${name}?`, "Its duelists and any open duels stay.", "Remove it", () => post("/api/gm/encounters/remove", { name }));
  }, { class: "danger" })]);
}

/** @param {Encounter} encounter */
function row(encounter) {
  const { name, duels, problem } = encounter;
  return el("li", { key: name, class: "listed" },
    el("button", { key: "show", type: "button", onclick: () => open(encounter) },
      el("b", {}, name), " ", el("small", { class: problem ? "fault" : "" }, problem ? `${problem}.` : duels.length > 1 ? counted(duels.length, "duel") : duels[0])),
    button("Start", () => start(name), { class: "primary", "aria-label": `Start ${name}`, disabled: Boolean(problem) }));
}

/**
 * Saves encounters. If any has the name of a saved one, it asks, and then saves again with replace set.
 * @param {(replace: boolean) => Promise<unknown>} work
 */
function askingToReplace(work) {
  return attempt(() => work(false).catch((error) => {
    if (!hasStatus(error, 409)) throw error;
    confirm("Replace?", `${error.message}.`, "Replace it", () => work(true));
  }));
}

/** @param {File} file */
function take(file) {
  return askingToReplace(async (replace) => {
    /** @type {string[]} */
    const names = await postFile("/api/gm/encounters/import", { file: file.name, replace: String(replace) }, file);
    toast(`Saved ${counted(names.length, "encounter")}.`);
  });
}

/** The name that was last saved under, since the next duel often belongs to the same fight. */
let lastName = "";

/**
 * Asks for a name, and saves a set-up under it, after any duels that it has. With no set-up, it saves the open duels.
 * @param {Campaign} campaign @param {Setup} [setup]
 */
export function prepare({ encounters }, setup) {
  let [name, sameFoe] = [setup ? lastName : "", false];
  sheet(setup ? "Save for later" : "Save the open duels", ({ close, draw }) => {
    const saved = setup && encounters.find((each) => each.name.toLowerCase() === name.toLowerCase());
    const save = () => askingToReplace(async (replace) => {
      await post("/api/gm/encounters", { name, setups: setup && [setup], from_form: true, add: Boolean(setup), replace, same_foe: Boolean(saved) && sameFoe });
      close();
      lastName = name;
      toast(`Saved in ${name}.`);
    });
    return [form({ class: "column" }, save,
      inputField("Encounter", { value: name, required: true, maxlength: 60, list: "encounter-names" }, (text) => {
        name = text.trim();
        draw();
      }),
      el("datalist", { id: "encounter-names" }, ...encounters.map((each) => el("option", { key: each.name, value: each.name }))),
      setup && el("p", { class: "faint" }, saved ? `This becomes duel ${saved.duels.length + 1} of ${saved.name}.` : "Save more duels under the same name to start them together."),
      saved && tick("Same right-hand foe as its last duel, with one set of numbers", sameFoe, (ticked) => (sameFoe = ticked)),
      el("button", { class: "primary" }, "Save"))];
  });
}

/** @param {Campaign} campaign */
export function encountersCard(campaign) {
  const { encounters } = campaign;
  return el("section", { id: "encounters", class: "card" }, encounters.length > 0 && el("h2", {}, "Prepared encounters"),
    encounters.length > 0 && el("ul", { class: "list" }, ...encounters.map(row)),
    el("details", {}, el("summary", {}, "Save or import encounters"), el("div", { class: "row" },
      live.overview.duels.length > 0 && button("Save the open duels", () => prepare(campaign)),
      upload("Import", take), encounters.length > 0 && download("Export", "/api/gm/encounters/export"))));
}
