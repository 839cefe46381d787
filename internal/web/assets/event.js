// The GM's Event tab: a convention's tournament, leaderboard, tables and settings.
import { LIMITS, post, request } from "./api.js";
import { card, exportLinks, newTab } from "./controls.js";
import { button, byId, counted, el, patch } from "./dom.js";
import { eventSettings } from "./eventsetup.js";
import { live, turn } from "./live.js";
import { ask, confirm, drawSheets } from "./sheets.js";
import { tablesCard } from "./tables.js";
import { attempt } from "./taps.js";
import { tournamentCard } from "./tournament.js";

/** How often the tab asks when each table was last heard from. */
const REFRESH_MS = 5000;

/** The event as the box last described it. @type {Desk} */
export let desk;
/** The round whose matches are listed, or 0 for the one being played. */
let round = 0;
let asked = 0;
let refresh = 0;

/** Changes the event, and shows it as it then is. @template T @param {string} path @param {object} body @returns {Promise<T>} */
export async function changeEvent(path, body) {
  const answer = await post(`/api/gm/${path}`, body, { limit: LIMITS.records });
  await loadEvent();
  return answer;
}

/** @param {number} number */
export function showRound(number) {
  round = number;
  return attempt(loadEvent);
}

function overview() {
  const { convention } = live.overview;
  const { title, day, duels, joined } = desk;
  return card(title || "Convention",
    el("p", { class: "faint" }, day ? `Day ${day}: ${counted(duels, "duel")}.` : "The box teaches the game, takes on all comers and runs tournaments.",
      day > 0 && !convention && " Convention mode is off, so this box plays no matches."),
    el("div", { class: "row" },
      convention ? button("Stop convention mode", () => turn("convention", false))
        : button("Start convention mode", () => confirm("Start convention mode?", "Visitors get the box. Open duels wait until you stop it.", "Start it",
          () => post("/api/gm/switch", { switch: "convention", on: true }), "primary")),
      !joined && button("Settings", eventSettings), newTab("TV", "/audience"), Boolean(desk.tournament) && newTab("Bracket", "/audience?bracket")));
}

/** @param {Streak} streak */
function amend({ player, initials, struck }) {
  /** @param {string} typed @param {boolean} struck */
  const save = (typed, struck) => changeEvent("event/streak", { player, initials: typed, struck });
  ask(`Streak of ${initials}`, "Initials", initials, "Rename", (typed) => save(typed, false),
    (close) => [button(struck ? "Bring it back" : "Strike it out", () => attempt(() => save(initials, !struck).then(close)), { class: "danger" })]);
}

function leaderboard() {
  const { streaks, day, joined } = desk;
  return card("Today's streaks",
    streaks.length === 0 && el("p", { class: "faint" }, "Nobody has won yet."),
    el("ul", { class: "list streaks" }, ...streaks.map((streak) => el("li", { key: streak.player },
      el("button", { type: "button", disabled: Boolean(joined), onclick: () => amend(streak) }, el(streak.struck ? "s" : "b", {}, streak.initials), " ",
        el("small", {}, [counted(streak.wins, "win"), streak.table, streak.struck && "struck out"].filter(Boolean).join(" · ")))))),
    !joined && button("New day", () => confirm("Start a new day?", "The leaderboard starts empty at every table. Today's results are kept.", "Start it", () => changeEvent("event/day", { day }))));
}

function days() {
  const numbers = Array.from({ length: desk.day }, (_, n) => desk.day - n);
  /** @param {number} day */
  const row = (day) => el("div", { key: day, class: "row", role: "group", "aria-label": `Day ${day}` }, el("b", {}, `Day ${day}`), ...exportLinks(`day=${day}`));
  return card("Export a day", ...numbers.slice(0, 3).map(row),
    numbers.length > 3 && el("details", {}, el("summary", {}, "Earlier days"), el("div", { class: "column" }, ...numbers.slice(3).map(row))));
}

function drawEvent() {
  patch(byId("event"), overview(), desk.joined ? tablesCard() : tournamentCard(), desk.day > 0 && leaderboard(), !desk.joined && tablesCard(), desk.day > 0 && days());
  drawSheets();
}

/** @returns {Promise<void>} */
export async function loadEvent() {
  const mine = ++asked;
  /** @type {Desk} */
  const latest = await request(`/api/gm/event?round=${round}`, { limit: LIMITS.records });
  if (mine !== asked && desk) return;
  const another = desk?.tournament?.number !== latest.tournament?.number;
  desk = latest;
  if (another && round) {
    round = 0;
    return loadEvent();
  }
  drawEvent();
  clearTimeout(refresh);
  // The banner already tells of a box that does not answer.
  if (desk.joined || desk.places.some(({ code }) => code)) refresh = setTimeout(() => byId("event").hidden || loadEvent().catch(() => {}), REFRESH_MS);
}
