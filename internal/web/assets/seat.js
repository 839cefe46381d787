// The seat page: one player's side of a duel, and that player's moves. The address ends in #TOKEN.
import { follow, hasStatus, post, request } from "./api.js";
import { brand, form } from "./controls.js";
import { diePad } from "./dice.js";
import { button, byId, el, lastOf, patch, takeTyping } from "./dom.js";
import { picker } from "./picker.js";
import { badges, dieName, gauges, SEATS, standing, status } from "./shapes.js";
import { stage } from "./stage.js";
import { attempt } from "./taps.js";

/** @typedef {import("./dom.js").Child} Child */

/** The last link is kept, for a phone that comes back to the page without it. */
const LINK = "duelbox seat";
/** The box never sends a choice back, so the phone keeps its own. */
const CHOICES = "duelbox choices";
const DUEL = "duelbox seat duel";
/** The link that a convention's page last gave this phone. */
const FROM_EVENT = "duelbox event seat";
/** The stage needs only the latest turn. */
const MOST_ENTRIES = 64;
const BUZZ_MS = 120;

/** Stores a value if one is given, and returns what is stored. A browser may refuse storage, and the page then works without it. @param {string} name @param {string} [value] */
function kept(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return value || localStorage.getItem(name) || "";
  } catch {
    return value || "";
  }
}

const token = kept(LINK, location.hash.slice(1).replace(/\W/g, ""));
const headers = { Authorization: `Bearer ${token}` };
window.addEventListener("hashchange", () => location.reload());

/** The parts of an update that have come so far. They are used only once its last event, "seat", has come. */
const next = { log: /** @type {Entry[]} */ ([]), state: /** @type {State | undefined} */ (undefined), hand: /** @type {Hand | null} */ (null) };
/** @type {typeof next & {seat?: SeatState}} */
let now = { ...next };
/** This phone's choice in each duel, with the key of what it answered. @type {Record<string, {key: string, words: string}>} */
const choices = JSON.parse(kept(`${CHOICES} ${token}`) || "{}");
let naming = false;
/** The duel to come back to, for a link that has several. */
let wanted = Number(kept(`${DUEL} ${token}`));
/** What the phone last buzzed for. @type {string[]} */
let buzzed = [];

/** Identifies the choice that is being asked for. @param {SeatHere} here @param {View} view */
function keyOf({ id, reveals }, { turn }) {
  return `${id} ${turn} ${reveals}`;
}

/** @param {SeatHere} here @param {{key: string, words: string}} [choice] */
function remember({ id }, choice) {
  if (choice) choices[id] = choice;
  else delete choices[id];
  kept(`${CHOICES} ${token}`, JSON.stringify(choices));
}

/** @param {SeatHere} here @param {object} play */
function send({ at }, play) {
  return post("/api/seat", { at, ...play }, { headers });
}

/** @param {SeatHere} here @param {State} state @param {string} words */
function choose(here, { view }, words) {
  return attempt(async () => {
    // Until the box answers, either this choice or an earlier one may be the one that stands.
    remember(here);
    await send(here, { move: words });
    remember(here, { key: keyOf(here, view), words });
  }).then(draw);
}

/** Has the box roll. It is no fault if the other player has done that first. @param {SeatHere} here */
function goOn(here) {
  return attempt(() => send(here, { next: true }).catch((error) => {
    if (!hasStatus(error, 409) && !hasStatus(error, 422)) throw error;
  }));
}

/** @param {SeatHere} here @param {string} name */
function nameForm(here, name) {
  const field = () => /** @type {HTMLInputElement} */ (byId("name"));
  const stop = () => {
    naming = false;
    draw();
  };
  return form({ class: "row" }, () => attempt(() => send({ ...here, at: `${here.id}.0` }, { name: takeTyping(field()) }).then(stop)),
    el("input", { id: "name", placeholder: name, required: true, maxlength: 60, autocomplete: "off", enterkeyhint: "done", "aria-label": "Your name" }),
    el("button", {}, "Save"), button("Cancel", stop));
}

/** @param {SeatHere} here @param {State} state @param {string} words */
function heading(here, { seconds }, words) {
  return el("header", {}, el("h2", { "aria-live": "polite" }, words), seconds > 0 && el("b", { class: "clock" }, `${seconds} s`),
    here.mayRename && button("Your name", () => {
      naming = true;
      draw();
      byId("name").focus();
    }));
}

function eventLink() {
  return kept(FROM_EVENT) === token && el("a", { class: "button", href: "/enter" }, "Back to the event");
}

/** What the duel asks of this seat, or else why it does not. @param {SeatHere} here @param {State} state @returns {Child[]} */
function controls(here, state) {
  const { view, busy, paused, auto, attract, convention } = state;
  const own = view.sides[SEATS.indexOf(here.seat)];
  const other = view.sides[1 - SEATS.indexOf(here.seat)];
  /** @param {string} words */
  const note = (words) => [el("p", { role: "status" }, words)];
  if (attract) return [button("Tap to play", () => goOn(here), { class: "primary" })];
  if (naming && here.mayRename) return [nameForm(here, own.name)];
  if (busy) return [];
  if (view.over) return [...note("Keep this page open, and your next duel will appear."), eventLink()];
  if (paused) return note("The GM has paused the duel.");
  if (view.held) return note("The game round is over. The GM will start the next.");
  if (own.bot) return convention ? [button("Take this seat", () => goOn(here), { class: "primary" })] : note("The box plays this seat. The GM can give it to you.");
  const { die } = view;
  if (die && !die.real) return auto ? note("The box is rolling.") : [heading(here, state, "The box rolls next"), button(`Roll: ${die.purpose}`, () => goOn(here), { class: "primary" })];
  if (die && die.seat !== here.seat) return note(`${other.name} rolls ${dieName(die)}: ${die.purpose}.`);
  if (die && !die.sides) return note(`The GM enters your die: ${die.purpose}.`);
  if (die) {
    return [heading(here, state, `Roll ${dieName(die)}: ${die.purpose}`),
      ...diePad(die, here.at, (faces) => attempt(() => send(here, { roll: faces.split(" ").map(Number) })), draw)];
  }
  if (!own.prompt || !now.hand) return note(`${other.name} is choosing.`);
  const key = keyOf(here, view);
  const words = own.locked ? `Locked in. You can change it until ${other.name} locks.` : own.again ? "That move was not possible. Choose again." : own.prompt.title;
  return [heading(here, state, words), picker(now.hand, {
    key, chosen: own.locked && choices[here.id]?.key === key ? choices[here.id].words : undefined, careful: own.prompt.entry === "menu",
    choose: (move) => choose(here, state, move), redraw: draw,
  })];
}

/** @param {SeatHere} here @param {State} state @param {number} i */
function side(here, { view, busy, countdown }, i) {
  const { name, bot } = view.sides[i];
  const { tracks, marks = [] } = here.standings[i];
  // The screen shows a step's outcome last, and a badge must not give it away sooner.
  const { kind, text } = status(view, i);
  const own = SEATS[i] === here.seat;
  const quiet = (busy && !countdown) || (own && kind === "choosing");
  return el("section", { id: SEATS[i], class: `side ${SEATS[i]}`, "aria-label": own ? "You" : "Your opponent" }, el("h2", {}, name),
    el("p", { class: "badges", tabindex: 0 }, ...badges({ kind, text: quiet ? "" : text }, [own && "You", bot && "The box", ...marks])),
    gauges(tracks));
}

/** @param {SeatDuel[]} duels @param {SeatHere} here */
function duelList(duels, here) {
  return el("nav", { id: "duels", "aria-label": "Your duels" }, ...duels.map(({ id, against, asked }) => el("button", {
    key: id, type: "button", class: asked ? "asked" : undefined, "aria-current": id === here.id, onclick() {
      wanted = id;
      stream?.connect();
    },
  }, `v ${against} `, asked && el("span", { class: "unseen" }, "waits for you"))));
}

/** @param {string} words @param {Child[]} children */
function notice(words, ...children) {
  patch(byId("seat"), el("div", { key: words, class: "notice" }, brand("Duelbox"), el("h2", {}, words), ...children));
}

function draw() {
  const { seat, state, log } = now;
  if (!seat) return;
  const { here, duels = [] } = seat;
  document.body.className = here?.seat ?? "";
  if (seat.table) return notice(`Go to: ${seat.table}`, el("p", { class: "faint" }, `${seat.name}, your match is played there, on the box's buttons.`), eventLink());
  if (!here || !state || log.length === 0) {
    return notice(seat.name || "Your seat", seat.tracks && gauges(seat.tracks), el("p", { class: "faint" }, "You are in no duel now. Keep this page open, and the next one will appear."), eventLink());
  }
  const own = SEATS.indexOf(here.seat);
  const asked = controls(here, state);
  const last = /** @type {Entry} */ (lastOf(log));
  // A change from outside is news only until the duel's own next step.
  const steps = standing(log).filter((entry) => !entry.outside || last.outside);
  byId("seat").className = state.busy || state.view.over ? "playing" : "";
  patch(byId("seat"), el("h1", { class: "unseen" }, "Your seat"), duels.length > 1 && duelList(duels, here),
    el("div", { id: "sides" }, side(here, state, own), side(here, state, 1 - own)),
    el("section", { id: "stage", tabindex: 0, "aria-label": "The latest turn" }, el("div", {}, ...stage(state, steps, last))),
    el("section", { id: "controls", "aria-label": "Your move", "data-at": here.at }, ...asked,
      state.view.over && !state.busy && seat.tracks && el("div", { class: "side" }, el("p", { class: "badges faint" }, `${seat.name} now`), gauges(seat.tracks))));
}

/** Buzzes once for each thing that the player is asked. @param {SeatState} seat */
function buzz({ here, table, duels = [] }) {
  const asked = [...(table ? [table] : []), ...(here?.asked ? [`${here.id} ${here.reveals} ${now.state?.view.die?.purpose}`] : []), ...duels.filter((d) => d.asked && d.id !== here?.id).map((d) => `${d.id}`)];
  // A browser refuses, and complains, until the page has been touched.
  if (asked.some((each) => !buzzed.includes(each)) && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
  buzzed = asked;
  document.title = asked.length > 0 ? "Your move · Duelbox" : "Duelbox: your seat";
}

/** @param {string} words @param {Child[]} children */
function leave(words, ...children) {
  stream?.close();
  now.seat = undefined;
  byId("offline").hidden = true;
  notice(words, ...children);
}

function refused() {
  if (token && kept(FROM_EVENT) === token) return leave("Thanks for playing", eventLink());
  leave(token ? "This link no longer opens a seat" : "This page needs a link", el("p", { class: "faint" }, "Scan your seat's QR code, from the box or from the GM."));
}

const stream = token ? follow(() => `/api/seat/events?token=${token}${wanted ? `&duel=${wanted}` : ""}`, {
  restart: () => (next.log = []),
  log: (entries) => (next.log = [...next.log, ...entries].slice(-MOST_ENTRIES)),
  state: (state) => (next.state = state),
  hand: (hand) => (next.hand = hand),
  seat(seat) {
    const { here } = seat;
    const isLocked = () => Boolean(here && now.state?.view.sides[SEATS.indexOf(here.seat)].locked);
    const wasLocked = !now.seat || (now.seat.here?.id === here?.id && isLocked());
    now = { ...next, seat };
    // After an undo or a restart the same choice is asked for again, and may be made on the box's buttons. So the phone forgets its own.
    if (here && wasLocked && !isLocked()) remember(here);
    kept(`${DUEL} ${token}`, String((wanted = seat.duels && here ? here.id : 0)));
    draw();
    buzz(seat);
  },
  withdrawn: refused,
  displaced: () => leave("This seat is open on other screens", button("Play here", () => location.reload(), { class: "primary" })),
}, (live) => {
  // A stream does not say why it was refused.
  if (!live) request("/api/seat", { headers }).catch((error) => hasStatus(error, 401) && refused());
}) : undefined;
if (!token) refused();
