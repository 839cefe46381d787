// Makes a tap act once, and says what came of it. Every page that sends commands loads this.
import { hasStatus, Refusal } from "./api.js";
import { byId, title } from "./dom.js";

/** A second tap this soon after one on a button, and this near it, is a slip of the finger. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;
/** A request that takes longer than this is mentioned. */
const SLOW_MS = 1000;
/** How long a message stays. One that says what went wrong takes longer to read. */
const TOAST_MS = { good: 6000, bad: 12000 };

/** The last tap on a button. @type {{control: Element, event: MouseEvent} | undefined} */
let last;

/** Says whether a click is the second half of a double tap, which may land on whatever has replaced the button. @param {MouseEvent} event @param {Element | null} control */
function isSecondTap(event, control) {
  if (!last || event.timeStamp - last.event.timeStamp > DOUBLE_TAP_MS) return false;
  const pointed = event.detail > 0 && last.event.detail > 0;
  return control === last.control || (pointed && Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < DOUBLE_TAP_PX);
}

// A button with data-repeats, such as + or a digit, counts every tap.
window.addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("button:not([data-repeats]), a") : null;
  if (isSecondTap(event, control)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control) last = { control, event };
}, true);
window.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}, true);

let fading = 0;

/** Shows a message in #toast, or with no words clears it. @param {string} words @param {"good" | "bad" | "waiting"} [tone] */
export function toast(words, tone = "good") {
  Object.assign(byId("toast"), { textContent: words, className: tone });
  clearTimeout(fading);
  if (words && tone !== "waiting") fading = setTimeout(() => toast(""), TOAST_MS[tone]);
}

/** Makes a sentence of an error. The box's messages start in lower case, since they may follow a field's name. @param {unknown} error */
export function sentence(error) {
  const words = error instanceof Error ? error.message : String(error);
  // A path such as "effects.0.name" is shown as "Effects name".
  const key = error instanceof Refusal ? error.path.split(".").filter((part) => !/^\d*$/.test(part)).join(" ") : "";
  const whole = key ? `${title(key)}: ${words}` : words.charAt(0).toUpperCase() + words.slice(1);
  return /[.?!]$/.test(whole) ? whole : `${whole}.`;
}

/** The commands that are to be sent in turn, with the one that is under way first. @type {(() => Promise<unknown>)[]} */
const waiting = [];

/**
 * Sends a command, unless the last is still unanswered, and shows any refusal.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  const { dataset } = document.body;
  const mention = () => toast("Waiting for the box…", "waiting");
  if (waiting.length > 0) return mention();
  dataset.working = "yes";
  toast("");
  const slow = setTimeout(mention, SLOW_MS);
  try {
    for (waiting.push(work); waiting.length > 0; waiting.shift()) await waiting[0]();
  } catch (error) {
    waiting.length = 0;
    toast(sentence(error) + (hasStatus(error, 0) ? " Check whether that was done before you try again." : ""), "bad");
  } finally {
    clearTimeout(slow);
    if (byId("toast").className === "waiting") toast("");
    delete dataset.working;
  }
}

/** Like attempt, for a button on which every tap counts. The command is queued, and is dropped if an earlier one fails. @param {() => Promise<unknown>} work */
export function attemptEach(work) {
  return waiting.length > 0 ? waiting.push(work) : attempt(work);
}
