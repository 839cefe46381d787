// Past duels, and their exports.
import { LIMITS, request } from "./api.js";
import { card, exportLinks, tick } from "./controls.js";
import { button, byId, el, patch, title } from "./dom.js";
import { watchDuel } from "./gm.js";
import { Log } from "./log.js";
import { drawSheets, sheet } from "./sheets.js";
import { attempt } from "./taps.js";

/** The duels that have been loaded, newest first. @type {Duels} */
let past = { duels: [] };
let forPlayers = false;

/** @param {string} what @param {string} query */
function formats(what, query) {
  return el("div", { class: "row", role: "group", "aria-label": what }, ...exportLinks(query));
}

/** Offers duels as the GM saw them, or as the players did. @param {string} what @param {string} query */
function exportsOf(what, query) {
  return card(what, formats(what, `public=${forPlayers}${query}`), tick("For players: leave out hidden numbers", forPlayers, (ticked) => {
    forPlayers = ticked;
    draw();
    drawSheets();
  }));
}

/** @param {Summary} summary */
async function openDuel({ id, names, result }) {
  const log = new Log();
  await log.loadEarlier(id);
  sheet(names.join(" v "), (self) => [el("p", {}, result),
    button("Show it on the Duel tab, to go on or undo", () => {
      self.close();
      watchDuel(id);
    }),
    exportsOf("Export this duel", `&id=${id}`), ...log.list(id, names, self.draw)]);
}

async function loadOlder() {
  /** @type {Duels} */
  const older = await request(`/api/duels?before=${past.before}`, { limit: LIMITS.records });
  past = { ...older, duels: [...past.duels, ...older.duels] };
  draw();
}

function draw() {
  const { duels, before, day } = past;
  const items = duels.map(({ id, names, result, rules, started }, n) => el("li", { key: id },
    el("button", { key: id, type: "button", onclick: () => attempt(() => openDuel(duels[n])) }, el("b", {}, names.join(" v ")), el("small", {}, result),
      el("small", {}, `No. ${id} · ${title(rules)} · ${new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`))));
  patch(byId("past"),
    card("Past duels", items.length > 0 ? el("ul", { class: "list" }, ...items) : el("p", { class: "faint" }, "None yet."),
      Boolean(before) && button("Show older duels", () => attempt(loadOlder))),
    exportsOf("Export every duel", ""),
    Boolean(day) && card(`Convention day ${day}`, formats("The day's figures", "day=latest"), day !== 1 && el("p", { class: "faint" }, "Earlier days are on the Event tab.")));
}

/** Loads the newest duels. Older ones that are being read stay. @param {boolean} opening */
export async function loadPast(opening) {
  /** @type {Duels} */
  const newest = await request("/api/duels", { limit: LIMITS.records });
  const join = opening ? -1 : past.duels.findIndex(({ id }) => id === newest.before);
  past = join < 0 ? newest : { ...newest, duels: [...newest.duels, ...past.duels.slice(join + 1)], before: past.before };
  draw();
}
