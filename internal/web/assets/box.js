// The virtual box: its buttons and their legends, and the card beside it.
import { follow, post, request } from "./api.js";
import { showBoard, wakeSound } from "./board.js";
import { byId, el, put, title, update } from "./dom.js";
import { HAND, press, release } from "./hand.js";
import { dieName, icon, nameOf, SEATS, shown, status, symbol, verdict } from "./shapes.js";

/** Each button's key, in the board's order: six on the left, six on the right, and the GM's three. */
const KEYS = [..."qweasd", ..."uiojkl", "arrowleft", "arrowright", "enter"];
const GM = [["Back", "←"], ["Next", "→"], ["OK", "Enter"]];

/** What the buttons do, where the duel's prompts do not say. @type {Legend} */
let legend = { advice: "", labels: [] };
/** @type {State | undefined} */
let latest;

/** @param {KeyboardEvent} event */
function buttonOf({ key, code, target }) {
  const digit = /^(Digit|Numpad)([1-6])$/.exec(code);
  if (digit) return Number(digit[2]) - (digit[1] === "Digit" ? 1 : -5);
  // Enter and space work whichever control has the focus.
  const control = target instanceof HTMLElement && target.closest("a, button");
  if (control && (key === "Enter" || key === " ")) return Number(control.getAttribute("data-button") ?? -1);
  // A keyboard without Latin letters goes by where the key is.
  return KEYS.indexOf((/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase());
}

window.addEventListener("keydown", (event) => {
  const number = buttonOf(event);
  if (number < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  wakeSound();
  if (!event.repeat) press(event.code, number);
});
window.addEventListener("keyup", (event) => release(event.code));
for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
  window.addEventListener(ending, (event) => release(`pointer ${event.pointerId}`));
}

/** @param {number} number @param {string} key @param {Node[]} face */
function pushButton(number, key, ...face) {
  const node = el("button", { type: "button", "data-button": number }, ...face, el("kbd", {}, key));
  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    wakeSound();
    press(`pointer ${event.pointerId}`, number);
  });
  // Taking the focus, or opening a menu on a long touch, would show which button it was.
  for (const type of ["mousedown", "contextmenu"]) node.addEventListener(type, (event) => event.preventDefault());
  node.addEventListener("click", (event) => {
    // A screen reader clicks with no key or pointer.
    if (event.detail > 0) return;
    press("click", number);
    release("click");
  });
  return node;
}

const players = SEATS.map((seat, i) => {
  const name = el("h2");
  const badge = el("p", { class: "badge" });
  const faces = Array.from({ length: 6 }, () => el("span", { class: "face" }));
  const buttons = faces.map((face, n) => pushButton(6 * i + n, KEYS[6 * i + n].toUpperCase(), face));
  put(byId(seat), el("div", { class: "nameplate" }, name, badge), el("div", { class: "pad" }, ...buttons));
  return { name, badge, faces };
});
const gmLabels = GM.map(() => el("span", { class: "legend" }));
put(byId("gm"), ...GM.map(([, key], n) => pushButton(12 + n, key, el("span", { class: "face" }, el("span", { class: "cap" }), gmLabels[n]))));

/** The seat that a lone player could give to the box: the one left empty in the first turn. @param {State} state */
function emptySeat({ view, busy, convention }) {
  const waiting = view.sides.map((side) => Boolean(side.prompt) && !side.locked && !side.bot);
  if (view.turn > 0 || view.winner || busy || convention || legend.advice || view.sides.some((side) => side.bot)) return undefined;
  return SEATS[waiting.lastIndexOf(true)];
}
byId("alone").addEventListener("click", () => latest && post("/api/box/opponent", { seat: emptySeat(latest) }));

/** @param {MoveOption | undefined} option @param {number} n @param {string} label */
function face(option, n, label) {
  const picture = option && icon(option.symbol);
  return [
    el("span", { class: "cap", title: option?.help }, picture, el("span", { class: picture ? "number" : "" }, n + 1)),
    el("span", { class: "legend" }, option?.symbol.label ?? label),
  ];
}

/** Says in a sentence what the table should do now. @param {State} state */
function advice({ view, countdown, busy, paused, attract, convention }) {
  if (legend.advice) return legend.advice;
  if (attract) return "Press any player's key to start a duel.";
  if (paused) return "The GM has paused the duel.";
  if (countdown) return "Both are locked in…";
  if (busy) return "";
  if (view.over && convention) return `${verdict(view)}.`;
  if (view.over) return `${verdict(view)}. For a rematch, press D or L twice.`;
  if (view.die?.real) return `${nameOf(view, view.die.seat)}: roll ${dieName(view.die)}, and enter it as the screen shows.`;
  if (view.die) return "Press any player's key to roll.";
  const asked = view.sides.filter((side) => side.prompt && !side.locked && !side.bot);
  const prompt = asked[0]?.prompt;
  if (!prompt) return "";
  const who = asked.length > 1 ? "Both players" : asked[0].name;
  if (prompt.entry === "menu") return `${who}: ${prompt.title.toLowerCase()}. Pick from the list on the screen.`;
  if (prompt.entry === "code") return `${who}: cover your hand and press ${prompt.steps?.length} keys (${prompt.steps?.join(", ").toLowerCase()}). The card below explains them.`;
  return prompt.open ? `${who}: press one of your keys. This choice is made in the open.` : `${who}: cover your hand and press one of your keys.`;
}

/** @param {State} state */
function show(state) {
  const { view } = (latest = state);
  const covered = Boolean(legend.advice);
  players.forEach(({ name, badge, faces }, i) => {
    const side = view.sides[i];
    const { kind, text } = status(view, i);
    name.textContent = side.name;
    badge.textContent = covered || (state.busy && !state.countdown) ? "" : side.bot && kind !== "won" ? "The box plays" : text;
    badge.className = `badge ${kind}`;
    // The screen shows a step's outcome last, and the legends must not give it away sooner.
    if (state.busy && !covered && !state.attract && faces[0].firstChild) return;
    const labels = legend.labels.slice(6 * i, 6 * i + 6);
    const options = side.prompt?.entry === "button" && !covered && !labels.some(Boolean) ? side.prompt.options : undefined;
    faces.forEach((node, n) => update(node, [options, labels], () => face(options?.[n], n, labels[n])));
  });
  gmLabels.forEach((node, n) => (node.textContent = covered ? legend.labels[12 + n] : GM[n][0]));
  byId("engraved").textContent = state.convention ? "Organiser: hold back and OK together for 3 s." : "OK opens the GM's menu. Hold back to undo.";
  byId("alone").hidden = !emptySeat(state);
  const words = advice(state);
  update(byId("advice"), words, () => [words]);
  const tracks = view.sides.map((side) => `${side.name}: ${side.tracks.map((t) => `${t.label} ${shown(t.value, t.hidden)}`).join(", ")}.`);
  update(byId("spoken"), tracks, () => [tracks.join(" ")]);
  const told = state.busy || covered ? "" : (view.events ?? []).map((event) => event.text ?? "").join(" ");
  update(byId("told"), told, () => [told]);
  update(byId("card"), view.rules, () => [card(view.rules)]);
}

/** The reference that would be printed and lie beside a real box. @param {string} rules */
function card(rules) {
  const node = el("div");
  /** @param {Sym[][]} rows */
  const table = ([head, ...body]) => el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Table" }, el("table", {},
    el("tr", {}, ...head.map((cell) => el("th", { scope: "col" }, symbol(cell)))),
    ...body.map((row) => el("tr", {}, ...row.map((cell) => el("td", {}, symbol(cell)))))));
  request(`/api/box/cards/${rules}`).then((/** @type {Card} */ { summary, sections }) => put(node,
    el("h2", {}, `How to play: ${title(rules)}`),
    el("p", { class: "faint" }, summary),
    el("div", { class: "sections" }, ...sections.map(({ heading, text, rows }) =>
      el("section", { class: rows && rows.length > 2 && rows[0].length > 4 ? "wide" : "" }, el("h3", {}, heading), text && el("p", {}, text), rows && table(rows))))));
  return node;
}

follow(`/api/box/events?hand=${HAND}`, {
  state: show,
  look: showBoard,
  legend(next) {
    legend = next;
    if (latest) show(latest);
  },
}, (live) => (byId("offline").hidden = live));
