// Says which of the virtual box's buttons a key stands for.

/** Each button's key, in the board's order: six on the left, six on the right, and the GM's three. */
export const KEYS = [..."qweasd", ..."uiojkl", "arrowleft", "arrowright", "enter"];

/** Whether each seat has begun a choice, which a number key must not replace. The page knows this before the box can tell it. */
const begun = [false, false];

/** Notes a press of a player's button. @param {number} button @param {boolean} byNumber @param {State | undefined} state */
export function notePress(button, byNumber, state) {
  const seat = Math.floor(button / 6);
  const prompt = state?.view.sides[seat]?.prompt;
  // A choice of several presses that was begun on the number keys can be finished on them.
  if (prompt && !prompt.open && !state.busy && (prompt.entry === "button" || !byNumber)) begun[seat] = true;
}

/** @param {State} state */
export function noteState({ view }) {
  view.sides.forEach((side, i) => (begun[i] &&= Boolean(side.locked || side.entered)));
}

/**
 * Both players' buttons are numbered 1 to 6, so a number key does not say whose it is. If only one person is
 * asked, it is theirs. Otherwise the top row is left's and the number pad is right's, unless that seat has chosen.
 * @param {number} own is 0 for the top row and 1 for the number pad
 * @param {View | undefined} view is left out while a menu covers the duel
 * @returns {number | undefined} the seat
 */
function seatOfNumber(own, view) {
  if (!view) return own;
  if (view.die?.real) return view.die.seat === "nobody" ? own : Number(view.die.seat === "right");
  const asked = [0, 1].filter((i) => !view.sides[i].bot && (view.sides[i].prompt || view.sides[i].locked));
  if (asked.length === 1) return asked[0];
  return asked.length === 2 && (view.sides[own].locked || begun[own]) ? undefined : own;
}

/**
 * @param {KeyboardEvent} event @param {View | undefined} view
 * @returns {{button: number, byNumber: boolean}} whose button is -1 if the key presses none
 */
export function buttonOf({ key, code, target }, view) {
  const digit = /^(Digit|Numpad)([1-6])$/.exec(code);
  if (digit) {
    const seat = seatOfNumber(Number(digit[1] === "Numpad"), view);
    return { button: seat === undefined ? -1 : 6 * seat + Number(digit[2]) - 1, byNumber: true };
  }
  // Enter and space work whichever control has the focus.
  const control = target instanceof HTMLElement && target.closest("a, button");
  if (control && (key === "Enter" || key === " ")) return { button: Number(control.getAttribute("data-button") ?? -1), byNumber: false };
  // A keyboard without Latin letters goes by where the key is.
  return { button: KEYS.indexOf((/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase()), byNumber: false };
}
