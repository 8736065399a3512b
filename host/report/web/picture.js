// Draws a referee's or a bot's shapes as SVG. Of all that they send, only numbers reach an attribute: a colour or an
// alignment is looked up in a list, an id stays in a map, and a text is a text node.

import { fill, svg } from "./dom.js";

/** @import { Area, Shape } from "./types.js" */

const COLOURS = new Map([
  ...Array.from({ length: 16 }, (_, seat) => /** @type {const} */ ([`seat${seat}`, `var(--seat-${seat})`])),
  ["text", "var(--ink)"],
  ["muted", "var(--edge)"],
  ["wall", "var(--wall)"],
  ["floor", "var(--sunken)"],
  ["grid", "var(--grid)"],
  ["accent", "var(--highlight)"],
  ["good", "var(--pass)"],
  ["bad", "var(--bad)"],
  ["paper", "var(--paper)"],
  ["ink", "var(--paper-ink)"],
  ["none", "none"],
]);
const TAGS = new Map(
  /** @type {const} */ ([
    ["rect", "rect"],
    ["circle", "circle"],
    ["line", "polyline"],
    ["polygon", "polygon"],
    ["text", "text"],
  ]),
);
const TWEENED = /** @type {const} */ (["x", "y", "width", "height", "r", "size", "stroke_width"]);
/** Text is set at this size and then scaled, since a browser may refuse to set it at a fraction of a pixel. */
const FONT_SIZE = 100;

const finite = (/** @type {unknown} */ value) => (Number.isFinite(value) ? Number(value) : 0);
const extent = (/** @type {unknown} */ value) => Math.max(0, finite(value));

/**
 * Gives an element the position and the size of a shape.
 * @param {SVGElement} element
 * @param {Shape} shape
 * @param {number} textSize For a text that has none.
 */
function placeShape(element, shape, textSize) {
  const [x, y] = [finite(shape.x), finite(shape.y)];
  let scale = 1;
  if (shape.shape === "rect") {
    fill(element, { x, y, width: extent(shape.width), height: extent(shape.height), rx: extent(shape.r) });
  } else if (shape.shape === "circle") {
    fill(element, { cx: x, cy: y, r: extent(shape.r) });
  } else if (shape.shape === "text") {
    scale = extent(shape.size ?? textSize) / FONT_SIZE;
    fill(element, { transform: `translate(${x} ${y}) scale(${scale})` });
  } else {
    fill(element, { points: (shape.points ?? []).map(([x, y]) => `${finite(x)},${finite(y)}`).join(" ") });
  }
  if (shape.stroke_width != null) fill(element, { "stroke-width": finite(extent(shape.stroke_width) / scale) });
  if (shape.opacity != null) fill(element, { opacity: finite(shape.opacity) });
}

/**
 * @param {Shape} shape
 * @param {number} textSize
 */
function drawShape(shape, textSize) {
  const element = svg(TAGS.get(shape.shape) ?? "g");
  const [inside, outline] = [COLOURS.get(shape.fill ?? ""), COLOURS.get(shape.stroke ?? "")];
  if (shape.shape === "line") {
    element.style.fill = "none";
    element.style.stroke = outline ?? inside ?? "var(--quiet)";
  } else if (shape.shape === "text") {
    // The colour for marks is too faint to read.
    element.style.fill = shape.fill === "muted" ? "var(--quiet)" : (inside ?? "var(--ink)");
    const anchor = ["start", "end"].find((known) => known === shape.align) ?? "middle";
    fill(element, { "font-size": FONT_SIZE, "text-anchor": anchor }, [String(shape.text ?? "")]);
  } else {
    element.style.fill = inside ?? (outline ? "none" : "var(--edge)");
  }
  if (outline) element.style.stroke = outline;
  if (shape.stroke_width == null) element.classList.add("hairline");
  placeShape(element, shape, textSize);
  return element;
}

/**
 * A shape on its way from one state to another. A line that gains points grows from its end.
 * @param {Shape} from
 * @param {Shape} to
 * @param {number} part From 0 to 1.
 * @returns {Shape}
 */
function shapeBetween(from, to, part) {
  const mix = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * part;
  const shape = { ...to };
  for (const key of TWEENED) {
    const [a, b] = [from[key], to[key]];
    if (a != null && b != null) shape[key] = mix(a, b);
  }
  if (to.opacity != null) shape.opacity = mix(from.opacity ?? 1, to.opacity);
  shape.points = to.points?.map(([x, y], index) => {
    const [oldX, oldY] = from.points?.[index] ?? from.points?.at(-1) ?? [x, y];
    return [mix(oldX, x), mix(oldY, y)];
  });
  return shape;
}

/** An SVG that shows one picture at a time. A shape that is the same object as in the last keeps its element. */
export function pictureCanvas() {
  const element = svg("svg", { class: "picture", role: "img" });
  /** @type {{ shape: Shape, node: SVGElement }[]} */
  let drawn = [];
  let finishMoves = () => {};

  /**
   * @param {{ node: SVGElement, from: Shape, to: Shape }[]} moves
   * @param {number} duration
   * @param {number} textSize
   */
  function startMoves(moves, duration, textSize) {
    const start = performance.now();
    let request = 0;
    finishMoves = () => {
      cancelAnimationFrame(request);
      for (const { node, to } of moves.splice(0)) placeShape(node, to, textSize);
    };
    const advance = () => {
      const time = (performance.now() - start) / duration;
      if (time >= 1) return finishMoves();
      for (const { node, from, to } of moves) placeShape(node, shapeBetween(from, to, time * (2 - time)), textSize);
      request = requestAnimationFrame(advance);
    };
    advance();
  }

  /**
   * @param {Area} area
   * @param {Shape[]} shapes
   * @param {number} duration How long the shapes with an id take to move, in milliseconds.
   */
  function show({ x = 0, y = 0, width, height }, shapes, duration) {
    finishMoves();
    fill(element, { viewBox: `${finite(x)} ${finite(y)} ${extent(width)} ${extent(height)}` });
    const textSize = Math.max(extent(width) / 32, extent(height) / 20);
    const spare = new Map(drawn.map(({ shape, node }) => [shape, node]));
    const earlier = new Map(drawn.map(({ shape }) => [shape.id, shape]));
    /** @type {Parameters<typeof startMoves>[0]} */
    const moves = [];
    const next = shapes.map((shape) => {
      const kept = spare.get(shape);
      spare.delete(shape);
      const node = kept ?? drawShape(shape, textSize);
      if (!kept && duration > 0 && shape.id != null) {
        const from = earlier.get(shape.id);
        if (from?.shape === shape.shape) moves.push({ node, from, to: shape });
        else node.animate({ opacity: 0, offset: 0 }, duration * 0.6);
      }
      return { shape, node };
    });

    // Most of a picture stays as it was, so only what changed is taken out or put in.
    const staying = new Set(next.map(({ node }) => node));
    for (const { node } of drawn) if (!staying.has(node)) node.remove();
    let cursor = element.firstChild;
    for (const { node } of next) {
      if (node === cursor) cursor = node.nextSibling;
      else element.insertBefore(node, cursor);
    }
    drawn = next;
    if (moves.length > 0) startMoves(moves, duration * 0.8, textSize);
  }
  return { element, show, drawn: () => drawn };
}
