// Shows the board's screen and LEDs, and sounds its buzzer.
import { byId, el, patch } from "./dom.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [214, 240, 255, 255];
const BUZZER_HZ = 2300;
const VOLUME = 0.03;
/** A click is this long at least, however close together its two events arrive. */
const SHORTEST_BEEP_S = 0.012;

const canvas = /** @type {HTMLCanvasElement} */ (byId("screen"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
let frame = 0;

/** @param {Look} look */
export function showBoard(look) {
  buzz(look.buzzer);
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    drawScreen(look);
    drawLights(look);
  });
}

/** @param {Look} look */
function drawScreen({ screen, dim }) {
  const pages = atob(screen);
  const image = pen.createImageData(WIDTH, HEIGHT);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      if ((pages.charCodeAt((y >> 3) * WIDTH + x) >> (y & 7)) & 1) image.data.set(LIT, 4 * (y * WIDTH + x));
    }
  }
  pen.putImageData(image, 0, 0);
  canvas.classList.toggle("dim", dim);
}

/** A board has a strip, or else four lamps, which sit where the strip would. @param {Look} look */
function drawLights({ strip, lamps }) {
  const [leftLocked, rightLocked, leftCritical, rightCritical] = lamps.map((lit, i) => (!lit ? "#000000" : i < 2 ? "#40ff70" : "#ff3030"));
  const colours = strip.length > 0 ? strip : [leftLocked, leftCritical, rightCritical, rightLocked];
  patch(byId("strip"), ...colours.map((colour) => el("i", { "--light": onScreen(colour) })));
}

/** Converts an LED's colour, whose brightness is linear, to sRGB. @param {string} colour */
function onScreen(colour) {
  const channels = [1, 3, 5].map((at) => Math.round(255 * (parseInt(colour.slice(at, at + 2), 16) / 255) ** (1 / 2.2)));
  return `rgb(${channels.join(" ")})`;
}

/** @type {GainNode | undefined} */
let volume;
let muted = false;
let buzzing = false;
let quietAt = 0;

/** Browsers allow sound only after a press. */
export function wakeSound() {
  if (volume) return;
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: BUZZER_HZ });
  volume = new GainNode(audio, { gain: 0 });
  tone.connect(volume).connect(audio.destination);
  tone.start();
}

/** @param {boolean} on */
function buzz(on) {
  if (!volume || buzzing === on) return;
  buzzing = on;
  const at = Math.max(volume.context.currentTime, quietAt);
  volume.gain.setTargetAtTime(on && !muted ? VOLUME : 0, at, 0.002);
  if (on) quietAt = at + SHORTEST_BEEP_S;
}

byId("sound").addEventListener("click", () => {
  muted = !muted;
  byId("sound").setAttribute("aria-pressed", String(!muted));
});
