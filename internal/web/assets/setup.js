// The set-up form, which is checked, and has its odds worked out, as it is typed.
import { post, request } from "./api.js";
import { button, byId, el, put, select, title } from "./dom.js";
import { fields, isRuledOut, showFault, showFilled, showOffered } from "./fields.js";
import { oddsBar, oddsDetails } from "./odds.js";
import { attempt, confirm, sentence } from "./prompts.js";
import { SEATS } from "./shapes.js";

/** How long typing must stop before the box is asked. */
const QUIET_MS = 350;
/** Picking one of these replaces a side's numbers, which would otherwise override it. */
const WHOLE_DUELIST = ["duelist", "preset"];
const OF_THE_SEAT = ["bot", "dice"];

/** @typedef {{rules: string, sides: Values[], house: Values}} Draft */

/** What has been typed for each ruleset. @type {Map<string, Draft>} */
const drafts = new Map();
const panel = byId("setup");
const outlook = el("div", { class: "outlook", "aria-live": "polite" });
const advice = el("section", { class: "card advice", "aria-label": "Advice" });
const details = el("section", { class: "card", "aria-label": "Odds" });
/** The set-up on the table when the form was last open. */
let last = "";
let rules = "";
let quiet = 0;
let asking = new AbortController();

/** Stops the box from working on odds that nobody is waiting for. */
export function closeSetup() {
  clearTimeout(quiet);
  asking.abort();
}

/** @param {Draft} draft @param {Form} form */
async function assess(draft, form) {
  closeSetup();
  const { signal } = (asking = new AbortController());
  const again = button("Work out the odds", () => assess(draft, form));
  put(details);
  try {
    /** @type {Checked} */
    const { setup, notes = [] } = await post("/api/gm/check", draft, { signal });
    showFault(panel);
    SEATS.forEach((seat, i) => {
      showFilled(panel, `${seat}.`, setup.sides[i] ?? {});
      showOffered(panel, `${seat}.`, form.keys[i], setup.sides[i] ?? {});
    });
    showFilled(panel, "house.", setup.house ?? {});
    put(advice, ...notes.map((note) => el("p", {}, note)));
    put(outlook, el("p", { class: "row spread faint" }, "Working out the odds…", button("Cancel", () => { closeSetup(); put(outlook, again); })));
    /** @type {Odds} */
    const odds = await post("/api/gm/odds", draft, { signal });
    put(outlook, oddsBar(odds));
    put(details, ...oddsDetails(odds));
  } catch (error) {
    if (signal.aborted) return;
    const control = showFault(panel, error);
    put(advice);
    put(outlook, control ? button("Go to the fault", () => control.focus(), { class: "fault" }) : el("p", { class: "fault" }, sentence(error)));
  }
}

/** @param {Setup} setup @returns {Draft} */
function draftOf({ rules, sides, house }) {
  return { rules, sides: sides.map((side) => ({ ...side })), house: { ...house } };
}

/**
 * @param {() => GMState} now gives the table as the page shows it
 * @param {() => void} started
 */
export async function openSetup(now, started) {
  const [forms, roster] = await /** @type {Promise<[Forms, Roster]>} */ (Promise.all([request("/api/gm/forms"), request("/api/roster")]));
  if (panel.hidden) return;
  if (last !== JSON.stringify(forms.last)) {
    last = JSON.stringify(forms.last);
    rules = forms.last.rules || forms.rulesets[0].name;
    drafts.set(rules, { ...draftOf(forms.last), rules });
  }

  /** @param {Draft} draft */
  function start(draft) {
    const { view, gm } = now();
    const begin = () => post("/api/gm/start", { at: gm.at, setup: draft }).then(started, (error) => {
      const control = showFault(panel, error);
      if (!control) throw error;
      control.focus();
    });
    if (view.over || !gm.canUndo) attempt(begin);
    else confirm("A duel is in progress", "It will be ended where it stands, and that cannot be undone.", "End it and start", begin);
  }

  /** @param {string} [focus] the path of the key that was just changed */
  function show(focus) {
    const form = forms.rulesets.find(({ name }) => name === rules) ?? forms.rulesets[0];
    const draft = drafts.get(rules) ?? draftOf(form.example);
    drafts.set(rules, draft);
    const changed = () => {
      closeSetup();
      quiet = setTimeout(() => assess(draft, form), QUIET_MS);
    };
    const sides = SEATS.map((seat, i) => {
      const values = draft.sides[i];
      const saved = [...new Set([...roster.duelists.map(({ name }) => name), ...(values.duelist ? [String(values.duelist)] : [])])];
      const keys = form.keys[i].map((key) => (key.name === "duelist" ? { ...key, choices: saved } : key));
      const note = form.presets?.find(({ name }) => name === values.preset)?.note;
      return el("section", { class: `card ${seat}`, "aria-label": title(seat) },
        el("h2", {}, title(seat), form.roles[i] && `: ${form.roles[i]}`), note && el("p", { class: "faint" }, note),
        ...fields(keys, `${seat}.`, values, ({ name }) => {
          const whole = WHOLE_DUELIST.includes(name);
          if (!whole && !keys.some(({ only }) => only?.[0] === name)) return changed();
          for (const key of keys) if (isRuledOut(key, values)) delete values[key.name];
          if (whole && name in values) Object.keys(values).filter((other) => other !== name && !OF_THE_SEAT.includes(other)).forEach((other) => delete values[other]);
          show(`${seat}.${name}`);
        }));
    });
    const pick = select(forms.rulesets.map(({ name }) => [name, title(name)]), rules, (name) => {
      rules = name;
      show("rules");
    });
    put(outlook);
    put(panel,
      el("div", { class: "column" },
        el("section", { class: "card" }, el("label", { class: "field", "data-path": "rules" }, el("span", {}, "Rules"), pick), el("p", { class: "faint" }, form.summary)),
        ...sides,
        form.house && el("section", { class: "card", "aria-label": "House rules" }, el("h2", {}, "House rules"), ...fields(form.house, "house.", draft.house, changed))),
      el("div", { class: "column beside" }, advice, details,
        el("div", { class: "card launch" }, outlook, button("Start the duel", () => start(draft), { class: "primary" }))));
    if (focus) /** @type {HTMLElement} */ (panel.querySelector(`[data-path="${focus}"] select`)).focus();
    SEATS.forEach((seat, i) => showOffered(panel, `${seat}.`, form.keys[i], draft.sides[i]));
    assess(draft, form);
  }
  show();
}
