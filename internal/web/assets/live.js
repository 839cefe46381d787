// The latest data from the GM's stream, and the commands that depend on it.
import { post } from "./api.js";
import { attempt } from "./taps.js";

/** The duel that the page shows, each seat's moves in it, and the overview of the box. The page stays hidden until a state has come. */
export const live = /** @type {{state: GMState, hands: Pair2<Hand | null>, overview: Overview}} */ ({ overview: { duels: /** @type {Listed[]} */ ([]) } });

/** Gives a line of `duelbox play` to a duel. @param {string} line @param {string} [at] */
export function tell(line, at = live.state.gm.at) {
  return post("/api/gm/say", { at, line });
}

/** Turns one of the box's switches on or off. @param {string} name @param {boolean} on */
export function turn(name, on) {
  return attempt(() => post("/api/gm/switch", { duel: live.state.gm.id, switch: name, on }));
}
