// Draws the parts of a duel that several pages show. A track is a number that a duel wears down or builds up.
// The audience page loads this file: keep to Chromium 79.
import { el, lastOf, svg } from "./dom.js";

/** @type {Pair2<"left" | "right">} */
export const SEATS = ["left", "right"];

/** @param {View} view @param {string} seat */
export function nameOf(view, seat) {
  return view.sides[seat === "right" ? 1 : 0].name;
}

/** @param {number} value @param {boolean} [hidden] */
export function shown(value, hidden) {
  return hidden ? "?" : String(value).replace("-", "−");
}

/** Draws a square for each 1. @param {string[]} rows */
export function pixels(rows) {
  const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`));
  return svg("path", { d: runs.join("") });
}

/** Draws a symbol's 16 x 16 picture, if it has one. @param {Sym} symbol */
export function icon({ icon: rows }) {
  if (!rows) return null;
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, pixels(rows.map((row) => row.toString(2).padStart(16, "0"))));
}

/** @param {Sym} sym */
export function symbol(sym) {
  return el("span", { class: sym.icon ? "symbol" : "symbol plain" }, icon(sym), el("span", {}, sym.label));
}

/** Shows two symbols against each other, with an arrow from the one that strikes. @param {Pair} pair */
export function pair({ symbols, from, note, toll }) {
  const arrow = { left: "→", right: "←", nobody: "v" }[from];
  const [left, right] = SEATS.map((seat, i) => el("span", { class: seat }, symbol(symbols[i]),
    toll && from !== seat && el("b", { class: "toll" }, toll.replace("-", "−"))));
  return el("div", { class: `pair from-${from}` }, left,
    el("span", { class: "versus" }, el("b", {}, arrow), note && el("span", {}, note)), right);
}

/** Writes out a roll's arithmetic, with each number over its label. @param {Sum} sum */
export function arithmetic({ terms, total, hidden, target }) {
  /** @param {string} kind @param {string} value @param {string} label */
  const number = (kind, value, label) => el("span", { class: `term ${kind}` }, el("b", {}, value), " ", el("small", {}, label), " ");
  /** @param {string} text */
  const sign = (text) => el("span", { class: "sign" }, text, " ");
  const parts = terms.flatMap((term, i) => [
    i > 0 && sign(term.value < 0 ? "−" : "+"),
    number(term.sides ? "die" : "", shown(i > 0 ? Math.abs(term.value) : term.value, term.hidden), term.label),
  ]);
  if (terms.length > 1) parts.push(sign("="), number("total", shown(total, hidden), ""));
  if (target) parts.push(sign("v"), number("target", shown(target.value, target.hidden), target.label));
  return el("span", { class: "arithmetic" }, ...parts);
}

/** Returns a seat's tracks with its hit locations, if it has any, added up as one. @param {Track[]} tracks */
export function withWholeBody(tracks) {
  const body = tracks.filter((track) => track.style === "location");
  const whole = body.slice(0, 1).map((track) => ({ ...track, label: "Body",
    value: body.reduce((total, { value }) => total + Math.max(value, 0), 0), full: body.reduce((total, { full }) => total + full, 0) }));
  return [...whole, ...tracks.filter((track) => !body.includes(track))];
}

/** Puts a seat's tracks in a few words. @param {Track[]} tracks */
export function trackSummary(tracks) {
  return withWholeBody(tracks).map(({ label, value, hidden }) => `${label} ${shown(value, hidden)}`).join(", ");
}

/** How full a track's bar is, from 0 to 1. @param {Track} track */
export function share({ value, full }) {
  return Math.min(1, Math.max(0, value / Math.max(full, 1)));
}

/** @param {Track} track */
function gauge(track) {
  const pips = track.style === "tally" && track.full <= 12;
  return el("div", { key: track.name, class: `track ${track.style} ${track.hidden ? "veiled" : ""}`, "--share": share(track) },
    el("span", { class: "label" }, track.label), el("b", {}, shown(track.value, track.hidden)),
    el("div", { class: pips ? "bar pips" : "bar", "--pips": track.full }, el("i", { class: "trail" }), el("i")));
}

/** Draws a seat's tracks as bars. @param {Track[]} tracks */
export function gauges(tracks) {
  return el("div", { class: tracks.some((track) => track.style === "location") ? "tracks body" : "tracks" }, ...tracks.map(gauge));
}

/**
 * Says what a seat is doing, and never what it chose.
 * @param {View} view @param {number} i
 * @returns {{kind: string, text: string}}
 */
export function status(view, i) {
  const side = view.sides[i];
  if (view.winner === SEATS[i]) return { kind: "won", text: "Winner" };
  if (view.held) return { kind: "", text: "" };
  if (side.locked) return { kind: "locked", text: "Locked in" };
  if (side.again) return { kind: "choosing", text: "Choose again" };
  if (side.prompt) return { kind: "choosing", text: side.prompt.open ? "Choosing openly" : "Choosing" };
  if (view.die && view.die.real && view.die.seat === SEATS[i]) return { kind: "choosing", text: `Roll ${dieName({ ...view.die, number: 0 })}` };
  return { kind: "", text: "" };
}

/** Draws a seat's status and other short words about it. A hidden seat's marks are "?", and are left out. @param {{kind: string, text: string}} status @param {(string | false | undefined)[]} words */
export function badges({ kind, text }, words) {
  return [text && el("span", { key: "status", class: `badge ${kind}` }, text), ...words.map((word) => word && word !== "?" && el("span", { class: "badge" }, word))];
}

/** @param {DieView} die */
export function dieName({ sides, number, after }) {
  const name = sides ? `d${sides}` : "die";
  return number ? `${name} number ${number} (the last showed ${after})` : `a ${name}`;
}

/** How the duel ended, or "" while it is undecided. @param {View} view */
export function verdict(view) {
  if (view.winner === "draw") return "A draw";
  if (view.winner) return `${nameOf(view, view.winner)} wins`;
  return view.over ? "The duel has ended" : "";
}

/** The events of the latest turn in which anything has happened. @param {Entry[]} steps are those that have not been undone */
export function latestTurn(steps) {
  const last = lastOf(steps.filter((entry) => entry.events));
  return steps.filter((entry) => last && entry.turn === last.turn).flatMap((entry) => entry.events || []);
}

/**
 * The entries that have not been undone. An undo takes back every step since the one that it
 * follows, apart from changes that came from outside the duel.
 * @param {Entry[]} entries are the end of a log, oldest first
 */
export function standing(entries) {
  let back = Infinity;
  return [...entries].reverse().filter(({ step, follows, undo, outside }) => {
    if (undo) back = Math.min(back, follows);
    return !undo && (outside || step <= back);
  }).reverse();
}
