// The passing of game time, on the Roster tab.
import { Refusal } from "./api.js";
import { form, inputField, labelled } from "./controls.js";
import { el, select, titled } from "./dom.js";
import { confirm } from "./sheets.js";
import { attempt } from "./taps.js";

/** @typedef {import("./roster.js").RosterTab} RosterTab */

const UNITS = ["rounds", "turns", "hours", "days"];

/** What the form holds. Who is "", "group:NAME" or "duelist:NAME". */
const chosen = { amount: "1", unit: "hours", activity: "resting", who: "" };

/**
 * Lets time pass, and asks first if that would end a duel.
 * @param {RosterTab} tab @param {{time: string, activity: string, group?: string, names?: string[]}} passing
 */
export function letPass(tab, passing) {
  const { revision } = tab.roster();
  /** @param {boolean} endDuels */
  const pass = (endDuels) => tab.change("/pass", { ...passing, revision, end_duels: endDuels });
  return pass(false).catch((error) => {
    if (!(error instanceof Refusal && error.undecided)) throw error;
    confirm("End undecided duels?", `Time cannot pass in the middle of ${error.undecided}. A duel that is ended now has no winner, and its losses stay.`, "End and let time pass", () => pass(true));
  });
}

/** @param {RosterTab} tab */
export function timeCard(tab) {
  const { activities, duelists, duelist_groups: groups } = tab.roster();
  const { amount, unit, activity, who } = chosen;
  /** @param {Partial<typeof chosen>} change */
  const choose = (change) => {
    Object.assign(chosen, change);
    tab.draw();
  };
  const [isGroup, name] = [who.startsWith("group:"), who.slice(who.indexOf(":") + 1)];
  const choices = new Map([["", "Everyone"]]);
  for (const group of groups) choices.set(`group:${group.name}`, `Group: ${group.name}`);
  for (const duelist of duelists) choices.set(`duelist:${duelist.name}`, duelist.name);
  // A duelist or group that has been removed stays chosen. Otherwise the select would fall back to Everyone unnoticed.
  if (!choices.has(who)) choices.set(who, name);
  const whose = isGroup ? { group: name } : { names: who ? [name] : [] };
  return form({ key: "time", class: "card" }, () => attempt(() => letPass(tab, { time: `${amount.trim()} ${unit}`, activity, ...whose })),
    el("h2", {}, "Game time"),
    el("div", { class: "fields" },
      inputField("How many (8, or 1d6)", { required: true, value: amount }, (text) => choose({ amount: text })),
      labelled("Of", select(titled(UNITS), unit, (value) => choose({ unit: value }))),
      labelled("Spent", select(titled(activities), activity, (value) => choose({ activity: value }))),
      labelled("By", select([...choices], who, (value) => choose({ who: value })))),
    el("button", { class: "primary" }, "Let time pass"));
}
