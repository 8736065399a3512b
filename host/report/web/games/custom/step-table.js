// What stands in for a picture: a row for each call, with what the bot observed and what it answered.

import { botName, html, markCurrent, seatsOf } from "../../dom.js";
import { isRecord, valueElement } from "../../values.js";

/** @import { CustomReplay } from "../../types.js" */

/** The table holds one page of a long match: the one with the current step. */
const MAX_STEP_ROWS = 240;
/** An observation with more fields is shown in one column. */
const MAX_FIELD_COLUMNS = 6;

/**
 * @param {CustomReplay} replay
 * @param {(position: number) => void} seek
 */
export function stepTable(replay, seek) {
  const observations = replay.view?.observations ?? [];
  const example = observations.find((step) => step.some((seen) => seen !== null))?.find((seen) => seen !== null);
  const keys = isRecord(example) ? Object.keys(example) : [];
  const fields = keys.length > 0 && keys.length <= MAX_FIELD_COLUMNS ? keys : null;
  const observed = example === undefined ? [] : (fields ?? ["Observation"]);
  const heads = ["Step", "Bot", ...observed, "Command"].map((head) => html("th", { scope: "col" }, [head]));
  const body = html("tbody");
  const label = example === undefined ? "Commands" : "Observations and commands";
  const table = html("table", { "aria-label": label }, [html("thead", {}, [html("tr", {}, heads)]), body]);
  const element = html("div", { class: "steps scroll", role: "group", "aria-label": label, tabindex: 0 }, [table]);
  const stepsPerPage = Math.floor(MAX_STEP_ROWS / replay.bots.length);

  /** @param {unknown} seen */
  function observationCells(seen) {
    if (seen === undefined) return observed.map(() => html("td"));
    return observed.map((key) => html("td", {}, [valueElement(fields && isRecord(seen) ? seen[key] : seen)]));
  }

  /**
   * @param {CustomReplay["steps"][number]} step
   * @param {number} number
   */
  function stepRows({ asked, commands, faults, violations = [] }, number) {
    return seatsOf(replay).flatMap((seat) => {
      const reasons = violations.filter((violation) => violation.seat === seat);
      if (!asked[seat] && reasons.length === 0) return [];
      // The slider reaches every step, so these need not each be a stop for Tab.
      const jump = html("button", { type: "button", tabindex: -1 }, [String(number)]);
      jump.addEventListener("click", () => seek(number + 1));
      const answer = html("td", { class: "answer" });
      if (faults[seat]) answer.append(html("span", { class: "fail" }, [`✕ ${faults[seat]}`]));
      else if (asked[seat]) answer.append(valueElement(commands[seat]));
      for (const { why } of reasons) answer.append(html("bdi", { class: "fail why" }, [why]));
      const name = html("th", { scope: "row" }, [botName(replay.bots[seat]?.name ?? "", seat)]);
      const seen = observationCells(asked[seat] ? observations[number]?.[seat] : undefined);
      return [{ number, row: html("tr", {}, [html("td", {}, [jump]), name, ...seen, answer]) }];
    });
  }

  /** @type {ReturnType<typeof stepRows>} */
  let rows = [];
  let shownFrom = -1;

  /** @param {number} position */
  function show(position) {
    const from = Math.floor(Math.max(0, position - 1) / stepsPerPage) * stepsPerPage;
    if (from !== shownFrom) {
      shownFrom = from;
      rows = replay.steps.slice(from, from + stepsPerPage).flatMap((step, index) => stepRows(step, from + index));
      body.replaceChildren(...rows.map(({ row }) => row));
    }
    for (const { number, row } of rows) markCurrent(row, number === position - 1);
    const current = rows.find(({ number }) => number === position - 1)?.row;
    if (!element.matches(":hover")) element.scrollTop = current ? current.offsetTop - element.clientHeight / 3 : 0;
  }
  const paged = replay.steps.length > stepsPerPage;
  return {
    element,
    show,
    note: paged ? `The table holds ${stepsPerPage} steps at a time, and follows the slider.` : "",
  };
}
