// Builds elements, and patches the page to match them. Strings only ever become text
// nodes, so a name is never markup. The audience page loads this file: keep to Chromium 79.
//
// A page draws itself by building elements with el and passing them to patch, whenever its data
// changes. If a matching element is on the page already, patch updates it and drops the new one.
// So a listener must not keep an element that el returned. It is passed the one on the page.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {(event: Event, node: HTMLInputElement) => unknown} Listener */
/** @typedef {Record<string, string | number | boolean | undefined | Listener>} Attributes */

/** The attributes that each element was last given. @type {WeakMap<Node, Attributes>} */
const given = new WeakMap();
/** The field that is being typed in, whose text no update may replace. @type {EventTarget | null} */
let typedIn = null;
document.addEventListener("input", (event) => (typedIn = event.target), true);
document.addEventListener("focusout", () => (typedIn = null), true);

/** @param {Event} event */
function dispatch(event) {
  const node = /** @type {HTMLInputElement} */ (event.currentTarget);
  const listener = (given.get(node) || {})[`on${event.type}`];
  if (typeof listener === "function") listener(event, node);
}

/**
 * Sets attributes, listeners ("onclick") and custom properties ("--share"). Only those that
 * differ from last time are touched, so a <details> that the user has opened stays open.
 * @param {HTMLElement | SVGElement} node @param {Attributes} attributes
 */
function assign(node, attributes) {
  const before = given.get(node) || {};
  given.set(node, attributes);
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (value === before[name] || name === "key") continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), dispatch);
    else if (name.startsWith("--")) node.style.setProperty(name, value === undefined ? "" : String(value));
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
}

/** Makes a field show the value that it was given, unless it is being typed in. @param {Node} node */
function showValue(node) {
  const { value, checked } = given.get(node) || {};
  if (!(node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement)) return;
  if (node instanceof HTMLInputElement && checked !== undefined) node.checked = Boolean(checked);
  if (value === undefined || node.value === String(value)) return;
  if (!(node instanceof HTMLSelectElement) && node === typedIn) return;
  node.value = String(value);
  if (node instanceof HTMLInputElement && node === document.activeElement) node.select();
}

/** @param {Element} parent */
export function holdsTyping(parent) {
  return typedIn instanceof HTMLInputElement && typedIn.type === "text" && parent.contains(typedIn);
}

/** Returns what was typed into a field, and lets the field follow its data again. @param {HTMLInputElement} field */
export function takeTyping(field) {
  const text = field.value.trim();
  typedIn = null;
  showValue(field);
  return text;
}

/** @param {Child[]} children @returns {Node[]} */
function nodes(children) {
  return children.filter((child) => child || child === 0).map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} node @param {Attributes} attributes @param {Child[]} children
 */
function build(node, attributes, children) {
  assign(node, attributes);
  node.append(...nodes(children));
  showValue(node);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Returns the name by which patch matches a new element to one on the page. A button is matched by
 * its words, so its meaning never changes while it is being tapped. Give a "key" to any other element
 * that must not be mistaken for its neighbour, or that must be replaced so that its animation plays.
 * @param {Node} node
 */
function identity(node) {
  const { key, id, "aria-label": label, class: classes = "" } = given.get(node) || {};
  const usual = node.nodeName === "BUTTON" ? node.textContent : String(classes).split(" ")[0];
  return `${node.nodeName} ${key === undefined ? id || label || usual : key}`;
}

/** @param {Node} parent @param {Node[]} patterns */
function patchChildren(parent, patterns) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const name = identity(node);
    const alike = spare.get(name) || [];
    alike.push(node);
    spare.set(name, alike);
  }
  const matches = patterns.map((pattern) => (spare.get(identity(pattern)) || []).shift());
  // Moving an element would take its focus away. Removing the unused ones first saves moving the rest.
  for (const unused of spare.values()) unused.forEach((node) => parent.removeChild(node));
  let next = parent.firstChild;
  patterns.forEach((pattern, n) => {
    const node = matches[n] || pattern;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (node === pattern) return;
    if (node instanceof HTMLElement || node instanceof SVGElement) {
      assign(node, given.get(pattern) || {});
      patchChildren(node, [...pattern.childNodes]);
      showValue(node);
    } else if (node.nodeValue !== pattern.nodeValue) node.nodeValue = pattern.nodeValue;
  });
}

/**
 * Makes an element's children match these, and changes only what differs. So the focus,
 * typing, a tap that has begun, scrolling and animations all outlast an update.
 * @param {HTMLElement} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  const focused = parent.contains(document.activeElement);
  patchChildren(parent, nodes(children));
  if (!focused || parent.contains(document.activeElement)) return;
  // The focused control has been removed. Its parent takes the focus, so that a second Enter does nothing.
  parent.tabIndex = -1;
  parent.focus({ preventScroll: true });
}

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick: () => onclick(), ...attributes }, label);
}

/**
 * @param {[value: string, label: string][]} choices @param {string} chosen
 * @param {(value: string) => unknown} choose @param {Attributes} [attributes]
 */
export function select(choices, chosen, choose, attributes = {}) {
  return el("select", { value: chosen, onchange: (_, list) => choose(list.value), ...attributes },
    ...choices.map(([value, label]) => el("option", { key: value, value }, label)));
}

/** Makes the choices for a select from slugs. @param {string[]} slugs @returns {[string, string][]} */
export function titled(slugs) {
  return slugs.map((slug) => [slug, title(slug)]);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @template T @param {T[]} list @returns {T | undefined} */
export function lastOf(list) {
  return list[list.length - 1];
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
