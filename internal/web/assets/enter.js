// The page behind the TV's QR code: a phone signs up for the tournament, or sits down at the demo table.
import { hasStatus, post, request } from "./api.js";
import { brand, card, form, inputField } from "./controls.js";
import { button, byId, el, patch, title } from "./dom.js";
import { attempt, sentence, toast } from "./taps.js";

const REFRESH_MS = 3000;
const KEY = "duelbox phone";
/** The number of the tournament that this phone has entered. */
const ENTERED = "duelbox entered";

/** The phone's own secret, by which the box knows it again. */
const key = localStorage.getItem(KEY) ?? Array.from(crypto.getRandomValues(new Uint32Array(6)), (n) => n.toString(16)).join("");
localStorage.setItem(KEY, key);

const typed = { name: "", initials: localStorage.getItem("duelbox initials") ?? "" };
/** Whether the phone waits for a seat to come free. */
let queued = false;
/** @type {Board | undefined} */
let board;

/** @param {{token: string}} seat */
function takeSeat({ token }) {
  localStorage.setItem("duelbox event seat", token);
  location.assign(`/seat#${token}`);
}

/** @param {number} number */
async function signUp(number) {
  const seat = await post("/api/event/sign-up", { key, name: typed.name });
  localStorage.setItem(ENTERED, String(number));
  takeSeat(seat);
}

async function sit() {
  localStorage.setItem("duelbox initials", typed.initials);
  queued = false;
  try {
    takeSeat(await post("/api/event/sit", { key, name: typed.initials }));
  } catch (error) {
    if (!(queued = hasStatus(error, 409))) throw error;
  } finally {
    draw();
  }
}

/** @param {string} label @param {keyof typed} name @param {number} maxlength @param {string} action @param {() => Promise<void>} work */
function asking(label, name, maxlength, action, work) {
  return form({ class: "column" }, () => attempt(work),
    inputField(label, { value: typed[name], maxlength, required: true, autocapitalize: name === "name" ? "words" : "characters" }, (text) => (typed[name] = text)),
    el("button", { class: "primary" }, action));
}

/** @param {Bracket} cup */
function tournament({ number, format, best_of, rounds, entrants, champion }) {
  const entered = localStorage.getItem(ENTERED) === String(number) && !champion;
  const open = rounds.length === 0;
  return card("Tournament", el("p", { class: "faint" }, `${title(format)}, best of ${best_of}. Entrants: ${entrants.length}.`),
    entered && button("Back to my matches", () => attempt(() => signUp(number).catch((error) => {
      if (hasStatus(error, 422)) localStorage.removeItem(ENTERED);
      throw hasStatus(error, 422) ? new Error("this phone is no longer entered") : error;
    })), { class: "primary" }),
    !entered && open && asking("Your name", "name", 60, "Sign up", () => signUp(number)),
    !open && el("a", { class: "button", href: "/audience?bracket" }, champion ? `${champion} is the champion` : "See the matches"));
}

function draw() {
  if (!board) return;
  const leave = () => {
    queued = false;
    draw();
  };
  patch(byId("enter"), brand(board.title || "Duelbox"),
    board.tournament && tournament(board.tournament),
    board.seating && card("A quick duel", ...(queued
      ? [el("p", { role: "status" }, "Both seats are taken. Keep this page open, and you get one when it is free."), button("Stop waiting", leave)]
      : [el("p", { class: "faint" }, "Play whoever else sits down, or the box. The winner stays on."), asking("Your initials", "initials", 3, "Sit down", sit)])),
    !board.tournament && !board.seating && el("p", { class: "card" }, "There is nothing to take part in just now."));
}

async function refresh() {
  try {
    board = await request("/api/event");
    byId("offline").hidden = true;
    draw();
    if (queued && !document.hidden) await sit();
  } catch (error) {
    if (hasStatus(error, 0)) byId("offline").hidden = false;
    else toast(sentence(error), "bad");
  }
  setTimeout(refresh, REFRESH_MS);
}

refresh();
