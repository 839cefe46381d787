// The GM's page: its tabs, each kept up to date by the stream.
import { hasStatus } from "./api.js";
import { showCare } from "./care.js";
import { button, byId, counted, patch, title } from "./dom.js";
import { logEvents, showDuel } from "./duel.js";
import { loadPast } from "./past.js";
import { loadRoster } from "./roster.js";
import { followAsGM, networked } from "./session.js";
import { closeSetup, loadSetup } from "./setup.js";
import { sentence, toast } from "./taps.js";

/** @type {GMState} */
let state;
/** @type {Overview} */
let overview = { duels: [] };

/**
 * A tab that loads data of its own loads it again whenever what it watches has changed.
 * @type {Record<string, {label: string, load?: (opening: boolean) => Promise<void>, watches?: () => unknown}>}
 */
const TABS = {
  duel: { label: "Duel" },
  setup: { label: "Set up", load: (opening) => loadSetup({ now: () => state, started: () => openTab("duel") }, opening), watches: () => overview.revision },
  roster: { label: "Roster", load: loadRoster, watches: () => overview.revision },
  past: { label: "Past", load: loadPast, watches: () => overview.duels.map(({ id }) => id) },
  box: { label: "Box" },
};
let tab = "";
/** What the open tab was watching when it last loaded, or undefined if it must load again. @type {string | undefined} */
let loaded;

/** @param {boolean} opening */
async function load(opening) {
  const { load, watches } = TABS[tab];
  const now = JSON.stringify([watches?.()]);
  if (!load || now === loaded) return;
  loaded = now;
  const panel = byId(tab);
  try {
    await load(opening || !panel.firstChild);
  } catch (error) {
    loaded = undefined;
    // The banner already tells of a box that does not answer.
    if (opening || !hasStatus(error, 0)) toast(sentence(error), "bad");
  }
}

/** @param {string} name */
function openTab(name) {
  closeSetup();
  [tab, loaded] = [name, undefined];
  for (const each of Object.keys(TABS)) byId(each).hidden = each !== tab;
  patch(byId("tabs"), ...Object.entries(TABS).map(([each, { label }]) => button(label, () => openTab(each), { "aria-current": each === tab })));
  window.scrollTo(0, 0);
  // The form may come back with another duel's set-up, which would replace any typing meanwhile.
  if (tab === "setup") patch(byId(tab));
  load(true);
}

/** @param {GMState} next */
function show(next) {
  state = next;
  const { view, gm } = state;
  byId("app").hidden = false;
  patch(byId("progress"), `${title(view.rules)} · ${view.winner || view.over ? counted(view.turn, "turn") : `turn ${view.turn + 1}`}`);
  patch(byId("warning"), gm.warning && `The box says: ${gm.warning}.`);
  showCare(state, networked);
  showDuel(state);
  load(false);
}

openTab("duel");
followAsGM({
  ...logEvents,
  state: show,
  overview(next) {
    overview = next;
    show(state);
  },
}, () => (loaded = undefined));
