// The middle of the audience page: the countdown, then a step's events in the order of the screen.
import { el } from "./dom.js";
import { arithmetic, dieName, latestTurn, nameOf, pair, symbol, verdict } from "./shapes.js";

/** The most rolls and headlines that fit under a reveal. The latest stay. */
const MOST_BEATS = 3;

const CRITICALS = /** @type {Record<string, string>} */ ({ "critical-hit": "Critical hit", "critical-miss": "Critical miss" });

/** @param {DuelEvent} event @param {View} view */
function beat({ kind, seat, title, text, sums = [] }, view) {
  const rolls = sums.map((sum) => el("div", { class: `roll ${sum.seat} ${sums.length > 1 && sum.seat === seat ? "better" : ""}` }, arithmetic(sum)));
  const who = seat !== "nobody" && kind !== "correction" && el("span", { class: "who" }, nameOf(view, seat));
  const headline = el("p", { class: "headline" }, who, CRITICALS[kind] && el("strong", {}, CRITICALS[kind]), el("span", {}, kind === "correction" ? text : title));
  return el("div", { class: `beat ${kind} ${seat}` }, rolls.length > 0 && el("div", { class: "rolls" }, ...rolls), headline);
}

/** @param {DuelEvent} event */
function isBeat({ kind, title, sums, pairs }) {
  return !pairs && kind !== "result" && kind !== "deflection" && Boolean(title || sums);
}

/** @param {DuelEvent} event @param {View} view */
function choices({ kind, seat, pairs = [] }, view) {
  if (kind === "open-choice") {
    return el("div", { class: `choices open ${seat}` }, symbol(pairs[0].symbols[seat === "left" ? 0 : 1]),
      el("p", { class: "faint" }, `${nameOf(view, seat)} chose in the open`));
  }
  return el("div", { class: `choices pairs-${pairs.length}` }, ...pairs.map(pair));
}

/** What is shown before anything has happened. @param {State} state */
function invitation({ view, attract }) {
  const prompt = view.sides.find((side) => side.prompt)?.prompt;
  const words = attract ? "Press a button to play" : view.die ? `Roll ${dieName(view.die)}: ${view.die.purpose}` : prompt?.title;
  return [el("p", { class: "versus-mark" }, "v"), el("p", { class: "invitation" }, words)];
}

/**
 * Builds the stage. What the newest step added carries its place in the view's events.
 * @param {State} state @param {Entry[]} standing the steps that stand
 * @param {Entry} last the newest step, which may be an undo
 */
export function stage(state, standing, last) {
  const { view, countdown } = state;
  if (countdown) return [el("p", { class: "countdown" }, countdown)];
  // A turn may take several steps, and its reveal stays up through all of them.
  const events = last.undo ? (last.events ?? []) : latestTurn(standing);
  const ending = verdict(view);
  const told = [...events.filter((event) => event.pairs).slice(-1), ...events.filter(isBeat).slice(ending ? 1 - MOST_BEATS : -MOST_BEATS)];
  const nodes = told.map((event) => (event.pairs ? choices(event, view) : beat(event, view)));
  const fresh = last.events ?? [];
  const places = told.map((event) => fresh.indexOf(event));
  if (ending) {
    nodes.push(el("p", { class: `verdict ${view.winner}` }, ending));
    places.push(fresh.findIndex(({ kind }) => kind === "result"));
  }
  // The view's events end with the step's own.
  const first = (view.events?.length ?? 0) - fresh.length;
  places.forEach((place, n) => place >= 0 && nodes[n].setAttribute("data-event", String(first + place)));
  return nodes.length > 0 ? nodes : invitation(state);
}
