// The GM's page: its tabs, each kept up to date by the stream.
import { hasStatus } from "./api.js";
import { drawBoxTab } from "./boxtab.js";
import { button, byId, counted, holdsTyping, patch, title } from "./dom.js";
import { drawDuel, logEvents } from "./duel.js";
import { loadEvent } from "./event.js";
import { live } from "./live.js";
import { loadPast } from "./past.js";
import { loadRoster } from "./roster.js";
import { followAsGM, networked } from "./session.js";
import { closeSetup, loadSetup } from "./setup.js";
import { drawSheets } from "./sheets.js";
import { sentence, toast } from "./taps.js";

/** The ID of the duel that the page shows, which is kept over a reload. With 0, the page shows whichever is on the box. */
const WATCHED = "duelbox duel";
let watched = Number(sessionStorage.getItem(WATCHED));

/**
 * A tab that loads data of its own loads it again whenever what it watches has changed.
 * @type {Record<string, {label: string, load?: (opening: boolean) => Promise<void>, watches?: () => unknown}>}
 */
const TABS = {
  duel: { label: "Duel" },
  setup: { label: "Set up", load: loadSetup, watches: () => [live.overview.revision, live.overview.campaign] },
  roster: { label: "Roster", load: loadRoster, watches: () => [live.overview.revision, live.overview.undoable] },
  past: { label: "Past", load: loadPast, watches: () => live.overview.duels.map(({ id }) => id) },
  event: { label: "Event", load: loadEvent, watches: () => [live.overview.event, live.overview.convention] },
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
export function openTab(name) {
  closeSetup();
  toast("");
  [tab, loaded] = [name, undefined];
  for (const each of Object.keys(TABS)) byId(each).hidden = each !== tab;
  patch(byId("tabs"), ...Object.entries(TABS).map(([each, { label }]) => button(label, () => openTab(each), { "aria-current": each === tab })));
  window.scrollTo(0, 0);
  // The form may load another duel's set-up. It is emptied until then, so that nothing typed meanwhile is lost.
  if (tab === "setup") patch(byId(tab));
  load(true);
}

/** @param {number} id */
function watch(id) {
  sessionStorage.setItem(WATCHED, String(id));
  watched = id;
  reconnect();
}

/** Shows a duel, or with 0, whichever is on the box. @param {number} id */
export function watchDuel(id) {
  if (id !== watched) watch(id);
  openTab("duel");
}

function draw() {
  const { state, overview } = live;
  const { view, gm } = state;
  const others = overview.duels.filter(({ id }) => id !== gm.id).length + (overview.lost?.length ?? 0);
  byId("app").hidden = false;
  patch(byId("progress"), `${title(view.rules)} · ${view.winner || view.over ? counted(view.turn, "turn") : `turn ${view.turn + 1}`}`,
    others > 0 && button(`${others} more`, () => {
      openTab("duel");
      byId("open").scrollIntoView();
    }, { "aria-label": `${others} more open` }));
  patch(byId("warning"), gm.warning && `The box says: ${gm.warning}.`);
  drawBoxTab(networked);
  drawDuel();
  drawSheets();
  load(false);
}

/** The moves that go with the next state. @type {Pair2<Hand | null>} */
let nextHands = [null, null];

openTab("duel");
const reconnect = followAsGM(() => `/api/gm/events?duel=${watched}`, {
  ...logEvents,
  hands: (hands) => (nextHands = hands),
  state(state) {
    // If someone else changes the duel on the box, the one that is being typed into stays on the page.
    const shown = live.state?.gm.id;
    if (shown && shown !== state.gm.id && !watched && holdsTyping(byId("duel"))) return watch(shown);
    [live.state, live.hands] = [state, nextHands];
    draw();
  },
  overview(overview) {
    live.overview = overview;
    draw();
  },
}, () => (loaded = undefined));
