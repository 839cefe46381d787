// Gamepads as the virtual box's buttons. The first one takes the left seat, and the second the right.
import { SEATS } from "./shapes.js";
import { toast } from "./taps.js";

const SEAT_BUTTONS = 6;
/** The box's back, next and OK, by a standard gamepad's Select, right on the cross, and Start. */
const GM_BUTTONS = new Map([[8, 12], [15, 13], [9, 14]]);

/**
 * Follows every gamepad. A browser reports no presses, so this looks once a frame, while there is one.
 * @param {(finger: string, button: number) => void} push
 * @param {(finger: string) => void} release
 */
export function watchGamepads(push, release) {
  /** The index of each seat's gamepad. @type {(number | undefined)[]} */
  const seats = SEATS.map(() => undefined);
  /** @type {Set<string>} */
  let held = new Set();
  let looking = false;

  function look() {
    const pads = navigator.getGamepads().flatMap((pad) => pad ?? []);
    const before = held;
    held = new Set();
    for (const pad of pads) {
      const seat = seats.indexOf(pad.index);
      pad.buttons.forEach(({ pressed }, key) => {
        const button = key < SEAT_BUTTONS && seat >= 0 ? SEAT_BUTTONS * seat + key : GM_BUTTONS.get(key);
        if (!pressed || button === undefined) return;
        const finger = `gamepad ${pad.index} ${key}`;
        held.add(finger);
        if (!before.has(finger)) push(finger, button);
      });
    }
    for (const finger of before) if (!held.has(finger)) release(finger);
    looking = pads.length > 0;
    if (looking) requestAnimationFrame(look);
  }

  window.addEventListener("gamepadconnected", ({ gamepad }) => {
    // A browser finds a gamepad only at a press, which must not count as a choice.
    gamepad.buttons.forEach((_, key) => held.add(`gamepad ${gamepad.index} ${key}`));
    const seat = seats.indexOf(undefined);
    if (seat >= 0) seats[seat] = gamepad.index;
    const player = seat >= 0 ? `This gamepad plays ${SEATS[seat]}: A, B, X, Y and the two shoulder buttons are 1 to 6. ` : "";
    toast(`${player}For the GM, Select is back, right on the cross is next, and Start is OK.`);
    if (!looking) look();
  });
  window.addEventListener("gamepaddisconnected", ({ gamepad }) => {
    const seat = seats.indexOf(gamepad.index);
    if (seat >= 0) seats[seat] = undefined;
  });
}
