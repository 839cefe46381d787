// The Event tab's tournament: its entrants, its matches and their results.
import { card, download, form, labelled, newTab } from "./controls.js";
import { button, counted, el, select, title } from "./dom.js";
import { changeEvent, desk, showRound } from "./event.js";
import { linkPicture } from "./invite.js";
import { ask, confirm, sheet } from "./sheets.js";
import { attempt } from "./taps.js";

/** Up next lists this many matches. The rest are under their round. */
const MOST_NEXT = 6;

/** A line for each name, as typed or as pasted from a spreadsheet's column. @param {(names: string[]) => void} take */
function namesField(take) {
  return labelled("Names, one to a line, best first", el("textarea", { rows: 5, spellcheck: "false",
    oninput: (_, area) => take(area.value.split("\n").map((line) => line.trim()).filter(Boolean)) }));
}

function newTournament() {
  const plan = { format: "knockout", best_of: 1, names: /** @type {string[]} */ ([]), sign_up: true };
  const unfinished = desk.tournament && !desk.tournament.champion;
  sheet("New tournament", ({ close }) => [
    unfinished && el("p", { class: "fault" }, "The present tournament stops where it stands. Its results are kept."),
    el("div", { class: "fields" },
      labelled("Format", select([["knockout", "Knockout"], ["league", "League"]], plan.format, (format) => (plan.format = format))),
      labelled("Best of", select(["1", "3", "5"].map((n) => [n, n]), String(plan.best_of), (n) => (plan.best_of = Number(n))))),
    namesField((names) => (plan.names = names)),
    el("p", { class: "faint" }, "More can be added, or sign up by phone, until you start it."),
    button("Open sign-up", () => attempt(() => changeEvent("tournament", plan).then(close)), { class: "primary" }),
  ]);
}

function addNames() {
  /** @type {string[]} */
  let names = [];
  sheet("Add entrants", ({ close }) => [form({ class: "column" }, () => attempt(() => changeEvent("tournament/enter", { names }).then(close)),
    namesField((typed) => (names = typed)), el("button", { class: "primary" }, "Add them"))]);
}

/** @param {Match} match */
function pairing({ left, right, from }) {
  return `${left ?? `Winner of ${from[0]}`} v ${right ?? `winner of ${from[1]}`}`;
}

/** @param {Match} match */
function standing({ winner, games, decided, table, called }) {
  const score = games[0] + games[1] > (winner ? 1 : 0) && games.join("–");
  const place = table && (called ? `playing: ${table}` : `waits for ${table}`);
  return [winner && `${winner} won${decided === "played" ? "" : ` (${decided})`}`, score, !winner && place].filter(Boolean).join(" · ");
}

/** Makes a change, but first says which later matches it would undo. @param {string} path @param {object} body */
async function undoing(path, body) {
  /** @type {{done: boolean, undone: Match[]}} */
  const { done, undone } = await changeEvent(path, body);
  if (done) return;
  confirm("Undo later matches?", `This undoes ${undone.map((match) => `match ${match.id}, ${pairing(match)} (${standing(match)})`).join("; ")}. What is undone is played again.`,
    `Undo ${undone.length === 1 ? "it" : "them"}`, () => undoing(path, { ...body, undo: undone.map(({ id }) => id) }));
}

/** @param {Match} opened */
function openMatch(opened) {
  sheet(`Match ${opened.id}`, ({ close }) => {
    const match = [...(desk.tournament?.playing ?? []), ...(desk.tournament?.next ?? []), ...desk.round].find(({ id }) => id === opened.id) ?? opened;
    const { id, left, right, winner } = match;
    /** @param {string} name */
    const won = (name) => button(`${name} won`, () => attempt(() => {
      close();
      return undoing("tournament/result", { match: id, winner: name });
    }), { "aria-pressed": name === winner });
    const phones = desk.tournament?.entrants.every(({ name, phone }) => phone || (name !== left && name !== right));
    const places = [...(match.table ? [{ id: "", name: "The next free table" }] : []), ...desk.places.filter(({ id, name }) => name !== match.table && (phones || id !== "phones"))];
    return [el("p", {}, el("b", {}, pairing(match)), el("small", {}, standing(match))),
      el("h3", {}, winner ? "Correct the result" : "Enter the result by hand"), el("div", { class: "row" }, won(left ?? ""), won(right ?? "")),
      !winner && el("h3", {}, "Move it to"),
      !winner && el("div", { class: "row" }, ...places.map((place) => button(place.name, () => attempt(() => changeEvent("tournament/move", { match: id, table: place.id }).then(close))))),
      !winner && match.called && el("p", { class: "faint" }, "The game in play starts again there. Games that have been reported stay.")];
  });
}

/** @param {string} heading @param {Match[]} matches */
function matchList(heading, matches) {
  return el("ul", { class: "list", "aria-label": heading }, ...matches.map((match) => el("li", { key: match.id },
    el("button", { key: pairing(match), type: "button", disabled: !match.left || !match.right, onclick: () => openMatch(match) },
      el("b", {}, pairing(match)), " ", el("small", {}, [`Match ${match.id}`, standing(match)].filter(Boolean).join(" · "))))));
}

/** @param {string} name */
async function showLink(name) {
  /** @type {SeatLink} */
  const link = await changeEvent("tournament/phone", { name, phone: true });
  sheet(`${name}'s seat`, () => (desk.shared ? linkPicture(link) : [el("p", { class: "fault" }, "No phone can reach the box yet. Invite phones on the Box tab."), newTab("Open the seat on this computer", link.url ?? "")]));
}

/** @param {Entrant} entrant @param {boolean} started */
function openEntrant({ name, seed, phone, withdrawn }, started) {
  ask(name, "Name", name, "Rename", (to) => changeEvent("tournament/rename", { name, to }), (close) => {
    /** @param {string} label @param {() => unknown} work @param {string} [style] */
    const action = (label, work, style) => button(label, () => attempt(async () => {
      close();
      await work();
    }), { class: style });
    const withdraw = () => changeEvent("tournament/withdraw", { name });
    return [el("div", { class: "row" },
      !started && action(`Change seed ${seed}`, () => ask(`${name}'s seed`, "Seed", String(seed), "Move", (to) => changeEvent("tournament/seed", { name, seed: Number(to) || 0 }))),
      action(phone ? "Show their phone link" : "Play by phone", () => showLink(name)),
      phone && action("Play on buttons", () => changeEvent("tournament/phone", { name, phone: false })),
      withdrawn ? action("Reinstate", () => undoing("tournament/reinstate", { name }))
        : started ? action("Withdraw", () => confirm(`Withdraw ${name}?`, "Their results stand, and each match that they have left is a walkover.", "Withdraw", withdraw), "danger")
          : action("Remove", withdraw, "danger"))];
  });
}

/** @param {Bracket} cup */
function entrantList({ entrants, rounds, format }) {
  const started = rounds.length > 0;
  return el("ol", { class: "list", "aria-label": "Entrants" }, ...entrants.map((entrant, n) => {
    const { name, phone, withdrawn, won, lost, games_won, games_lost } = entrant;
    const notes = [started && format === "league" && `won ${won}, lost ${lost}, games ${games_won}–${games_lost}`, phone ? "phone" : "buttons", withdrawn && "withdrawn"];
    return el("li", { key: name }, el("button", { key: name, type: "button", onclick: () => openEntrant(entrant, started) },
      el("b", {}, `${n + 1}. ${name}`), el("small", {}, notes.filter(Boolean).join(" · "))));
  }));
}

/** @param {Bracket} cup */
function signUp(cup) {
  const start = () => confirm("Start the tournament?", `Sign-up closes with ${counted(cup.entrants.length, "entrant")}, and the first matches are called.`, "Start it", () => changeEvent("tournament/start", {}), "primary");
  return [
    el("p", { class: desk.shared ? "faint" : "fault" }, desk.shared ? `Sign-up is open. The TV shows a QR code for ${desk.shared}/enter.` : "No phone can sign up yet. Invite phones on the Box tab."),
    entrantList(cup),
    el("div", { class: "row" }, button("Add entrants", addNames), button("Start the tournament", start, { class: "primary", disabled: cup.entrants.length < 2 })),
  ];
}

/** @param {Bracket} cup */
function progress(cup) {
  const { playing, next, rounds, champion, format } = cup;
  /** @param {string} heading @param {Match[]} matches */
  const part = (heading, matches) => (matches.length > 0 ? [el("h3", { key: heading }, heading), matchList(heading, matches)] : []);
  /** @param {GameResult} result */
  const uncounted = ({ id, names, winner, table, uncounted }) => el("li", { key: id },
    winner === "draw" ? `${names.join(" and ")} drew` : (winner === "left" ? names : [...names].reverse()).join(" beat "), table && ` at ${table}`, el("small", {}, `Not counted: ${uncounted}.`));
  return [
    champion && el("p", { class: "champion" }, `${champion} is the champion.`),
    ...part("Playing now", playing), ...part("Up next", next.slice(0, MOST_NEXT)),
    desk.uncounted.length > 0 && el("details", { key: "late", open: true }, el("summary", {}, "Late results"), el("ul", { class: "list" }, ...desk.uncounted.map(uncounted))),
    el("details", { key: "rounds" }, el("summary", {}, "All matches"), el("div", { class: "column" },
      select(rounds.map((name, n) => [String(n + 1), name]), String(desk.round_number), (n) => showRound(Number(n)), { "aria-label": "Round" }), matchList("The round", desk.round))),
    el("details", { key: "entrants" }, el("summary", {}, format === "league" ? "Table and entrants" : "Entrants"), entrantList(cup)),
  ];
}

export function tournamentCard() {
  const cup = desk.tournament;
  const another = button("New tournament", newTournament);
  if (!cup) return card("Tournament", el("p", { class: "faint" }, "A knockout or a league, for 2 to 128 players on buttons or phones."), another);
  const started = cup.rounds.length > 0;
  return card("Tournament", el("p", {}, `${title(cup.format)} of ${cup.entrants.length}, best of ${cup.best_of}`), ...(started ? progress(cup) : signUp(cup)),
    el("div", { key: "more", class: "row" }, started && download("Results as CSV", "/api/gm/tournament?format=csv"), another));
}
