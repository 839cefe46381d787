// The GM's side of phones: inviting them, and showing and withdrawing the links to seats.
import { post, request } from "./api.js";
import { card } from "./controls.js";
import { button, el } from "./dom.js";
import { invitation, linkPicture } from "./invite.js";
import { confirm, drawSheets, sheet } from "./sheets.js";
import { attempt, toast } from "./taps.js";

/** @param {SeatLink} link @param {() => unknown} then */
function withdraw(link, then) {
  confirm("Withdraw this link?", `${link.for}: a phone that has the link leaves the seat. You can then give out a new one.`, "Withdraw it", async () => {
    await post("/api/gm/links/withdraw", { token: link.token });
    await then();
    toast("The link is withdrawn.");
  });
}

/** Shows the QR code of a seat or of a saved duelist. @param {LinkTo} to */
export function showLink(to) {
  /** @type {SeatLink} */
  let link;
  /** @type {Phones} */
  let phones;
  const load = async () => {
    [link, phones] = await Promise.all([post("/api/gm/links", to), request("/api/gm/phones")]);
    drawSheets();
  };
  return attempt(async () => {
    await load();
    sheet(link.for, ({ close }) => [
      ...(phones.shared ? linkPicture(link) : [...invitation("/api/gm", phones, load), el("a", { href: link.url, target: "_blank" }, "Open the seat on this computer")]),
      button("Withdraw the link", () => withdraw(link, close), { class: "danger" }),
    ]);
  });
}

function showPhones() {
  /** @type {SeatLink[]} */
  let links = [];
  /** @type {Phones} */
  let phones;
  const load = async () => {
    [links, phones] = await Promise.all([request("/api/gm/links"), request("/api/gm/phones")]);
    drawSheets();
  };
  /** @param {"left" | "right"} seat */
  const boxSeat = (seat) => button(`The box's ${seat} seat`, () => showLink({ seat }).then(load), { class: seat });
  return attempt(async () => {
    await load();
    sheet("Phones", () => [
      ...invitation("/api/gm", phones, load),
      el("h3", {}, "A link for whichever duel is on the box"), el("div", { class: "row" }, boxSeat("left"), boxSeat("right")),
      links.length > 0 && el("h3", { key: "given" }, "Links that have been given out"),
      ...links.map((link) => el("div", { key: link.token, class: "row spread" }, el("span", {}, link.for),
        button("Withdraw", () => withdraw(link, load), { class: "danger", "aria-label": `Withdraw ${link.for}` }))),
    ]);
  });
}

export function phonesCard() {
  return card("Phones", el("p", { class: "faint" }, "A player scans a code, and the phone is their seat."), button("Phones and links", showPhones));
}
