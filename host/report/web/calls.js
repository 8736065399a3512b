// What one bot was told and what it answered, at the step that the viewer shows.

import { html, termList } from "./dom.js";
import { valueElement } from "./values.js";

/** @import { Replay, Step } from "./types.js" */

/**
 * @param {Replay} replay
 * @param {Step[]} steps
 */
export function callPanel({ calls, seat = 0 }, steps) {
  if (!calls) return null;
  const byStep = new Map(calls.map((call) => [call.step, call]));
  const body = html("div");
  const element = html("details", { open: "", class: "calls" }, [html("summary", {}, ["What your bot saw"]), body]);
  const note = (/** @type {string} */ text) => html("p", { class: "note" }, [text]);

  /**
   * @param {string} label
   * @param {unknown} value
   * @returns {[string, Node][]}
   */
  const parts = (label, value) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.entries(value).map(([key, part]) => [`${label}.${key}`, valueElement(part)])
      : [[label, valueElement(value)]];

  /** @param {number} position */
  function contents(position) {
    if (position === 0) return termList(parts("setup", calls?.[0]?.setup));
    const [call, step] = [byStep.get(position - 1), steps[position - 1]];
    if (!call) return note(step?.asked?.[seat] === false ? "It was not asked in this step." : "This step is not kept.");
    const answer = step?.faults[seat] ? `none, because of a fault` : valueElement(call.command);
    return termList([...parts("observation", call.observation), ["its answer", answer]]);
  }
  return { element, show: (/** @type {number} */ position) => body.replaceChildren(contents(position)) };
}
