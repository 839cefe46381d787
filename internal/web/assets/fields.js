// Builds a form from the box's own description of its keys.
import { Refusal } from "./api.js";
import { tick } from "./controls.js";
import { el, select, title, titled } from "./dom.js";
import { sentence } from "./taps.js";

/**
 * @typedef {object} Table is one group of settings on a form, such as a side or the house rules. It matches a table in a duel file.
 * @property {string} prefix starts each key's path, dot included
 * @property {Values} values is what has been entered
 * @property {Values} [filled] is what each key comes to, with presets and defaults
 * @property {unknown} [fault] is the box's last refusal, which is shown if it blames one of these keys
 * @property {(key: Key, value: Value | undefined) => void} set is given undefined for a key left empty
 */

/** The word in a list that stands for every choice. */
const ALL = "all";

/** @param {Value | undefined} value */
function spelled(value) {
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

/** A list of words gets a checkbox for each choice. If it has a fixed length, it gets a select for each place instead. @param {Key} key @param {Table} table */
function wordsControl(key, { values, filled, set }) {
  const { name, label, choices = [], count } = key;
  const list = values[name] ?? filled?.[name] ?? key.default;
  const words = [list ?? []].flat().map(String);
  if (count) {
    return Array.from({ length: count }, (_, n) =>
      select(titled(choices), words[n], (word) => set(key, words.map((old, place) => (place === n ? word : old))), { "aria-label": `${label} ${n + 1}` }));
  }
  // A list that is left out sets no limit, and one with no ticks is empty.
  const unlimited = list === undefined || words.includes(ALL);
  const all = tick("All of them", unlimited, (ticked) => set(key, !ticked ? [] : choices.includes(ALL) ? [ALL] : undefined));
  return unlimited ? [all] : [all, ...choices.filter((choice) => choice !== ALL).map((choice) => tick(title(choice), words.includes(choice),
    (ticked) => set(key, choices.filter((other) => (other === choice ? ticked : words.includes(other))))))];
}

/** @param {Key} key @param {Table} table @param {import("./dom.js").Attributes} attributes */
function control(key, { values, filled, set }, attributes) {
  const value = values[key.name];
  const usual = filled?.[key.name] ?? key.default;
  if (key.kind === "flag") {
    return el("input", { ...attributes, type: "checkbox", checked: (value ?? usual) === true, onchange: (_, box) => set(key, box.checked) });
  }
  if (key.choices) {
    // A name is shown as it was written, and a word of the rules as a label.
    const names = (key.names ?? []).map((name) => /** @type {[string, string]} */ ([name, key.open ? `${name} (a copy)` : name]));
    const choices = [...titled(key.choices), ...names];
    const empty = usual === undefined || value !== undefined ? "–" : `(${title(spelled(usual))})`;
    return select([["", empty], ...choices], spelled(value), (word) => set(key, word || undefined), attributes);
  }
  return el(key.kind === "lines" ? "textarea" : "input", {
    ...attributes, value: spelled(value), placeholder: spelled(usual), autocomplete: "off", spellcheck: "false",
    // A phone's number pad has no minus sign.
    inputmode: key.min < 0 ? undefined : /** @type {Record<string, string>} */ ({ number: "numeric", fraction: "decimal" })[key.kind],
    oninput: (_, input) => set(key, input.value.trim() || undefined),
  });
}

/** @param {unknown} fault @param {string} path */
export function faultAt(fault, path) {
  return fault instanceof Refusal && fault.path === path ? sentence(fault.message) : "";
}

/** @param {Key} key @param {Table} table */
function field(key, table) {
  const path = table.prefix + key.name;
  const id = `key-${path}`;
  const fault = faultAt(table.fault, path);
  const range = key.kind === "number" || key.kind === "fraction" ? `${key.min} to ${key.max}.` : "";
  const notes = [el("small", { id, class: "help" }, [key.help, range].filter(Boolean).join(" ")), el("small", { id: `${id}-fault`, class: "fault" }, fault)];
  const attributes = { key: path, class: `field ${key.kind === "words" ? "whole" : key.kind} ${fault && "faulty"}`, "data-path": path };
  if (key.kind === "words") return el("fieldset", attributes, el("legend", {}, key.label), el("div", { class: "fields" }, ...wordsControl(key, table)), ...notes);
  const input = control(key, table, { "aria-describedby": `${id} ${id}-fault`, "aria-invalid": fault ? true : undefined });
  return el("div", attributes, el("label", {}, el("span", {}, key.label), input), ...notes);
}

/** Says whether the value of another key rules this one out. @param {Key} key @param {Values} values */
export function isRuledOut({ only }, values) {
  return only !== undefined && only[0] in values && values[only[0]] !== only[1];
}

/**
 * Lays out the keys that apply: first the main ones, and then the rest under More, with a fold for each dotted prefix.
 * @param {Key[]} keys @param {Table} table
 */
export function fields(keys, table) {
  /** @param {Key[]} some */
  const grid = (some) => el("div", { class: "fields" }, ...some.map((key) => field(key, table)));
  /** @param {string} heading @param {Key[]} some @param {number} depth @returns {HTMLElement} */
  const fold = (heading, some, depth) => {
    const set = some.filter((key) => key.name in table.values).length;
    const inner = some.filter((key) => key.name.split(".").length > depth + 1);
    /** @param {Key} key */
    const tableOf = (key) => key.name.split(".")[depth];
    return el("details", { key: heading }, el("summary", {}, heading, set > 0 && ` (${set} set)`), grid(some.filter((key) => !inner.includes(key))),
      ...[...new Set(inner.map(tableOf))].map((name) => fold(title(name), inner.filter((key) => tableOf(key) === name), depth + 1)));
  };
  const offered = keys.filter((key) => key.name in table.values || !isRuledOut(key, { ...table.filled, ...table.values }));
  const rest = offered.filter((key) => !key.main);
  return [grid(offered.filter((key) => key.main)), rest.length > 0 && fold("More", rest, 0)];
}

/** Unfolds the field that shows a fault, and returns its control, if there is one. @param {HTMLElement} form */
export function revealFault(form) {
  const node = form.querySelector(".faulty");
  for (let fold = node?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  return /** @type {HTMLElement | undefined} */ (node?.querySelector("input, select"));
}

/** Moves the focus to the field that shows a fault. If none does, it throws the fault, for a toast. @param {HTMLElement} form @param {unknown} fault */
export function focusFault(form, fault) {
  const control = revealFault(form);
  if (!control) throw fault;
  control.focus();
}

/** Sets a key's value, or removes it. @param {Values} values @param {Key} key @param {Value | undefined} value */
export function setValue(values, { name }, value) {
  if (value === undefined) delete values[name];
  else values[name] = value;
}
