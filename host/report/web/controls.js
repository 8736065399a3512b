// The viewer's buttons, and the keys that do the same.

import { fill, html, svg, termList } from "./dom.js";

/**
 * @typedef {object} Playback
 * @property {() => void} toggle Plays or pauses.
 * @property {(steps: number) => void} move Pauses, and goes so many steps on or back.
 */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const ICONS = {
  play: "M3 1l12 7-12 7z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  first: "M2 2h2v12H2zM14 2v12L5 8z",
  last: "M12 2h2v12h-2zM2 2v12l9-6z",
  back: "M10.5 2 12 3.5 7.5 8 12 12.5 10.5 14l-6-6z",
  on: "M5.5 2 4 3.5 8.5 8 4 12.5 5.5 14l6-6z",
};

/** The speed that was last chosen, which the next replay starts with. */
let chosenSpeed = 1;

/**
 * @param {string} label
 * @param {string} icon
 * @param {() => void} action
 */
function iconButton(label, icon, action) {
  const path = svg("path", { d: icon });
  const picture = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, [path]);
  const button = html("button", { type: "button", "aria-label": label, title: label }, [picture]);
  button.addEventListener("click", action);
  return { button, path };
}

/** @param {Playback} playback */
export function controls({ toggle, move }) {
  const play = iconButton("Play", ICONS.play, toggle);
  play.button.className = "play";
  const options = SPEEDS.map((speed) => html("option", { value: speed }, [`${speed}×`]));
  const speed = html("select", { "aria-label": "Speed" }, options);
  /** @param {number} notches */
  const changeSpeed = (notches) => {
    chosenSpeed = SPEEDS[speed.selectedIndex + notches] ?? chosenSpeed;
    speed.value = String(chosenSpeed);
  };
  speed.value = String(chosenSpeed);
  speed.addEventListener("change", () => changeSpeed(0));
  const position = html("span", { class: "position" });
  const element = html("div", { class: "controls" }, [
    iconButton("To the start", ICONS.first, () => move(-Infinity)).button,
    iconButton("Step back", ICONS.back, () => move(-1)).button,
    play.button,
    iconButton("Step on", ICONS.on, () => move(1)).button,
    iconButton("To the end", ICONS.last, () => move(Infinity)).button,
    speed,
    position,
  ]);

  /** @param {KeyboardEvent} event */
  function press(event) {
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": toggle,
      ArrowLeft: () => move(-stride),
      ArrowRight: () => move(stride),
      Home: () => move(-Infinity),
      End: () => move(Infinity),
      "-": () => changeSpeed(-1),
      "+": () => changeSpeed(1),
      "=": () => changeSpeed(1),
    };
    const action = actions[event.key];
    const ownsKey = event.key === " " ? "button, summary, select, input:not([type=range])" : "select, [type=text]";
    const taken = event.target instanceof Element && event.target.matches(ownsKey);
    if (!action || taken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  /**
   * @param {string} at
   * @param {boolean} playing
   */
  function show(at, playing) {
    const label = playing ? "Pause" : "Play";
    position.textContent = at;
    fill(play.button, { "aria-label": label, title: label });
    fill(play.path, { d: playing ? ICONS.pause : ICONS.play });
  }
  return { element, press, show, speed: () => chosenSpeed };
}

export function keyHelp() {
  /** @type {[string, string][]} */
  const keys = [
    ["Play or pause", "Space"],
    ["Step", "← →"],
    ["Ten steps", "Shift ← →"],
    ["Start, end", "Home End"],
    ["Slower, faster", "- +"],
  ];
  const terms = termList(keys.map(([action, key]) => [action, html("kbd", {}, [key])]));
  return html("details", { class: "wide-only" }, [html("summary", {}, ["Keys"]), terms]);
}
