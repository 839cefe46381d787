// The audience's two charts. Each is drawn in a square of 100, and stretched to fit. Keep to Chromium 79.
import { el, lastOf, percent, svg } from "./dom.js";
import { SEATS, withWholeBody } from "./shapes.js";

/** The width of a chart stands for this many turns at least, so that a line grows as a short duel goes on. */
const LEAST_TURNS = 8;

/** Returns the scale that places an entry from left to right. @param {Entry[]} steps @returns {(entry: Entry) => number} */
function across(steps) {
  const first = steps[0].turn;
  const turns = Math.max(LEAST_TURNS, steps[steps.length - 1].turn - first);
  return (entry) => (100 * (entry.turn - first)) / turns;
}

/** Keeps the start and the last step of each turn. @param {Entry[]} steps */
function turnEnds(steps) {
  return steps.filter((entry, i) => i === steps.length - 1 || entry.turn !== steps[i + 1].turn);
}

/** @param {number[][]} points */
function line(points) {
  return points.map(([x, y]) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ");
}

/** @param {string} label @param {SVGElement[]} marks */
function plot(label, ...marks) {
  return el("div", { class: "plot" }, svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    ...marks, svg("path", { class: "rule", d: "M0 50H100" })));
}

/**
 * Charts the tracks by turn. Tracks with the same label share a scale.
 * @param {Entry[]} standing
 */
export function story(standing) {
  const steps = turnEnds(standing);
  if (steps.length === 0) return [];
  const x = across(steps);
  const series = SEATS.flatMap((seat, i) => {
    const byTurn = steps.map((entry) => withWholeBody(entry.tracks[i]));
    return byTurn[0].filter((track) => !track.hidden).map(({ label }) => ({
      seat, label, values: byTurn.map((tracks) => tracks.find((track) => track.label === label) || { value: 0, full: 0 }),
    }));
  });
  const labels = [...new Set(series.map(({ label }) => label))];
  if (labels.length === 0) return [];
  const lines = series.flatMap(({ seat, label, values }) => {
    const top = Math.max(1, ...series.filter((s) => s.label === label).flatMap((s) => s.values.map((v) => Math.max(v.value, v.full))));
    // The two seats' lines are drawn slightly apart, so that neither hides the other.
    const points = values.map(({ value }, n) => [x(steps[n]), (seat === "left" ? 96 : 98) - (94 * Math.max(value, 0)) / top]);
    const end = points[points.length - 1];
    return [
      svg("polyline", { class: `${seat} dash-${labels.indexOf(label)}`, points: line(points) }),
      // WebKit stretches the dot of a line that has no length at all.
      svg("polyline", { class: `${seat} dot`, points: line([[end[0] - 0.02, end[1]], end]) }),
    ];
  });
  const key = labels.map((label, n) => el("span", { class: `key dash-${n}` }, label));
  return [el("figcaption", {}, "The duel so far", el("span", {}, ...key)), plot(`${labels.join(" and ")}, turn by turn`, ...lines)];
}

/**
 * Charts the chance of winning: left's from the bottom, right's from the top, and a draw's between.
 * @param {Entry[]} standing @param {Map<number, Chance>} known @param {View} view
 */
export function chances(standing, known, view) {
  if (standing.length === 0) return [];
  const x = across(standing);
  const points = turnEnds(standing.filter((entry) => known.has(entry.step)))
    .map((entry) => ({ x: x(entry), .../** @type {Chance} */ (known.get(entry.step)) }));
  const now = lastOf(points);
  if (!now) return [];
  // The latest chances hold until the right-hand edge, more faintly.
  const ahead = [now, { ...now, x: 100 }];
  const areas = SEATS.flatMap((seat) => {
    const base = seat === "left" ? 100 : 0;
    /** @param {typeof points} run */
    const edge = (run) => run.map((point) => [point.x, Math.abs(base - 100 * point[seat])]);
    /** @param {typeof points} run @param {string} kind */
    const area = (run, kind) => svg("polygon", { class: `${seat} ${kind}`, points: line([[run[0].x, base], ...edge(run), [run[run.length - 1].x, base]]) });
    return [area(points, ""), area(ahead, "ahead"), svg("polyline", { class: seat, points: line(edge(points)) })];
  });
  // A chance is rounded, or comes from a sample, so only a result makes it certain.
  /** @param {number} share */
  const figure = (share) => percent(view.winner ? share : Math.min(0.999, Math.max(0.001, share)));
  const figures = SEATS.map((seat, i) => el("span", { class: `figure ${seat}` }, el("span", {}, view.sides[i].name), " ", el("b", {}, figure(now[seat]))));
  return [el("figcaption", {}, "Chance of winning", el("span", {}, ...figures)), plot("Each side's chance of winning, turn by turn", ...areas)];
}
