// A sheet that asks for one line of text.
import { form, labelled } from "./controls.js";
import { el } from "./dom.js";
import { sheet } from "./sheets.js";
import { attempt } from "./taps.js";

/**
 * @param {string} heading @param {string} label @param {string} typed is what the field holds at first
 * @param {string} action @param {(typed: string) => Promise<unknown>} work
 * @param {(close: () => void) => import("./dom.js").Child[]} [more] are other controls, below the field
 */
export function ask(heading, label, typed, action, work, more = () => []) {
  sheet(heading, ({ close }) => [
    form({ class: "column" }, () => attempt(() => work(typed).then(close)),
      labelled(label, el("input", { value: typed, autocomplete: "off", spellcheck: "false", oninput: (_, input) => (typed = input.value) })),
      el("button", {}, action)),
    ...more(close),
  ]);
}
