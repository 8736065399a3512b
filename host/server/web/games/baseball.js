// Baseball for a person: both sides' guesses, and a keypad for the next code.

import { botName, html } from "../../../report/web/dom.js";
import { digitTiles } from "../../../report/web/games/baseball.js";
import { actionButton } from "../api.js";
import { seatMakers } from "../table.js";

/** @import { Seat, Turn } from "../types.js" */
/** @typedef {{ guess: number, strikes: number, balls: number }} Scored */
/**
 * @typedef {Turn<
 *   { rules: { digits: number, rounds: number } },
 *   {
 *     ask: "secret" | "guess" | "nothing", round: number, mine: Scored | null, theirs: Scored | null,
 *     ended: { verdict: string, foe_secret: number | null } | null,
 *   }
 * >} BaseballTurn
 */

/**
 * @param {BaseballTurn} first
 * @param {(command: number) => void} play
 * @returns {Seat}
 */
function baseballSeat({ seat, names, setup: { rules } }, play) {
  const spelt = (/** @type {number} */ code) => String(code).padStart(rules.digits, "0");
  const sides = [seat, 1 - seat].map((own) => {
    const [name, wins, list] = [names[own] ?? "", html("b", {}, ["0"]), html("ol")];
    const guesses = html("div", { class: "guesses", tabindex: 0, role: "group", "aria-label": `Guesses of ${name}` }, [
      list,
    ]);
    return {
      name,
      wins,
      list,
      guesses,
      element: html("div", { class: `hunter of-${own}` }, [html("header", {}, [botName(name, own), wins]), guesses]),
    };
  });
  const [lastRound, prompt, entry] = [html("p", { class: "note" }), html("p"), html("p", { class: "entry" })];
  let typed = "";
  let secret = "";
  let asksSecret = true;

  /** @param {string} next */
  function retype(next) {
    if (next.length > rules.digits || new Set(next).size < next.length) return;
    typed = next;
    entry.replaceChildren(digitTiles(typed.padEnd(rules.digits, "·")));
    digits.forEach((button, digit) => {
      button.ariaDisabled = String(typed.includes(String(digit)) || typed.length === rules.digits);
    });
    send.ariaDisabled = String(typed.length < rules.digits);
  }

  function submit() {
    if (typed.length < rules.digits) return;
    if (asksSecret) secret = typed;
    play(Number(typed));
  }
  const digits = [..."0123456789"].map((digit) => actionButton(digit, () => retype(typed + digit)));
  const send = actionButton("Send", submit, { class: "main" });
  const keypad = html("div", { class: "keypad" }, [
    ...digits,
    actionButton("Delete", () => retype(typed.slice(0, -1))),
    send,
  ]);
  const help = html("p", { class: "note wide-only" }, ["Or type the digits, and press Enter."]);
  const table = html(
    "div",
    { class: "baseball" },
    sides.map(({ element }) => element),
  );

  return {
    element: html("div", { class: "stage" }, [table, lastRound, prompt, entry, keypad, help]),
    show(turn) {
      const { ask, round, mine, theirs, ended } = /** @type {BaseballTurn} */ (turn).observation;
      if (asksSecret) for (const { list } of sides) list.replaceChildren();
      const said = sides.map(({ name, list, guesses, wins }, at) => {
        if (ended?.verdict === ["won", "lost"][at]) wins.textContent = String(Number(wins.textContent) + 1);
        const scored = [mine, theirs][at];
        if (!scored) return "";
        list.append(
          html("li", {}, [digitTiles(spelt(scored.guess)), html("span", {}, [`${scored.strikes}S ${scored.balls}B`])]),
        );
        guesses.scrollTo(0, list.offsetHeight);
        return `${name}: ${spelt(scored.guess)}, ${scored.strikes} strikes and ${scored.balls} balls.`;
      });
      const hidden = ended?.foe_secret == null ? "no valid secret" : spelt(ended.foe_secret);
      const result = ended?.verdict === "drawn" ? "The round was drawn" : `You ${ended?.verdict} the round`;
      lastRound.textContent = ended
        ? `${result}. Your foe had ${hidden}.`
        : "S is a digit in the right place, and B one in another place.";
      asksSecret = ask === "secret";
      const task = asksSecret
        ? `Choose a secret of ${rules.digits} different digits.`
        : `Your secret is ${secret}. Guess your foe's.`;
      prompt.textContent = `Round ${Math.min(round + 1, rules.rounds)} of ${rules.rounds}. ${task}`;
      retype("");
      if (ask === "nothing") play(0);
      return [...said, ended ? lastRound.textContent : "", prompt.textContent].join(" ");
    },
    press({ key, target }) {
      if (/^\d$/.test(key)) retype(typed + key);
      else if (key === "Backspace") retype(typed.slice(0, -1));
      else if (key === "Enter" && (typed.length === rules.digits || !(target instanceof HTMLButtonElement))) submit();
      else return false;
      return true;
    },
  };
}

seatMakers.push((first, play) => baseballSeat(/** @type {BaseballTurn} */ (first), play));
