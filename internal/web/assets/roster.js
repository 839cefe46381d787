// The roster: saved duelists, the passing of game time, and the roster as a file.
import { LIMITS, post, Refusal, request } from "./api.js";
import { card, download, form, labelled, tick, upload } from "./controls.js";
import { button, byId, counted, el, patch, select, title } from "./dom.js";
import { editDuelist } from "./duelist.js";
import { live } from "./live.js";
import { confirm, drawSheets, sheet } from "./sheets.js";
import { attempt, toast } from "./taps.js";

/** @type {Record<string, number>} */
const ROUNDS = { round: 1, turn: 10, hour: 60 };
/** A longer list of names is searched or counted, not scrolled. */
const MOST_LISTED = 40;

/** @type {Roster} */
let roster;
/** What the forms hold. */
const chosen = { amount: "1", unit: "hour", activity: "resting", who: "", search: "", removeOthers: false };

/** @param {Partial<typeof chosen>} change */
function choose(change) {
  Object.assign(chosen, change);
  draw();
}

/** Says how a change went, and shows the roster as it is afterwards. @param {Promise<Changed>} change @param {string} done */
async function changed(change, done) {
  const reload = () => loadRoster().catch(() => {}); // The stream asks again once the box answers.
  const { not_saving: failure } = await change.catch((error) => {
    reload();
    throw error;
  });
  await reload();
  toast(failure ? `${done} It is not being saved: ${failure}` : done, failure ? "bad" : "good");
}

/** @param {string} verb @param {object} body @param {string} done */
function change(verb, body, done) {
  return changed(post(`/api/roster${verb}`, body, { limit: LIMITS.records }), done);
}

function passingTime() {
  const { revision, activities, duelists } = roster;
  const { amount, unit, activity, who } = chosen;
  // Someone who has gone stays chosen, since Everyone must never take their place unseen.
  const names = [...new Set([...duelists.map(({ name }) => name), ...(who ? [who] : [])])];
  const span = counted(Number(amount), unit);
  /** @param {boolean} endDuels */
  const pass = (endDuels) => change("/pass", { revision, rounds: Number(amount) * ROUNDS[unit], activity, names: who ? [who] : [], end_duels: endDuels }, `${span} passed.`);
  /** @param {unknown} error */
  const ask = (error) => {
    if (!(error instanceof Refusal && error.undecided)) throw error;
    confirm("End what is undecided?", `Before ${span} can pass, this must end where it stands: ${error.undecided}. Losses so far stay.`, "End it, and let time pass", () => pass(true));
  };
  return form({ class: "card" }, () => attempt(() => pass(false).catch(ask)),
    el("h2", {}, "Game time"),
    el("div", { class: "fields" },
      labelled("How many", el("input", { type: "number", min: 1, max: 1e6, required: true, value: amount, oninput: (_, field) => choose({ amount: field.value }) })),
      labelled("Of", select(Object.keys(ROUNDS).map((name) => [name, `${title(name)}s`]), unit, (value) => choose({ unit: value }))),
      labelled("Spent", select(activities.map((name) => [name, title(name)]), activity, (value) => choose({ activity: value }))),
      labelled("By", select([["", "Everyone"], ...names.map((name) => /** @type {[string, string]} */ ([name, name]))], who, (value) => choose({ who: value })))),
    el("button", { class: "primary" }, "Let time pass"));
}

function duelistList() {
  const { duelists } = roster;
  const found = duelists.filter(({ name }) => name.toLowerCase().includes(chosen.search.toLowerCase()));
  /** @param {string} [name] */
  const edit = (name) => editDuelist(() => roster, change, name);
  return el("section", { key: "duelists", class: "card" },
    el("div", { class: "row spread" }, el("h2", {}, "Duelists"), button("Add a duelist", edit)),
    (duelists.length > 8 || chosen.search) && el("input", {
      type: "search", value: chosen.search, placeholder: "Search", "aria-label": "Search the roster", oninput: (_, field) => choose({ search: field.value }),
    }),
    el("ul", { class: "list" },
      ...found.slice(0, MOST_LISTED).map(({ name, lines }) => el("li", { key: name },
        el("button", { key: name, type: "button", onclick: () => edit(name) }, el("b", {}, name), ...lines.map((line) => el("small", {}, line))))),
      found.length > MOST_LISTED && el("li", { class: "faint" }, `And ${found.length - MOST_LISTED} more: search by name.`),
      duelists.length === 0 && el("li", { class: "faint" }, "Nobody is saved yet. A saved duelist keeps its numbers from one duel to the next.")));
}

/** Shows what a file would do to the roster, and asks. @param {File} file */
async function offerImport(file) {
  const query = { file: file.name, replace: String(chosen.removeOthers) };
  /** @template T @param {Record<string, string>} more @returns {Promise<T>} */
  const send = (more) => request(`/api/roster/import?${new URLSearchParams({ ...query, ...more })}`, { method: "POST", body: file, limit: LIMITS.file });
  /** @type {Preview} */
  const { revision, add, replace, remove } = await send({ preview: "true" });
  if (add.length + replace.length + remove.length === 0) return toast(`The roster already matches ${file.name}.`);
  /** @param {string} verb @param {string[]} names */
  const part = (verb, names) => names.length > 0 && el("div", {}, el("h3", {}, `${verb} ${counted(names.length, "duelist")}`),
    el("p", {}, names.slice(0, MOST_LISTED).join(", "), names.length > MOST_LISTED && `, and ${names.length - MOST_LISTED} more`));
  sheet(`Import ${file.name}?`, ({ close }) => [
    part("Removes", remove), part("Replaces", replace), part("Adds", add),
    button("Import", () => attempt(() => {
      close();
      return changed(send({ revision: String(revision) }), "Imported.");
    }), { class: remove.length > 0 ? "danger" : "primary" }),
  ]);
}

function draw() {
  const { undoable } = live.overview;
  patch(byId("roster"), roster.notice && el("p", { class: "card fault" }, roster.notice),
    roster.duelists.length > 0 && passingTime(), duelistList(),
    undoable && button(`Undo ${undoable}`, () => attempt(() => change("/undo", { revision: roster.revision }, `You have undone ${undoable}.`))),
    card("As a TOML file",
      el("div", { class: "row" }, download("Export the roster", "/api/roster/export"), upload("Import duelists", (file) => attempt(() => offerImport(file)))),
      tick("An import also removes everyone who is not in the file", chosen.removeOthers, (removeOthers) => choose({ removeOthers }))));
}

/** The number of the latest loading, so that a slow answer cannot replace a newer one. */
let loads = 0;
let shownLoad = 0;

export async function loadRoster() {
  const load = ++loads;
  /** @type {Roster} */
  const latest = await request("/api/roster", { limit: LIMITS.records });
  if (load < shownLoad) return;
  [roster, shownLoad] = [latest, load];
  draw();
  drawSheets();
}
