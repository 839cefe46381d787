// The set-up form, which is checked, and has its odds worked out, as it is typed.
import { LIMITS, post, request } from "./api.js";
import { compare } from "./compare.js";
import { labelled, tick } from "./controls.js";
import { button, byId, el, patch, select, title, titled } from "./dom.js";
import { encountersCard, prepare } from "./encounters.js";
import { fields, focusFault, isRuledOut, revealFault, setValue } from "./fields.js";
import { watchDuel } from "./gm.js";
import { live } from "./live.js";
import { oddsBar, oddsDetails } from "./odds.js";
import { nameOf, SEATS } from "./shapes.js";
import { attempt, sentence, toast } from "./taps.js";

/** How long typing must stop before the box is asked. */
const QUIET_MS = 350;
/**
 * Picking a preset or a saved duelist replaces a side's numbers, which would otherwise
 * override it. These keys are not numbers, and stay.
 * @type {Record<string, string[]>}
 */
const KEPT = { preset: ["preset", "name", "hidden", "bot", "dice"], duelist: ["duelist", "hidden", "bot", "dice"] };

/** @typedef {{rules: string, sides: Pair2<Values>, house: Values}} Draft */

/** What has been typed for each ruleset. @type {Map<string, Draft>} */
const drafts = new Map();
const panel = byId("setup");
/** @type {Forms} */
let forms;
/** @type {Duelist[]} */
let saved = [];
/** @type {Campaign} */
let campaign = { encounters: [], houses: {} };
let rules = "";
/** The box's answers about the draft: its check, and then its odds, or else a fault. @type {{checked?: Checked, odds?: Odds, fault?: unknown}} */
let outlook = {};
/** The seat of an open duel that is to get another challenger, and the draft of that duel. @type {{foe: Foe, name: string, draft?: Draft} | undefined} */
let against;
/** Whether the new duel is run from the page, so that the one on the box stays there. */
let aside = false;
let quiet = 0;
let asking = new AbortController();

/** @param {Setup} setup @returns {Draft} */
function draftOf({ rules, sides, house }) {
  return { rules, sides: [{ ...sides[0] }, { ...sides[1] }], house: { ...house } };
}

/** Starts a draft from an earlier set-up, with the campaign's house rules. Rules for one occasion, such as surprise, are left out. @param {Setup} setup */
function nextDraft(setup) {
  const draft = draftOf({ ...setup, house: campaign.houses[setup.rules] ?? setup.house });
  for (const name of forms.rulesets.find(({ name }) => name === setup.rules)?.occasion ?? []) delete draft.house[name];
  return draft;
}

function chosen() {
  const form = forms.rulesets.find(({ name }) => name === (against?.draft?.rules ?? rules)) ?? forms.rulesets[0];
  if (against?.draft) return { form, draft: against.draft };
  const draft = drafts.get(form.name) ?? nextDraft(form.example);
  drafts.set(form.name, draft);
  return { form, draft };
}

/** Stops the box from working on odds that nobody is waiting for. */
export function closeSetup() {
  clearTimeout(quiet);
  asking.abort();
}

/** @param {typeof outlook} next */
function showOutlook(next) {
  outlook = next;
  draw();
}

/** Asks the box to check the draft, and then to work out its odds. */
async function assess() {
  closeSetup();
  const { signal } = (asking = new AbortController());
  const { draft } = chosen();
  try {
    /** @type {Checked} */
    const checked = await post("/api/gm/check", draft, { signal });
    showOutlook({ checked });
    showOutlook({ checked, odds: await post("/api/gm/odds", draft, { signal, limit: LIMITS.odds }) });
  } catch (fault) {
    if (signal.aborted) return;
    showOutlook({ checked: outlook.checked, fault });
    revealFault(panel);
  }
}

/** @param {Values} values @param {Key} key @param {Value | undefined} value */
function set(values, key, value) {
  setValue(values, key, value);
  closeSetup();
  quiet = setTimeout(assess, QUIET_MS);
  draw();
}

function isBoxInUse() {
  return live.overview.convention || live.overview.duels.some((duel) => duel.onBox);
}

/** Has the form's next duel share a duelist with the duel that the page shows. @param {Foe} foe */
export function challenge(foe) {
  against = { foe, name: nameOf(live.state.view, foe.seat) };
}

/** @param {string} seat @param {string} name */
function foeCard(seat, name) {
  return el("section", { key: "foe", class: `card ${seat}` }, el("h2", {}, `Another challenger for ${name}`),
    el("p", { class: "faint" }, `${name} has one set of numbers in both duels. The odds leave out what the other duel takes.`),
    button("Set up a separate duel", () => {
      against = undefined;
      showOutlook({});
      assess();
    }));
}

function start() {
  const { at, onBox } = live.state.gm;
  const opening = { at: onBox ? at : undefined, setup: chosen().draft, against: against?.foe, aside: aside && isBoxInUse() };
  return post("/api/gm/start", opening).then((/** @type {{id: number}} */ { id }) => {
    against = undefined;
    watchDuel(opening.aside ? id : 0);
  }, (fault) => {
    showOutlook({ ...outlook, fault });
    focusFault(panel, fault);
  });
}

/** @param {string} seat @param {number} i */
function sideCard(seat, i) {
  const { form, draft } = chosen();
  const values = draft.sides[i];
  const filled = outlook.checked?.setup.sides[i] ?? undefined;
  /** Both of the keys that pick a duelist offer the saved ones. @param {Key} key @returns {Key} */
  const offering = (key) => ({ ...key, choices: key.choices ?? [], names: [...new Set([...saved.map(({ name }) => name), String(values[key.name] ?? "")])].filter((name) => name && !key.choices?.includes(name)) });
  const keys = form.keys[i].map((key) => (key.name in KEPT ? offering(key) : key));
  const note = form.presets?.find(({ name }) => name === values.preset)?.note;
  /** @param {Key} key @param {Value | undefined} value */
  const change = (key, value) => {
    if (value !== undefined && key.name in KEPT) {
      // A side that is hidden by its saved record stays hidden without it.
      if (filled?.hidden === true) values.hidden ??= true;
      for (const name of Object.keys(values)) if (!KEPT[key.name].includes(name)) delete values[name];
    }
    for (const other of keys) if (value !== undefined && isRuledOut(other, { [key.name]: value })) delete values[other.name];
    if (value === undefined) delete filled?.[key.name];
    set(values, key, value);
  };
  return el("section", { class: `card ${seat}`, "aria-label": title(seat) },
    el("h2", {}, title(seat), form.roles[i] && `: ${form.roles[i]}`), note && el("p", { class: "faint" }, note),
    ...fields(keys, { prefix: `${seat}.`, values, filled, fault: outlook.fault, set: change }),
    !against && saved.some(({ groups }) => groups?.length) && button("Compare a group in this seat", () => compare(draft, i, saved), { class: "quiet" }));
}

/** @param {Form} form @param {Key[]} keys @param {Draft} draft */
function houseCard(form, keys, draft) {
  const kept = campaign.houses[form.name];
  /** @param {Values} house */
  const spelled = (house) => keys.map(({ name }) => (form.occasion?.includes(name) ? "" : String(house[name] ?? ""))).join("\n");
  const keep = () => attempt(() => post("/api/gm/house", { rules: form.name, house: draft.house }).then(() => toast(`Every new ${form.name} duel starts with these.`)));
  return el("section", { class: "card", "aria-label": "House rules" }, el("h2", {}, "House rules"),
    ...fields(keys, { prefix: "house.", values: draft.house, filled: outlook.checked?.setup.house ?? undefined, fault: outlook.fault, set: (key, value) => set(draft.house, key, value) }),
    spelled(draft.house) === spelled(kept ?? {}) ? kept && el("p", { class: "faint" }, "These are the campaign's.") : button("Keep for the campaign", keep));
}

/** @param {boolean} blamed says whether a field shows the fault */
function summary(blamed) {
  const { checked, odds, fault } = outlook;
  if (fault) return blamed ? button("Go to the mistake", () => revealFault(panel)?.focus(), { class: "fault" }) : el("p", { class: "fault" }, sentence(fault));
  if (odds) return oddsBar(odds);
  return checked && oddsBar(checked.estimate, !checked.estimate.exact);
}

function draw() {
  const { form, draft } = chosen();
  const { checked, odds, fault } = outlook;
  const pick = select(titled(forms.rulesets.map(({ name }) => name)), form.name, (name) => {
    rules = name;
    showOutlook({});
    assess();
  });
  const entries = el("div", { key: "entries", class: "column" },
    !against && encountersCard(campaign),
    against ? foeCard(against.foe.seat, against.name) : el("section", { class: "card" }, labelled("Rules", pick), el("p", { class: "faint" }, form.summary)),
    ...SEATS.map((seat, i) => seat !== against?.foe.seat && sideCard(seat, i)),
    form.house && houseCard(form, form.house, draft),
    isBoxInUse() && el("div", { key: "aside", class: "card" }, tick("Run it from this page, and leave the box as it is", aside, (ticked) => (aside = ticked))),
    !against && button("Save for later", () => prepare(campaign, draft)));
  patch(panel, entries,
    el("div", { class: "column beside" },
      el("section", { class: "card advice", "aria-label": "Advice" }, ...(fault ? [] : (checked?.notes ?? [])).map((note) => el("p", {}, note))),
      el("section", { class: "card", "aria-label": "Odds" }, ...(odds ? oddsDetails(odds) : [checked && !fault && el("p", { class: "faint" }, "Working out the odds in full…")])),
      el("div", { class: "card launch" }, el("div", { class: "outlook", "aria-live": "polite" }, summary(Boolean(entries.querySelector(".faulty")))),
        button("Start the duel", () => attempt(start), { class: "primary" }))));
}

/**
 * Opens the form, or brings it up to date. A draft gives way to a newer duel's set-up only
 * when the form is opened, so never while it is being typed in.
 * @param {boolean} opening
 */
export async function loadSetup(opening) {
  const [latest, roster, prepared] = await /** @type {Promise<[Forms, Roster, Campaign]>} */ (Promise.all([
    request(`/api/gm/forms?duel=${against?.foe.duel ?? 0}`), request("/api/roster", { limit: LIMITS.records }), request("/api/gm/campaign")]));
  if (panel.hidden) return;
  // A draft that has the campaign's house rules follows a change to them.
  for (const [name, draft] of drafts) {
    if (JSON.stringify(draft.house) === JSON.stringify(campaign.houses[name] ?? {})) draft.house = { ...prepared.houses[name] };
  }
  [saved, campaign] = [roster.duelists, prepared];
  if (against) {
    forms ??= latest;
    if (!against.draft) {
      against.draft = draftOf(latest.last);
      // The last challenger's numbers are a start for the next, who is someone else.
      const challenger = against.draft.sides[against.foe.seat === "left" ? 1 : 0];
      delete challenger.duelist;
      delete challenger.name;
      outlook = {};
    }
  } else if (!rules || (opening && JSON.stringify(forms.last) !== JSON.stringify(latest.last))) {
    forms = latest;
    rules = forms.last.rules || forms.rulesets[0].name;
    drafts.set(rules, nextDraft({ ...forms.last, rules }));
    outlook = {};
  }
  draw();
  if (opening) assess();
}
