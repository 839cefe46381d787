// The buttons on which a real die's face is entered.
import { form } from "./controls.js";
import { button, el, takeTyping } from "./dom.js";

/** A die with more sides than this has its face typed. */
const MOST_FACES = 20;
const FACE = "The face that it shows";

/** The percentile dice that have been tapped so far, and the roll that they belong to. */
let lying = { roll: "", faces: ["", ""] };

/** Percentile dice are entered as they lie: one tap for each. @param {(faces: string) => unknown} enter @param {() => void} redraw */
function percentilePad(enter, redraw) {
  const { faces } = lying;
  return ["Tens", "Units"].flatMap((die, row) => [
    el("p", { class: "faint" }, die),
    el("div", { class: "pad", role: "group", "aria-label": die }, ...Array.from({ length: 10 }, (_, n) => {
      const face = row === 0 ? `${n}0` : `${n}`;
      return button(face, () => {
        faces[row] = face;
        if (faces.every(Boolean)) enter(faces.join(" "));
        redraw();
      }, { "aria-pressed": faces[row] === face });
    })),
  ]);
}

/**
 * @param {DieView} die @param {string} roll names this roll, so that half of one is never carried into the next
 * @param {(faces: string) => unknown} enter @param {() => void} redraw
 */
export function diePad({ sides }, roll, enter, redraw) {
  if (roll !== lying.roll) lying = { roll, faces: ["", ""] };
  if (sides === 100) return percentilePad(enter, redraw);
  if (sides <= MOST_FACES) {
    return [el("div", { class: "pad", role: "group", "aria-label": FACE }, ...Array.from({ length: sides }, (_, n) => button(n + 1, () => enter(`${n + 1}`))))];
  }
  const typed = () => takeTyping(/** @type {HTMLInputElement} */ (document.getElementById("face")));
  return [form({ class: "row" }, () => enter(typed()),
    el("input", { id: "face", type: "number", min: 1, max: sides, required: true, "aria-label": FACE }), el("button", {}, "Enter"))];
}
