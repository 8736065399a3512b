// The choice of who sits at the table: a house bot for each other seat, and one's own seat.

import { html } from "../../report/web/dom.js";

/** @import { SeatMaker, Settings } from "./types.js" */

/**
 * The game's file in games/ adds itself here. A page has one.
 * @type {SeatMaker[]}
 */
export const seatMakers = [];

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => html("label", {}, [html("span", {}, [label]), control]);

/** @param {Settings} settings */
export function tableChooser({ seats, house_bots: bots }) {
  const foes = Array.from({ length: bots.length > 0 ? seats - 1 : 0 }, () => {
    const select = html(
      "select",
      {},
      bots.map(({ name, about }) => html("option", { value: name, title: about }, [name])),
    );
    if (bots.some(({ name }) => name === "random")) select.value = "random";
    return select;
  });
  const seat = html(
    "select",
    {},
    Array.from({ length: seats }, (_, number) => html("option", {}, [String(number)])),
  );
  const elements = foes.map((select, at) => labelled(foes.length > 1 ? `Foe ${at + 1}` : "Against", select));
  if (foes.length > 0) elements.push(labelled("Your seat", seat));
  return {
    elements,
    /** In seat order, with null for one's own. Without house bots, a draft plays against itself. */
    players: () =>
      Array.from({ length: seats - 1 }, (_, at) => foes[at]?.value ?? null).toSpliced(seat.selectedIndex, 0, null),
    /**
     * @param {string} foe
     * @param {number} own
     */
    choose(foe, own) {
      for (const select of foes) select.value = foe;
      seat.selectedIndex = own;
    },
  };
}
