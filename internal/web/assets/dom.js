// Builds elements. Strings only ever become text nodes, so a name is never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * Sets attributes, listeners ("onclick") and custom properties ("--share"), and appends children.
 * @template {HTMLElement | SVGElement} E
 * @param {E} node @param {Attributes} attributes @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else if (name.startsWith("aria-") && value !== undefined) node.setAttribute(name, String(value));
    else if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...nodes(children));
  return node;
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flatMap((child) => (child || child === 0 ? [child instanceof Node ? child : String(child)] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {[value: string, label: string][]} choices @param {string} chosen
 * @param {(value: string) => unknown} choose @param {Attributes} [attributes]
 */
export function select(choices, chosen, choose, attributes = {}) {
  const list = el("select", attributes, ...choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));
  list.addEventListener("change", () => choose(list.value));
  return list;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} parent @param {Child[]} children */
export function put(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuilds an element's children only if the data has changed, so that animations,
 * taps and typing are left alone. The keyboard's focus stays on the control of the
 * same name, or else on the parent, so that one more Enter never picks something else.
 * @param {HTMLElement} parent @param {unknown} data @param {() => Child[]} build
 */
export function update(parent, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(parent) === key) return;
  shown.set(parent, key);
  const controls = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(":is(button, input, select):enabled")]);
  /** @param {HTMLElement} control */
  const nameOf = (control) => control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent;
  const focused = controls().find((control) => control === document.activeElement);
  put(parent, ...build());
  if (!focused) return;
  parent.tabIndex = -1;
  (controls().find((control) => nameOf(control) === nameOf(focused)) ?? parent).focus({ preventScroll: true });
}

/** Turns "pit-fiend" into "Pit fiend". @param {string} slug */
export function title(slug) {
  return slug.charAt(0).toUpperCase() + slug.slice(1).replace(/[-_]/g, " ");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Never rounds a possible thing to 0% or an uncertain one to 100%. @param {number} share */
export function percent(share) {
  if (share > 1e-9 && share < 0.005) return "<1%";
  if (share < 1 - 1e-9 && share >= 0.995) return ">99%";
  return `${Math.round(share * 100)}%`;
}
