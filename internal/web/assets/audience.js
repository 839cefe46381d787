// The audience page. With ?transparent it has no background, to lie over a stream.
import { follow } from "./api.js";
import { chances, story } from "./chart.js";
import { byId, counted, el, put, title, update } from "./dom.js";
import { Log, SEATS, share, shown, status } from "./shapes.js";
import { stage } from "./stage.js";

document.documentElement.classList.toggle("transparent", new URLSearchParams(location.search).has("transparent"));

const log = new Log();
/** The chances after each step, by its number. @type {Map<number, Chance>} */
const known = new Map();
/** @type {State | undefined} */
let latest;

const sides = SEATS.map((seat) => {
  const parts = { name: el("h2"), badge: el("p", { class: "badges" }), tracks: el("div", { class: "tracks" }) };
  put(byId(seat), parts.name, parts.badge, parts.tracks);
  return parts;
});

/** @param {Track} track */
function gauge(track) {
  const pips = track.style === "tally" && track.full <= 12;
  return el("div", { class: `track ${track.style} ${track.hidden ? "veiled" : ""}` },
    el("span", { class: "label" }, track.label), el("b"),
    el("div", { class: pips ? "bar pips" : "bar", "--pips": track.full }, el("i", { class: "trail" }), el("i")));
}

/** Changes the bars in place, so that they drain. @param {HTMLElement} parent @param {Track[]} tracks */
function showTracks(parent, tracks) {
  update(parent, tracks.map((track) => ({ ...track, value: 0 })), () => tracks.map(gauge));
  parent.querySelectorAll("b").forEach((digits, n) => {
    digits.textContent = shown(tracks[n].value, tracks[n].hidden);
    digits.parentElement?.style.setProperty("--share", String(share(tracks[n])));
  });
}

/** @param {State} state */
function showStage(state) {
  const last = log.entries[log.entries.length - 1];
  const node = byId("stage");
  update(node, [state.countdown, last, state.attract, last.step === 0 && state.view.sides.map((side) => side.prompt?.title)], () => stage(state, log.standing(), last));
  const untold = state.untold.events ?? [];
  for (const part of node.querySelectorAll("[data-event]")) part.classList.toggle("untold", untold.includes(Number(part.getAttribute("data-event"))));
  // A crowded turn is shrunk to fit.
  const height = [...node.children].reduce((total, child) => total + child.scrollHeight, 0);
  node.style.scale = String(Math.min(1, node.clientHeight / height));
  // Beside a new lock, the last reveal must not pass for the new choice.
  node.classList.toggle("past", !state.busy && state.view.sides.some((side) => side.locked));
  const line = state.countdown ? "" : (state.view.events?.filter((event, n) => event.narration && !untold.includes(n)).find((event) => event.kind !== "deflection")?.narration ?? "");
  update(byId("narration"), line, () => [line]);
}

/** Brings the tracks and charts up to date, unless the screen has not come to them yet. */
function settle() {
  if (!latest) return;
  const { view, untold } = latest;
  if (untold.tracks && sides[0].name.firstChild) {
    // A step can cut the one before it short.
    const before = log.entries[log.entries[log.entries.length - 1].follows];
    sides.forEach(({ tracks }, i) => showTracks(tracks, before.tracks[i]));
    return;
  }
  view.sides.forEach((side, i) => {
    const { kind, text } = status(view, i);
    update(sides[i].name, side.name, () => [el("span", { "--letters": side.name.length }, side.name)]);
    update(sides[i].badge, [text, side.marks, side.bot], () => [
      text && el("span", { class: `badge ${kind}` }, text),
      ...[...(side.bot ? [`box: ${side.bot}`] : []), ...(side.marks ?? []).filter((mark) => mark !== "?")].map((mark) => el("span", { class: "badge" }, mark)),
    ]);
    showTracks(sides[i].tracks, side.tracks);
  });
  const standing = log.standing();
  const place = [log.entries[0], standing.at(-1)];
  update(byId("story"), place, () => story(standing));
  update(byId("chances"), [place, known.size], () => chances(standing, known, view));
}

/** @param {State} state */
function show(state) {
  latest = state;
  const { view, paused, seconds, attract, convention, leaders = [] } = state;
  const turn = state.busy && !state.countdown ? log.entries[log.entries.length - 1].turn : view.turn + 1;
  const progress = (view.winner || view.over) && !state.untold.events ? counted(view.turn, "turn") : `Turn ${turn}`;
  const heading = [title(view.rules), attract ? "Press a button to play" : progress, paused && "Paused"];
  update(byId("heading"), [heading, seconds], () => [...heading.map((words) => words && el("span", {}, words)), seconds > 0 && el("b", { class: "clock" }, `${seconds} s`)]);
  byId("leaders").hidden = !convention;
  byId("story").hidden = convention;
  update(byId("leaders"), leaders, () => [
    el("h2", {}, "Today's best streaks"),
    leaders.length === 0 && el("p", { class: "faint" }, "Nobody has won yet."),
    el("ol", {}, ...leaders.map(({ initials, streak }) => el("li", {}, el("b", {}, initials), " ", counted(streak, "win")))),
  ]);
  showStage(state);
  settle();
}

let redraw = 0;
follow("/api/audience/events", {
  state: show,
  log(entries) {
    if (log.add(entries)) known.clear();
  },
  chance(chance) {
    known.set(chance.step, chance);
    // A page that has just opened gets every turn's at once.
    cancelAnimationFrame(redraw);
    redraw = requestAnimationFrame(settle);
  },
}, (live) => (byId("offline").hidden = live));
