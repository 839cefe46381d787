// The middle of the audience page: the countdown, then a step's events in the order of the glass.
import { el } from "./dom.js";
import { arithmetic, dieName, nameOf, pair, symbol, verdict } from "./shapes.js";

/** About how long the glass holds each beat of a step. */
export const BEAT_MS = 900;
/** The most rolls and headlines that fit under a reveal. The latest stay. */
const MOST_BEATS = 3;

const CRITICALS = /** @type {Record<string, string>} */ ({ "critical-hit": "Critical hit", "critical-miss": "Critical miss" });

/** @param {DuelEvent} event @param {View} view */
function beat({ kind, seat, title, sums = [] }, view) {
  const rolls = sums.map((sum) => el("div", { class: `roll ${sum.seat} ${sums.length > 1 && sum.seat === seat ? "better" : ""}` }, arithmetic(sum)));
  const who = seat !== "nobody" && sums.length < 2 && el("span", { class: "who" }, nameOf(view, seat));
  const headline = el("p", { class: "headline" }, who, CRITICALS[kind] && el("strong", {}, CRITICALS[kind]), el("span", {}, title));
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
  const words = attract ? "Press a button to play" : view.die?.real ? `Roll ${dieName(view.die)}` : prompt?.title;
  return [el("p", { class: "versus-mark" }, "v"), el("p", { class: "invitation" }, words)];
}

/**
 * Builds the stage, and counts the beats that are still to come.
 * @param {State} state @param {Entry[]} standing the steps that stand
 * @param {Entry} last the newest step, which may be an undo
 */
export function stage(state, standing, last) {
  const { view, countdown } = state;
  if (countdown) return { nodes: [el("p", { class: "countdown" }, countdown)], beats: 0 };
  // A turn may take several steps, and its reveal stays up through all of them.
  const told = last.undo ? last : (standing.filter((entry) => entry.events).at(-1) ?? last);
  const turn = last.undo ? [] : standing.filter((entry) => entry.turn === told.turn);
  const reveal = turn.flatMap((entry) => entry.events ?? []).filter((event) => event.pairs).at(-1);
  const ending = verdict(view);
  const events = (told.events ?? []).filter(isBeat).slice(ending ? 1 - MOST_BEATS : -MOST_BEATS);
  const nodes = [...(reveal ? [choices(reveal, view)] : []), ...events.map((event) => beat(event, view))];
  if (ending) nodes.push(el("p", { class: `verdict ${view.winner}` }, ending));
  if (nodes.length === 0) return { nodes: invitation(state), beats: 0 };

  const fresh = told !== last ? [] : nodes.slice(reveal && !told.events?.includes(reveal) ? 1 : 0);
  fresh.forEach((node, n) => {
    node.classList.add("arrives");
    node.style.setProperty("--delay", `${n * BEAT_MS}ms`);
  });
  return { nodes, beats: fresh.length };
}
