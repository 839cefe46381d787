// Sends button presses to the virtual board, in order, and each exactly once. An edge is a button going down or up.
import { hasStatus, LIMITS, post } from "./api.js";
import { sentence, toast } from "./taps.js";

/** The most edges that the box takes in one request. */
const BATCH = 64;

/** Names this page, so that the box lets go of its buttons when it closes. */
export const PAGE = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The edges that the box has not yet confirmed. @type {{button: number, down: boolean}[]} */
const waiting = [];
/** The number of the first of those. */
let from = 0;
let sending = false;
/** The button that each key or finger holds. @type {Map<string, number>} */
const held = new Map();

function send() {
  return post("/api/box/buttons", { page: PAGE, from, edges: waiting.slice(0, BATCH) }, { keepalive: true });
}

async function sendAll() {
  if (sending) return;
  sending = true;
  for (let failures = 0; waiting.length > 0; ) {
    const began = performance.now();
    let done = Math.min(waiting.length, BATCH);
    try {
      await send();
    } catch (error) {
      if (hasStatus(error, 0) && ++failures < 3 && performance.now() - began < LIMITS.command / 2) continue;
      toast(`${sentence(error)} Your last press may be lost.`, "bad");
      // The rest are dropped too. If the box is restarting, they would land on another screen.
      done = waiting.length;
    }
    failures = 0;
    from += waiting.splice(0, done).length;
  }
  sending = false;
}

/** @param {string} finger @param {number} button */
export function press(finger, button) {
  if (held.has(finger)) return;
  held.set(finger, button);
  waiting.push({ button, down: true });
  sendAll();
}

/** @param {string} finger */
export function release(finger) {
  const button = held.get(finger);
  if (button === undefined) return;
  held.delete(finger);
  waiting.push({ button, down: false });
  sendAll();
}

function releaseAll() {
  for (const finger of held.keys()) release(finger);
}

window.addEventListener("blur", releaseAll);
window.addEventListener("pagehide", () => {
  releaseAll();
  // There is no time to wait for the request in flight, and the box skips what it has had.
  if (waiting.length > 0) send().catch(() => {});
});
