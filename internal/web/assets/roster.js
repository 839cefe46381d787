// The roster: saved duelists, their records, and the passing of game time.
import { post, Refusal, request } from "./api.js";
import { button, byId, counted, el, put, select, title } from "./dom.js";
import { fields, showFault } from "./fields.js";
import { attempt, confirm, download, sheet, toast, upload } from "./prompts.js";

/** @type {Record<string, number>} */
const ROUNDS = { round: 1, turn: 10, hour: 60 };
/** A longer roster is searched, not scrolled. */
const MOST_LISTED = 40;

/** What was last chosen, which outlasts each reloading of the roster. */
const chosen = { amount: "1", unit: "hour", activity: "resting", who: "", search: "", rules: "" };

/**
 * Makes a change to the roster as it was last shown, and shows it again.
 * @param {Promise<Changed>} change @param {string} done
 */
async function changed(change, done) {
  try {
    const { not_saving: failure } = await change;
    toast(failure ? `${done} It is not being saved: ${failure}` : done, failure ? "bad" : "good");
  } finally {
    await openRoster();
  }
}

/** @param {string} label @param {HTMLElement} control */
function labelled(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/** @param {Roster} roster */
function passingTime({ revision, activities, duelists }) {
  if (!duelists.some(({ name }) => name === chosen.who)) chosen.who = "";
  const amount = el("input", { type: "number", min: 1, required: true, value: chosen.amount, oninput: () => { chosen.amount = amount.value; } });
  const pass = () => changed(
    post("/api/roster/pass", { revision, rounds: Number(chosen.amount) * ROUNDS[chosen.unit], activity: chosen.activity, names: chosen.who ? [chosen.who] : [] }),
    `${counted(Number(chosen.amount), chosen.unit)} passed.`);
  return el("form", { class: "card", onsubmit: (event) => { event.preventDefault(); attempt(pass); } },
    el("h2", {}, "Game time"),
    el("div", { class: "fields" },
      labelled("How many", amount),
      labelled("Of", select(Object.keys(ROUNDS).map((unit) => [unit, `${title(unit)}s`]), chosen.unit, (unit) => (chosen.unit = unit))),
      labelled("Spent", select(activities.map((activity) => [activity, title(activity)]), chosen.activity, (activity) => (chosen.activity = activity))),
      labelled("By", select([["", "Everyone"], ...duelists.map(({ name }) => /** @type {[string, string]} */ ([name, name]))], chosen.who, (who) => (chosen.who = who)))),
    el("button", { class: "primary" }, "Let time pass"));
}

/** Lists lasting effects, and edits them in place. @param {Effect[]} effects */
function effectsEditor(effects) {
  const node = el("div", { class: "column" });
  const show = () => put(node, el("h3", {}, "Lasting effects"),
    ...effects.map((effect, n) => {
      const name = el("input", { value: effect.name, oninput: () => { effect.name = name.value; } });
      const rounds = el("input", { type: "number", min: 0, value: effect.rounds, placeholder: "no end", oninput: () => { effect.rounds = Number(rounds.value); } });
      return el("div", { class: "effect" }, labelled("Effect", name), labelled("Rounds left", rounds),
        button("Lift", () => { effects.splice(n, 1); show(); }, { "aria-label": `Lift ${effect.name}` }));
    }),
    button("Add an effect", () => { effects.push({ name: "" }); show(); }));
  show();
  return node;
}

/** @param {Roster} roster @param {Duelist} [duelist] is left out to add one */
function edit({ revision, keys, groups, boons }, duelist) {
  const values = { ...duelist?.set };
  const effects = structuredClone(duelist?.effects ?? []);
  const name = duelist?.name ?? "";
  /** @param {string} verb @param {object} body @param {string} done */
  const change = (verb, body, done) => changed(post(`/api/roster${verb}`, { revision, name, ...body }), done).then(() => dialog.close(), (error) => {
    // A stale record is closed, since saving it could never succeed.
    if (error instanceof Refusal && error.status === 409) dialog.close();
    const control = dialog.open && showFault(dialog, error);
    if (!control) throw error;
    control.focus();
  });
  const save = () => {
    const differing = keys.map((key) => key.name).filter((key) => JSON.stringify(values[key]) !== JSON.stringify(duelist?.set[key]));
    const set = Object.fromEntries(differing.map((key) => [key, values[key] ?? null]));
    return duelist ? change("/edit", { set, effects }, "Saved.") : change("", { name: values.name ?? "", set, effects }, "Added.");
  };

  const edited = () => void showFault(dialog);
  const numbers = el("div", { class: "column" });
  /** @param {string} rules */
  const showNumbers = (rules) => {
    const own = groups.find((group) => group.rules === rules)?.keys ?? [];
    put(numbers, ...fields(keys.filter((key) => own.includes(key.name)), "", values, edited));
    chosen.rules = rules;
  };
  /** @param {{keys: string[]}} group */
  const used = (group) => group.keys.filter((key) => key in values).length;
  const likeliest = duelist ? groups.reduce((best, group) => (used(group) > used(best) ? group : best)).rules : chosen.rules || groups[0].rules;
  showNumbers(likeliest);

  /** @type {HTMLDialogElement} */
  const dialog = sheet(duelist?.name ?? "A new duelist",
    labelled("Show the numbers for", select(groups.map(({ rules }) => [rules, title(rules)]), likeliest, showNumbers)),
    numbers, effectsEditor(effects),
    ...fields(keys.filter((key) => !groups.some((group) => group.keys.includes(key.name))).map((key) => ({ ...key, main: true })), "", values, edited),
    button("Save", () => attempt(save), { class: "primary" }),
    duelist && el("div", { class: "row" },
      button("Back to full", () => attempt(() => change("/restore", {}, `${name} is back to full.`))),
      ...(boons ?? []).map((boon) => button(`Grant: ${boon.name}`, () => attempt(() => change("/boon", { boon: boon.name }, "Granted.")), { title: boon.help })),
      button("Remove", () => confirm(`Remove ${name}?`, "The record is gone for good. Past duels stay.", "Remove for good", () => change("/remove", {}, "Removed.")), { class: "danger" })));
}

/** @param {Roster} roster */
function duelistList(roster) {
  const list = el("ul", { class: "list" });
  const show = () => {
    const found = roster.duelists.filter(({ name }) => name.toLowerCase().includes(chosen.search.toLowerCase()));
    put(list, ...found.slice(0, MOST_LISTED).map((duelist) => el("li", {},
      el("button", { type: "button", onclick: () => edit(roster, duelist) }, el("b", {}, duelist.name), ...duelist.lines.map((line) => el("small", {}, line))))),
      found.length > MOST_LISTED && el("li", { class: "faint" }, `And ${found.length - MOST_LISTED} more: search by name.`),
      roster.duelists.length === 0 && el("li", { class: "faint" }, "Nobody is saved yet. A saved duelist keeps its numbers from one duel to the next."));
  };
  const search = el("input", { type: "search", value: chosen.search, placeholder: "Search", "aria-label": "Search the roster" });
  search.addEventListener("input", () => { chosen.search = search.value; show(); });
  show();
  return el("section", { class: "card" },
    el("div", { class: "row spread" }, el("h2", {}, "Duelists"), button("Add a duelist", () => edit(roster))),
    (roster.duelists.length > 8 || chosen.search) && search, list);
}

/** @param {Roster} roster */
function files({ revision }) {
  const replace = el("input", { type: "checkbox" });
  /** @param {File} file */
  const take = (file) => attempt(() => changed(
    request(`/api/roster/import?${new URLSearchParams({ file: file.name, revision: String(revision), replace: String(replace.checked) })}`, { method: "POST", body: file }), "Imported."));
  return el("section", { class: "card" }, el("h2", {}, "As a TOML file"),
    el("div", { class: "row" }, download("Export the roster", "/api/roster/export"), upload("Import duelists", take)),
    el("label", { class: "tick" }, replace, "An import replaces duelists of the same name"));
}

export async function openRoster() {
  /** @type {Roster} */
  const roster = await request("/api/roster");
  put(byId("roster"), roster.notice && el("p", { class: "card fault" }, roster.notice),
    roster.duelists.length > 0 && passingTime(roster), duelistList(roster), files(roster));
}
