// The arena's stage: the board with both fighters on it, and beside it how each one stands.

import { botName, fill, html, SEATS, svg } from "../dom.js";
import { games } from "../viewer.js";

/** @import { Call, Duel, Pair, Scene } from "../types.js" */
/** @typedef {{ x: number, y: number, hp: number, energy: number, violations: number }} Fighter */
/** @typedef {Call & { asked: Pair<string | null>, played: Pair<string>, fighters: Pair<Fighter> }} Tick */
/**
 * @typedef {Duel & {
 *   rules: { hp: number, energy_max: number },
 *   board: { walls: string[], starts: Pair<Pair<number>> },
 *   ticks: Tick[],
 * }} ArenaReplay
 */

/** @type {Record<string, { dx: number, dy: number, angle: number, word: string } | undefined>} */
const DIRECTIONS = {
  N: { dx: 0, dy: -1, angle: -90, word: "north" },
  S: { dx: 0, dy: 1, angle: 90, word: "south" },
  E: { dx: 1, dy: 0, angle: 0, word: "east" },
  W: { dx: -1, dy: 0, angle: 180, word: "west" },
};
const BODIES = /** @type {const} */ (["M-.38 0a.38.38 0 1 0 .76 0a.38.38 0 1 0-.76 0", "M0-.47.47 0 0 .47-.47 0z"]);
const BLADE = "M.4-.14 1.2 0 .4.14z";
const BURST =
  "M0-.8.18-.43.57-.57.43-.18.8 0 .43.18.57.57.18.43 0 .8-.18.43-.57.57-.43.18-.8 0-.43-.18-.57-.57-.18-.43z";
const TRAIL_TICKS = 8;
const MOST_PIPS = 10;
/** A larger board has a number at every fifth row and column. */
const MAX_FULLY_LABELLED = 20;

/** The room for the coordinates above the board and left of it, in cells. */
const labelMargin = (/** @type {number} */ size) => size / 18;

/** @param {string} command Such as "move:E". */
function readCommand(command) {
  const [verb = "wait", letter = ""] = command.split(":");
  const direction = DIRECTIONS[letter];
  return { verb, direction, words: direction ? `${verb} ${direction.word}` : verb };
}

/**
 * What one fighter did in a tick, and what came of it.
 * @param {Tick} tick
 * @param {Pair<Fighter>} before
 * @param {0 | 1} seat
 */
function deed(tick, before, seat) {
  const other = seat === 0 ? 1 : 0;
  const [from, to, foe] = [before[seat], tick.fighters[seat], tick.fighters[other]];
  const { verb, direction, words } = readCommand(tick.played[seat]);
  const [asked, fault] = [tick.asked[seat], tick.faults[seat]];
  const reaches = direction && to.x + direction.dx === foe.x && to.y + direction.dy === foe.y;
  let result = "";
  if (fault) result = `fault: ${fault}`;
  else if (asked && asked !== tick.played[seat]) result = `can't afford ${readCommand(asked).words}`;
  else if (verb === "strike") result = !reaches ? "miss" : tick.played[other] === "guard" ? "guarded" : "hit";
  else if (direction && from.x === to.x && from.y === to.y) result = "blocked";
  return { verb, direction, words, result, from, to, foe, violated: to.violations > from.violations };
}

/** @param {{ x: number, y: number }} cell */
const onCell = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** @param {string[]} walls */
function drawFloor(walls) {
  const size = walls.length;
  const lines = walls.map((_, index) => (index ? `M${index - 0.5} -.5v${size}M-.5 ${index - 0.5}h${size}` : ""));
  const blocks = walls.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (cell === "#" ? [`M${x - 0.36} ${y - 0.36}h.72v.72h-.72z`] : [])),
  );
  const margin = labelMargin(size);
  const labels = [...walls.keys()]
    .filter((index) => size <= MAX_FULLY_LABELLED || index % 5 === 0)
    .flatMap((index) => [
      svg("text", { x: index, y: -0.5 - margin * 0.3 }, [String(index)]),
      svg("text", { x: -0.5 - margin / 2, y: index + margin * 0.21 }, [String(index)]),
    ]);
  return [
    svg("rect", { class: "floor", x: -0.5, y: -0.5, width: size, height: size, rx: size / 64 }),
    svg("g", { class: "coordinates", "font-size": margin * 0.6 }, labels),
    svg("path", { class: "lines", d: lines.join("") }),
    svg("path", { class: "walls", d: blocks.join("") }),
  ];
}

/**
 * The marks that a deed leaves under the fighters, and those above them.
 * @param {ReturnType<typeof deed>} deed
 */
function drawDeed({ verb, direction, result, from, to, foe, violated }) {
  const [here, there] = [`translate(${to.x} ${to.y})`, `translate(${foe.x} ${foe.y})`];
  const [under, over] = /** @type {Pair<SVGElement[]>} */ ([[], []]);
  if (verb === "dash") under.push(svg("path", { class: "dash", d: `M${from.x} ${from.y}L${to.x} ${to.y}` }));
  if (result === "hit") under.push(svg("path", { class: "burst", d: BURST, transform: there }));
  if (verb === "guard") over.push(svg("circle", { class: "guard", r: 0.58, transform: here }));
  if (verb === "strike") {
    over.push(svg("path", { class: "blade", d: BLADE, transform: `${here} rotate(${direction?.angle ?? 0})` }));
  }
  if (violated) over.push(svg("text", { class: "violation", x: to.x, y: to.y + 0.2 }, ["!"]));
  return { under, over };
}

/**
 * A level out of `most`: pips where they can be counted, else a bar.
 * @param {string} label
 * @param {number} most
 */
function level(label, most) {
  const pips = Array.from({ length: most > MOST_PIPS ? 1 : most }, () => html("i"));
  const figure = html("b");
  const element = html("div", { class: `level ${label}` }, [html("span", {}, [label]), html("div", {}, pips), figure]);
  /** @param {number} value */
  const show = (value) => {
    figure.textContent = String(value);
    pips.forEach((pip, index) => {
      pip.style.setProperty("--full", `${100 * Math.max(0, Math.min(1, (value * pips.length) / most - index))}%`);
    });
  };
  return { element, show };
}

/**
 * One fighter: its piece on the board, and its card.
 * @param {ArenaReplay} replay
 * @param {Pair<Fighter>[]} states
 * @param {0 | 1} seat
 */
function fighterView(replay, states, seat) {
  const name = replay.bots[seat].name;
  const own = { class: `of-${seat}` };
  const trail = svg("polyline", { class: "trail" });
  const [under, over] = [svg("g", own), svg("g", own)];
  const body = svg("path", { class: "body", d: BODIES[seat] });
  const piece = svg("g", own, [body]);
  const [hp, energy] = [level("hp", replay.rules.hp), level("energy", replay.rules.energy_max)];
  const [action, violations] = [html("p", { class: "action" }), html("p", { class: "note" })];
  const lines = [botName(name, seat), hp.element, energy.element, action, violations];
  const card = html("div", { class: `fighter of-${seat}` }, lines);

  /**
   * @param {number} position
   * @param {number} duration
   */
  function show(position, duration) {
    const [tick, before, now] = [replay.ticks[position - 1], states[position - 1], states[position]?.[seat]];
    if (!now) return "";
    const done = tick && before ? deed(tick, before, seat) : null;
    const marks = done ? drawDeed(done) : { under: [], over: [] };
    const past = states.slice(Math.max(0, position - TRAIL_TICKS), position + 1);
    fill(trail, { points: past.map((state) => `${state[seat].x},${state[seat].y}`).join(" ") });
    under.replaceChildren(trail, ...marks.under);
    over.replaceChildren(...marks.over);
    body.classList.toggle("down", now.hp <= 0);
    piece.style.transform = onCell(now);
    for (const animation of piece.getAnimations()) animation.cancel();
    if (done && duration > 0) {
      piece.animate({ transform: [onCell(done.from), onCell(now)] }, { duration: duration * 0.8, easing: "ease-out" });
      for (const mark of [...marks.under, ...marks.over]) mark.animate({ opacity: [0, 1] }, duration * 0.5);
    }
    hp.show(now.hp);
    energy.show(now.energy);
    const result = done?.result ? [" ", html("span", { class: done.violated ? "fail" : "quiet" }, [done.result])] : [];
    action.replaceChildren(html("strong", {}, [done?.words ?? "ready"]), ...result);
    violations.textContent = `${now.violations || "no"} violation${now.violations === 1 ? "" : "s"}`;
    return `${name}: ${action.textContent}, at ${now.x}, ${now.y} with ${now.hp} hp and ${now.energy} energy.`;
  }
  return { under, piece, over, card, show };
}

function drawKey() {
  /** @type {[string, SVGElement][]} */
  const marks = [
    ["strike", svg("path", { class: "blade", d: BLADE, transform: "scale(1.8) translate(-.8 0)" })],
    ["hit", svg("path", { class: "burst", d: BURST })],
    ["guard", svg("circle", { class: "guard", r: 0.58 })],
    ["dash", svg("path", { class: "dash", d: "M-.5 0h1" })],
  ];
  const items = marks.map(([word, mark]) => html("li", {}, [svg("svg", { viewBox: "-.8 -.8 1.6 1.6" }, [mark]), word]));
  return html("ul", { class: "legend", "aria-hidden": "true" }, items);
}

/**
 * @param {ArenaReplay} replay
 * @returns {Scene}
 */
export function arenaScene(replay) {
  const { rules, board, ticks } = replay;
  const opening = board.starts.map(([x, y]) => ({ x, y, hp: rules.hp, energy: rules.energy_max, violations: 0 }));
  const states = [/** @type {Pair<Fighter>} */ (opening), ...ticks.map((tick) => tick.fighters)];
  const views = SEATS.map((seat) => fighterView(replay, states, seat));
  const size = board.walls.length;
  const [corner, side] = [-0.5 - labelMargin(size), size + labelMargin(size)];
  const picture = svg("svg", { class: "board", viewBox: `${corner} ${corner} ${side} ${side}`, role: "img" }, [
    ...drawFloor(board.walls),
    ...views.map((view) => view.under),
    ...views.map((view) => view.piece),
    ...views.map((view) => view.over),
  ]);
  const cards = html("div", { class: "fighters" }, [...views.map((view) => view.card), drawKey()]);
  const stack = html("div", { class: "stack" }, [picture]);
  return {
    stage: html("div", { class: "arena" }, [stack, cards]),
    sheet: { stack, area: () => ({ x: corner, y: corner, width: side, height: side }) },
    steps: ticks.map(({ fuel, faults }, index) => ({ at: `tick ${index}`, fuel, faults })),
    pace: 280,
    show(position, duration) {
      const words = views.map((view) => view.show(position, duration)).join(" ");
      fill(picture, { "aria-label": `The board. ${words}` });
      return words;
    },
  };
}

games.set("arena", (replay) => arenaScene(/** @type {ArenaReplay} */ (replay)));
