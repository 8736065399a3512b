// The slider of a replay, drawn as a chart of the fuel that each call used, with its faults marked.

import { count, fill, html, seatsOf, svg } from "./dom.js";

/** @import { Replay, Step } from "./types.js" */

/**
 * A call that faults is charged its whole allowance, which is not fuel that it used.
 * @param {Step} step
 * @param {number} seat
 */
const used = (step, seat) => (step.faults[seat] ? 0 : (step.fuel[seat] ?? 0));

/**
 * @param {Step} step
 * @param {number} seat
 */
const wasAsked = (step, seat) => step.asked?.[seat] ?? true;

/** Seats differ by their lines as well as their colours. */
const DASHES = ["none", "4 2", "1.5 1.5", "8 3 1 3"];
/** Faults are marked in so many rows, which the seats take in turn. */
const FAULT_ROWS = 4;

/**
 * @param {number} seat
 * @param {string} points
 */
const seatLine = (seat, points) => svg("polyline", { points, "stroke-dasharray": DASHES[seat % DASHES.length] ?? "" });

/**
 * A start that faults shows as a first call with a fault and no charge.
 * @param {Replay} replay
 * @param {Step[]} steps
 * @param {number} seat
 */
function startReading(replay, steps, seat) {
  const first = steps.find((step) => wasAsked(step, seat));
  if (!first) return "never asked";
  const fault = first.fuel[seat] === 0 ? first.faults[seat] : null;
  return fault ?? count(replay.bots[seat]?.starts[0] ?? 0);
}

/**
 * @param {Replay} replay
 * @param {Step[]} steps
 * @param {(position: number) => void} seek
 */
export function timeline(replay, steps, seek) {
  const seats = seatsOf(replay);
  // A log scale, since bots in two languages can differ a hundredfold.
  const spent = steps.flatMap((step) => seats.map((seat) => used(step, seat))).filter((fuel) => fuel > 0);
  const least = spent.reduce((a, b) => Math.min(a, b), spent[0] ?? 1);
  const most = spent.reduce((a, b) => Math.max(a, b), least);
  const top = (/** @type {number} */ fuel) =>
    fuel > 0 ? 86 - (72 * Math.log(fuel / least)) / Math.max(Math.log(most / least), 1) : 100;
  const left = (/** @type {number} */ position) => (100 * position) / Math.max(steps.length, 1);

  const lines = seats.map((seat) => {
    const points = steps.flatMap((step, index) => {
      if (!wasAsked(step, seat)) return [];
      const y = top(used(step, seat));
      return `${left(index + 0.5)},${y} ${Math.min(left(index + 1.5), 100)},${y}`;
    });
    const line = seatLine(seat, points.join(" "));
    const faults = steps.flatMap((step, index) =>
      step.faults[seat] ? [svg("text", { x: `${left(index + 1)}%`, y: 12 + 12 * (seat % FAULT_ROWS) }, ["✕"])] : [],
    );
    const stretched = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, [line]);
    return svg("g", { class: `of-${seat}` }, [stretched, ...faults]);
  });
  const now = svg("line", { class: "now", y2: "100%" });
  const slider = html("input", { type: "range", max: steps.length, "aria-label": "Position in the match" });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));

  const readings = replay.bots.map(({ name }, seat) => {
    const figure = html("span");
    const sample = svg("svg", { viewBox: "0 0 28 12" }, [seatLine(seat, "0,6 28,6")]);
    const item = html("li", { class: `of-${seat}` }, [sample, html("bdi", {}, [name]), " ", figure]);
    return { seat, figure, item };
  });
  const range = spent.length > 0 ? `, ${count(least)} to ${count(most)} (log scale)` : "";
  const title = html("li");
  const element = html("div", { class: "timeline" }, [
    html("ul", { class: "legend" }, [title, ...readings.map(({ item }) => item)]),
    html("div", { class: "track" }, [svg("svg", { "aria-hidden": "true" }, [...lines, now]), slider]),
  ]);

  /** @param {number} position */
  function show(position) {
    const step = steps[position - 1];
    title.textContent = step ? `Fuel per call${range}` : "Fuel to start";
    slider.valueAsNumber = position;
    fill(slider, { "aria-valuetext": step?.at ?? "start" });
    fill(now, { x1: `${left(position)}%`, x2: `${left(position)}%` });
    for (const { seat, figure } of readings) {
      if (!step) figure.textContent = startReading(replay, steps, seat);
      else figure.textContent = wasAsked(step, seat) ? (step.faults[seat] ?? count(used(step, seat))) : "–";
    }
  }
  return { element, show };
}
