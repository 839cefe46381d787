// Sheets: dialogs that lie over a page. They are not <dialog> elements, which Safari lacks before 15.4.
import { form, inputField } from "./controls.js";
import { button, el, patch } from "./dom.js";
import { attempt, toast } from "./taps.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{node: HTMLElement, draw: () => void, close: () => void}} Sheet */

/** The open sheets, with the top one last. @type {Sheet[]} */
const open = [];
/** Whether the browser's history has an entry that lets Back close a sheet. */
let entered = false;

/** Makes everything but the top sheet unreachable, by finger, keyboard or screen reader. */
function cover() {
  const top = open[open.length - 1]?.node.parentElement;
  for (const node of document.querySelectorAll("body > :not(#toast, #offline)")) {
    const covered = Boolean(top) && node !== top;
    node.toggleAttribute("inert", covered);
    if (covered) node.setAttribute("aria-hidden", "true");
    else node.removeAttribute("aria-hidden");
  }
  document.documentElement.classList.toggle("covered", Boolean(top));
  if (top && !entered) history.pushState("sheet", "");
  entered ||= Boolean(top);
}

window.addEventListener("popstate", ({ state }) => {
  if (!entered || state || location.hash) return;
  entered = false;
  // If the sheet was closed some other way, Back is meant for the page.
  if (open.length > 0) open[open.length - 1].close();
  else history.back();
});
window.addEventListener("keydown", ({ key }) => key === "Escape" && open[open.length - 1]?.close());
// This keeps the keyboard in the sheet where "inert" is unknown.
window.addEventListener("focusin", ({ target }) => {
  const node = open[open.length - 1]?.node;
  if (node && target instanceof Node && !node.contains(target)) node.focus();
});

/**
 * Opens a sheet. Only its own controls, Close, Escape and Back close it.
 * @param {string} heading @param {(sheet: Sheet) => Child[]} contents is called again by draw and drawSheets
 */
export function sheet(heading, contents) {
  const opener = document.activeElement;
  const node = el("div", { class: "sheet", role: "dialog", "aria-modal": true, "aria-label": heading, tabindex: -1 });
  const backdrop = el("div", { class: "backdrop" }, node);
  /** @type {Sheet} */
  const self = {
    node,
    draw: () => patch(node, el("div", { key: "top", class: "row spread" }, el("h2", {}, heading), button("Close", self.close)), ...contents(self)),
    close() {
      if (!open.includes(self)) return;
      open.splice(open.indexOf(self), 1);
      backdrop.remove();
      cover();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
  };
  toast(""); // an earlier message would hide the heading
  self.draw();
  open.push(self);
  document.body.append(backdrop);
  cover();
  node.focus();
  return self;
}

/** Brings the open sheets up to date with the page's data. */
export function drawSheets() {
  for (const each of open) each.draw();
}

/**
 * Asks before something that is hard to take back.
 * @param {string} heading @param {string} consequence @param {string} label @param {() => Promise<unknown>} work
 * @param {"danger" | "primary"} [style] is "primary" if nothing is lost
 */
export function confirm(heading, consequence, label, work, style = "danger") {
  sheet(heading, ({ close }) => [el("p", {}, consequence), button(label, () => attempt(() => {
    close();
    return work();
  }), { class: style })]);
}

/**
 * Asks for one line of text.
 * @param {string} heading @param {string} label @param {string} typed is what the field holds at first
 * @param {string} action @param {(typed: string) => Promise<unknown>} work
 * @param {(close: () => void) => Child[]} [more] are other controls, below the field
 */
export function ask(heading, label, typed, action, work, more = () => []) {
  sheet(heading, ({ close }) => [
    form({ class: "column" }, () => attempt(() => work(typed).then(close)), inputField(label, { value: typed }, (text) => (typed = text)), el("button", {}, action)),
    ...more(close),
  ]);
}
