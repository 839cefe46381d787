// The GM's view of one duel, on the box or off it, and every command for it.
import { post } from "./api.js";
import { chooseInSecret, moves } from "./choices.js";
import { card, labelled } from "./controls.js";
import { diePad } from "./dice.js";
import { button, byId, el, patch, select, title } from "./dom.js";
import { nextRound, openDuels, putOnBox } from "./fight.js";
import { openTab, watchDuel } from "./gm.js";
import { interfere } from "./interfere.js";
import { live, tell, turn } from "./live.js";
import { Log } from "./log.js";
import { showLink } from "./phones.js";
import { challenge } from "./setup.js";
import { badges, dieName, latestTurn, nameOf, SEATS, standing, status, verdict } from "./shapes.js";
import { attempt, attemptEach } from "./taps.js";
import { trackRow } from "./tracks.js";

let log = new Log();

export const logEvents = {
  restart: () => (log = new Log()),
  /** @param {Entry[]} entries */
  log: (entries) => log.add(entries),
};

/** @param {string} line */
function say(line) {
  // If the box refuses a choice from a select, drawing again restores the old one.
  return attempt(() => tell(line)).then(drawDuel);
}

/** @param {Side} side @param {number} i */
function sideCard(side, i) {
  const { view, gm } = live.state;
  const seat = SEATS[i];
  const words = [side.hidden && "hidden", side.covert && "covert", side.bot && `The box: ${side.bot}`, ...(side.marks ?? [])];
  // A change to a number means the same at any step, so it names only the duel. A duel that has not begun gets its ID at the first change.
  /** @param {Track} track @returns {import("./tracks.js").Change} */
  const change = ({ name }) => (verb, amount) => attemptEach(() => tell(`gm ${verb} ${seat} ${name} ${amount}`, `${gm.id || live.state.gm.id}.0`));
  return el("section", { id: seat, class: `card side ${seat}`, "aria-label": `${title(seat)} duelist` },
    el("div", {}, el("h2", {}, side.name),
      el("p", { class: "badges" }, ...badges(status(view, i), words))),
    el("div", { key: side.name, class: "tracks" }, ...side.tracks.map((track) => trackRow(track, side.name, view.winner || view.over ? undefined : change(track)))));
}

function rematch() {
  const { at, onBox } = live.state.gm;
  return attempt(() => post("/api/gm/rematch", { at }).then((/** @type {{id: number}} */ { id }) => watchDuel(onBox ? 0 : id)));
}

/** What the duel is waiting for, and the means to give it. */
function needs() {
  const { view, countdown, attract, gm } = live.state;
  /** @param {string} words @param {string} [seat] */
  const heading = (words, seat = "") => el("h2", { class: seat }, words);
  if (attract) return [heading("Waiting for a visitor"), el("p", { class: "faint" }, "The box is in convention mode, and is playing itself.")];
  if (countdown) return [el("p", { class: "countdown" }, countdown)];
  const ending = verdict(view) && heading(verdict(view), view.winner);
  if (view.over) return [ending, button("Rematch", rematch, { class: "primary" })];
  if (view.held) return [heading("The game round is over"), el("p", { class: "faint" }, "The rest of the party can act."), nextRound({ class: "primary" })];
  const { die } = view;
  if (die?.real) {
    return [ending, heading(`${nameOf(view, die.seat)} rolls ${dieName(die)}: ${die.purpose}`, die.seat), ...diePad(die, gm.at, (faces) => say(`roll ${faces}`), drawDuel)];
  }
  if (die) return [ending, button(`Roll: ${die.purpose}`, () => say("gm next"), { class: "primary" })];
  // When the box has won, its spoils are the GM's to choose.
  const asked = view.sides.flatMap(({ name, prompt, bot, locked }, i) => (prompt && (!bot || view.winner) ? [{ name, prompt, locked, i }] : []));
  const open = asked.filter(({ prompt }) => prompt.open || prompt.entry === "menu");
  if (open.length > 0) {
    return [ending, ...open.map(({ name, prompt, i }) => el("div", { key: i, class: "column" },
      heading(`${name}: ${prompt.title}`, SEATS[i]), moves(prompt.options ?? [], (words) => say(`${SEATS[i]} ${words}`))))];
  }
  const choosing = view.sides.filter((side) => side.prompt && !side.locked).map((side) => side.name);
  return [ending, el("p", { class: "faint" }, `Waiting for ${choosing.join(" and ") || "the reveal"}.`),
    el("div", { class: "fields" }, ...asked.map(({ name, i }) => button(`Choose for ${name}`, () => chooseInSecret(i), { key: i, class: SEATS[i] })))];
}

/** @param {Command} command */
function commandButton({ verb, seat }) {
  if (seat === "nobody") return button(title(verb), () => say(`gm ${verb}`));
  return button(`${title(verb)}: ${nameOf(live.state.view, seat)}`, () => say(`gm ${verb} ${seat}`), { class: seat });
}

function seats() {
  const { view, gm } = live.state;
  /** @type {[string, string][]} */
  const bots = (live.overview.bots ?? []).map((bot) => [bot, `The box: ${bot}`]);
  const columns = view.sides.map(({ name, bot }, i) => el("div", { class: `column ${SEATS[i]}` },
    labelled(`${name} is played by`, select([["none", "A person"], ...bots],
      bot ?? "none", (kind) => say(`gm bot ${SEATS[i]} ${kind}`), { disabled: view.over })),
    labelled(`${name} rolls`, select([["box", "The box's dice"], ["table", "Real dice"]],
      gm.realDice[i] ? "table" : "box", (dice) => say(`gm dice ${SEATS[i]} ${dice}`), { disabled: view.over })),
    button(`Phone link for ${name}`, () => showLink({ duel: gm.id, seat: SEATS[i] })),
    gm.id > 0 && view.winner !== SEATS[1 - i] && button(`Another challenger for ${name}`, () => {
      challenge({ duel: gm.id, seat: SEATS[i] });
      openTab("setup");
    }),
    ...(gm.commands ?? []).filter(({ verb, seat }) => verb === "yield" && seat === SEATS[i]).map(commandButton)));
  return el("details", { id: "more", class: "card" }, el("summary", {}, "Challengers, phones, seats and ending"),
    el("div", { id: "seats" }, ...columns, button("End the duel here", () => say("gm end"), { class: "whole", disabled: view.over })));
}

/** The narration stays for the rest of its turn, so that there is time to read it aloud. */
function aloud() {
  const lines = latestTurn(standing(log.entries)).flatMap((event) => event.narration ?? []);
  const heading = live.state.view.sides.some((side) => side.covert && side.hidden) ? "Secret: do not read aloud" : "Read aloud";
  return el("section", { id: "aloud", class: "card", "aria-label": "Read aloud", "aria-live": "polite" },
    lines.length > 0 && el("h2", {}, heading), ...lines.map((line) => el("p", {}, line)));
}

/** The latest notes, and the turn in which they came. */
let noted = { text: "", turn: 0 };

/** New notes lie open until their turn is over, and then make room for the log. */
function notesFold() {
  const { notes = [], turn: now } = live.state.view;
  if (notes.join() !== noted.text) noted = { text: notes.join(), turn: now };
  return notes.length > 0 && el("details", { id: "notes", class: "card", open: now === noted.turn }, el("summary", {}, "Notes"), ...notes.map((note) => el("p", {}, note)));
}

export function drawDuel() {
  const { view, gm, paused, auto } = live.state;
  patch(byId("duel"),
    el("div", { id: "toolbar", class: "row whole" },
      button("Undo", () => say("gm undo"), { disabled: !gm.canUndo }),
      button("Pause", () => turn("pause", !paused), { "aria-pressed": paused }),
      button("Auto-run", () => turn("auto", !auto), { "aria-pressed": auto })),
    el("div", { key: "duel", class: "column" },
      !gm.onBox && el("div", { id: "aside", class: "row" }, el("p", { class: "whole faint" }, `Duel ${gm.id} is not on the box.`),
        !view.over && button("Put it on the box", () => putOnBox(gm.id)), button("Show the box's duel", () => watchDuel(0))),
      el("div", { id: "sides" }, ...view.sides.map(sideCard)),
      el("section", { id: "now", class: "card", "aria-label": "What the duel needs" }, ...needs()),
      el("div", { id: "commands", class: "row" }, ...(gm.commands ?? []).filter(({ verb }) => verb !== "yield").map(commandButton)),
      gm.commands?.some(({ verb }) => verb === "yield") && el("div", { id: "outside", class: "fields" },
        ...view.sides.map(({ name }, i) => button("Damage or bonus", () => interfere(i), { class: SEATS[i], "aria-label": `Damage or bonus for ${name}` }))),
      aloud(), notesFold(), seats()),
    el("div", { key: "rest", class: "column" }, openDuels(),
      card("Log", el("div", { id: "log" }, ...log.list(gm.id, [view.sides[0].name, view.sides[1].name], drawDuel)))));
}
