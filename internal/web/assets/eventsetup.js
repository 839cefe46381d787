// The sheet on which the organiser chooses a convention's rules, time limits and title.
import { request } from "./api.js";
import { labelled, tick } from "./controls.js";
import { button, el, select, title, titled } from "./dom.js";
import { changeEvent, desk } from "./event.js";
import { fields, focusFault, setValue } from "./fields.js";
import { SEATS } from "./shapes.js";
import { sheet } from "./sheets.js";
import { attempt, toast } from "./taps.js";

/** The box refuses these keys at a convention, so the form leaves them out. */
const NOT_FOR_VISITORS = ["duelist", "bot", "dice", "hidden"];

/** @param {string} name @param {string} label @param {string} help @param {number} [min] @returns {Key} */
const seconds = (name, label, help, min = 3) => ({ name, label, help, kind: "number", min, max: 600, main: true });

/** @type {Key[]} */
const LIMITS = [
  seconds("first_seconds", "First choice (s)", "A visitor's time for the first choice."),
  seconds("choice_seconds", "Later choices (s)", "After this long, the box chooses at random."),
  seconds("match_seconds", "In a match (s)", "For each choice after the first turn. With 0 there is no limit.", 0),
];

/** @param {Setup} setup */
function draftOf({ rules, sides, house }) {
  /** @param {Values | null} side */
  const allowed = (side) => Object.fromEntries(Object.entries(side ?? {}).filter(([name]) => !NOT_FOR_VISITORS.includes(name)));
  return { rules, sides: sides.map(allowed), house: { ...house } };
}

export const eventSettings = () => attempt(async () => {
  /** @type {Forms} */
  const forms = await request("/api/gm/forms");
  const { setup, ...rest } = desk.setup;
  /** @type {Values} */
  const values = rest;
  let draft = draftOf(setup);
  /** @type {unknown} */
  let fault;
  /** @param {string} name */
  const formOf = (name) => forms.rulesets.find((form) => form.name === name) ?? forms.rulesets[0];
  sheet("Event settings", ({ draw, close, node }) => {
    const form = formOf(draft.rules);
    /** @param {string} prefix @param {Values} values */
    const table = (prefix, values) => ({ prefix, values, fault, set: (/** @type {Key} */ key, /** @type {Value | undefined} */ value) => {
      setValue(values, key, value);
      draw();
    } });
    async function save() {
      // Text that is not a number is sent as it was typed, for the box to refuse.
      const limits = LIMITS.map(({ name }) => [name, /^\d{0,9}$/.test(String(values[name] ?? "")) ? Number(values[name] ?? 0) : values[name]]);
      try {
        await changeEvent("event/setup", { ...values, ...Object.fromEntries(limits), setup: draft });
      } catch (error) {
        fault = error;
        draw();
        return focusFault(node, error);
      }
      close();
      toast("Saved. It holds from the next duel on.");
    }
    return [
      ...fields([{ name: "title", label: "Title", kind: "text", min: 0, max: 60, main: true }, ...LIMITS], table("", values)),
      labelled("An empty seat is played by a", select(titled(desk.bots), String(values.bot), (bot) => (values.bot = bot))),
      tick("Visitors can sit down by phone", values.sit_by_phone === true, (on) => (values.sit_by_phone = on)),
      tick("This box's buttons take matches", values.host_plays === true, (on) => (values.host_plays = on)),
      labelled("Rules", select(titled(desk.rulesets), form.name, (name) => {
        [draft, fault] = [draftOf({ ...formOf(name).example, rules: name }), undefined];
        draw();
      })),
      el("p", { class: "faint" }, form.summary),
      ...SEATS.map((seat, i) => el("section", { key: seat, class: `card ${seat}`, "aria-label": title(seat) }, el("h2", {}, title(seat)),
        ...fields(form.keys[i].filter(({ name }) => !NOT_FOR_VISITORS.includes(name)), table(`${seat}.`, draft.sides[i])))),
      form.house && el("section", { key: "house", class: "card", "aria-label": "House rules" }, el("h2", {}, "House rules"), ...fields(form.house, table("house.", draft.house))),
      button("Save", () => attempt(save), { class: "primary" }),
    ];
  });
});
