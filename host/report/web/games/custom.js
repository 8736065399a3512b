// The stage of every custom game: the referee's picture or a table of the steps, and a card for each seat.

import { botName, count, fill, html, ordinal, seatsOf } from "../dom.js";
import { pictureCanvas } from "../picture.js";
import { inWords } from "../values.js";
import { CUSTOM_GAME, games } from "../viewer.js";
import { stepTable } from "./custom/step-table.js";

/** @import { CustomReplay, Scene, View } from "../types.js" */

/** A picture that is so much wider than high takes the whole stage, with the cards below it. */
const WIDE_ASPECT = 1.9;
/** With more seats than this, the cards are smaller. */
const MAX_ROOMY_SEATS = 4;

/**
 * What one seat did in the current step, and at the end its place and its score.
 * @param {CustomReplay} replay
 * @param {number} seat
 */
function seatCard({ bots, steps, outcome }, seat) {
  const name = bots[seat]?.name ?? "";
  const [result, action, remark] = [html("b"), html("p", { class: "action" }), html("p", { class: "note" })];
  const header = html("header", {}, [botName(name, seat), result]);
  const element = html("div", { class: `player of-${seat}` }, [header, action, remark]);
  const reasonsAt = (/** @type {number} */ step) => steps[step]?.violations?.filter((it) => it.seat === seat) ?? [];
  // A fault counts as a violation, unless the referee reported one for it.
  const totals = [0];
  steps.forEach(({ faults }, step) => {
    totals.push((totals[step] ?? 0) + Math.max(reasonsAt(step).length, faults[seat] ? 1 : 0));
  });
  const score = outcome.scores?.[seat];
  const ending = [
    bots.length > 1 && ordinal(outcome.places?.[seat] ?? 1),
    outcome.forfeited?.includes(seat) ? "forfeit" : score !== undefined && `score ${count(score)}`,
  ];

  /** @param {number} position */
  function show(position) {
    const step = steps[position - 1];
    const [asked, fault] = [step?.asked[seat] ?? false, step?.faults[seat]];
    const words = fault ? `fault: ${fault}` : asked ? inWords(step?.commands[seat]) : step ? "not asked" : "ready";
    const style = fault ? "fail" : asked ? "" : "quiet";
    fill(action, { title: words }).replaceChildren(html("bdi", { class: style }, [words]));
    const why = reasonsAt(position - 1).map((violation) => violation.why);
    const total = totals[position] ?? 0;
    const remarks = why.join("; ") || `${total ? count(total) : "no"} violation${total === 1 ? "" : "s"}`;
    fill(remark, { title: remarks }).replaceChildren(html("bdi", { class: why.length > 0 ? "fail" : "" }, [remarks]));
    result.textContent = position === steps.length ? ending.filter(Boolean).join(" · ") : "";
    element.classList.toggle("asked", asked);
    const said = [asked && words, ...why, result.textContent].filter(Boolean);
    return said.length > 0 ? `${name}: ${said.join("; ")}.` : "";
  }
  return { element, show };
}

/** @param {View} view */
function pictureFigure({ title, shapes, frames }) {
  const canvas = pictureCanvas();
  const caption = html("figcaption", { dir: "auto" });
  caption.hidden = frames.every((frame) => !frame.caption);
  // A game that paints no floor of its own gets one, so that its shapes don't float in the page.
  const bare = shapes.every((shape) => shape.fill !== "floor");
  const stack = html("div", { class: bare ? "stack backdrop" : "stack" }, [canvas.element]);
  const element = html("figure", {}, [stack, caption]);
  // One shape of box for the whole match, so that the controls stay put.
  const widest = frames.reduce((most, { width, height }) => Math.max(most, width / height || 0), 0);
  const aspect = Math.min(Math.max(widest, 0.4), 24);

  /**
   * @param {number} position
   * @param {number} duration
   */
  function show(position, duration) {
    const frame = frames[position];
    const runs = frame?.shapes ?? [];
    const shown = runs.flatMap((from, at) => (at % 2 ? [] : shapes.slice(from, from + (runs[at + 1] ?? 0))));
    canvas.show(frame ?? { width: 1, height: 1 }, shown, duration);
    const words = frame ? (frame.caption ?? "") : "There is no picture of this step.";
    if (!frame) caption.hidden = false;
    caption.textContent = words;
    fill(canvas.element, { "aria-label": `${title}. ${words}` });
    return words;
  }
  return { element, show, aspect, sheet: { stack, area: (/** @type {number} */ position) => frames[position] } };
}

/**
 * @param {CustomReplay} replay
 * @param {(position: number) => void} seek
 * @returns {Scene}
 */
function customScene(replay, seek) {
  const { view, steps } = replay;
  const cards = seatsOf(replay).map((seat) => seatCard(replay, seat));
  const figure = view?.frames.length ? pictureFigure(view) : null;
  const table = figure ? null : stepTable(replay, seek);
  const stage = html("div", { class: "custom" }, [
    figure?.element ?? table?.element ?? "",
    html(
      "div",
      { class: cards.length > MAX_ROOMY_SEATS ? "players many" : "players" },
      cards.map((card) => card.element),
    ),
  ]);
  stage.classList.toggle("beside", figure !== null && figure.aspect < WIDE_ASPECT);
  stage.style.setProperty("--aspect", String(figure?.aspect ?? 1));
  if (table?.note) stage.append(html("p", { class: "note" }, [table.note]));
  if (view?.problem) stage.append(html("p", { class: "note fail problem" }, [view.problem]));
  return {
    stage,
    sheet: figure?.sheet,
    steps: steps.map((step, index) => ({ ...step, at: `step ${index}` })),
    // A short match gets time for each move to be read, and a long one is not dragged out.
    pace: Math.min(Math.max(20_000 / steps.length, 120), 800),
    show(position, duration) {
      table?.show(position);
      const caption = figure?.show(position, duration);
      return [caption && `${caption}.`, ...cards.map((card) => card.show(position))].filter(Boolean).join(" ");
    },
  };
}

games.set(CUSTOM_GAME, (replay, seek) => customScene(/** @type {CustomReplay} */ (replay), seek));
