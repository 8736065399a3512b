// Shapes over the viewer's picture of the current step. They travel in the log, so they are private and cost fuel.
// Lengths are in the units of the game's picture. In the arena, the middle of the cell (x, y) is at (x, y).
//
// A colour is a role: "seat0", "seat1" and so on, "accent", "good", "bad", "text", "muted" or "none". The empty text
// stands for the default. A shape is left out if one of its numbers is not finite, or if it is too long for a line.

import * as shape from "./abi/shape-line";

const UNSET: f64 = -1;

/** Whatever else differs from the default: `{ stroke: "text", opacity: 0.8 }`. */
export class Style {
  /** The colour of the outline. */
  stroke: string = "";
  /** The width of the outline, or of a line. */
  strokeWidth: f64 = UNSET;
  /** From 0, invisible, to 1. */
  opacity: f64 = UNSET;
  /** The height of a text. */
  size: f64 = UNSET;
  /** Which part of a text is at its `x`: "start", "middle" or "end". */
  align: string = "";
}

const PLAIN = new Style();

/** `x` and `y` are its centre. */
export function circle(x: f64, y: f64, r: f64, colour: string = "", style: Style = PLAIN): void {
  beginAt("circle", x, y);
  shape.number("r", r);
  finish(colour, style.stroke, style);
}

/** `x` and `y` are its top left corner. */
export function rect(x: f64, y: f64, width: f64, height: f64, colour: string = "", style: Style = PLAIN): void {
  beginAt("rect", x, y);
  shape.number("width", width);
  shape.number("height", height);
  finish(colour, style.stroke, style);
}

/** Joins the points `[x0, y0, x1, y1, ...]` in order. */
export function line(points: f64[], colour: string = "", style: Style = PLAIN): void {
  shape.begin("line");
  shape.points(points);
  finish("", style.stroke.length ? style.stroke : colour, style);
}

/** The area inside the points `[x0, y0, x1, y1, ...]`. */
export function polygon(points: f64[], colour: string = "", style: Style = PLAIN): void {
  shape.begin("polygon");
  shape.points(points);
  finish(colour, style.stroke, style);
}

/** Centred on `x` and `y`, unless the style's `align` says otherwise. */
export function text(x: f64, y: f64, label: string, colour: string = "", style: Style = PLAIN): void {
  beginAt("text", x, y);
  shape.text("text", label);
  if (style.size != UNSET) shape.number("size", style.size);
  if (style.align.length) shape.text("align", style.align);
  finish(colour, style.stroke, style);
}

function beginAt(kind: string, x: f64, y: f64): void {
  shape.begin(kind);
  shape.number("x", x);
  shape.number("y", y);
}

function finish(fill: string, stroke: string, style: Style): void {
  if (fill.length) shape.text("fill", fill);
  if (stroke.length) shape.text("stroke", stroke);
  if (style.strokeWidth != UNSET) shape.number("stroke_width", style.strokeWidth);
  if (style.opacity != UNSET) shape.number("opacity", style.opacity);
  shape.end();
}
