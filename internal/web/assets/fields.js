// Builds a form from the box's own description of its keys.
import { el, select, title } from "./dom.js";
import { sentence } from "./prompts.js";
import { Refusal } from "./api.js";

/** @typedef {(value: Value | undefined) => void} Setter */

/** @param {Value | undefined} value */
function spelled(value) {
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

/** @param {string[]} choices @returns {[string, string][]} */
function listed(choices) {
  return choices.map((choice) => [choice, title(choice)]);
}

/** An unordered list of words is ticked, and an ordered one has a menu for each place. @param {Key} key @param {Value | undefined} value @param {Setter} set */
function wordsControl({ label, choices = [], count, default: usual }, value, set) {
  const words = [value ?? usual ?? []].flat().map(String);
  if (count) {
    return Array.from({ length: count }, (_, n) => select(listed(choices), words[n], (word) => {
      words[n] = word;
      set([...words]);
    }, { "aria-label": `${label} ${n + 1}` }));
  }
  const boxes = choices.map((choice) => el("input", { type: "checkbox", checked: words.includes(choice) }));
  const onchange = () => {
    const ticked = choices.filter((_, n) => boxes[n].checked);
    set(ticked.length > 0 ? ticked : undefined);
  };
  return choices.map((choice, n) => el("label", { class: "tick", onchange }, boxes[n], title(choice)));
}

/** @param {Key} key @param {Value | undefined} value @param {Setter} set */
function control(key, value, set) {
  if (key.kind === "flag") {
    const box = el("input", { type: "checkbox", checked: (value ?? key.default) === true });
    box.addEventListener("change", () => set(box.checked));
    return box;
  }
  if (key.choices) {
    // A name is shown as it was written, and a word of the rules as a label.
    const choices = key.kind === "text" ? key.choices.map((name) => /** @type {[string, string]} */ ([name, name])) : listed(key.choices);
    return select([["", "–"], ...choices], spelled(value), (word) => set(word || undefined));
  }
  const input = el("input", {
    value: spelled(value), placeholder: spelled(key.default), autocomplete: "off", spellcheck: "false",
    // A phone's number pad has no minus sign.
    inputmode: key.min < 0 ? undefined : /** @type {Record<string, string>} */ ({ number: "numeric", fraction: "decimal" })[key.kind],
  });
  input.addEventListener("input", () => set(input.value.trim() || undefined));
  return input;
}

let made = 0;

/** @param {Key} key @param {string} path @param {Value | undefined} value @param {Setter} set */
function field(key, path, value, set) {
  const id = `key-${++made}`;
  const range = key.kind === "number" || key.kind === "fraction" ? `${key.min} to ${key.max}.` : "";
  const help = el("small", { id, class: "help" }, [key.help, range].filter(Boolean).join(" "));
  const fault = el("small", { id: `${id}-fault`, class: "fault" });
  if (key.kind === "words") {
    return el("fieldset", { class: "field whole", "data-path": path }, el("legend", {}, key.label), el("div", { class: "fields" }, ...wordsControl(key, value, set)), help, fault);
  }
  const input = control(key, value, set);
  input.setAttribute("aria-describedby", `${id} ${id}-fault`);
  return el("div", { class: `field ${key.kind}`, "data-path": path }, el("label", {}, el("span", {}, key.label), input), help, fault);
}

/**
 * Lays out the keys of a table: the main ones, and then the rest folded by their own tables.
 * @param {Key[]} keys @param {string} table the start of each key's path, dot included
 * @param {Values} values is edited in place @param {(key: Key) => void} changed
 */
export function fields(keys, table, values, changed) {
  /** @param {Key[]} some */
  const grid = (some) => el("div", { class: "fields" }, ...some.map((key) => field(key, table + key.name, values[key.name], (value) => {
    if (value === undefined) delete values[key.name];
    else values[key.name] = value;
    changed(key);
  })));
  /** @param {string} heading @param {Key[]} some @param {number} depth @returns {HTMLElement} */
  const fold = (heading, some, depth) => {
    const set = some.filter((key) => key.name in values).length;
    const inner = some.filter((key) => key.name.split(".").length > depth + 1);
    /** @param {Key} key */
    const tableOf = (key) => key.name.split(".")[depth];
    return el("details", {}, el("summary", {}, heading, set > 0 && ` (${set} set)`), grid(some.filter((key) => !inner.includes(key))),
      ...[...new Set(inner.map(tableOf))].map((name) => fold(title(name), inner.filter((key) => tableOf(key) === name), depth + 1)));
  };
  const rest = keys.filter((key) => !key.main);
  return [grid(keys.filter((key) => key.main)), rest.length > 0 && fold("More", rest, 0)];
}

/** Hides the keys that the values of others rule out. @param {HTMLElement} form @param {string} table @param {Key[]} keys @param {Values} values */
export function showOffered(form, table, keys, values) {
  for (const key of keys) {
    if (key.only) form.querySelector(`[data-path="${table}${key.name}"]`)?.toggleAttribute("hidden", isRuledOut(key, values));
  }
}

/** @param {Key} key @param {Values} values */
export function isRuledOut({ only }, values) {
  return only !== undefined && only[0] in values && values[only[0]] !== only[1];
}

/** Shows what each key that is left empty will come to. @param {HTMLElement} form @param {string} table @param {Values} values */
export function showFilled(form, table, values) {
  for (const node of form.querySelectorAll(`[data-path^="${table}"]:not(fieldset)`)) {
    const value = values[node.getAttribute("data-path")?.slice(table.length) ?? ""];
    const input = node.querySelector("input");
    if (input?.type === "checkbox") input.checked = value === true;
    else if (input) input.placeholder = spelled(value);
    else node.querySelector("option")?.replaceChildren(value === undefined ? "–" : `(${title(spelled(value))})`);
  }
}

/**
 * Shows a fault at its key, or clears the last one.
 * @param {HTMLElement} form @param {unknown} [error]
 * @returns {HTMLElement | undefined} the control to put right, if the form has it
 */
export function showFault(form, error) {
  for (const node of form.querySelectorAll(".field .fault")) node.textContent = "";
  for (const node of form.querySelectorAll("[aria-invalid]")) node.removeAttribute("aria-invalid");
  if (!(error instanceof Refusal)) return undefined;
  const node = form.querySelector(`[data-path="${CSS.escape(error.path)}"]`);
  node?.querySelector(".fault")?.replaceChildren(sentence(error.message));
  for (let fold = node?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  const input = /** @type {HTMLElement | undefined} */ (node?.querySelector("input, select"));
  input?.setAttribute("aria-invalid", "true");
  return input;
}
