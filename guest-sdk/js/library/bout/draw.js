// Shapes over the viewer's picture of the current step. They travel in the log, so they are private and cost fuel.
// Lengths are in the units of the game's picture. In the arena, the middle of the cell (x, y) is at (x, y).

import * as host from "./host.js";

/**
 * A colour is a role: "seat0", "seat1" and so on, "accent", "good", "bad", "text", "muted" or "none".
 * With no `fill` and no `stroke`, a shape has the colour of the bot's seat.
 * @typedef {object} Style
 * @property {string} [fill]
 * @property {string} [stroke]
 * @property {number} [strokeWidth]
 * @property {number} [opacity] From 0 to 1.
 */

/**
 * @param {object} figure
 * @param {Style} style
 */
function draw(figure, { strokeWidth, ...style }) {
  host.draw(JSON.stringify({ ...figure, ...style, stroke_width: strokeWidth }));
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 * @param {Style} style
 */
export function circle(x, y, r, style = {}) {
  draw({ shape: "circle", x, y, r }, style);
}

/**
 * @param {number} x The left side.
 * @param {number} y The top.
 * @param {number} width
 * @param {number} height
 * @param {Style} style
 */
export function rect(x, y, width, height, style = {}) {
  draw({ shape: "rect", x, y, width, height }, style);
}

/**
 * @param {(readonly [x: number, y: number])[]} points
 * @param {Style} style
 */
export function line(points, style = {}) {
  draw({ shape: "line", points }, style);
}

/**
 * @param {(readonly [x: number, y: number])[]} points
 * @param {Style} style
 */
export function polygon(points, style = {}) {
  draw({ shape: "polygon", points }, style);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {unknown} label
 * @param {Style & { size?: number, align?: "start" | "middle" | "end" }} style
 */
export function text(x, y, label, style = {}) {
  draw({ shape: "text", x, y, text: String(label) }, style);
}
