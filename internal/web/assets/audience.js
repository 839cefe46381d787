// The audience page. With ?transparent it has no background, to lie over a stream.
// It runs on the browser of a 2021 TV, so it and all that it loads keep to Chromium 79.
import { follow } from "./api.js";
import { eventTitle, showTournament } from "./bracket.js";
import { chances, story } from "./chart.js";
import { byId, counted, el, patch, title } from "./dom.js";
import { howToPlay, ringTable } from "./lesson.js";
import { badges, gauges, SEATS, standing, status, trackSummary } from "./shapes.js";
import { isUntold, stage } from "./stage.js";

/** A name is shrunk this far to keep its words whole, and then they break. */
const SMALLEST_NAME = 0.45;
/** The charts reach back this many steps. */
const MOST_ENTRIES = 400;
/** The list of other duels has this many lines. */
const MOST_OTHERS = 4;

document.documentElement.classList.toggle("transparent", new URLSearchParams(location.search).has("transparent"));

/** The end of the duel's log. @type {Entry[]} */
let log = [];
/** The chances after each step, by its number. @type {Map<number, Chance>} */
const known = new Map();
/** @type {State | undefined} */
let latest;
/** This duel's latest prompt whose choices beat each other in a ring. Its table stays up while dice are rolled. @type {Prompt | undefined} */
let ring;
/** The last view whose outcome the screen has shown. @type {View | undefined} */
let settled;
/** The open duels that are not on the box. @type {Listed[]} */
let others = [];
/** The convention's revision, which changes whenever its matches or leaders do. */
let event = "";

/** @param {View} view @param {number} i */
function badgesOf(view, i) {
  const { bot, marks = [] } = view.sides[i];
  return badges(status(view, i), [bot && `The box: ${bot}`, ...marks]);
}

/** @param {number} i @param {string} name @param {Track[]} tracks */
function showSide(i, name, tracks) {
  const side = byId(SEATS[i]);
  patch(side, el("h2", {}, el("span", { "--letters": name.length }, name)),
    el("p", { class: "badges" }, ...(settled ? badgesOf(settled, i) : [])),
    gauges(tracks));
  const heading = /** @type {HTMLElement} */ (side.firstChild);
  heading.className = "";
  heading.style.setProperty("--fit", "1");
  const fit = heading.clientWidth / Math.max(1, heading.scrollWidth);
  if (fit < 1) heading.style.setProperty("--fit", String(Math.max(SMALLEST_NAME, 0.98 * fit)));
  heading.className = "fitted";
}

/** @param {State} state @param {Entry[]} stands @param {Entry} last */
function showStage(state, stands, last) {
  const node = byId("stage");
  const parts = stage(state, stands, last);
  patch(node, ...parts);
  node.classList.toggle("crowded", parts.length > 2);
  node.classList.toggle("empty", Boolean(node.querySelector(".invitation")));
  // Once someone has locked a new choice, the last reveal is labelled as past, so that nobody takes it for that choice.
  node.classList.toggle("past", !state.busy && state.view.sides.some((side) => side.locked));
  // A crowded turn is shrunk to fit.
  const height = [...node.children].reduce((total, child) => total + /** @type {HTMLElement} */ (child).offsetHeight, 0);
  node.style.transform = `scale(${Math.min(1, node.clientHeight / height)})`;
  const line = (state.view.events || []).find((event, n) => event.narration && event.kind !== "deflection" && !isUntold(state, event, n));
  patch(byId("narration"), !state.countdown && line && line.narration);
}

/** @param {State} state @param {Entry} last */
function showHeading({ view, busy, countdown, untold, paused, seconds, attract, convention, match }, last) {
  const turn = busy && !countdown ? Math.max(1, last.turn) : view.turn + 1;
  const progress = (view.winner || view.over) && !untold.events && !untold.tracks ? counted(view.turn, "turn") : `Turn ${turn}`;
  const heading = [match || (convention && eventTitle()) || title(view.rules), attract ? "Press a button to play" : progress, paused && "Paused", view.held && !busy && "End of the round"];
  patch(byId("heading"), ...heading.map((words) => words && el("span", {}, words)), seconds > 0 && el("b", { class: "clock" }, `${seconds} s`));
}

/** @param {Leader[]} leaders */
function leaderboard(leaders) {
  return [
    el("h2", {}, "Today's best streaks"),
    leaders.length === 0 && el("p", { class: "faint" }, "Nobody has won yet."),
    el("ol", {}, ...leaders.map(({ initials, streak }) => el("li", {}, el("b", {}, initials), " ", counted(streak, "win")))),
  ];
}

function otherDuels() {
  const listed = others.length > MOST_OTHERS ? others.slice(0, MOST_OTHERS - 1) : others;
  return [
    el("h2", {}, "Also duelling"),
    el("ul", {}, ...listed.map(({ id, names, tracks }) => el("li", { key: id },
      ...SEATS.map((seat, i) => el("span", { class: `figure ${seat}` }, el("span", {}, names[i]), " ", el("small", {}, trackSummary(tracks[i])), " ")))),
    listed !== others && el("li", { class: "faint" }, `And ${others.length - listed.length} more`)),
  ];
}

function draw() {
  if (!latest || log.length === 0) return;
  const { view, untold, attract, convention, leaders = [] } = latest;
  const stands = standing(log);
  const last = log[log.length - 1];
  // Until the box's screen has shown the step's outcome, all but the stage shows the duel as it was before the step.
  const early = Boolean(untold.tracks) && stands.length > 1 && !last.undo;
  const steps = early ? stands.slice(0, -1) : stands;
  if (!early) settled = untold.events ? { ...view, winner: "" } : view;
  showTournament(latest, event, drawSoon);
  ring = view.sides.map((side) => side.prompt).find((prompt) => prompt && prompt.ring) || ring;

  view.sides.forEach((side, i) => showSide(i, side.name, early ? steps[steps.length - 1].tracks[i] : side.tracks));
  showHeading(latest, last);
  patch(byId("ring"), ring && ringTable(ring));
  patch(byId("lesson"), ...(attract ? howToPlay(view, Boolean(ring)) : []));
  patch(byId("leaders"), ...(convention ? leaderboard(leaders) : []));
  patch(byId("others"), ...(others.length > 0 && !convention ? otherDuels() : []));
  patch(byId("story"), ...(convention || others.length > 0 ? [] : story(steps)));
  patch(byId("chances"), ...(attract ? [] : chances(steps, known, early ? { ...view, winner: "" } : view)));
  showStage(latest, stands, last);
}

let frame = 0;
function drawSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

window.addEventListener("resize", drawSoon);
follow("/api/audience/events", {
  state(state) {
    latest = state;
    draw();
  },
  overview({ duels, event: revision = "" }) {
    event = revision;
    others = duels.filter((duel) => !duel.onBox);
    draw();
  },
  restart() {
    log = [];
    known.clear();
    latest = ring = settled = undefined;
  },
  log(entries) {
    // A state always follows, and the one before it does not go with these entries.
    latest = undefined;
    log = [...log, ...entries].slice(-MOST_ENTRIES);
  },
  chance(chance) {
    known.set(chance.step, chance);
    // A page that has just opened gets every turn's at once.
    drawSoon();
  },
});
