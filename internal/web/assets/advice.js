// The virtual box's two sentences: what to do now, and what has just happened.
import { dieName, nameOf, shown, verdict } from "./shapes.js";

/** On a touch screen, the advice speaks of buttons and not of keys. */
const TOUCH = matchMedia("(hover: none) and (pointer: coarse)");

/** Says what the table should do now. @param {State} state */
export function advice({ view, countdown, busy, paused, auto, attract, convention }) {
  const [press, key] = TOUCH.matches ? ["tap", "button"] : ["press", "key"];
  const anyKey = `${TOUCH.matches ? "Tap" : "Press"} any player's ${key}`;
  if (attract) return `${anyKey} to start a duel.`;
  if (paused) return "The GM has paused the duel.";
  if (countdown) return "Both are locked in…";
  if (busy) return "";
  if (view.held) return "The game round is over. The GM's Next button starts another.";
  if (view.over && convention) return `${verdict(view)}.`;
  if (view.over) return `${verdict(view)}. For a rematch, ${TOUCH.matches ? "tap button 6" : "press D or L"} twice.`;
  if (view.die?.real) return `${nameOf(view, view.die.seat)}: roll ${dieName(view.die)} for ${view.die.purpose}, and enter it on your buttons.`;
  if (view.die) return auto ? "Auto-run is on, so the box rolls by itself." : `${anyKey} to roll.`;
  const asked = view.sides.filter((side) => side.prompt && !side.locked && !side.bot);
  const prompt = asked[0]?.prompt;
  if (!prompt) return view.winner ? `${verdict(view)}, and the GM chooses its spoils.` : "";
  const who = asked.length > 1 ? "Both players" : asked[0].name + (view.sides.some((side) => side.bot) ? ", against the box" : "");
  if (prompt.entry === "menu") return `${who}: ${prompt.title.toLowerCase()}. Pick from the list on the screen.`;
  if (prompt.entry === "code") {
    const steps = prompt.steps ?? [];
    return `${who}: cover your hand and ${press} ${steps.length} ${key}s: ${prompt.labels ? `${prompt.title}, as they are labelled` : steps.join(", ")}.`;
  }
  return prompt.open ? `${who}: ${press} one of your ${key}s. This choice is made in the open.` : `${who}: cover your hand and ${press} one of your ${key}s.`;
}

/** @param {Sum} sum @param {View} view */
function spelled({ seat, label, terms, total, hidden, target }, view) {
  const parts = terms.map((term, n) =>
    `${n === 0 ? "" : term.value < 0 ? "− " : "+ "}${shown(n === 0 ? term.value : Math.abs(term.value), term.hidden)}${term.sides || !term.label ? "" : ` ${term.label}`}`);
  return `${seat === "nobody" ? label : `${nameOf(view, seat)} rolls`} ${parts.join(" ")}${terms.length > 1 ? ` = ${shown(total, hidden)}` : ""}${
    target ? ` against ${shown(target.value, target.hidden)}` : ""}.`;
}

/** Describes the last step in words, with its sums. @param {View} view */
export function retelling(view) {
  return (view.events ?? []).filter(({ kind }) => kind !== "deflection" || !view.events?.some((event) => event.kind === "reveal"))
    .flatMap(({ sums = [], seat, text, title }) => [...sums.map((sum) => spelled(sum, view)), text ?? (title ? `${seat === "nobody" ? "" : `${nameOf(view, seat)}: `}${title}.` : [])].flat()).join(" ");
}
