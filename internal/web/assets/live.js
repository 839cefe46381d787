// What the GM's stream has last said, and the commands that quote it.
import { post } from "./api.js";
import { attempt } from "./taps.js";

/** The duel that the page shows, and all that belongs to no one duel. The page stays hidden until both have come. */
export const live = /** @type {{state: GMState, hands: Pair2<Hand | null>, overview: Overview}} */ ({ overview: { duels: /** @type {Listed[]} */ ([]) } });

/** Gives a line of `duelbox play` to a duel. @param {string} line @param {string} [at] */
export function tell(line, at = live.state.gm.at) {
  return post("/api/gm/say", { at, line });
}

/** @param {string} name @param {boolean} on */
export function turn(name, on) {
  return attempt(() => post("/api/gm/switch", { duel: live.state.gm.id, switch: name, on }));
}
