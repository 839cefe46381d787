// The GM's view of the duel on the table, and every command.
import { post } from "./api.js";
import { button, byId, el, select, title, update } from "./dom.js";
import { LogView } from "./log.js";
import { attempt, turn } from "./prompts.js";
import { dieName, latestTurn, Log, nameOf, SEATS, share, shown, status, symbol, verdict } from "./shapes.js";

const MAX_TRACK = 999;
/** A die with more sides than this has its face typed. */
const MOST_FACES = 20;

export const log = new Log();
const logView = new LogView(byId("log"), log);
/** The moment on the screen, which each request quotes. */
let at = "";

/** @param {string} line */
function say(line) {
  return attempt(() => post("/api/gm/say", { at, line }));
}

/** @param {Track} track @param {string} seat @param {string} name @param {boolean} settable */
function trackRow(track, seat, name, settable) {
  const { label, value, full, min = 0 } = track;
  /** @param {number | string} level */
  const set = (level) => say(`gm set ${seat} ${track.name} ${level}`);
  const whose = `${name}'s ${label}`;
  const digits = el("input", { type: "number", value, min, max: MAX_TRACK, disabled: !settable, "aria-label": whose });
  digits.addEventListener("focus", () => digits.select());
  // A refused level must not stay on the screen.
  digits.addEventListener("change", () => set(digits.value).then(() => (digits.value = String(value))));
  if (track.style === "location") {
    return el("div", { class: "track location", "--share": share(track) }, el("span", { class: "faint" }, label), digits, el("div", { class: "bar" }));
  }
  return el("div", { class: "track", "--share": share(track) },
    el("p", { class: "row spread faint" }, el("span", {}, label), el("span", {}, `of ${shown(full)}`)),
    el("div", { class: "stepper" },
      button("−", () => set(value - 1), { disabled: !settable || value <= min, "aria-label": `Lower ${whose}` }), digits,
      button("+", () => set(value + 1), { disabled: !settable || value >= MAX_TRACK, "aria-label": `Raise ${whose}` })),
    el("div", { class: "bar" }));
}

/** @param {GMState} state @param {number} i */
function showSide({ view }, i) {
  const side = view.sides[i];
  const { kind, text } = status(view, i);
  const settable = !view.winner && !view.over;
  const marks = [side.hidden && "hidden", side.covert && "covert", side.bot && `box: ${side.bot}`, ...(side.marks ?? [])];
  const node = byId(SEATS[i]);
  update(node, 0, () => [el("div"), el("div", { class: "tracks" })]);
  const [head, tracks] = /** @type {HTMLElement[]} */ ([...node.children]);
  update(head, [side.name, text, marks], () => [el("h2", {}, side.name),
    el("p", { class: "badges" }, text && el("span", { class: `badge ${kind}` }, text), ...marks.map((mark) => mark && el("span", { class: "badge" }, mark)))]);
  update(tracks, [side.name, side.tracks, settable], () => side.tracks.map((track) => trackRow(track, SEATS[i], side.name, settable)));
}

/** Percentile dice are entered as they lie: one tap for each. */
function percentilePad() {
  /** @type {(HTMLButtonElement | undefined)[]} */
  const lying = [undefined, undefined];
  return ["Tens", "Units"].flatMap((die, row) => [
    el("p", { class: "faint" }, die),
    el("div", { class: "pad", role: "group", "aria-label": die }, ...Array.from({ length: 10 }, (_, n) => {
      const face = button(row === 0 ? `${n}0` : `${n}`, () => {
        lying[row]?.setAttribute("aria-pressed", "false");
        (lying[row] = face).setAttribute("aria-pressed", "true");
        if (lying[0] && lying[1]) say(`roll ${lying[0].textContent} ${lying[1].textContent}`);
      }, { "aria-pressed": false });
      return face;
    })),
  ]);
}

/** @param {DieView} die */
function diePad({ sides }) {
  if (sides === 100) return percentilePad();
  if (sides <= MOST_FACES) {
    return [el("div", { class: "pad", role: "group", "aria-label": "The face that it shows" },
      ...Array.from({ length: sides }, (_, n) => button(n + 1, () => say(`roll ${n + 1}`))))];
  }
  const face = el("input", { type: "number", min: 1, max: sides, required: true, "aria-label": "The face that it shows" });
  return [el("form", { class: "row", onsubmit: (event) => { event.preventDefault(); say(`roll ${face.value}`); } }, face, el("button", {}, "Enter"))];
}

/** @param {MoveOption[]} options @param {string} seat @returns {HTMLElement} */
function moves(options, seat) {
  return el("div", { class: "moves" }, ...options.filter((option) => !option.barred).map(({ words, symbol: sym, detail, help, more }) => {
    const label = [el("span", { class: "row spread" }, symbol(sym), " ", detail && el("span", { class: "detail" }, detail)), help && el("small", {}, help)];
    return more ? el("details", {}, el("summary", {}, sym.label), moves(more, seat))
      : el("button", { type: "button", onclick: () => say(`${seat} ${words}`) }, ...label);
  }));
}

/** What the duel is waiting for, and the means to give it. @param {GMState} state */
function needs({ view, countdown, attract }) {
  /** @param {string} words @param {string} [seat] */
  const heading = (words, seat = "") => el("h2", { class: seat }, words);
  if (attract) return [heading("Waiting for a visitor"), el("p", { class: "faint" }, "The box is in convention mode, and is playing itself.")];
  if (countdown) return [el("p", { class: "countdown" }, countdown)];
  const ending = verdict(view) && heading(verdict(view), view.winner);
  if (view.over) return [ending, button("Rematch", () => attempt(() => post("/api/gm/rematch", { at })), { class: "primary" })];
  const { die } = view;
  if (die?.real) return [ending, heading(`${nameOf(view, die.seat)} rolls ${dieName(die)}: ${die.purpose}`, die.seat), ...diePad(die)];
  if (die) return [ending, button(`Roll: ${die.purpose}`, () => say("gm next"), { class: "primary" })];
  const open = view.sides.flatMap(({ name, prompt, bot }, i) =>
    (prompt?.open || prompt?.entry === "menu") && !bot ? [heading(`${name}: ${prompt.title}`, SEATS[i]), moves(prompt.options ?? [], SEATS[i])] : []);
  const choosing = view.sides.filter((side) => side.prompt && !side.locked).map((side) => side.name);
  return [ending, ...(open.length > 0 ? open : [el("p", { class: "faint" }, `Waiting for ${choosing.join(" and ") || "the reveal"}.`)])];
}

/** @param {Command} command @param {View} view */
function commandButton({ verb, seat }, view) {
  if (seat === "nobody") return button(title(verb), () => say(`gm ${verb}`));
  return button(`${title(verb)}: ${nameOf(view, seat)}`, () => say(`gm ${verb} ${seat}`), { class: seat });
}

/** @param {GMState} state */
function seats({ view, gm }) {
  const columns = view.sides.map(({ name, bot }, i) => el("div", { class: `column ${SEATS[i]}` },
    el("label", { class: "field" }, el("span", {}, `${name} is played by`),
      select([["none", "A person"], ["novice", "The box: novice"], ["reader", "The box: reader"], ["master", "The box: master"]],
        bot ?? "none", (kind) => say(`gm bot ${SEATS[i]} ${kind}`), { disabled: view.over })),
    el("label", { class: "field" }, el("span", {}, `${name} rolls`),
      select([["box", "The box's dice"], ["table", "Real dice"]],
        gm.realDice[i] ? "table" : "box", (dice) => say(`gm dice ${SEATS[i]} ${dice}`), { disabled: view.over })),
    ...(gm.commands ?? []).filter(({ verb, seat }) => verb === "yield" && seat === SEATS[i]).map((command) => commandButton(command, view))));
  return [...columns, button("End the duel here", () => say("gm end"), { class: "whole", disabled: view.over })];
}

/** The turn at which the notes were last shown. */
let notedIn = 0;

/** New notes lie open until their turn is over, and then make room for the log. @param {View} view */
function showNotes({ notes = [], turn: now }) {
  const fold = /** @type {HTMLDetailsElement} */ (byId("notes"));
  if (now !== notedIn) fold.open = false;
  notedIn = now;
  update(fold, notes, () => {
    fold.open = true;
    return notes.length > 0 ? [el("summary", {}, "Notes"), ...notes.map((note) => el("p", {}, note))] : [];
  });
}

/** @param {GMState} state */
export function showDuel(state) {
  const { view, gm, countdown, paused, attract } = state;
  at = gm.at;
  SEATS.forEach((_, i) => showSide(state, i));
  update(byId("now"), [at, countdown, attract, view.sides.map((side) => side.locked)], () => needs(state));
  const own = (gm.commands ?? []).filter(({ verb }) => verb !== "yield");
  const names = /** @type {Pair2<string>} */ (view.sides.map((side) => side.name));
  update(byId("toolbar"), [gm.canUndo, paused, gm.auto], () => [
    button("Undo", () => say("gm undo"), { disabled: !gm.canUndo }),
    button("Pause", () => turn("pause", !paused), { "aria-pressed": paused }),
    button("Auto-run", () => turn("auto", !gm.auto), { "aria-pressed": gm.auto }),
  ]);
  update(byId("commands"), [own, names], () => own.map((command) => commandButton(command, view)));
  // The lines stay through the rest of their turn, so that there is time to read them.
  const lines = latestTurn(log.standing()).flatMap((event) => event.narration ?? []);
  const heading = view.sides.some((side) => side.covert && side.hidden) ? "Secret: do not read aloud" : "Read aloud";
  update(byId("aloud"), [heading, lines], () => (lines.length > 0 ? [el("h2", {}, heading), ...lines.map((line) => el("p", {}, line))] : []));
  showNotes(view);
  update(byId("seats"), [at, gm.commands], () => seats(state));
  if (byId("log").dataset.at !== at) logView.show(names);
  byId("log").dataset.at = at;
}
