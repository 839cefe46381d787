// The virtual box's page of QR codes, one for each of its seats.
import { post, request } from "./api.js";
import { byId, el, patch } from "./dom.js";
import { invitation, linkPicture } from "./invite.js";
import { SEATS } from "./shapes.js";
import { attempt } from "./taps.js";

async function load() {
  /** @type {Phones} */
  const phones = await request("/api/box/phones");
  /** @type {SeatLink[]} */
  const links = phones.shared ? await Promise.all(SEATS.map((seat) => post("/api/box/links", { seat }))) : [];
  patch(byId("phones"),
    el("div", { class: "codes" }, ...links.map((link, i) => el("section", { class: `card ${SEATS[i]}` }, el("h2", {}, `Scan to play the ${SEATS[i]} seat`), ...linkPicture(link)))),
    el("div", { class: "card" }, ...invitation("/api/box", phones, load)));
}

attempt(load);
