// Draws a QR code. The audience page may load this file: keep to Chromium 79.
import { svg } from "./dom.js";
import { pixels } from "./shapes.js";

/** The light margin that a reader needs, in modules. */
const QUIET = 4;

/** @param {string[]} rows have a 1 for each dark module @param {string} [label] */
export function qr(rows, label = "QR code") {
  const side = rows.length + 2 * QUIET;
  return svg("svg", { class: "qr", viewBox: `${-QUIET} ${-QUIET} ${side} ${side}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" },
    svg("rect", { x: -QUIET, y: -QUIET, width: side, height: side, rx: 1.5, fill: "#fff" }), pixels(rows));
}
