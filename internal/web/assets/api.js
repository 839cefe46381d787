// Talks to the box. The audience page loads this file: keep to Chromium 79.
import { byId } from "./dom.js";

/** How long the box may take over a request, in milliseconds, by the kind of work. */
export const LIMITS = { command: 8000, records: 30000, odds: 140000, file: 600000 };
/** The box pings every 15 s, so a stream that is silent for this long is dead. */
const SILENCE_MS = 35000;
const RETRY_MS = 1500;

/** Refusal is the box's reason for not doing something. Its status is 0 if the box did not answer. */
export class Refusal extends Error {
  /** @param {number} status @param {{error: string, path?: string, cause?: string, undecided?: string}} problem */
  constructor(status, { error, path = "", cause = error, undecided = "" }) {
    super(cause);
    this.undecided = undecided;
    this.status = status;
    this.path = path;
  }
}

/** @param {unknown} error @param {number} status */
export function hasStatus(error, status) {
  return error instanceof Refusal && error.status === status;
}

/** @typedef {RequestInit & {limit?: number}} Options */

/** Each open stream's way to connect again. A request that gets no answer suggests that they are dead too. @type {Set<() => void>} */
const reconnectors = new Set();

/**
 * Makes a request, and returns the JSON that answers it. It gives up at the time limit.
 * @template T
 * @param {string} path @param {Options} [options]
 * @returns {Promise<T>}
 */
export async function request(path, { limit = LIMITS.command, signal, ...init } = {}) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), limit);
  if (signal) signal.addEventListener("abort", () => control.abort());
  let response, text;
  try {
    response = await fetch(path, { ...init, signal: control.signal });
    text = await response.text();
  } catch {
    if (!(signal && signal.aborted)) reconnectors.forEach((reconnect) => reconnect());
    throw new Refusal(0, { error: "the box did not answer" });
  } finally {
    clearTimeout(timer);
  }
  const json = text && /^application\/json/.test(response.headers.get("Content-Type") || "") ? JSON.parse(text) : undefined;
  // An answer that is not JSON comes from a proxy, and may be a whole page of markup.
  if (!response.ok) throw new Refusal(response.status, json || { error: `the box could not be reached (status ${response.status})` });
  return json;
}

/**
 * @template T
 * @param {string} path @param {object} body @param {Options} [options]
 * @returns {Promise<T>}
 */
export function post(path, body, options = {}) {
  return request(path, { ...options, method: "POST", headers: { "Content-Type": "application/json", ...options.headers }, body: JSON.stringify(body) });
}

/**
 * Posts a file, or text that stands for one.
 * @template T
 * @param {string} path @param {Record<string, string>} query @param {Blob | string} body
 * @returns {Promise<T>}
 */
export function postFile(path, query, body) {
  return request(`${path}?${new URLSearchParams(query)}`, { method: "POST", body, limit: LIMITS.file });
}

/**
 * Follows a stream of events while the page is visible, and connects again after any break.
 * Each connection starts with everything, so a phone that slept catches up. During a break, the #offline banner shows.
 * @param {string | (() => string)} path
 * @param {{[Name in keyof StreamEvents]?: (data: StreamEvents[Name]) => void}} handlers
 * @param {(live: boolean) => void} [onLive] is told of each connection and each break
 * @returns {{connect: () => void, close: () => void}} connect starts afresh at once
 */
export function follow(path, handlers, onLive = () => {}) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  /** @param {number} wait @param {() => void} next */
  function after(wait, next) {
    clearTimeout(timer);
    timer = setTimeout(next, wait);
  }
  function hangUp() {
    if (source) source.close();
    clearTimeout(timer);
    reconnectors.delete(connect);
  }
  function lost() {
    hangUp();
    after(RETRY_MS, connect);
    byId("offline").hidden = false;
    onLive(false);
  }
  function connect() {
    hangUp();
    // A browser allows a site only six connections, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource(typeof path === "string" ? path : path());
    after(LIMITS.command, lost);
    source.onerror = lost;
    source.onopen = () => {
      reconnectors.add(connect);
      byId("offline").hidden = true;
      onLive(true);
    };
    for (const [name, handle] of Object.entries({ ping: () => {}, ...handlers })) {
      source.addEventListener(name, (event) => {
        after(SILENCE_MS, lost);
        handle(JSON.parse(event.data));
      });
    }
  }
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
  return {
    connect,
    close() {
      hangUp();
      document.removeEventListener("visibilitychange", connect);
      window.removeEventListener("online", connect);
    },
  };
}
