// The GM's ways to choose for a seat.
import { el } from "./dom.js";
import { live, tell } from "./live.js";
import { picker } from "./picker.js";
import { SEATS, symbol } from "./shapes.js";
import { sheet } from "./sheets.js";
import { attempt } from "./taps.js";

/** @param {MoveOption[]} options @param {(words: string) => unknown} choose @returns {HTMLElement} */
export function moves(options, choose) {
  return el("div", { class: "moves" }, ...options.filter((option) => !option.barred).map(({ words, symbol: sym, detail, help, more }) => {
    const label = [el("span", { class: "row spread" }, symbol(sym), " ", detail && el("span", { class: "detail" }, detail)), help && el("small", {}, help)];
    return more ? el("details", { key: sym.label }, el("summary", {}, sym.label), moves(more, choose))
      : el("button", { type: "button", class: help ? undefined : "plain", onclick: () => choose(words) }, ...label);
  }));
}

/** A secret choice is made on a sheet, which closes and leaves no trace of it on the page. @param {number} i */
export function chooseInSecret(i) {
  let { state: { view, gm }, hands } = live;
  const opened = Date.now();
  sheet(`Choose for ${view.sides[i].name}`, ({ close, draw }) => {
    // The sheet keeps to its own duel, whichever the page has gone on to.
    if (live.state.gm.id === gm.id || gm.id === 0) ({ state: { view, gm }, hands } = live);
    const hand = hands[i];
    /** @param {string} words */
    const choose = (words) => attempt(() => tell(`${SEATS[i]} ${words}`, gm.at).then(close));
    if (!hand) return [el("p", { class: "faint" }, "There is nothing to choose now.")];
    return [el("div", { class: SEATS[i] }, picker(hand, { key: `${opened} ${view.turn}`, choose, redraw: draw }))];
  });
}
