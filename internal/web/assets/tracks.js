// A duelist's tracks on the GM's page, and the ways to change them.
import { form, labelled } from "./controls.js";
import { button, el, takeTyping } from "./dom.js";
import { share, shown } from "./shapes.js";
import { sheet } from "./sheets.js";
import { toast } from "./taps.js";

const MAX_TRACK = 999;
/** Amounts up to this are taken off with one tap. */
const QUICKEST = 20;

/** @typedef {{set: (level: number) => unknown, add: (amount: number) => unknown}} Change */

/**
 * Reads what was typed into a track: "7" sets it and "+5" adds. "-3" takes 3 off, except
 * where the track can go below 0, as a wounded limb can, and there it sets.
 * @param {string} typed @param {Track} track @param {Change} change
 */
function enter(typed, { min = 0 }, change) {
  const [, sign, digits] = /^([-−–+]?)\s*(\d+)$/.exec(typed) ?? [];
  if (!digits) return typed && toast("A track takes a whole number, such as 7, or +5 to add 5.", "bad");
  const number = sign && sign !== "+" ? -Number(digits) : Number(digits);
  return sign === "+" || (sign && min >= 0) ? change.add(number) : change.set(number);
}

/** @param {string} whose @param {Change} change */
function askAmount(whose, change) {
  let amount = "";
  sheet(whose, ({ close }) => {
    /** @param {number} by */
    const add = (by) => {
      close();
      change.add(by);
    };
    return [
      el("p", { class: "faint" }, "Take off"),
      el("div", { class: "pad", role: "group", "aria-label": "Take off" }, ...Array.from({ length: QUICKEST }, (_, n) => button(`−${n + 1}`, () => add(-n - 1)))),
      form({ class: "column" }, () => add(-Number(amount)),
        labelled("Another amount", el("input", { type: "number", inputmode: "numeric", min: 1, max: MAX_TRACK, required: true, oninput: (_, field) => (amount = field.value) })),
        el("div", { class: "row" }, el("button", {}, "Take it off"),
          el("button", { type: "button", onclick: (_, node) => node.form?.reportValidity() && add(Number(amount)) }, "Add it"))),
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
      button("−", () => change?.add(-1), { disabled: disabled || value <= min, "aria-label": `Lower ${whose}`, "data-repeats": true }), digits,
      button("+", () => change?.add(1), { disabled: disabled || value >= MAX_TRACK, "aria-label": `Raise ${whose}`, "data-repeats": true })),
    el("div", { class: "bar" }));
}
