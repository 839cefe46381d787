// The Roster tab: the saved duelists and their groups.
import { LIMITS, post, request } from "./api.js";
import { labelled } from "./controls.js";
import { button, byId, counted, el, patch, select } from "./dom.js";
import { editDuelist } from "./duelist.js";
import { live } from "./live.js";
import { confirm, drawSheets } from "./sheets.js";
import { attempt, toast } from "./taps.js";
import { letPass, timeCard } from "./time.js";
import { transferCard } from "./transfer.js";

/**
 * @typedef {object} RosterTab is what the tab's cards share.
 * @property {() => Roster} roster gives the latest
 * @property {() => void} draw
 * @property {(change: Promise<Changed>, done?: string) => Promise<void>} changed
 * @property {(verb: string, body: object, done?: string) => Promise<void>} change
 */

/** How many duelists are listed, and how many lines of each. Searching and tapping show the rest. */
const MOST_LISTED = 40;
const MOST_LINES = 6;

/** @type {Roster} */
let roster;
/** Which duelists are listed. */
const shown = { group: "", search: "" };

/** @type {RosterTab} */
const tab = { roster: () => roster, draw, changed, change };

/** @param {Partial<typeof shown>} which */
function show(which) {
  Object.assign(shown, which);
  draw();
}

/**
 * Says how a change went, and shows the roster as it is afterwards.
 * @param {Promise<Changed>} change @param {string} [done] is left out to use the box's own words
 */
async function changed(change, done) {
  const reload = () => loadRoster().catch(() => {}); // The stream asks again once the box answers.
  const { not_saving: failure, remarks = [] } = await change.catch((error) => {
    reload();
    throw error;
  });
  await reload();
  const words = done ?? remarks.join(" ");
  toast(failure ? `${words} It is not being saved: ${failure}` : words, failure ? "bad" : "good");
}

/** @param {string} verb @param {object} body @param {string} [done] */
function change(verb, body, done) {
  return changed(post(`/api/roster${verb}`, body, { limit: LIMITS.records }), done);
}

/** Phones type curly apostrophes, and keyboards straight ones. @param {string} name */
function searchable(name) {
  return name.toLowerCase().replace(/[‘’]/g, "'");
}

/** @param {Group} group */
function groupButtons({ name, members }) {
  return el("div", { key: name, class: "row" },
    button("Sleep for 8 hours", () => attempt(() => letPass(tab, { time: "8 hours", activity: "asleep", group: name }))),
    button("Back to full", () => confirm(`Bring ${name} back to full?`, `${counted(members.length, "duelist")} will get back all that they have lost. Their effects stay.`,
      "Bring them back", () => change("/restore", { group: name }, `${name} is back to full.`))));
}

/** @param {Group | undefined} group */
function duelistList(group) {
  const { duelists, duelist_groups: groups } = roster;
  const members = new Set(group?.members);
  const found = duelists.filter(({ name }) => (!group || members.has(name)) && searchable(name).includes(searchable(shown.search)));
  /** @param {string} [name] */
  const edit = (name) => editDuelist(tab.roster, change, name);
  /** @type {[string, string][]} */
  const choices = groups.map(({ name, members }) => [name, `${name} (${members.length})`]);
  return el("section", { key: "duelists", class: "card" },
    el("div", { class: "row spread" }, el("h2", {}, "Duelists"), button("Add a duelist", edit)),
    groups.length > 0 && labelled("Group", select([["", "Everyone"], ...choices], group?.name ?? "", (name) => show({ group: name }))),
    group && groupButtons(group),
    (duelists.length > 8 || shown.search) && el("input", {
      type: "search", value: shown.search, placeholder: "Search", "aria-label": "Search the roster", oninput: (_, field) => show({ search: field.value }),
    }),
    el("ul", { class: "list" },
      ...found.slice(0, MOST_LISTED).map(({ name, lines }) => el("li", { key: name },
        el("button", { key: name, type: "button", onclick: () => edit(name) }, el("b", {}, name),
          ...lines.slice(0, MOST_LINES).map((line, n) => el("small", { class: n > 0 ? "brief" : undefined }, line)),
          lines.length > MOST_LINES && el("small", {}, "…")))),
      found.length > MOST_LISTED && el("li", { class: "faint" }, `And ${found.length - MOST_LISTED} more: search by name.`),
      duelists.length === 0 && el("li", { class: "faint" }, "Nobody is saved yet. A saved duelist keeps its numbers from one duel to the next.")));
}

function draw() {
  const { undoable } = live.overview;
  const group = roster.duelist_groups.find(({ name }) => name === shown.group);
  patch(byId("roster"), roster.notice && el("p", { class: "card fault" }, roster.notice),
    roster.duelists.length > 0 && timeCard(tab), duelistList(group),
    undoable && button(`Undo ${undoable}`, () => attempt(() => change("/undo", { revision: roster.revision }, `You have undone ${undoable}.`))),
    transferCard(tab, group?.name ?? ""));
}

/** Requests are numbered, so that a slow answer cannot replace a newer one. */
let loads = 0;
let shownLoad = 0;

export async function loadRoster() {
  const load = ++loads;
  /** @type {Roster} */
  const latest = await request("/api/roster", { limit: LIMITS.records });
  if (load < shownLoad) return;
  [roster, shownLoad] = [latest, load];
  draw();
  drawSheets();
}
