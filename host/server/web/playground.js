// The playground: it runs a draft or a watched bot on the server, and shows the match, the errors and the levels.

import { html } from "../../report/web/dom.js";
import { openViewer, verdict } from "../../report/web/viewer.js";
import { actionButton, ask, messageOf, noticeBox, post } from "./api.js";
import { draftEditor } from "./drafts.js";
import { levelList } from "./levels.js";
import { labelled, tableChooser } from "./table.js";

/** @import { Replay } from "../../report/web/types.js" */
/** @import { PlaygroundSettings } from "./types.js" */

const WATCH_MILLISECONDS = 300;
const PATIENCE_MILLISECONDS = 4000;
const STILL_RUNNING =
  "Still running. Others may be ahead of you, and a language's first run on a server takes a minute.";

/**
 * The line of the draft that an error names: at its start for a syntax error, and else in its innermost frame.
 * @param {string} error
 */
function lineOf(error) {
  const [, first, frame] = /^(?:bot is refused: )?line (\d+)|\b(?:bot\.js|bot\.py|script):(\d+)/.exec(error) ?? [];
  return Number(first ?? frame) || undefined;
}

/**
 * A value with its keys as a JavaScript bot has them.
 * @param {unknown} value
 * @returns {unknown}
 */
function inCamelCase(value) {
  if (Array.isArray(value)) return value.map(inCamelCase);
  if (typeof value !== "object" || value === null) return value;
  const renamed = (/** @type {string} */ key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [renamed(key), inCamelCase(part)]));
}

/** @param {HTMLElement} root */
async function startPlayground(root) {
  /** @type {PlaygroundSettings} */
  const settings = JSON.parse(root.dataset.settings ?? "");
  const draft = settings.watched ? null : await draftEditor(settings, () => run());
  const table = tableChooser(settings);
  const board = html("input", { type: "number", min: 0, step: 1, value: 0, title: "Each number gives another match" });
  const messages = html("div", { class: "messages", role: "status" });
  const screen = html("div", { class: "screen" }, [
    html("p", { class: "card padded note" }, ["Run your bot to watch it here."]),
  ]);
  const levels = levelList(settings, ({ name, loss }) => {
    table.choose(name, loss?.seat ?? 0);
    board.value = String(loss?.board ?? 0);
    run();
    messages.scrollIntoView({ block: "center" });
  });
  /** @type {Awaited<ReturnType<typeof openViewer>>} */
  let viewer = null;
  let running = new AbortController();
  /** The table that the viewer shows, and the draft that the levels are of. */
  const shown = { table: "", draft: "" };
  let revision = "";

  /**
   * @param {string} heading
   * @param {string} error
   */
  function errorBox(heading, error) {
    const line = draft ? lineOf(error) : undefined;
    draft?.editor.mark(line ? { line, message: error } : undefined);
    const jump = line ? [actionButton(`Go to line ${line}`, () => draft?.editor.goTo(line))] : [];
    return noticeBox("fail", [html("p", {}, [heading]), html("pre", {}, [error]), ...jump]);
  }

  /**
   * @param {Replay} replay
   * @param {string[]} warnings
   * @param {boolean} isSameTable
   */
  async function showMatch(replay, warnings, isSameTable) {
    if (draft?.language().name === "js") replay.calls = /** @type {Replay["calls"]} */ (inCamelCase(replay.calls));
    const [seat, position] = [replay.seat ?? 0, viewer?.position()];
    const card = html("div", { class: "card viewer" });
    screen.replaceChildren(card);
    viewer = await openViewer(card, Promise.resolve(replay));
    const { at, fault } = replay.logs?.[seat]?.find((entry) => entry.fault) ?? {};
    const trace = fault ? [fault.message, ...fault.backtrace.map((frame) => `  in ${frame}`)].join("\n") : "";
    const result = html("p", {}, [`Result: ${verdict(replay)}.`]);
    messages.replaceChildren(
      fault
        ? errorBox(`Your bot had a fault at ${at}: ${fault.kind}.`, trace)
        : noticeBox(replay.outcome.winner === seat ? "pass" : "", [result]),
      // The fault's own box says that already.
      ...warnings
        .filter((warning) => !warning.startsWith("it fails"))
        .map((warning) => noticeBox("", [html("p", {}, [warning])])),
    );
    if (fault && draft) viewer?.seekFault(seat);
    else if (isSameTable && position !== undefined) viewer?.seek(position);
    else viewer?.autoplay();
  }

  async function run() {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    const say = (/** @type {string} */ words) => messages.replaceChildren(noticeBox("", [html("p", {}, [words])]));
    const request = {
      draft: draft && { language: draft.language().name, source: draft.editor.text() },
      players: table.players(),
      board: Math.min(Math.max(0, Math.trunc(board.valueAsNumber) || 0), Number.MAX_SAFE_INTEGER),
    };
    const wanted = {
      table: JSON.stringify([request.players, request.board]),
      draft: JSON.stringify(request.draft ?? revision),
    };
    say("Running…");
    draft?.editor.mark();
    const patience = setTimeout(() => signal.aborted || say(STILL_RUNNING), PATIENCE_MILLISECONDS);
    try {
      const { replay, warnings } = await post("/api/practice/match", request, signal);
      await showMatch(replay, warnings, wanted.table === shown.table);
      shown.table = wanted.table;
    } catch (error) {
      if (!signal.aborted) messages.replaceChildren(errorBox("Your bot did not run.", messageOf(error)));
      return;
    } finally {
      clearTimeout(patience);
    }
    if (wanted.draft === shown.draft || settings.house_bots.length === 0) return;
    levels.say("Playing every house bot…");
    shown.draft = "";
    try {
      levels.show((await post("/api/practice/levels", request, signal)).levels);
      shown.draft = wanted.draft;
    } catch (error) {
      if (!signal.aborted) levels.say(`The levels were not played: ${messageOf(error)}`);
    }
  }

  async function enter() {
    if (!draft) return;
    running.abort();
    messages.replaceChildren(noticeBox("", [html("p", {}, ["Your bot is being tried…"])]));
    try {
      const { receipt, trial } = await ask(`/api/entries?file=${draft.language().file}`, {
        method: "POST",
        body: draft.editor.text(),
      });
      const verdict = html("a", { href: `/seasons/${receipt.season}/entries/${receipt.entry}/verdict` }, [
        "its verdict",
      ]);
      const isClean = trial.violations + trial.faults === 0;
      const words = isClean ? " is entered. See " : " is entered, but had faults or broke the rules in its trial. See ";
      const rank = html("a", { href: "/team" }, ["your team's page"]);
      const line = [
        html("bdi", { class: "name" }, [receipt.name]),
        words,
        verdict,
        ", and follow its rank on ",
        rank,
        ".",
      ];
      messages.replaceChildren(noticeBox(isClean ? "pass" : "fail", [html("p", {}, line)]));
    } catch (error) {
      messages.replaceChildren(errorBox("Your bot was not entered.", messageOf(error)));
    }
  }

  const tools = html("div", { class: "tools" }, [
    actionButton("Run", run, { class: "main" }),
    ...table.elements,
    labelled("Board", board),
    settings.is_ladder ? actionButton("Enter this bot", enter, { class: "last" }) : "",
  ]);
  const results = html("section", { "aria-label": "Its match" }, [tools, messages, screen]);
  root.classList.toggle("editing", draft !== null);
  root.replaceChildren(draft?.element ?? "", results, levels.element);

  if (draft) return;
  tools.addEventListener("change", run);
  for (let last; ; await new Promise((resolve) => setTimeout(resolve, WATCH_MILLISECONDS))) {
    ({ revision } = await ask("/api/practice/revision").catch(() => ({ revision })));
    if (revision !== last) run();
    last = revision;
  }
}

for (const root of document.querySelectorAll("div.playground")) startPlayground(/** @type {HTMLElement} */ (root));
