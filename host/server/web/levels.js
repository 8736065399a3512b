// The house bots as levels: which of them the draft beats.

import { html } from "../../report/web/dom.js";
import { actionButton } from "./api.js";

/** @import { Level, Settings } from "./types.js" */

/**
 * @param {Settings} settings
 * @param {(level: Level) => void} watch
 */
export function levelList({ house_bots: bots, seats }, watch) {
  const summary = html("p", { class: "note", role: "status" }, ["Run your bot to see which house bots it beats."]);
  const list = html("ol", { class: "levels" });
  const element = html("section", { "aria-label": "Levels" }, [html("h2", {}, ["Levels"]), summary, list]);
  element.hidden = bots.length === 0;

  /**
   * @param {Level} level
   * @param {boolean} isNext
   */
  function row(level, isNext) {
    const { name, won, drawn, lost, beaten, loss } = level;
    const record =
      won + drawn + lost > 0 ? `${won} won, ${drawn} drawn, ${lost} lost` : "not tried: the bot is too slow";
    const mark = html("span", { class: beaten ? "mark pass" : "mark quiet" }, [
      beaten ? "✓ beaten" : isNext ? "next" : "not yet",
    ]);
    const about = bots.find((bot) => bot.name === name)?.about ?? "";
    const words = loss && seats > 1 ? "Watch a loss" : "Watch";
    return html("li", {}, [
      html("div", {}, [
        html("bdi", { class: "name" }, [name]),
        " ",
        mark,
        " ",
        html("span", { class: "note" }, [record]),
      ]),
      html("bdi", { class: "note" }, [about]),
      actionButton(words, () => watch(level), { "aria-label": `${words} against ${name}` }),
    ]);
  }

  return {
    element,
    /**
     * Says why the list is not of the latest draft.
     * @param {string} words
     */
    say(words) {
      summary.textContent = words;
    },
    /** @param {Level[]} levels */
    show(levels) {
      const next = levels.find((level) => !level.beaten);
      summary.textContent = `Your bot beats ${levels.filter((level) => level.beaten).length} of ${levels.length} house bots.`;
      list.replaceChildren(...levels.map((level) => row(level, level === next)));
    },
  };
}
