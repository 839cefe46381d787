// The GM's Box tab: phones, the audience's links, backups and the code.
import { postFile } from "./api.js";
import { card, download, newTab, upload } from "./controls.js";
import { button, byId, counted, el, patch } from "./dom.js";
import { phonesCard } from "./phones.js";
import { renewCode } from "./session.js";
import { confirm } from "./sheets.js";
import { toast } from "./taps.js";

/** @param {File} file */
function restore(file) {
  confirm("Restore this backup?", `${file.name} replaces the roster and every duel. What is there now is kept as a file in the box's data folder.`, "Restore it", async () => {
    /** @type {Restored} */
    const { duelists, duels } = await postFile("/api/restore", {}, file);
    toast(`Restored ${counted(duelists, "duelist")} and ${counted(duels, "duel")}.`);
  });
}

function renew() {
  confirm("Renew the code?", "Every other phone is signed out, and needs the new code from the box.", "Renew it", async () => {
    await renewCode();
    toast("The code is renewed. The box shows it from its menu.");
  });
}

/** @param {boolean} networked */
export function drawBoxTab(networked) {
  /** @param {string} heading @param {string} words @param {HTMLElement[]} controls */
  const offer = (heading, words, ...controls) => card(heading, el("p", { class: "faint" }, words), el("div", { class: "row" }, ...controls));
  patch(byId("box"),
    phonesCard(),
    offer("Audience", "These pages show only what the players may see, and need no code.", newTab("For a TV", "/audience"), newTab("For a stream overlay", "/audience?transparent")),
    offer("Backup", "One file holds the roster and every duel.", download("Download a backup", "/api/backup"), upload("Restore a backup", restore)),
    networked && offer("The GM's code", "Renew it if a player has seen it.", button("Renew the code", renew)));
}
