// The faults, violations and logs of a replay, as one list in the order of play.

import { botName, count, html, markCurrent, seatsOf } from "./dom.js";
import { withoutDrawings } from "./drawings.js";

/** @import { LogEntry, Replay, Step } from "./types.js" */

/** A bot can break a rule in every step of a long match. The stage shows each violation at its own step. */
const MAX_LISTED_VIOLATIONS = 200;

/**
 * A seat's log, and the faults that the replay itself records but the log does not.
 * @param {Replay} replay
 * @param {Step[]} steps
 * @param {number} seat
 */
function logEntries(replay, steps, seat) {
  const written = (replay.logs?.[seat] ?? []).map((entry) => ({ ...entry, text: withoutDrawings(entry.text) }));
  const entries = written.filter(({ text, fault }) => text || fault);
  const explained = new Set(entries.filter((entry) => entry.fault).map((entry) => entry.step));
  steps.forEach(({ at, faults }, step) => {
    const kind = faults[seat];
    if (kind && !explained.has(step)) entries.push({ step, at, text: "", fault: { kind, message: "", backtrace: [] } });
  });
  return entries.map((entry) => ({ step: entry.step, at: entry.at, seat, element: logText(entry) }));
}

/**
 * @param {Step[]} steps
 * @param {number} seat
 */
function violationEntries(steps, seat) {
  const all = steps.flatMap(({ at, violations = [] }, step) =>
    violations.filter((violation) => violation.seat === seat).map(({ why }) => ({ step, at, why })),
  );
  return all.slice(0, MAX_LISTED_VIOLATIONS).map(({ step, at, why }, index) => {
    const element = html("pre", {}, [html("strong", { class: "fail" }, ["! violation"]), `: ${why}`]);
    const unlisted = index === MAX_LISTED_VIOLATIONS - 1 ? all.length - MAX_LISTED_VIOLATIONS : 0;
    if (unlisted > 0) element.append(`\n[and ${count(unlisted)} more from here on]`);
    return { step, at, seat, element };
  });
}

/** @param {LogEntry} entry */
function logText({ text, fault }) {
  const element = html("pre", {}, [text.replace(/\n$/, "")]);
  if (fault) {
    if (text) element.append("\n");
    element.append(html("strong", { class: "fail" }, [`✕ ${fault.kind}`]), fault.message && `: ${fault.message}`);
    for (const frame of fault.backtrace) element.append(`\n  in ${frame}`);
  }
  return element;
}

/**
 * @param {Replay} replay
 * @param {Step[]} steps
 * @param {(position: number) => void} seek
 */
export function logList(replay, steps, seek) {
  const entries = seatsOf(replay)
    .flatMap((seat) => [...logEntries(replay, steps, seat), ...violationEntries(steps, seat)])
    .sort((a, b) => a.step - b.step);
  const rows = entries.map((entry) => {
    const jump = html("button", { type: "button" }, [entry.at]);
    jump.addEventListener("click", () => seek(entry.step + 1));
    const row = html("li", {}, [jump, botName(replay.bots[entry.seat]?.name ?? "", entry.seat), entry.element]);
    return { position: entry.step + 1, row };
  });
  const items = rows.map(({ row }) => row);
  const list = html("ol", { class: "log" }, items);
  const title = steps.some((step) => step.violations) ? "Faults, violations and logs" : "Faults and logs";
  const element = html("details", { open: "" }, [html("summary", {}, [title]), list]);
  if (!replay.logs?.some((log) => log.length > 0) && steps.some((step) => step.faults.some(Boolean))) {
    element.append(html("p", { class: "note" }, ["This replay has no logs, so its faults have no messages."]));
  }
  element.hidden = entries.length === 0;

  /** @param {number} now */
  function show(now) {
    for (const { position, row } of rows) markCurrent(row, position === now);
    const first = rows.find(({ position }) => position === now)?.row;
    // Only the list scrolls, and not while the reader is in it.
    if (first && !list.matches(":hover, :focus-within")) list.scrollTop = first.offsetTop - list.clientHeight / 3;
  }
  return { element, show };
}
