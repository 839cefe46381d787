// The log of a duel, newest first, with every sum.
import { button, el, put } from "./dom.js";
import { arithmetic, pair } from "./shapes.js";

/** @typedef {import("./shapes.js").Log} Log */

/** How many entries are shown at first, and added at a time. */
const PAGE = 60;

/** @param {DuelEvent} event @param {Pair2<string>} names */
function told({ kind, seat, title, text, pairs = [], sums = [], narration }, names) {
  const rolls = sums.map((sum) => el("p", { class: `sum ${sum.seat}` },
    el("span", { class: "who" }, sum.seat === "nobody" ? "" : names[sum.seat === "left" ? 0 : 1]), ` ${sum.label}: `, arithmetic(sum)));
  return el("div", { class: `event ${kind} ${seat}` }, ...pairs.map(pair), ...rolls,
    (text || title) && el("p", { class: "text" }, text || title), narration && el("p", { class: "narration" }, narration));
}

/** LogView shows a log that may grow, and builds each entry once. */
export class LogView {
  /** @type {WeakMap<Entry, HTMLElement>} */
  #built = new WeakMap();
  #most = PAGE;

  /** @param {HTMLElement} parent @param {Log} log */
  constructor(parent, log) {
    this.parent = parent;
    this.log = log;
  }

  /** @param {Entry} entry @param {Pair2<string>} names */
  #item(entry, names) {
    const events = entry.events?.map((event) => told(event, names)) ?? [el("p", { class: "faint" }, entry.input?.join(", "))];
    const item = this.#built.get(entry) ?? el("li", {},
      el("span", { class: "turn" }, el("span", { class: "unseen" }, "Turn "), entry.undo ? "↶" : entry.turn), el("div", {}, ...events), el("span", { class: "stamp" }, "undone"));
    this.#built.set(entry, item);
    return item;
  }

  /** @param {Pair2<string>} names */
  show(names) {
    const standing = new Set(this.log.standing());
    const entries = this.log.entries.filter((entry) => entry.events || entry.input);
    const items = entries.slice(-this.#most).reverse().map((entry) => {
      const item = this.#item(entry, names);
      item.classList.toggle("undone", !entry.undo && !standing.has(entry));
      return item;
    });
    const more = () => {
      this.#most += PAGE;
      this.show(names);
    };
    put(this.parent, items.length > 0 ? el("ol", { class: "log" }, ...items) : el("p", { class: "faint" }, "Nothing has happened yet."),
      entries.length > items.length && button("Show earlier steps", more));
  }
}
