// Shows a set-up's odds.
import { el, percent } from "./dom.js";
import { SEATS } from "./shapes.js";

/** Shares below this are left out of a list. */
const LEAST = 0.005;

/** @param {Odds} odds @param {boolean} [rough] is for a first estimate */
export function oddsBar(odds, rough) {
  return el("div", { class: "odds", "--left-share": odds.left, "--right-share": odds.right },
    el("p", { class: "row spread" }, ...SEATS.map((seat, i) =>
      el("span", { class: seat }, el("span", {}, odds.sides[i].name), " ", el("b", {}, rough && "≈ ", percent(odds[seat]))))));
}

/** @param {string} heading @param {Share[]} [shares] */
function list(heading, shares = []) {
  const likely = shares.filter(({ share }) => share >= LEAST);
  return likely.length > 0 && el("div", {}, el("h4", {}, heading),
    el("ul", {}, ...likely.map(({ label, share }) => el("li", { class: "row spread" }, el("span", {}, label), " ", el("span", {}, percent(share))))));
}

/** @param {Odds} odds */
export function oddsDetails({ exact, margin = 0, duels, draw, turns, sides }) {
  const method = exact ? "Exact, under best play." : `From ${duels} simulated duels: each chance is within ${(100 * margin).toFixed(1)} points, 19 times in 20.`;
  return [
    el("h2", {}, "Odds"),
    el("p", {}, `About ${turns.toFixed(1)} turns. `, draw > 0 && `A draw: ${percent(draw)}. `, el("span", { class: "faint" }, method)),
    el("div", { class: "fields" }, ...sides.map(({ name, track, remaining, spoils, opening }, i) => el("div", { class: `column ${SEATS[i]}` },
      el("h3", {}, name),
      el("p", {}, remaining ? `Wins with about ${remaining.reduce((mean, { value, chance }) => mean + value * chance, 0).toFixed(1)} ${track} left.` : "Never wins."),
      list("Best opening mix", opening), list("Spoils within reach", spoils)))),
  ];
}
