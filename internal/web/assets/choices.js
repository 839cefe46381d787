// The GM's ways to choose for a seat.
import { form, labelled } from "./controls.js";
import { el } from "./dom.js";
import { live, tell } from "./live.js";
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
  let { view, gm } = live.state;
  let typed = "";
  sheet(`Choose for ${view.sides[i].name}`, ({ close }) => {
    // The sheet keeps to its own duel, whichever the page has gone on to.
    if (live.state.gm.id === gm.id || gm.id === 0) ({ view, gm } = live.state);
    const { prompt } = view.sides[i];
    /** @param {string} words */
    const choose = (words) => attempt(() => tell(`${SEATS[i]} ${words}`, gm.at).then(close));
    if (!prompt) return [el("p", { class: "faint" }, "There is nothing to choose now.")];
    if (prompt.entry !== "code") return [moves(prompt.options ?? [], choose)];
    return [form({ class: "column" }, () => choose(typed),
      labelled(prompt.title, el("input", { required: true, autocomplete: "off", autocapitalize: "none", oninput: (_, field) => (typed = field.value) })),
      el("small", {}, prompt.hint), el("button", { class: "primary" }, "Lock it in"))];
  });
}
