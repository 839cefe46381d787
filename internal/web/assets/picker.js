// Lays a seat's moves out as tiles, for the seat's own page and for the GM. A hand is the
// parts of a move, such as an attack and a defense. Each part is a pick of one tile.
import { button, el, takeTyping } from "./dom.js";
import { icon } from "./shapes.js";

/**
 * @typedef {object} Picking
 * @property {string} key names the choice, so that half of one is never carried into the next
 * @property {(words: string) => unknown} choose
 * @property {() => void} redraw
 * @property {string} [chosen] is the move that is locked, if this page made it
 * @property {boolean} [careful] asks for a second tap even where one would do
 */

/** The move so far: the tile taken for each pick, the amount if the move has one, and the pick that is on show. */
let draft = { key: "", words: /** @type {string[]} */ ([]), amount: 0, shown: 0 };

/** @param {Tile[]} tiles */
function spelled(tiles) {
  return tiles.map(({ words, amount }) => (amount ? `${words} ${amountOf(amount)}` : words)).join(" ");
}

/** @param {Amount} amount */
function amountOf({ least, most }) {
  return Math.min(most, Math.max(least, draft.amount));
}

/** Starts from the move that is locked, if there is one. @param {Hand} hand @param {Picking} picking */
function begin(hand, { key, chosen = "" }) {
  let rest = `${chosen} `;
  const words = hand.map(({ tiles }) => {
    const tile = tiles.find((each) => rest.startsWith(`${each.words} `));
    rest = rest.slice(tile ? tile.words.length + 1 : 0);
    return tile?.words ?? "";
  });
  draft = { key, words, amount: Number(rest) || 0, shown: 0 };
}

/** The tile taken from each pick, where it is still legal. @param {Hand} hand */
function taken(hand) {
  const tiles = hand.map(({ tiles: all }, i) => (all.length === 1 && all[0].amount ? all[0] : all.find(({ words }) => words === draft.words[i])));
  return tiles.map((tile, i) => (i > 0 && tile && tiles[0]?.bars?.includes(tile.words) ? undefined : tile));
}

/** @param {Tile} tile @param {boolean} pressed @param {boolean} barred @param {() => unknown} take */
function tileButton({ words, symbol, detail, help, beats }, pressed, barred, take) {
  return el("button", { key: words, type: "button", class: "tile", "data-move": words, "aria-pressed": pressed, disabled: barred, onclick: take },
    icon(symbol), el("b", {}, symbol.label), " ", detail && el("span", { class: "price" }, detail), " ", help && el("small", { class: beats && "spare" }, help),
    beats && el("small", { class: "beats", "aria-hidden": true }, "Beats", ...beats.map((beaten) => el("span", {}, icon(beaten), beaten.label))));
}

/** @param {Tile} tile @param {Amount} amount @param {() => void} redraw */
function dial({ symbol }, amount, redraw) {
  const { least, most, unit } = amount;
  const value = amountOf(amount);
  const name = `${symbol.label}, in ${unit}`;
  /** @param {number} next */
  const set = (next) => {
    draft.amount = Math.trunc(next) || 0;
    redraw();
  };
  return el("div", { class: "dial" },
    button("−", () => set(value - 1), { disabled: value <= least, "aria-label": "One less", "data-repeats": true }),
    el("label", {}, el("input", {
      value, inputmode: "numeric", autocomplete: "off", "aria-label": name,
      onfocus: (_, field) => field.select(), oninput: (_, field) => set(Number(field.value)), onchange: (_, field) => takeTyping(field),
    }), el("small", {}, `${least} to ${most} ${unit}`)),
    button("+", () => set(value + 1), { disabled: value >= most, "aria-label": "One more", "data-repeats": true }),
    el("input", { type: "range", min: least, max: most, value, "aria-label": `${name}, as a slider`, oninput: (_, field) => set(Number(takeTyping(field))) }));
}

/** @param {Hand} hand @param {Picking} picking */
export function picker(hand, picking) {
  const { key, choose, redraw, chosen, careful } = picking;
  if (key !== draft.key) begin(hand, picking);
  const tiles = taken(hand);
  const shown = Math.min(draft.shown, hand.length - 1);
  const stepwise = careful || hand.length > 1;
  const confirms = stepwise || Boolean(tiles[0]?.amount);
  /** @param {Tile} tile */
  const take = (tile) => {
    if (!stepwise && !tile.amount) return choose(tile.words);
    draft.words[shown] = tile.words;
    draft.shown = Math.min(shown + 1, hand.length - 1);
    redraw();
  };
  const offered = hand[shown].tiles;
  const grid = offered.flatMap((tile, i) => [
    tile.group !== offered[i - 1]?.group && el("h3", { key: `group ${tile.group}` }, tile.group ?? "Or", " ", el("span", {}, tile.groupDetail)),
    tileButton(tile, confirms ? tile === tiles[shown] : tile.words === chosen, shown > 0 && Boolean(tiles[0]?.bars?.includes(tile.words)), () => take(tile)),
  ]);
  const whole = tiles.flatMap((tile) => tile ?? []);
  const move = whole.length === hand.length ? spelled(whole) : "";
  const named = whole.map(({ symbol, amount }) => (amount ? `${symbol.label} ${amountOf(amount)}` : symbol.label)).join(" + ");
  const label = !move ? `Choose ${hand.length > 1 ? `your ${hand[tiles.indexOf(undefined)].title.toLowerCase()}` : "one"}` : `${move === chosen ? "Locked in" : "Play"}: ${named}`;
  return el("div", { key, class: "picker" },
    hand.length > 1 && el("div", { class: "picks" }, ...hand.map(({ title }, i) => el("button", {
      key: i, type: "button", "aria-current": i === shown, onclick() {
        draft.shown = i;
        redraw();
      },
    }, tiles[i] && icon(tiles[i].symbol), el("span", {}, el("small", {}, title), " ", tiles[i]?.symbol.label ?? "…")))),
    !(offered.length === 1 && offered[0].amount) && el("div", { key: shown, class: "tiles" }, ...grid),
    tiles[0]?.amount && dial(tiles[0], tiles[0].amount, redraw),
    confirms && button(label, () => choose(move), { key: "play", class: "primary", disabled: !move || move === chosen }));
}
