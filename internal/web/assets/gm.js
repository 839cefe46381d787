// The GM's page: signing in, its tabs, and the stream that keeps it live.
import { follow, post, Refusal, request } from "./api.js";
import { button, byId, counted, put, title, update } from "./dom.js";
import { log, showDuel } from "./duel.js";
import { sentence, toast } from "./prompts.js";
import { boxPanel, openPast } from "./records.js";
import { openRoster } from "./roster.js";
import { closeSetup, openSetup } from "./setup.js";

/** The code is kept so that the page can sign in again after the box restarts. */
const CODE = "duelbox code";

/** @type {GMState} */
let state;
let networked = false;

/** Each tab's label, and what loads it. @type {Record<string, [string, (() => Promise<void>)?]>} */
const TABS = {
  duel: ["Duel"],
  setup: ["Set up", () => openSetup(() => state, () => openTab("duel"))],
  roster: ["Roster", openRoster],
  past: ["Past", openPast],
  box: ["Box"],
};

/** @param {string} tab */
function openTab(tab) {
  closeSetup();
  for (const name of Object.keys(TABS)) {
    byId(name).hidden = name !== tab;
    byId(`tab-${name}`).setAttribute("aria-current", String(name === tab));
  }
  window.scrollTo(0, 0);
  const [, load] = TABS[tab];
  // What was typed into the old contents would be lost when the new arrive.
  if (load) put(byId(tab));
  load?.().catch((error) => toast(sentence(error), "bad"));
}
put(byId("tabs"), ...Object.entries(TABS).map(([tab, [label]]) => button(label, () => openTab(tab), { id: `tab-${tab}` })));
openTab("duel");

/** @param {GMState} next */
function show(next) {
  state = next;
  const { view, gm, convention } = state;
  byId("app").hidden = false;
  byId("progress").textContent = `${title(view.rules)} · ${view.winner || view.over ? counted(view.turn, "turn") : `turn ${view.turn + 1}`}`;
  byId("warning").hidden = !gm.warning;
  update(byId("warning"), gm.warning ?? "", () => [`The box says: ${gm.warning}.`]);
  update(byId("box"), [convention, networked], () => boxPanel(convention, networked));
  showDuel(state);
}

/** @type {(() => void) | undefined} */
let reconnect;

/** Signs in if need be, and says whether it had to. @param {string | null} code */
async function signIn(code) {
  if (code) localStorage.setItem(CODE, code);
  const ask = async () => ({ networked } = await request("/api/gm/session"));
  try {
    await ask();
    return false;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401 && code)) throw error;
  }
  await post("/api/session", { code });
  await ask();
  return true;
}

/** Gets in with a code or without, or else asks for one. @param {string | null} code */
async function enter(code) {
  try {
    if (await signIn(code)) reconnect?.();
  } catch (error) {
    const status = error instanceof Refusal ? error.status : 0;
    if (status === 401) localStorage.removeItem(CODE);
    if (status === 401 || status === 429) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      byId("app").hidden = byId("offline").hidden = true;
      byId("login").hidden = false;
      byId("login-fault").textContent = code ? sentence(error) : "";
      return;
    }
  }
  byId("login").hidden = true;
  reconnect ??= follow("/api/gm/events", { state: show, log: (entries) => log.add(entries) }, (live) => {
    if (!live && !byId("login").hidden) return;
    byId("offline").hidden = live;
    if (!live) enter(localStorage.getItem(CODE));
  });
}

/** The box's QR code is this page's address, with the code after the #. */
function enterByLink() {
  const code = location.hash.slice(1) || localStorage.getItem(CODE);
  history.replaceState(null, "", location.pathname);
  enter(code);
}

byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  enter(/** @type {HTMLInputElement} */ (byId("code")).value);
});
window.addEventListener("hashchange", enterByLink);
enterByLink();
