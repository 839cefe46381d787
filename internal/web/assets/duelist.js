// The sheet that adds or edits a saved duelist.
import { inputField, labelled } from "./controls.js";
import { button, el, select, titled } from "./dom.js";
import { faultAt, fields, focusFault } from "./fields.js";
import { showLink } from "./phones.js";
import { confirm, sheet } from "./sheets.js";
import { attempt } from "./taps.js";

/** The ruleset whose numbers were last shown. */
let lastRules = "";

/** @param {unknown} a @param {unknown} b */
function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** @param {Effect[]} effects @param {unknown} fault @param {(effects: Effect[]) => void} set */
function effectsEditor(effects, fault, set) {
  const rows = effects.map((effect, n) => {
    /** @param {Partial<Effect>} change */
    const edit = (change) => set(effects.map((other) => (other === effect ? { ...effect, ...change } : other)));
    /** @param {string} name @param {HTMLElement} control */
    const field = (name, control) => {
      const words = faultAt(fault, `effects.${n}.${name}`);
      return el("div", { key: name, class: words && "faulty" }, control, el("small", { class: "fault" }, words));
    };
    return el("div", { class: "effect" },
      field("name", inputField("Effect", { value: effect.name }, (name) => edit({ name }))),
      field("rounds", inputField("Rounds left", { type: "number", min: 0, value: effect.rounds || "", placeholder: "no end" }, (text) => edit({ rounds: Math.ceil(Number(text)) }))),
      button("Lift", () => set(effects.filter((other) => other !== effect)), { "aria-label": `Lift ${effect.name}` }));
  });
  return el("div", { key: "effects", class: "column" }, el("h3", {}, "Lasting effects"), ...rows, button("Add an effect", () => set([...effects, { name: "" }])));
}

/**
 * The sheet shows the record as it is now, under whatever has been typed. It sends only what
 * was typed, so it neither loses nor overwrites a change from a duel or another phone.
 * @param {() => Roster} roster gives the latest
 * @param {(verb: string, body: object, done: string) => Promise<void>} change
 * @param {string} [name] is left out to add a duelist
 */
export function editDuelist(roster, change, name) {
  const find = () => roster().duelists.find((duelist) => duelist.name === name);
  let record = find();
  /** What has been typed, with null for a key that was emptied. @type {Record<string, Value | null>} */
  const typed = {};
  /** The effects as edited, and the record's when the editing began. @type {{effects: Effect[], from: Effect[]} | undefined} */
  let edited;
  /** @type {unknown} */
  let fault;
  /** @param {{keys: string[]}} group */
  const used = (group) => group.keys.filter((key) => record && key in record.set).length;
  const { groups: rulesets } = roster();
  let rules = record ? rulesets.reduce((best, group) => (used(group) > used(best) ? group : best)).rules : lastRules || rulesets[0].rules;

  /** @param {string} verb @param {object} body @param {string} done */
  const send = (verb, body, done) => change(verb, { name, ...body }, done).then(self.close, (error) => {
    fault = error;
    self.draw();
    focusFault(self.node, error);
  });
  async function save() {
    const effects = record?.effects ?? [];
    if (edited && !same(edited.from, effects)) {
      edited.from = effects;
      throw new Error(`The effects have changed meanwhile, to: ${effects.map((effect) => effect.name).join(", ") || "none"}. Save again to replace them with yours.`);
    }
    if (find()) return send("/edit", { set: typed, effects: edited?.effects }, "Saved.");
    const set = { ...record?.set, ...typed };
    return send("", { name: set.name ?? "", set, effects: edited?.effects ?? effects }, "Added.");
  }

  /** @type {import("./sheets.js").Sheet} */
  const self = sheet(name ?? "A new duelist", ({ draw }) => {
    const { keys, boons, revision } = roster();
    const present = find();
    record = present ?? record;
    const effects = record?.effects ?? [];
    const touched = () => {
      fault = undefined;
      draw();
    };
    /** @type {import("./fields.js").Table} */
    const table = {
      prefix: "", fault,
      values: /** @type {Values} */ (Object.fromEntries(Object.entries({ ...record?.set, ...typed }).filter(([, value]) => value !== null))),
      set(key, value) {
        typed[key.name] = value ?? null;
        touched();
      },
    };
    const own = rulesets.find((group) => group.rules === rules)?.keys ?? [];
    const general = keys.filter((key) => !rulesets.some((group) => group.keys.includes(key.name)));
    return [
      name && !present && el("p", { class: "fault", role: "alert" }, `${name} has been removed or renamed meanwhile. Saving adds this record again.`),
      labelled("Show the numbers for", select(titled(rulesets.map((group) => group.rules)), rules, (chosen) => {
        lastRules = rules = chosen;
        draw();
      })),
      el("div", { key: "numbers", class: "column" }, ...fields(keys.filter((key) => own.includes(key.name)), table)),
      effectsEditor(edited?.effects ?? effects, fault, (next) => {
        edited = { from: edited?.from ?? effects, effects: next };
        touched();
      }),
      ...fields(general.map((key) => ({ ...key, main: true })), table),
      button("Save", () => attempt(save), { class: "primary" }),
      present && el("div", { class: "row" },
        button("Phone link", () => showLink({ duelist: name })),
        button("Back to full", () => attempt(() => send("/restore", {}, `${name} is back to full.`))),
        ...(boons ?? []).map((boon) => button(`Grant: ${boon.name}`, () => attempt(() => send("/boon", { revision, boon: boon.name }, "Granted.")), { title: boon.help })),
        button("Remove", () => confirm(`Remove ${name}?`, "Past duels stay. You can undo this until the next removal, import or passing of time.", "Remove the record", () => send("/remove", {}, "Removed.")), { class: "danger" })),
    ];
  });
}
