// What the audience page teaches: which stance beats which, and how to play. Keep to Chromium 79.
import { el } from "./dom.js";
import { icon, symbol } from "./shapes.js";

/** Lists each choice of a ring with the next ones, which it beats. @param {Prompt} prompt */
export function ringTable({ options = [], ring = 0, worth = ["", ""] }) {
  /** @param {number} n */
  const beaten = (n) => {
    const sym = options[n % ring].symbol;
    return el("td", {}, sym.icon ? el("span", { role: "img", "aria-label": sym.label }, icon(sym)) : sym.label);
  };
  return el("table", {},
    el("tr", {}, el("th", { scope: "col" }, "What beats what"), ...worth.map((words) => el("th", { scope: "col" }, words))),
    ...options.slice(0, ring).map((option, n) =>
      el("tr", {}, el("th", { scope: "row" }, symbol(option.symbol), el("span", { class: "faint" }, "beats")), ...worth.map((_, k) => beaten(n + k + 1)))));
}

/** @param {View} view @param {boolean} ringed says whether the choices stand in a ring */
export function howToPlay({ sides }, ringed) {
  const track = sides[0].tracks[0];
  const steps = [
    "Take a side, and press any of its buttons.",
    "Choose in secret. Both choices show at once.",
    ringed && "Each stance beats two others: outguess them.",
    track && (track.style === "tally" ? `Race your rival for ${track.label}.` : `Wear down your rival's ${track.label} to win.`),
  ];
  return [el("h2", {}, "How to play"), el("ol", {}, ...steps.map((step) => step && el("li", {}, step)))];
}
