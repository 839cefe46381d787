// The sheet for what the rest of a fight does to a duelist: damage from outside the duel, and bonuses to rolls.
import { form, inputField, labelled, tick } from "./controls.js";
import { button, el, select } from "./dom.js";
import { live, tell } from "./live.js";
import { SEATS } from "./shapes.js";
import { sheet } from "./sheets.js";
import { attempt } from "./taps.js";

const BONUSES = [-4, -3, -2, -1, 1, 2, 3, 4];

/** @param {number} i is the seat */
export function interfere(i) {
  const { view, gm } = live.state;
  const { name, tracks } = view.sides[i];
  const hurtable = tracks.filter((track) => track.style !== "tally");
  const entered = { amount: "", cause: "", track: hurtable[0]?.name ?? "", bonus: "", lasting: false };
  sheet(name, ({ close, draw }) => {
    /** @param {string} verb @param {string} words */
    const send = (verb, words) => attempt(() => tell(`gm ${verb} ${SEATS[i]} ${words}`, `${gm.id}.0`).then(close));
    /** @param {number | string} amount */
    const bonus = (amount) => send("bonus", `${amount}${entered.lasting ? " lasting" : ""}`);
    /** @param {Partial<typeof entered>} change */
    const enter = (change) => {
      Object.assign(entered, change);
      draw();
    };
    return [
      hurtable.length > 0 && form({ key: "damage", class: "card" }, () => send("damage", `${entered.track} ${entered.amount} ${entered.cause}`),
        el("h3", {}, "Damage from outside"),
        el("div", { class: "fields" },
          inputField("Damage", { type: "number", inputmode: "numeric", min: 1, max: 999, required: true }, (amount) => enter({ amount })),
          labelled("To", select(hurtable.map((track) => [track.name, track.label]), entered.track, (track) => enter({ track })))),
        inputField("Cause, for the log", { maxlength: 60 }, (cause) => enter({ cause })),
        el("button", {}, "Deal the damage")),
      form({ key: "bonus", class: "card" }, () => bonus(entered.bonus),
        el("h3", {}, "Bonus to the next roll"),
        tick("It lasts until you lift it", entered.lasting, (lasting) => enter({ lasting })),
        el("div", { class: "pad", role: "group", "aria-label": "Bonus", "--across": 4 }, ...BONUSES.map((n) => button(n < 0 ? `−${-n}` : `+${n}`, () => bonus(n)))),
        inputField("Another bonus", { type: "number", min: -99, max: 99, required: true }, (bonus) => enter({ bonus })),
        el("div", { class: "row" }, el("button", {}, "Give it"), button("Lift all bonuses", () => send("bonus", "0")))),
    ];
  });
}
