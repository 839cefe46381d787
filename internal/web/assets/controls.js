// The pieces that the GM's forms are made of.
import { el } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string} heading @param {Child[]} children */
export function card(heading, ...children) {
  return el("section", { key: heading, class: "card" }, el("h2", {}, heading), ...children);
}

/** @param {string} label @param {HTMLElement} control */
export function labelled(label, control) {
  return el("label", { key: label, class: "field" }, el("span", {}, label), control);
}

/**
 * A labelled input that reports its text at each keystroke.
 * @param {string} label @param {import("./dom.js").Attributes} attributes @param {(text: string) => unknown} set
 */
export function inputField(label, attributes, set) {
  return labelled(label, el("input", { autocomplete: "off", spellcheck: "false", ...attributes, oninput: (_, field) => set(field.value) }));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function tick(label, checked, set) {
  return el("label", { key: label, class: "tick" }, el("input", { type: "checkbox", checked, onchange: (_, box) => set(box.checked) }), label);
}

/** @param {import("./dom.js").Attributes} attributes @param {() => unknown} submit @param {Child[]} children */
export function form(attributes, submit, ...children) {
  return el("form", { ...attributes, onsubmit: (event) => { event.preventDefault(); submit(); } }, ...children);
}

/** @param {string} label @param {string} href */
export function download(label, href) {
  return el("a", { key: label, class: "button", href, download: true }, label);
}

/** A link that opens in a new tab. @param {string} label @param {string} href */
export function newTab(label, href) {
  return el("a", { class: "button", href, target: "_blank" }, label);
}

/** Offers an export in each format. @param {string} query */
export function exportLinks(query) {
  return ["Text", "CSV", "JSON"].map((format) => download(format, `/api/export?${query}&format=${format.toLowerCase()}`));
}

/** The program's icon, with a page's title. @param {string} words */
export function brand(words) {
  return el("h1", { class: "brand" }, el("img", { src: "/assets/icon.svg", alt: "" }), words);
}

/** A button that picks a file. @param {string} label @param {(file: File) => unknown} take */
export function upload(label, take) {
  return el("label", { key: label, class: "button" }, label, el("input", { type: "file", class: "unseen", onchange: (_, input) => {
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  } }));
}
