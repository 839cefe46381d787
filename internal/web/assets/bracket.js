// A tournament on the audience page. It fills the screen until someone plays
// on the box, and always with ?bracket. What does not fit is shown a page at a time. Keep to Chromium 79.
import { request } from "./api.js";
import { byId, counted, el, patch, title } from "./dom.js";
import { qr } from "./qr.js";

const PAGE_MS = 8000;
/** A page of a bracket has four rounds, or three if any name is longer than this, which leaves room for two lines. */
const SHORT_NAME = 12;
const LINES = { calls: 9, next: 6, table: 16, entrants: 32, strip: 4 };

const query = new URLSearchParams(location.search);
/** @type {Board | undefined} */
let board;
/** @type {State | undefined} */
let state;
/** The event's revision that was last asked for. */
let revision = "";
let loading = false;
/** How many times the page has been turned. */
let turned = 0;
let redraw = () => {};

/** Returns the part of a list that is on the present page. @template T @param {T[]} list @param {number} size @returns {{from: number, some: T[], label: string}} */
function page(list, size) {
  const pages = Math.max(1, Math.ceil(list.length / size));
  const from = (turned % pages) * size;
  return { from, some: list.slice(from, from + size), label: pages > 1 ? `${from / size + 1} of ${pages}` : "" };
}

/** @param {string} heading @param {string} label */
const headed = (heading, label) => el("h2", {}, el("span", {}, heading), el("span", {}, label));

/** @param {Match} match @param {Bracket} cup */
function matchBox({ id, left, right, winner, games, from, called }, cup) {
  return el("div", { key: id, class: `match ${called ? "called" : ""}` }, ...[left, right].map((name, i) =>
    el("p", { key: i, class: !name ? "unknown" : !winner ? "" : name === winner ? "won" : "lost" },
      el("span", {}, name || `Winner of ${from[i]}`), el("b", {}, cup.best_of > 1 && games[0] + games[1] > 0 ? games[i] : Boolean(name) && name === winner && "✓"))),
  el("small", {}, id));
}

/** Draws the matches that lead to one, down to so many rounds. @param {Match} match @param {number} rounds @param {Bracket} cup @returns {HTMLElement} */
function tree(match, rounds, cup) {
  const feeders = rounds > 1 && match.from.map((id, i) => (id ? tree(cup.matches[id - 1], rounds - 1, cup) : el("div", { key: `bye ${i}`, class: "bye" })));
  return el("div", { key: match.id, class: "tree", "--rounds": rounds }, feeders && el("div", { class: "feeders" }, ...feeders), matchBox(match, cup));
}

/** A large knockout is shown a part at a time, from the round that is being played, until its last rounds fit on one page. @param {Bracket} cup */
function knockout(cup) {
  const last = cup.rounds.length;
  const long = cup.entrants.some(({ name }) => name.length > SHORT_NAME);
  const most = long ? 3 : 4;
  const current = Math.min(last, ...cup.matches.filter((match) => !match.winner).map((match) => match.round));
  const top = Math.min(last, current + most - 1);
  const rounds = Math.min(top, most);
  const { some: [root], label } = page(cup.matches.filter((match) => match.round === top), 1);
  return [el("h2", { class: "rounds" }, ...cup.rounds.slice(top - rounds, top).map((name, n) => el("span", {}, name, n === rounds - 1 && label && ` · part ${label}`))),
    el("div", { class: `trees of-${rounds} ${long ? "long" : ""}` }, tree(root, rounds, cup))];
}

/** @param {Bracket} cup */
function league({ entrants }) {
  const { from, some, label } = page(entrants, LINES.table);
  return [headed("Table", label), el("table", {},
    el("tr", {}, ...["", "Name", "Won", "Lost", "Games"].map((words) => el(words ? "th" : "td", {}, words))),
    ...some.map(({ name, withdrawn, won, lost, games_won, games_lost }, n) => el("tr", { class: withdrawn ? "lost" : "" },
      ...[from + n + 1, name, won, lost, `${games_won}–${games_lost}`].map((cell) => el("td", {}, cell)))))];
}

/** @param {Bracket} cup */
function entrantList({ entrants }) {
  const { from, some, label } = page(entrants, LINES.entrants);
  return [headed(`Sign-up is open: ${counted(entrants.length, "entrant")}`, label),
    el("ol", { class: "entrants" }, ...some.map(({ name }, n) => el("li", {}, el("small", {}, from + n + 1), name)))];
}

/** @param {Match} match */
function callLine({ id, left, right, table, called }) {
  return el("li", { key: id, class: called ? "called" : "" }, el("span", {}, left), el("small", {}, " v "), el("span", {}, right), " ", el("b", {}, called ? table : "Up next"));
}

/** Lists the matches that are called and next. Those at tables come first. Phones call their own players, so their matches only fill spare lines. @param {Bracket} cup @param {number} lines */
function calls({ playing, next }, lines) {
  const atTables = playing.filter((match) => !match.on_phones);
  const all = [...atTables, ...next.slice(0, LINES.next), ...playing.filter((match) => match.on_phones)];
  return page(all.slice(0, lines * Math.ceil((atTables.length + 1) / lines)), lines);
}

/** @param {string} words */
function invitation(words) {
  return board && board.qr && board.url ? [qr(board.qr, words), el("p", {}, el("b", {}, words), " ", el("small", {}, board.url.replace(/^http:\/\//, "")))] : [];
}

/** @param {Bracket} cup */
function aside(cup) {
  const sitting = el("div", { class: "scan small" }, ...(board && board.seating ? invitation("Scan for a quick duel") : []));
  if (cup.champion) return [el("div", { class: "crowned" }, el("p", {}, "Champion"), el("b", { "--letters": cup.champion.length }, cup.champion)), sitting];
  if (cup.rounds.length === 0) return [el("div", { class: "scan" }, ...(board && board.qr ? invitation("Scan to sign up") : [el("p", {}, "Give the organiser your name.")]))];
  const { some, label } = calls(cup, LINES.calls);
  return [headed("Now and next", label), el("ul", { class: "calls" }, ...some.map(callLine))];
}

function draw() {
  if (!board || !state) return;
  const cup = board.tournament;
  const { turn, events = [], sides } = state.view;
  const awaited = Boolean(state.match) && turn === 0 && events.length === 0 && !sides.some((side) => side.locked || side.entered);
  // Once there is a champion, the bracket takes turns with the lesson.
  const idle = (state.attract || awaited) && cup && (!cup.champion || turned % 4 < 2) && !query.has("transparent");
  const whole = Boolean(idle) || query.has("bracket");
  document.documentElement.classList.toggle("bracketed", whole);
  const heading = el("h1", {}, board.title || "Duelbox", cup && el("span", {}, `${title(cup.format)} · best of ${cup.best_of}`));
  patch(byId("bracket"), ...(!whole ? [] : !cup ? [heading, el("p", { class: "none" }, "There is no tournament yet.")] : [heading,
    el("section", { class: "draw" }, ...(cup.rounds.length === 0 ? entrantList(cup) : cup.format === "league" ? league(cup) : knockout(cup))),
    el("aside", {}, ...aside(cup))]));
  const next = cup && state.convention && !whole ? calls(cup, LINES.strip) : undefined;
  patch(byId("next"), ...(next && next.some.length > 0 ? [headed("Now and next", next.label), el("ul", { class: "calls" }, ...next.some.map(callLine))] : []));
  const signing = cup && cup.rounds.length === 0;
  patch(byId("scan"), ...(state.convention && !state.match && !whole && (state.attract || turn === 0) && (board.seating || signing) ? invitation(signing ? "Scan to sign up" : "Scan to play") : []));
}

/** Loads the event. It makes one request at a time, however fast results come. */
async function load() {
  if (loading) return;
  loading = true;
  const asked = revision;
  const before = board && board.tournament && board.tournament.champion;
  // After a failure, the next turn of the page tries again.
  board = await request("/api/event").catch(() => board);
  loading = false;
  if (board && board.tournament && board.tournament.champion && !before) turned = 0;
  draw();
  redraw();
  if (asked !== revision) load();
}

/** The event's title, once it is known. */
export const eventTitle = () => (board ? board.title : "");

/** @param {State} latest @param {string} event is the overview's revision of it @param {() => void} changed */
export function showTournament(latest, event, changed) {
  [state, redraw] = [latest, changed];
  const wanted = latest.convention || query.has("bracket") ? `${event} ${latest.convention}` : "";
  if (wanted !== revision) {
    revision = wanted;
    if (wanted) load();
  }
  draw();
}

setInterval(() => {
  turned++;
  if (revision) load();
}, PAGE_MS);
