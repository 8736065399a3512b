// What the bots drew through their logs, over the game's picture or on a sheet of its own.

import { html, seatsOf } from "./dom.js";
import { pictureCanvas } from "./picture.js";

/** @import { Replay, Scene, Shape } from "./types.js" */

/** Begins a line of a log whose rest is a shape's JSON. */
const DRAWING_PREFIX = "bout:draw ";
/** What a bot draws on in a game that has no picture. */
const BLANK_SHEET = { width: 100, height: 50 };
const DEFAULT_OPACITY = 0.35;

/** @param {string} text */
export const withoutDrawings = (text) =>
  text
    .split("\n")
    .filter((line) => !line.startsWith(DRAWING_PREFIX))
    .join("\n");

/**
 * A line that is not a shape gives none. A shape with no colour gets its seat's, and lets the picture show through.
 * @param {string} line
 * @param {number} seat
 * @returns {Shape[]}
 */
function readShape(line, seat) {
  try {
    /** @type {Shape} */
    const given = JSON.parse(line.slice(DRAWING_PREFIX.length));
    const shape = { ...given, id: null, text: String(given.text ?? ""), points: given.points?.map(([x, y]) => [x, y]) };
    const isArea = shape.shape !== "line" && shape.shape !== "text";
    if (isArea && (shape.fill || !shape.stroke)) shape.opacity ??= DEFAULT_OPACITY;
    if (!shape.fill && !shape.stroke && shape.shape !== "text") shape.fill = `seat${seat}`;
    return [/** @type {Shape} */ (shape)];
  } catch {
    return [];
  }
}

/**
 * @param {Replay} replay
 * @param {Scene} scene
 */
export function drawingLayer(replay, { sheet }) {
  const entries = seatsOf(replay).flatMap((seat) => (replay.logs?.[seat] ?? []).map((entry) => ({ seat, ...entry })));
  const drawn = entries.filter(({ text }) => text.includes(DRAWING_PREFIX));
  if (drawn.length === 0) return null;

  const canvas = pictureCanvas();
  canvas.element.classList.add("drawings");
  canvas.element.setAttribute("aria-label", "What the bots drew in this step");
  const toggle = html("input", { type: "checkbox", checked: "" });
  toggle.addEventListener("change", () => canvas.element.classList.toggle("off", !toggle.checked));
  const element = html("div", { class: "drawing-switch" }, [html("label", {}, [toggle, "Show the bots' drawings"])]);
  if (sheet) sheet.stack.append(canvas.element);
  else element.prepend(html("div", { class: "blank-sheet" }, [canvas.element]));

  /** @param {number} position */
  function show(position) {
    const shapes = drawn
      .filter(({ step }) => step === position - 1)
      .flatMap(({ seat, text }) => text.split("\n").map((line) => ({ seat, line })))
      .flatMap(({ seat, line }) => (line.startsWith(DRAWING_PREFIX) ? readShape(line, seat) : []));
    canvas.show(sheet?.area(position) ?? BLANK_SHEET, shapes, 0);
  }
  return { element, show };
}
