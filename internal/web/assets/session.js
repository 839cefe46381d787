// Signs the GM in, and keeps the page's stream going for as long as the code holds.
import { follow, hasStatus, post, request } from "./api.js";
import { byId } from "./dom.js";
import { sentence } from "./taps.js";

/** The code is kept so that the page can sign in again after the box restarts. */
const CODE = "duelbox code";

/** Whether the box is open to the network, and so has a code. */
export let networked = false;
/** Renewing the code breaks this page's own stream. Signing in again waits for this, so that it uses the new code. */
let renewing = Promise.resolve();

export function renewCode() {
  const renewed = post("/api/gm/renew", {}).then((/** @type {{code: string} | undefined} */ answer) => answer && localStorage.setItem(CODE, answer.code));
  renewing = renewed.catch(() => {});
  return renewed;
}

/** Signs in if need be, and says whether it had to. @param {string | null} code */
async function signIn(code) {
  const ask = async () => ({ networked } = await request("/api/gm/session"));
  try {
    await ask();
    return false;
  } catch (error) {
    if (!hasStatus(error, 401) || !code) throw error;
  }
  await post("/api/session", { code });
  await ask();
  return true;
}

/** Signs in with the code after the address's #, or else the one that was kept, and says whether it had to. */
export async function signInByLink() {
  if (location.hash.length > 1) localStorage.setItem(CODE, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  return localStorage.getItem(CODE) !== null && signIn(localStorage.getItem(CODE));
}

/**
 * Follows the GM's stream, and asks for the code when it is needed.
 * @param {() => string} path @param {Parameters<typeof follow>[1]} handlers
 * @param {() => void} connected is called at each new connection
 * @returns {() => void} follows the path afresh
 */
export function followAsGM(path, handlers, connected) {
  /** @type {ReturnType<typeof follow> | undefined} */
  let stream;

  /** @param {string | null} [given] is a code that has just been typed or scanned */
  async function enter(given) {
    await renewing;
    if (given) localStorage.setItem(CODE, given);
    const code = localStorage.getItem(CODE);
    try {
      if (await signIn(code)) stream?.connect();
    } catch (error) {
      if (hasStatus(error, 401)) localStorage.removeItem(CODE);
      if (hasStatus(error, 401) || hasStatus(error, 429)) return askForCode(code ? sentence(error) : "");
    }
    byId("login").hidden = true;
    stream ??= follow(path, handlers, (live) => (live ? connected() : enter()));
  }

  /** @param {string} fault */
  function askForCode(fault) {
    stream?.close();
    stream = undefined;
    // A page that is signed out must keep no hidden number, and only a reload makes sure of that.
    if (!byId("app").hidden) return location.reload();
    byId("offline").hidden = true;
    byId("login").hidden = false;
    byId("login-fault").textContent = fault;
  }

  /** The box's QR code is this page's address, with the code after the #. */
  function enterByLink() {
    const code = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    enter(code);
  }

  byId("login").addEventListener("submit", (event) => {
    event.preventDefault();
    enter(/** @type {HTMLInputElement} */ (byId("code")).value);
  });
  window.addEventListener("hashchange", enterByLink);
  enterByLink();
  return () => stream?.connect();
}
