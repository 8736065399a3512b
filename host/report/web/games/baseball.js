// Baseball's stage: the rounds so far, and for each bot its guesses and the codes that still fit their answers.

import { botName, count, fill, html, markCurrent, SEATS, svg } from "../dom.js";
import { games } from "../viewer.js";

/** @import { Call, Duel, Pair, Scene, Step } from "../types.js" */
/** @typedef {Call & { guesses: Pair<string | null>, scores: Pair<Pair<number> | null> }} Turn */
/** @typedef {Call & { secrets: Pair<string | null>, winner: number | null, turns: Turn[] }} Round */
/** @typedef {Duel & { rules: { digits: number, turn_limit: number }, rounds: Round[], closing: Call }} BaseballReplay */

/**
 * Every code of so many digits, in ascending order.
 * @param {number} digits
 * @returns {string[]}
 */
function allCodes(digits) {
  if (digits <= 0) return [""];
  return allCodes(digits - 1).flatMap((start) =>
    [..."0123456789"].filter((digit) => !start.includes(digit)).map((digit) => start + digit),
  );
}

/**
 * What each digit of a guess is worth against a secret.
 * @param {string} guess
 * @param {string} secret
 */
function judge(guess, secret) {
  return [...guess].map((digit, at) => (secret[at] === digit ? "strike" : secret.includes(digit) ? "ball" : "out"));
}

/**
 * @param {string} code
 * @param {string} guess
 * @param {Pair<number>} score
 */
function fits(code, guess, [strikes, balls]) {
  const marks = judge(guess, code);
  return marks.filter((m) => m === "strike").length === strikes && marks.filter((m) => m === "ball").length === balls;
}

/**
 * @param {string} code
 * @param {string[]} marks
 */
export function digitTiles(code, marks = []) {
  const digits = [...code].map((digit, place) => html("b", { class: marks[place] ?? "plain" }, [digit]));
  return html("span", { class: "tiles" }, digits);
}

/**
 * What stands for a secret or a guess that counted for nothing.
 * @param {string | null} fault
 */
const voided = (fault) => html("span", { class: "fail" }, [`✕ ${fault ?? "invalid code"}`]);

/**
 * A dot for each code, in ascending order, lit while the code may still be the secret.
 * @param {string[]} codes
 */
function codeMap(codes) {
  const rows = codes.length > 1000 ? 30 : 10;
  const columns = codes.length / rows;
  /** @param {number[]} places */
  const dots = (places) => places.map((at) => `M${at % columns} ${Math.floor(at / columns)}h0`).join("");
  const [every, lit] = [svg("path", { d: dots([...codes.keys()]) }), svg("path", { class: "left" })];
  const element = svg("svg", { viewBox: `-1 -1 ${columns + 1} ${rows + 1}`, "aria-hidden": "true" }, [every, lit]);
  return { element, show: (/** @type {number[]} */ places) => fill(lit, { d: dots(places) }) };
}

/**
 * One bot's hunt for the secret of its foe.
 * @param {BaseballReplay} replay
 * @param {string[]} codes
 * @param {0 | 1} seat
 */
function hunterView(replay, codes, seat) {
  const [name, other] = [replay.bots[seat].name, SEATS[seat === 0 ? 1 : 0]];
  const map = codeMap(codes);
  const [wins, target, remaining, guesses] = [html("b"), html("p"), html("p"), html("ol")];
  const element = html("div", { class: `hunter of-${seat}` }, [
    html("header", {}, [botName(name, seat), wins]),
    target,
    html("div", { class: "guesses", tabindex: 0, role: "group", "aria-label": `Guesses of ${name}` }, [guesses]),
    map.element,
    remaining,
  ]);

  /**
   * @param {Round | undefined} round
   * @param {Turn[]} turns Those of its turns that have been played.
   * @param {number} won
   * @param {number} duration
   */
  function show(round, turns, won, duration) {
    const secret = round ? round.secrets[other] : "?".repeat(replay.rules.digits);
    let places = [...codes.keys()];
    let latest = round && secret ? `hunts ${secret}` : "waits";
    const lines = turns.map((turn) => {
      const [guess, score] = [turn.guesses[seat], turn.scores[seat]];
      latest = guess && score ? `guesses ${guess}, ${score[0]} strikes and ${score[1]} balls` : "loses the turn";
      if (!guess || !score) return html("li", {}, [voided(turn.faults[seat])]);
      places = places.filter((place) => fits(codes[place] ?? "", guess, score));
      return html("li", {}, [
        digitTiles(guess, judge(guess, secret ?? "")),
        html("span", {}, [`${score[0]}S ${score[1]}B`]),
        guess === secret ? html("strong", {}, ["found"]) : html("span", { class: "quiet" }, [count(places.length)]),
      ]);
    });
    guesses.replaceChildren(...lines);
    guesses.parentElement?.scrollTo(0, guesses.offsetHeight);
    if (duration > 0) lines.at(-1)?.animate({ opacity: [0, 1] }, duration / 2);
    wins.textContent = String(won);
    if (round && !round.secrets[seat]) target.replaceChildren("its secret: ", voided(round.faults[seat]));
    else if (secret) target.replaceChildren("hunts ", digitTiles(secret));
    else target.replaceChildren("has no secret to hunt");
    map.show(places);
    remaining.textContent = `${count(places.length)} of ${count(codes.length)} codes left`;
    return `${name} ${latest}; ${remaining.textContent}; rounds won: ${won}.`;
  }
  return { element, show };
}

/**
 * Who got a round's point, and why.
 * @param {BaseballReplay} replay
 * @param {Round} round
 */
function roundVerdict(replay, { secrets, turns, winner }) {
  const name = winner === null ? undefined : replay.bots[winner]?.name;
  if (secrets.includes(null))
    return name ? `${name} wins the round: its foe has no valid secret.` : "Neither has a valid secret.";
  const finders = SEATS.filter((seat) => turns.at(-1)?.guesses[seat] === secrets[1 - seat]).length;
  if (finders === 1) return `${name} wins the round: it found the secret first.`;
  if (finders === 0 && turns.length < replay.rules.turn_limit) return "The round is not finished.";
  const tie = finders === 2 ? "Both found the secret on one turn" : "Neither found the secret in time";
  return name ? `${tie}, so ${name} wins with the larger secret.` : `${tie}, and the secrets are equal.`;
}

/**
 * @param {BaseballReplay} replay
 * @param {(position: number) => void} seek
 * @returns {Scene}
 */
function baseballScene(replay, seek) {
  /** @type {Step[]} */
  const steps = [];
  const rounds = replay.rounds.map((round, index) => {
    const first = steps.length + 1;
    steps.push({ at: `round ${index}`, fuel: round.fuel, faults: round.faults });
    round.turns.forEach(({ fuel, faults }, turn) => {
      steps.push({ at: `round ${index}, turn ${turn}`, fuel, faults });
    });
    const last = steps.length;
    const winner = round.winner === null ? undefined : replay.bots[round.winner];
    const label = `Round ${index}: ${winner ? `${winner.name} won` : "no winner"}`;
    const mark = winner ? html("i", { class: `seat seat-${round.winner}` }) : "–";
    // The slider reaches every round, so these need not each be a stop for Tab.
    const button = html("button", { type: "button", "aria-label": label, title: label, tabindex: -1 }, [mark]);
    button.addEventListener("click", () => seek(last));
    return { round, first, last, button };
  });
  // A forfeit ends the match with no closing call.
  if (replay.outcome.reason !== "forfeit") steps.push({ at: "closing", ...replay.closing });

  const codes = allCodes(replay.rules.digits);
  const hunters = SEATS.map((seat) => hunterView(replay, codes, seat));
  const buttons = rounds.map(({ button }) => button);
  const reason = html("p", { class: "note reason" });
  const key = html("ul", { class: "legend note" }, [
    html("li", {}, [digitTiles("S", ["strike"]), " strike: the right place"]),
    html("li", {}, [digitTiles("B", ["ball"]), " ball: the wrong place"]),
  ]);
  return {
    stage: html("div", { class: "baseball" }, [
      html("div", { class: "rounds", role: "group", "aria-label": "Rounds", tabindex: 0 }, buttons),
      ...hunters.map((hunter) => hunter.element),
      reason,
      key,
    ]),
    steps,
    pace: 520,
    show(position, duration) {
      const now = rounds.findLast(({ first }) => first <= position);
      const turns = now?.round.turns.slice(0, position - now.first) ?? [];
      for (const { last, button } of rounds) {
        button.classList.toggle("ahead", last > position);
        markCurrent(button, button === now?.button);
      }
      const winners = rounds.filter(({ last }) => last <= position).map(({ round }) => round.winner);
      const won = (/** @type {number} */ seat) => winners.filter((winner) => winner === seat).length;
      reason.textContent = now && position >= now.last ? roundVerdict(replay, now.round) : "";
      const words = hunters.map((hunter, seat) => hunter.show(now?.round, turns, won(seat), duration));
      return [...words, reason.textContent].join(" ").trim();
    },
  };
}

games.set("baseball", (replay, seek) => baseballScene(/** @type {BaseballReplay} */ (replay), seek));
