// The GM's view of the duel on the table, and every command.
import { post } from "./api.js";
import { card, labelled } from "./controls.js";
import { diePad } from "./dice.js";
import { button, byId, el, patch, select, title } from "./dom.js";
import { Log } from "./log.js";
import { dieName, latestTurn, nameOf, SEATS, standing, status, symbol, verdict } from "./shapes.js";
import { attempt } from "./taps.js";
import { trackRow } from "./tracks.js";

let log = new Log();
/** What the page shows, and each request quotes. @type {GMState} */
let state;

/** @param {string} line */
function say(line) {
  // Drawing again puts back a list whose new choice was refused.
  return attempt(() => post("/api/gm/say", { at: state.gm.at, line })).then(draw);
}

/** @param {string} name @param {boolean} on */
export function turn(name, on) {
  return attempt(() => post("/api/gm/switch", { duel: state.gm.id, switch: name, on }));
}

/** @param {Side} side @param {number} i */
function sideCard(side, i) {
  const { view } = state;
  const seat = SEATS[i];
  const { kind, text } = status(view, i);
  const marks = [side.hidden && "hidden", side.covert && "covert", side.bot && `box: ${side.bot}`, ...(side.marks ?? [])];
  /** @param {Track} track @returns {import("./tracks.js").Change} */
  const change = ({ name, min = 0 }) => {
    /** @param {number} level */
    const set = (level) => say(`gm set ${seat} ${name} ${level}`);
    const now = () => state.view.sides[i].tracks.find((track) => track.name === name)?.value ?? 0;
    return { set, add: (amount) => set(Math.max(min, now() + amount)) };
  };
  return el("section", { id: seat, class: `card side ${seat}`, "aria-label": `${title(seat)} duelist` },
    el("div", {}, el("h2", {}, side.name),
      el("p", { class: "badges" }, text && el("span", { class: `badge ${kind}` }, text), ...marks.map((mark) => mark && el("span", { class: "badge" }, mark)))),
    el("div", { key: side.name, class: "tracks" }, ...side.tracks.map((track) => trackRow(track, side.name, view.winner || view.over ? undefined : change(track)))));
}

/** @param {MoveOption[]} options @param {string} seat @returns {HTMLElement} */
function moves(options, seat) {
  return el("div", { key: seat, class: "moves" }, ...options.filter((option) => !option.barred).map(({ words, symbol: sym, detail, help, more }) => {
    const label = [el("span", { class: "row spread" }, symbol(sym), " ", detail && el("span", { class: "detail" }, detail)), help && el("small", {}, help)];
    return more ? el("details", { key: sym.label }, el("summary", {}, sym.label), moves(more, seat))
      : el("button", { type: "button", class: help ? undefined : "plain", onclick: () => say(`${seat} ${words}`) }, ...label);
  }));
}

/** What the duel is waiting for, and the means to give it. */
function needs() {
  const { view, countdown, attract, gm } = state;
  /** @param {string} words @param {string} [seat] */
  const heading = (words, seat = "") => el("h2", { class: seat }, words);
  if (attract) return [heading("Waiting for a visitor"), el("p", { class: "faint" }, "The box is in convention mode, and is playing itself.")];
  if (countdown) return [el("p", { class: "countdown" }, countdown)];
  const ending = verdict(view) && heading(verdict(view), view.winner);
  if (view.over) return [ending, button("Rematch", () => attempt(() => post("/api/gm/rematch", { at: gm.at })), { class: "primary" })];
  const { die } = view;
  if (die?.real) {
    return [ending, heading(`${nameOf(view, die.seat)} rolls ${dieName(die)}: ${die.purpose}`, die.seat), ...diePad(die, gm.at, (faces) => say(`roll ${faces}`), draw)];
  }
  if (die) return [ending, button(`Roll: ${die.purpose}`, () => say("gm next"), { class: "primary" })];
  const open = view.sides.flatMap(({ name, prompt, bot }, i) =>
    (prompt?.open || prompt?.entry === "menu") && !bot ? [heading(`${name}: ${prompt.title}`, SEATS[i]), moves(prompt.options ?? [], SEATS[i])] : []);
  const choosing = view.sides.filter((side) => side.prompt && !side.locked).map((side) => side.name);
  return [ending, ...(open.length > 0 ? open : [el("p", { class: "faint" }, `Waiting for ${choosing.join(" and ") || "the reveal"}.`)])];
}

/** @param {Command} command */
function commandButton({ verb, seat }) {
  if (seat === "nobody") return button(title(verb), () => say(`gm ${verb}`));
  return button(`${title(verb)}: ${nameOf(state.view, seat)}`, () => say(`gm ${verb} ${seat}`), { class: seat });
}

function seats() {
  const { view, gm } = state;
  const columns = view.sides.map(({ name, bot }, i) => el("div", { class: `column ${SEATS[i]}` },
    labelled(`${name} is played by`, select([["none", "A person"], ["novice", "The box: novice"], ["reader", "The box: reader"], ["master", "The box: master"]],
      bot ?? "none", (kind) => say(`gm bot ${SEATS[i]} ${kind}`), { disabled: view.over })),
    labelled(`${name} rolls`, select([["box", "The box's dice"], ["table", "Real dice"]],
      gm.realDice[i] ? "table" : "box", (dice) => say(`gm dice ${SEATS[i]} ${dice}`), { disabled: view.over })),
    ...(gm.commands ?? []).filter(({ verb, seat }) => verb === "yield" && seat === SEATS[i]).map(commandButton)));
  return el("details", { id: "more", class: "card" }, el("summary", {}, "Yield, end, opponent and dice"),
    el("div", { id: "seats" }, ...columns, button("End the duel here", () => say("gm end"), { class: "whole", disabled: view.over })));
}

/** The lines stay through the rest of their turn, so that there is time to read them. */
function aloud() {
  const lines = latestTurn(standing(log.entries)).flatMap((event) => event.narration ?? []);
  const heading = state.view.sides.some((side) => side.covert && side.hidden) ? "Secret: do not read aloud" : "Read aloud";
  return el("section", { id: "aloud", class: "card", "aria-label": "Read aloud", "aria-live": "polite" },
    lines.length > 0 && el("h2", {}, heading), ...lines.map((line) => el("p", {}, line)));
}

/** The latest notes, and the turn in which they came. */
let noted = { text: "", turn: 0 };

/** New notes lie open until their turn is over, and then make room for the log. */
function notesFold() {
  const { notes = [], turn: now } = state.view;
  if (notes.join() !== noted.text) noted = { text: notes.join(), turn: now };
  return notes.length > 0 && el("details", { id: "notes", class: "card", open: now === noted.turn }, el("summary", {}, "Notes"), ...notes.map((note) => el("p", {}, note)));
}

function draw() {
  const { view, gm, paused } = state;
  patch(byId("duel"),
    el("div", { id: "toolbar", class: "row whole" },
      button("Undo", () => say("gm undo"), { disabled: !gm.canUndo }),
      button("Pause", () => turn("pause", !paused), { "aria-pressed": paused }),
      button("Auto-run", () => turn("auto", !gm.auto), { "aria-pressed": gm.auto })),
    el("div", { class: "column" },
      el("div", { id: "sides" }, ...view.sides.map(sideCard)),
      el("section", { id: "now", class: "card", "aria-label": "What the duel needs" }, ...needs()),
      el("div", { id: "commands", class: "row" }, ...(gm.commands ?? []).filter(({ verb }) => verb !== "yield").map(commandButton)),
      aloud(), notesFold(), seats()),
    card("Log", el("div", { id: "log" }, ...log.list(gm.id, [view.sides[0].name, view.sides[1].name], draw))));
}

export const logEvents = {
  restart: () => (log = new Log()),
  /** @param {Entry[]} entries */
  log: (entries) => log.add(entries),
};

/** @param {GMState} next */
export function showDuel(next) {
  state = next;
  draw();
}
