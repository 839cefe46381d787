// Talks to the box.

/** Refusal is the box's reason for not doing something. Its status is 0 if the box did not answer. */
export class Refusal extends Error {
  /** @param {number} status @param {{error: string, path?: string}} problem */
  constructor(status, { error, path = "" }) {
    super(error);
    this.status = status;
    this.path = path;
  }
}

/**
 * Makes a request, and returns the JSON that answers it.
 * @template T
 * @param {string} path @param {RequestInit} [init]
 * @returns {Promise<T>}
 */
export async function request(path, init) {
  const response = await fetch(path, init).catch(() => {
    throw new Refusal(0, { error: "the box does not answer" });
  });
  const text = await response.text();
  const json = text && response.headers.get("Content-Type")?.startsWith("application/json") ? JSON.parse(text) : undefined;
  if (!response.ok) throw new Refusal(response.status, json ?? { error: text });
  return json;
}

/**
 * @template T
 * @param {string} path @param {object} body @param {RequestInit} [init]
 * @returns {Promise<T>}
 */
export function post(path, body, init) {
  return request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), ...init });
}

/** The box pings every 15 s, so a stream that is silent for this long is dead. */
const SILENCE_MS = 35_000;
const RETRY_MS = 1500;

/**
 * Follows a stream of events while the page is visible, and connects again after any break.
 * Each connection starts with everything, so a phone that slept catches up.
 * @param {string} path
 * @param {{state?: (state: GMState) => void, log?: (entries: Entry[]) => void, chance?: (chance: Chance) => void, look?: (look: Look) => void, legend?: (legend: Legend) => void}} handlers
 * @param {(live: boolean) => void} onLive
 * @returns {() => void} connects again at once
 */
export function follow(path, handlers, onLive) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  /** @param {number} wait */
  const connectIn = (wait) => {
    clearTimeout(timer);
    timer = setTimeout(connect, wait);
  };
  function connect() {
    source?.close();
    clearTimeout(timer);
    // A browser allows a site only six connections, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource(path);
    connectIn(SILENCE_MS);
    source.onopen = () => onLive(true);
    source.onerror = () => {
      source?.close();
      connectIn(RETRY_MS);
      onLive(false);
    };
    for (const [name, handle] of Object.entries({ ping: () => {}, ...handlers })) {
      source.addEventListener(name, (event) => {
        connectIn(SILENCE_MS);
        handle(JSON.parse(event.data));
      });
    }
  }
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
  return connect;
}
