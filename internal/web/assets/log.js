// The log of a duel, newest first, with every sum.
import { request } from "./api.js";
import { button, el } from "./dom.js";
import { arithmetic, pair, standing } from "./shapes.js";
import { attempt } from "./taps.js";

/** How many entries a log keeps as it grows, until its reader asks for earlier ones. */
const KEPT = 64;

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

/** Log is the end of a duel's log, which its reader can extend backward a page at a time. */
export class Log {
  /** @type {Entry[]} */
  entries = [];
  most = KEPT;

  /** @param {Entry[]} entries are the newest */
  add(entries) {
    this.entries = [...this.entries, ...entries].slice(-this.most);
  }

  /** @param {number} id is the duel's */
  async loadEarlier(id) {
    this.most = Infinity;
    const before = this.entries.length > 0 ? `?before=${this.entries[0].step}` : "";
    /** @type {Entry[]} */
    const earlier = await request(`/api/duels/${id}/log${before}`);
    this.entries = [...earlier, ...this.entries];
  }

  /** @param {number} id @param {Pair2<string>} names @param {() => void} redraw */
  list(id, names, redraw) {
    const stands = new Set(standing(this.entries));
    const items = this.entries.filter((entry) => entry.events || entry.input).reverse().map((entry) => item(entry, names, !entry.undo && !stands.has(entry)));
    return [
      items.length > 0 ? el("ol", { class: "log" }, ...items) : el("p", { class: "faint" }, "Nothing has happened yet."),
      this.entries[0]?.step > 0 && button("Show earlier steps", () => attempt(() => this.loadEarlier(id).then(redraw))),
    ];
  }
}
