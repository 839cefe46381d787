// Compares each duelist of a group against the foe on the set-up form.
import { LIMITS, post } from "./api.js";
import { labelled } from "./controls.js";
import { el, percent, select } from "./dom.js";
import { SEATS } from "./shapes.js";
import { sheet } from "./sheets.js";
import { sentence } from "./taps.js";

/** @param {Matchup} matchup @param {number} i is the group's seat */
function row({ duelist, problem, ...odds }, i) {
  const cells = problem ? [el("td", { colspan: 2, class: "faint" }, sentence(problem))]
    : [el("td", {}, odds.exact ? "" : "about ", percent(odds[SEATS[i]])), el("td", {}, odds.turns.toFixed(1))];
  return el("tr", { key: duelist }, el("th", { scope: "row" }, duelist), ...cells);
}

/** Opens the table for a set-up whose other side is the foe. @param {Setup} setup @param {number} i is the group's seat @param {Duelist[]} duelists */
export function compare(setup, i, duelists) {
  const groups = [...new Set(duelists.flatMap(({ groups = [] }) => groups))];
  let group = groups[0];
  /** @type {import("./dom.js").Child} */
  let answer;
  const { draw } = sheet("Compare a group", () => [labelled("Group", select(groups.map((name) => [name, name]), group, ask)), answer]);
  /** @param {string} name */
  async function ask(name) {
    [group, answer] = [name, el("p", { class: "faint" }, "Working out the odds…")];
    draw();
    const names = duelists.filter((duelist) => duelist.groups?.includes(name)).map((duelist) => duelist.name);
    const shown = await post("/api/gm/compare", { setup, seat: SEATS[i], names }, { limit: LIMITS.odds }).then(
      (/** @type {Matchup[] | null} */ matchups) => el("table", { class: "matchups" },
        el("tr", {}, ...["Duelist", "Wins", "Turns"].map((heading) => el("th", { scope: "col" }, heading))), ...(matchups ?? []).map((matchup) => row(matchup, i))),
      (fault) => el("p", { class: "fault" }, sentence(fault)));
    if (name !== group) return;
    answer = shown;
    draw();
  }
  ask(group);
}
