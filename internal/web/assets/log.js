// The log of a duel, newest first, with every sum.
import { button, el } from "./dom.js";
import { arithmetic, pair } from "./shapes.js";

/** @typedef {import("./shapes.js").Log} Log */

/** How many entries are shown at first, and added at a time. */
const PAGE = 60;
/** How many entries of each log the reader has asked for. @type {WeakMap<Log, number>} */
const asked = new WeakMap();

/** @param {DuelEvent} event @param {Pair2<string>} names */
function told({ kind, seat, title, text, pairs = [], sums = [], narration }, names) {
  const rolls = sums.map((sum) => el("p", { class: `sum ${sum.seat}` },
    el("span", { class: "who" }, sum.seat === "nobody" ? "" : names[sum.seat === "left" ? 0 : 1]), ` ${sum.label}: `, arithmetic(sum)));
  return el("div", { class: `event ${kind} ${seat}` }, ...pairs.map(pair), ...rolls,
    (text || title) && el("p", { class: "text" }, text || title), narration && el("p", { class: "narration" }, narration));
}

/** @param {Entry} entry @param {Pair2<string>} names @param {boolean} undone */
function item(entry, names, undone) {
  const events = entry.events?.map((event) => told(event, names)) ?? [el("p", { class: "faint" }, entry.input?.join(", "))];
  return el("li", { key: entry.step, class: undone ? "undone" : undefined },
    el("span", { class: "turn" }, el("span", { class: "unseen" }, "Turn "), entry.undo ? "↶" : entry.turn),
    el("div", {}, ...events), undone && el("span", { class: "stamp" }, "undone"));
}

/** @param {Log} log @param {Pair2<string>} names @param {() => void} redraw */
export function logList(log, names, redraw) {
  const most = asked.get(log) ?? PAGE;
  const standing = new Set(log.standing());
  const entries = log.entries.filter((entry) => entry.events || entry.input);
  const items = entries.slice(-most).reverse().map((entry) => item(entry, names, !entry.undo && !standing.has(entry)));
  return [
    items.length > 0 ? el("ol", { class: "log" }, ...items) : el("p", { class: "faint" }, "Nothing has happened yet."),
    entries.length > items.length && button("Show earlier steps", () => {
      asked.set(log, most + PAGE);
      redraw();
    }),
  ];
}
