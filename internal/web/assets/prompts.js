// How the GM's page tells and asks: toasts, sheets and confirmations.
import { post, Refusal } from "./api.js";
import { button, byId, el, title } from "./dom.js";

const TOAST_MS = 6000;
let fading = 0;

/** @param {string} words @param {"good" | "bad"} [tone] */
export function toast(words, tone = "good") {
  const node = byId("toast");
  node.textContent = words;
  node.className = tone;
  // Showing it afresh puts it above any sheet.
  node.togglePopover(false);
  node.togglePopover(true);
  clearTimeout(fading);
  fading = setTimeout(() => node.togglePopover(false), TOAST_MS);
}

/** The box's messages start small, to follow a key's name. @param {unknown} error */
export function sentence(error) {
  const words = error instanceof Error ? error.message : String(error);
  const path = error instanceof Refusal && error.path ? `${title(error.path)}: ` : "";
  return path ? path + words : words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * Does one thing at a time, so that a double tap acts once, and shows any refusal.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  const { dataset } = document.body;
  if (dataset.working) return;
  dataset.working = "yes";
  try {
    byId("toast").togglePopover(false);
    await work();
  } catch (error) {
    toast(sentence(error), "bad");
  } finally {
    delete dataset.working;
  }
}

/** @param {string} name @param {boolean} on */
export function turn(name, on) {
  return attempt(() => post("/api/gm/switch", { switch: name, on }));
}

/** Opens a sheet over the page. @param {string} heading @param {import("./dom.js").Child[]} children */
export function sheet(heading, ...children) {
  const dialog = el("dialog", { "aria-label": heading, onclose: () => { dialog.remove(); } },
    el("div", { class: "row spread" }, el("h2", {}, heading), button("Close", () => { dialog.close(); })), ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that undo cannot take back.
 * @param {string} heading @param {string} consequence @param {string} label @param {() => Promise<unknown>} work
 */
export function confirm(heading, consequence, label, work) {
  const dialog = sheet(heading, el("p", {}, consequence), button(label, () => {
    dialog.close();
    attempt(work);
  }, { class: "danger" }));
}

/** @param {string} label @param {string} href */
export function download(label, href) {
  return el("a", { class: "button", href, download: true }, label);
}

/** A button that picks a file. @param {string} label @param {(file: File) => unknown} take */
export function upload(label, take) {
  const input = el("input", { type: "file", class: "unseen" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  });
  return el("label", { class: "button" }, label, input);
}
