// The arena for a person: the viewer's board, and a button and a key for each command.

import { html } from "../../../report/web/dom.js";
import { arenaScene } from "../../../report/web/games/arena.js";
import { actionButton } from "../api.js";
import { seatMakers } from "../table.js";

/** @import { Seat, Turn } from "../types.js" */
/** @typedef {{ tag: string, val?: string }} Command */
/** @typedef {{ x: number, y: number, hp: number, energy: number, last: Command | null }} Seen */
/** @typedef {{ size: number, tick_limit: number, hp: number, energy_max: number, cost: Record<string, number> }} Rules */
/** @typedef {Turn<{ rules: Rules, walls: boolean[] }, { tick: number, me: Seen, foe: Seen }>} ArenaTurn */

const HEADINGS = [
  { val: "north", sign: "↑", arrow: "ArrowUp", letter: "KeyW" },
  { val: "west", sign: "←", arrow: "ArrowLeft", letter: "KeyA" },
  { val: "east", sign: "→", arrow: "ArrowRight", letter: "KeyD" },
  { val: "south", sign: "↓", arrow: "ArrowDown", letter: "KeyS" },
];
const KEY_NAMES = { move: "arrows", dash: "Shift+arrows", strike: "W A S D", guard: "G", wait: "X" };

/**
 * @param {KeyboardEvent} event
 * @returns {Command | undefined}
 */
function commandOfKey({ code, shiftKey }) {
  const heading = HEADINGS.find(({ arrow, letter }) => code === arrow || code === letter);
  if (heading) return { tag: code === heading.letter ? "strike" : shiftKey ? "dash" : "move", val: heading.val };
  return code === "KeyG" ? { tag: "guard" } : code === "KeyX" ? { tag: "wait" } : undefined;
}

/**
 * @param {ArenaTurn} first
 * @param {(command: Command) => void} play
 * @returns {Seat}
 */
function arenaSeat({ seat, names, setup: { rules, walls }, observation }, play) {
  const bySeat = (/** @type {ArenaTurn["observation"]} */ { me, foe }) => (seat === 0 ? [me, foe] : [foe, me]);
  const cells = walls.map((isWall) => (isWall ? "#" : ".")).join("");
  const rows = Array.from({ length: rules.size }, (_, y) => cells.slice(y * rules.size, (y + 1) * rules.size));
  const board = { walls: rows, starts: bySeat(observation).map(({ x, y }) => [x, y]) };
  /** @type {unknown[]} */
  const ticks = [];
  let energy = 0;
  const costOf = (/** @type {string} */ tag) => rules.cost[tag] ?? 0;
  const attempt = (/** @type {Command} */ command) => costOf(command.tag) <= energy && play(command);

  /** @param {keyof typeof KEY_NAMES} tag */
  function pad(tag) {
    const buttons = ["guard", "wait"].includes(tag)
      ? [actionButton(tag, () => attempt({ tag }))]
      : HEADINGS.map(({ val, sign }) =>
          actionButton(sign, () => attempt({ tag, val }), { class: val, "aria-label": `${tag} ${val}` }),
        );
    const cost = `${buttons.length > 1 ? `${tag}, ` : ""}${costOf(tag)} energy`;
    const words = html("p", { class: "note" }, [cost, html("kbd", { class: "wide-only" }, [KEY_NAMES[tag]])]);
    return {
      tag,
      buttons,
      element: html("div", { class: buttons.length > 1 ? "pad" : "pad single" }, [...buttons, words]),
    };
  }
  const pads = /** @type {const} */ (["move", "dash", "strike", "guard", "wait"]).map(pad);
  const [clock, stage] = [html("p", { class: "note" }), html("div")];

  return {
    element: html("div", { class: "stage" }, [
      clock,
      stage,
      html(
        "div",
        { class: "pads" },
        pads.map(({ element }) => element),
      ),
    ]),
    show(turn) {
      const now = /** @type {ArenaTurn} */ (turn).observation;
      const fighters = bySeat(now).map((fighter) => ({ ...fighter, violations: 0 }));
      const played = fighters.map(({ last }) => [last?.tag, last?.val?.[0]?.toUpperCase()].filter(Boolean).join(":"));
      if (now.tick > 0) ticks.push({ fighters, played, asked: played, fuel: [0, 0], faults: [null, null] });
      const soFar = /** @type {unknown} */ ({ rules, board, ticks, bots: names.map((name) => ({ name })) });
      const scene = arenaScene(/** @type {Parameters<typeof arenaScene>[0]} */ (soFar));
      stage.replaceChildren(scene.stage);
      energy = now.me.energy;
      for (const { tag, buttons } of pads)
        for (const button of buttons) button.ariaDisabled = String(costOf(tag) > energy);
      clock.textContent = `Tick ${now.tick} of ${rules.tick_limit}`;
      return scene.show(ticks.length, matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 150);
    },
    press(event) {
      const command = commandOfKey(event);
      if (command) attempt(command);
      return command !== undefined;
    },
  };
}

seatMakers.push((first, play) => arenaSeat(/** @type {ArenaTurn} */ (first), play));
