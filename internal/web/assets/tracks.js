// A duelist's tracks on the GM's page, and the ways to change them.
import { form, inputField } from "./controls.js";
import { button, el, takeTyping } from "./dom.js";
import { share, shown } from "./shapes.js";
import { sheet } from "./sheets.js";

const MAX_TRACK = 999;
/** Amounts up to this are taken off with one tap. */
const QUICKEST = 20;

/** @typedef {(verb: "set" | "lose", amount: string | number) => unknown} Change gives a GM's command for one track */

/**
 * Sends what was typed into a track, which the box reads: "7" sets it and "+5" adds. "-3" takes
 * 3 off, unless the track can go below 0, as a wounded limb can, and then it sets.
 * @param {string} typed @param {Track} track @param {Change} change
 */
function enter(typed, { min = 0 }, change) {
  const amount = typed.replace(/\s/g, "");
  if (min >= 0 && /^[-−–]/.test(amount)) change("lose", amount.slice(1));
  else if (amount) change("set", amount);
}

/** @param {string} whose @param {Change} change */
function askAmount(whose, change) {
  let amount = "";
  sheet(whose, ({ close }) => {
    /** @type {Change} */
    const send = (verb, by) => {
      close();
      return change(verb, by);
    };
    return [
      el("p", { class: "faint" }, "Take off"),
      el("div", { class: "pad", role: "group", "aria-label": "Take off" }, ...Array.from({ length: QUICKEST }, (_, n) => button(`−${n + 1}`, () => send("lose", n + 1)))),
      form({ class: "column" }, () => send("lose", Number(amount)),
        inputField("Another amount", { type: "number", inputmode: "numeric", min: 1, max: MAX_TRACK, required: true }, (text) => (amount = text)),
        el("div", { class: "row" }, el("button", {}, "Take it off"),
          el("button", { type: "button", onclick: (_, node) => node.form?.reportValidity() && send("set", `+${Number(amount)}`) }, "Add it"))),
    ];
  });
}

/** @param {Track} track @param {string} name is its duelist's @param {Change | undefined} change is left out if it cannot be changed */
export function trackRow(track, name, change) {
  const { label, value, full, min = 0 } = track;
  const whose = `${name}'s ${label}`;
  const disabled = !change;
  const heading = button(label, () => change && askAmount(whose, change), { class: "label", disabled, "aria-label": `Change ${whose}` });
  const digits = el("input", {
    value, disabled, "aria-label": whose, inputmode: min < 0 ? undefined : "tel", enterkeyhint: "done", autocomplete: "off",
    onfocus: (_, field) => field.select(), onchange: (_, field) => change && enter(takeTyping(field), track, change),
  });
  const attributes = { key: track.name, class: `track ${track.style}`, "--share": share(track) };
  if (track.style === "location") return el("div", attributes, heading, digits, el("div", { class: "bar" }));
  return el("div", attributes,
    el("p", { class: "row spread" }, heading, el("span", { class: "faint" }, `of ${shown(full)}`)),
    el("div", { class: "stepper" },
      button("−", () => change?.("lose", 1), { disabled: disabled || value <= min, "aria-label": `Lower ${whose}`, "data-repeats": true }), digits,
      button("+", () => change?.("set", "+1"), { disabled: disabled || value >= MAX_TRACK, "aria-label": `Raise ${whose}`, "data-repeats": true })),
    el("div", { class: "bar" }));
}
