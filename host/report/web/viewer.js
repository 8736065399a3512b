// The replay viewer: it keeps the position and the clock, and leaves the stage to the game.

import { callPanel } from "./calls.js";
import { controls, keyHelp } from "./controls.js";
import { botName, count, fill, html, termList } from "./dom.js";
import { drawingLayer } from "./drawings.js";
import { logList } from "./log.js";
import { timeline } from "./timeline.js";

/** @import { Game, Replay } from "./types.js" */

/**
 * Each game's file adds itself here.
 * @type {Map<string, Game>}
 */
export const games = new Map();

/** The key in `games` of the stage that all custom games share. */
export const CUSTOM_GAME = "custom";

/** With more seats than this, the header leaves the names to the stage. */
const MAX_NAMES_IN_HEADER = 4;

/**
 * Reads JSON that the host deflated and wrote in base64.
 * @param {string} packed
 * @returns {Promise<unknown>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {Replay} replay */
export function verdict({ bots, outcome }) {
  const winner = outcome.winner === null ? undefined : bots[outcome.winner];
  let result = winner ? `${winner.name} won` : bots.length > 2 ? "No outright winner" : "Drawn";
  if (bots.length === 1) result = outcome.scores ? `Score ${count(outcome.scores[0] ?? 0)}` : "No score";
  return `${result} (${outcome.reason})`;
}

/** @param {Replay} replay */
function lineup({ bots }) {
  if (bots.length > MAX_NAMES_IN_HEADER) return [html("strong", {}, [`${bots.length} bots`])];
  const names = bots.map(({ name, outside }, seat) =>
    fill(botName(name, seat), {}, outside ? [html("span", { class: "quiet" }, [" (played from outside)"])] : []),
  );
  return names.flatMap((name, seat) => (seat === 0 ? [name] : [bots.length === 2 ? " against " : " ", name]));
}

/** @param {Replay} replay */
function provenance(replay) {
  const code = (/** @type {string} */ text) => html("code", {}, [text]);
  const terms = termList([
    ["Hash", code(replay.hash)],
    ["Meter hash", code(replay.meter_hash)],
    ["Meter", code(replay.meter)],
    ["Match seed", code(replay.seed)],
    ...(replay.game_sha256 ? [/** @type {[string, Node]} */ (["Game", code(replay.game_sha256)])] : []),
    ...replay.bots.map(({ name, sha256, limits, params = {}, outside }, seat) => {
      if (outside) return /** @type {[Node, string]} */ ([botName(name, seat), "Played from outside the sandbox"]);
      const given = Object.entries(params).map(([key, value]) => `${key}=${value}, `);
      const allowed = `${count(limits.fuel)} fuel per call, a bank of ${count(limits.bank)}, and the SHA-256`;
      const term = html("span", {}, [botName(name, seat), ": ", html("bdi", {}, given), allowed]);
      return /** @type {[Node, Node]} */ ([term, code(sha256)]);
    }),
  ]);
  return html("details", {}, [html("summary", {}, ["Hashes and limits"]), terms]);
}

/**
 * Fills `root` with a viewer of `replay`, paused at the start.
 * @param {HTMLElement} root
 * @param {Replay} replay
 */
function mountViewer(root, replay) {
  const game = games.get(replay.game_sha256 ? CUSTOM_GAME : replay.game);
  if (!game) throw new Error(`this page has no viewer for the game ${replay.game}`);
  const scene = game(replay, seek);
  const end = scene.steps.length;
  const slider = timeline(replay, scene.steps, seek);
  const log = logList(replay, scene.steps, seek);
  const calls = callPanel(replay, scene.steps);
  const drawings = drawingLayer(replay, scene);
  const buttons = controls({ toggle, move });
  const caption = html("p", { class: "unseen", role: "status" });
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  let position = 0;
  /** @type {number | undefined} */
  let timer;

  /**
   * @param {number} target
   * @param {boolean} playing
   */
  function go(target, playing) {
    const next = Math.max(0, Math.min(end, target));
    const interval = scene.pace / buttons.speed();
    const words = scene.show(next, next === position + 1 && !still.matches ? Math.min(interval, scene.pace) : 0);
    position = next;
    clearTimeout(timer);
    const goesOn = playing && position < end && root.isConnected;
    timer = goesOn ? window.setTimeout(() => go(position + 1, true), interval) : undefined;
    const at = scene.steps[position - 1]?.at ?? "start";
    slider.show(position);
    log.show(position);
    drawings?.show(position);
    calls?.show(position);
    buttons.show(at, goesOn);
    // A screen reader could not keep up with play, so it is told only where the viewer stops.
    if (!goesOn) caption.textContent = `${at}. ${words}${position === end ? ` ${verdict(replay)}.` : ""}`;
  }

  /** @param {number} target */
  function seek(target) {
    go(target, false);
  }

  /** @param {number} steps */
  function move(steps) {
    seek(position + steps);
  }

  function toggle() {
    if (timer !== undefined) seek(position);
    else go(position === end ? 0 : position + 1, true);
  }

  fill(root, { role: "group", "aria-label": "Replay viewer", tabindex: 0 }).replaceChildren(
    html("header", {}, [html("span", {}, lineup(replay)), html("span", { class: "quiet" }, [verdict(replay)])]),
    html("div", { class: "stage" }, [scene.stage, drawings?.element ?? ""]),
    caption,
    slider.element,
    buttons.element,
    log.element,
    calls?.element ?? "",
    provenance(replay),
    keyHelp(),
  );
  root.addEventListener("keydown", buttons.press);
  seek(0);
  return {
    press: buttons.press,
    autoplay: () => go(0, !still.matches),
    names: replay.bots.map((bot) => bot.name),
    seek,
    position: () => position,
    /** @param {number} seat */
    seekFault: (seat) => seek(scene.steps.findIndex((step) => step.faults[seat]) + 1),
  };
}

/**
 * Shows a replay in `root` once it has arrived, or says why it can't.
 * @param {HTMLElement} root
 * @param {Promise<unknown>} arriving
 */
export async function openViewer(root, arriving) {
  try {
    return mountViewer(root, /** @type {Replay} */ (await arriving));
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    root.replaceChildren(html("p", { class: "fail", role: "alert" }, [`The replay can't be shown: ${cause}.`]));
    return null;
  }
}
