// The stage is the middle of the audience page and of the seat page. It shows the countdown, and then a
// step's events as the box's screen comes to them. Until then they are "untold". Keep to Chromium 79.
import { el } from "./dom.js";
import { arithmetic, dieName, latestTurn, nameOf, pair, symbol, verdict } from "./shapes.js";

/** The most rows that can be read from across a room, and how many of them are kept for losses. */
const MOST_ROWS = 6;
const MOST_LOSSES = 2;

const CRITICALS = /** @type {Record<string, string>} */ ({ "critical-hit": "Critical hit", "critical-miss": "Critical miss" });

/** An event's text names its duelist, but its title does not. @param {DuelEvent} event @param {View} view */
function words({ seat, title, text }, view) {
  return text || (seat === "nobody" ? title : `${nameOf(view, seat)}: ${title}`);
}

/** @param {DuelEvent} event @param {View} view */
function happening(event, view) {
  const { kind, seat, sums = [] } = event;
  const rolls = sums.map((sum) => el("div", { class: `roll ${sum.seat} ${sums.length > 1 && sum.seat === seat ? "better" : ""}` }, arithmetic(sum)));
  return el("div", { class: `happening ${kind} ${seat}` },
    CRITICALS[kind] && el("strong", {}, CRITICALS[kind]),
    rolls.length > 0 && el("div", { class: rolls.length > 1 ? "rolls contest" : "rolls" }, ...rolls),
    (event.text || event.title) && el("p", { class: "sentence" }, words(event, view)));
}

/** @param {DuelEvent} event @param {View} view */
function choices({ kind, seat, text, pairs = [] }, view) {
  if (kind === "open-choice") {
    return el("div", { class: `choices open ${seat}` }, symbol(pairs[0].symbols[seat === "left" ? 0 : 1]),
      el("p", { class: "sentence" }, `${nameOf(view, seat)} chose in the open.`));
  }
  return el("div", { class: `choices pairs-${pairs.length}` }, ...pairs.map(pair), pairs.length === 1 && text && el("p", { class: "sentence" }, text));
}

/** Picks the latest events that fit on the stage. The reveal and the losses always get room. @param {DuelEvent[]} events */
function fitting(events) {
  const reveal = events.filter((event) => event.pairs).slice(-1);
  const rest = events.filter(({ kind, pairs, title, text, sums }) => !pairs && kind !== "result" && kind !== "deflection" && (title || text || sums));
  const losses = rest.filter((event) => event.kind === "loss").slice(-MOST_LOSSES);
  const room = MOST_ROWS - losses.length - reveal.flatMap((event) => event.pairs || []).length;
  const others = rest.filter((event) => event.kind !== "loss").slice(-Math.max(1, room - 1));
  return [...reveal, ...rest.filter((event) => losses.includes(event) || others.includes(event))];
}

/** What is shown before anything has happened. @param {State} state */
function invitation({ view, attract }) {
  const prompt = view.sides[0].prompt || view.sides[1].prompt;
  const call = attract ? "Press a button to play" : view.die ? `Roll ${dieName(view.die)}: ${view.die.purpose}` : prompt && prompt.title;
  return [el("p", { class: "versus-mark", "aria-hidden": true }, "v"), el("p", { class: "invitation" }, call)];
}

/**
 * Says whether the screen has still to come to one of the view's events.
 * @param {State} state @param {DuelEvent} event @param {number} place among them
 */
export function isUntold({ untold }, { kind }, place) {
  return (untold.events || []).some((first) => first <= place) || (Boolean(untold.tracks) && ["loss", "gain", "result"].includes(kind));
}

/**
 * Builds the stage. An untold event is invisible but takes up its room, so that nothing jumps when it appears.
 * @param {State} state @param {Entry[]} standing the steps that have not been undone
 * @param {Entry} last the newest step, which may be an undo
 */
export function stage(state, standing, last) {
  const { view, countdown } = state;
  if (countdown) return [el("p", { key: countdown, class: "countdown" }, countdown)];
  const fresh = last.events || [];
  // A turn may take several steps. Its reveal stays up through the later ones, and replaces the earlier ones.
  const revealed = standing.map(({ events = [] }) => events.some(({ kind }) => kind === "reveal")).lastIndexOf(true);
  const events = last.undo ? fresh : latestTurn(standing.slice(Math.max(0, revealed)));
  // The view's events end with the step's own.
  const first = (view.events || []).length - fresh.length;
  /** @param {DuelEvent | undefined} event @param {string} key @param {Node} node */
  const part = (event, key, node) => {
    const untold = event && fresh.includes(event) && isUntold(state, event, first + fresh.indexOf(event));
    return el("div", { key, class: untold ? "untold" : "told" }, node);
  };
  const parts = fitting(events).map((event) =>
    part(event, `${last.undo ? last.step : ""} ${events.indexOf(event)} ${event.text}`, event.pairs ? choices(event, view) : happening(event, view)));
  if (verdict(view)) parts.push(part(fresh.find(({ kind }) => kind === "result"), "verdict", el("p", { class: `verdict ${view.winner}` }, verdict(view))));
  return parts.length > 0 ? parts : invitation(state);
}
