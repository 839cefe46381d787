// The virtual box: its buttons and their legends, and the reference beside it.
import { advice, retelling } from "./advice.js";
import { follow, post, request } from "./api.js";
import { showBoard, wakeSound } from "./board.js";
import { button, byId, el, patch, title } from "./dom.js";
import { watchGamepads } from "./gamepads.js";
import { buttonOf, KEYS, notePress, noteState } from "./keyboard.js";
import { PAGE, press, release } from "./presses.js";
import { icon, SEATS, shown, status, symbol } from "./shapes.js";
import { attempt, toast } from "./taps.js";

const GM = [["Back", "←"], ["Next", "→"], ["OK", "Enter"]];

/** What the buttons do while a menu or a die entry is on the screen. Otherwise the duel's prompts say. @type {Legend} */
let legend = { advice: "", labels: [] };
/** @type {State | undefined} */
let latest;

/** @param {string} finger names the key, pointer or gamepad button @param {number} number @param {boolean} [byNumber] is set for a number key */
function push(finger, number, byNumber = false) {
  wakeSound();
  if (!legend.advice) notePress(number, byNumber, latest);
  press(finger, number);
}

window.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { button, byNumber } = buttonOf(event, legend.advice ? undefined : latest?.view);
  if (button >= 0) event.preventDefault();
  if (event.repeat) return;
  if (button >= 0) push(event.code, button, byNumber);
  else if (byNumber) toast("A number could be either player's. Left presses Q W E A S D, and right U I O J K L.", "bad");
});
watchGamepads(push, release);
window.addEventListener("keyup", (event) => release(event.code));
for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
  window.addEventListener(ending, (event) => release(`pointer ${event.pointerId}`));
}

/** @param {number} number @param {string} key @param {boolean} dead @param {Node[]} face */
function pushButton(number, key, dead, ...face) {
  /** Taking the focus, or opening a menu on a long touch, would show which button it was. @param {Event} event */
  const prevent = (event) => event.preventDefault();
  return el("button", {
    key: number, type: "button", class: dead ? "dead" : undefined, "aria-disabled": dead || undefined, "data-button": number, "data-repeats": true,
    onmousedown: prevent, oncontextmenu: prevent,
    onpointerdown: (event) => event instanceof PointerEvent && event.button === 0 && push(`pointer ${event.pointerId}`, number),
    onclick(event) {
      // A screen reader clicks with no key or pointer.
      if (event instanceof UIEvent && event.detail > 0) return;
      push("click", number);
      release("click");
    },
  }, ...face, el("kbd", {}, key));
}

/**
 * In the first turn, a lone player can give the empty seat to the box. The box keeps
 * it in the next duel, so there a second player can take it back.
 * @param {State} state
 */
function seatingOffer({ view, busy, convention }) {
  if (view.turn > 0 || view.winner || view.over || busy || convention || legend.advice) return undefined;
  const bot = view.sides.findIndex((side) => side.bot);
  const empty = view.sides.map((side) => Boolean(side.prompt) && !side.locked).lastIndexOf(true);
  if (bot < 0 && empty < 0) return undefined;
  const [label, seat] = bot < 0 ? ["Alone? Play the box", SEATS[empty]] : [`The box plays ${view.sides[bot].name}. Take that seat`, SEATS[bot]];
  return button(label, () => attempt(() => post("/api/box/opponent", { seat, person: bot >= 0 })), { id: "alone" });
}

/** What each seat's buttons say. @type {{options?: MoveOption[], labels: string[]}[]} */
const faces = [];

/** @param {Side} side @param {number} i */
function facesOf({ prompt, entered = 0, locked }, i) {
  const labels = legend.labels.slice(6 * i, 6 * i + 6);
  if (legend.advice || labels.some(Boolean) || !prompt) return { labels };
  return prompt.entry === "button" ? { options: prompt.options, labels } : { labels: prompt.labels?.[locked ? 0 : entered] ?? [] };
}

/** @param {State} state @param {number} i */
function showPlayer(state, i) {
  const side = state.view.sides[i];
  const covered = Boolean(legend.advice);
  const { kind, text } = status(state.view, i);
  // The screen shows a step's outcome last, and the legends must not give it away sooner.
  if (!state.busy || covered || state.attract) faces[i] = facesOf(side, i);
  const { options, labels } = faces[i] ?? { labels: [] };
  const buttons = Array.from({ length: 6 }, (_, n) => {
    const option = options?.[n];
    const picture = option && icon(option.symbol);
    return pushButton(6 * i + n, KEYS[6 * i + n].toUpperCase(), Boolean(options && (!option || option.barred)),
      el("span", { class: "cap", title: option?.help }, picture, el("span", { class: picture ? "number" : "" }, n + 1)),
      el("span", { class: "legend" }, option ? !option.barred && option.symbol.label : labels[n]));
  });
  const badge = side.bot && kind !== "won" ? "The box plays" : covered || (state.busy && !state.countdown) ? "" : text;
  patch(byId(SEATS[i]), el("div", { class: "nameplate" }, el("h2", {}, side.name), el("p", { class: `badge ${kind}` }, badge)), el("div", { class: "pad" }, ...buttons));
}

/** @param {State} state */
function show(state) {
  const { view } = (latest = state);
  const covered = Boolean(legend.advice);
  SEATS.forEach((_, i) => showPlayer(state, i));
  patch(byId("gm"), ...GM.map(([label, key], n) =>
    pushButton(12 + n, key, false, el("span", { class: "cap" }), el("span", { class: "legend" }, legend.labels[12 + n] || (!covered && label)))));
  patch(byId("engraved"), state.convention ? "Organiser: hold back and OK together for 3 s." : "OK opens the GM's menu. Hold back to undo.");
  patch(byId("seating"), seatingOffer(state));
  patch(byId("advice"), legend.advice || advice(state));
  patch(byId("spoken"), view.sides.map((side) => `${side.name}: ${side.tracks.map((t) => `${t.label} ${shown(t.value, t.hidden)}`).join(", ")}.`).join(" "));
  patch(byId("told"), !state.busy && !covered && retelling(view));
  showReference(view.rules);
}

/** The ruleset whose reference is shown, or on its way. */
let referenceFor = "";

/** Shows the reference that would be printed and lie beside a real box. @param {string} rules */
async function showReference(rules) {
  if (rules === referenceFor) return;
  referenceFor = rules;
  /** @type {Card | undefined} */
  const reference = await request(`/api/box/cards/${rules}`).catch(() => undefined);
  if (rules !== referenceFor) return;
  // After a failure, the next state asks again.
  if (!reference) return void (referenceFor = "");
  /** @param {string} heading @param {Sym[][]} rows */
  const table = (heading, [head, ...body]) => el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": heading }, el("table", {},
    el("tr", {}, ...head.map((cell) => (cell.label ? el("th", { scope: "col" }, symbol(cell)) : el("td", {}, symbol(cell))))),
    ...body.map((row) => el("tr", {}, ...row.map((cell) => el("td", {}, symbol(cell)))))));
  patch(byId("card"), el("h2", {}, `How to play: ${title(rules)}`), el("p", { class: "faint" }, reference.summary),
    el("div", { class: "sections" }, ...reference.sections.map(({ heading, text, rows }) =>
      el("section", { class: rows && rows.length > 2 && rows[0].length > 4 ? "wide" : "" }, el("h3", {}, heading), text && el("p", {}, text), rows && table(heading, rows)))));
}

follow(`/api/box/events?page=${PAGE}`, {
  state(state) {
    noteState(state);
    show(state);
  },
  look: showBoard,
  legend(next) {
    legend = next;
    if (latest) show(latest);
  },
});
