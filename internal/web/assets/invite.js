// What the GM's page and the virtual box both show of phones.
import { post } from "./api.js";
import { button, el } from "./dom.js";
import { qr } from "./qr.js";
import { confirm } from "./sheets.js";
import { attempt } from "./taps.js";

/**
 * Says how phones reach the box, with the switch that lets them.
 * @param {string} api is where the page's API begins @param {Phones} phones @param {() => Promise<unknown>} reload
 */
export function invitation(api, { invited, fixed, shared, public: tunnelled }, reload) {
  /** @param {boolean} on */
  const invite = (on) => post(`${api}/phones`, { on }).then(reload);
  const words = shared ? `Phones ${tunnelled ? "" : "on the same network "}reach the box at ${shared}`
    : invited ? "Phones are invited, but the box is on no network. Join one, or start a hotspot."
      : "Only this computer can reach the box. Inviting phones opens it to the local network; the GM's page still needs its code there.";
  return [el("p", { class: "address" }, words),
    !invited && !tunnelled && button("Invite phones", () => attempt(() => invite(true)), { class: "primary" }),
    invited && !fixed && button("Switch phones off", () => confirm("Switch phones off?",
      "Every device but the box's own computer is disconnected, the GM's phone too. Their links work again once phones are invited.", "Switch them off", () => invite(false)))];
}

/** @param {SeatLink} link */
export function linkPicture({ url = "", qr: rows = [], for: what }) {
  return [qr(rows, `QR code: ${what}`), el("a", { class: "address faint", href: url, target: "_blank" }, url)];
}
