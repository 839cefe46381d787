// The GM's list of open duels, and the game rounds that they share.
import { post } from "./api.js";
import { tick } from "./controls.js";
import { button, el, title } from "./dom.js";
import { watchDuel } from "./gm.js";
import { live, tell, turn } from "./live.js";
import { SEATS, trackSummary } from "./shapes.js";
import { confirm } from "./sheets.js";
import { attempt, sentence } from "./taps.js";

/** @param {number} id */
export function putOnBox(id) {
  return attempt(() => post("/api/gm/box", { at: `${id}.0` }).then(() => watchDuel(0)));
}

/** @param {import("./dom.js").Attributes} [attributes] */
export function nextRound(attributes) {
  return button("Next round", () => attempt(() => post("/api/gm/round", {})), attributes);
}

/** @param {Listed} duel */
function row({ id, onBox, rules, names, tracks, waits }) {
  const versus = names.join(" v ");
  return el("li", { key: id, class: "listed" },
    el("button", { key: "show", type: "button", "aria-current": id === live.state.gm.id, onclick: () => watchDuel(onBox ? 0 : id) },
      ...SEATS.map((seat, i) => el("span", { class: `row spread ${seat}` }, el("b", {}, names[i]), " ", el("span", {}, trackSummary(tracks[i])), " ")),
      el("small", {}, `No. ${id} · ${title(rules)} · waits for ${waits}`)),
    onBox ? el("span", { class: "here" }, "On the box") : button("Put on the box", () => putOnBox(id), { "aria-label": `Put on the box: ${versus}` }));
}

/** @param {{id: number, why: string}} duel */
function lostRow({ id, why }) {
  const close = () => confirm(`Close duel ${id}?`, "It leaves this list and cannot go on. Its log stays under Past.", "Close the duel", () => tell("gm end", `${id}.0`));
  return el("li", { key: `lost ${id}`, class: "listed" },
    el("p", { class: "fault" }, sentence(why)), button("Close it", close, { "aria-label": `Close it: duel ${id}` }));
}

export function openDuels() {
  const { duels, lost = [], holdRounds = false } = live.overview;
  return el("section", { id: "open", class: "card" }, el("h2", {}, "Open duels"),
    el("ul", { class: "list" }, ...lost.map(lostRow), ...duels.map(row), duels.length + lost.length === 0 && el("li", { class: "faint" }, "None. Start one under Set up.")),
    el("div", { class: "row spread" }, tick("Hold each round", holdRounds, (on) => turn("hold", on)), holdRounds && nextRound()));
}
