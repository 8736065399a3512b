// A person's match against house bots. The game's own file in games/ gives the board and the buttons.

import { html } from "../../report/web/dom.js";
import { openViewer, verdict } from "../../report/web/viewer.js";
import { actionButton, ask, messageOf, noticeBox, post } from "./api.js";
import { seatMakers, tableChooser } from "./table.js";

/** @import { Seat, Settings, Turn } from "./types.js" */

/** @param {HTMLElement} root */
function startByHand(root) {
  /** @type {Settings} */
  const settings = JSON.parse(root.dataset.settings ?? "");
  const table = tableChooser(settings);
  const messages = html("div", { class: "messages", role: "status" });
  const events = html("p", { class: "unseen", role: "status" });
  const screen = html("div");
  /** @type {{ address: string, seat?: Seat, isWaiting: boolean }} */
  let current = { address: "", isWaiting: false };

  /**
   * Sends one request of the current match, and shows the turn that it leads to.
   * @param {string} path
   * @param {unknown} body
   */
  async function advance(path, body) {
    const match = current;
    if (match.isWaiting) return;
    match.isWaiting = true;
    root.ariaBusy = "true";
    try {
      /** @type {Turn & { id?: string }} */
      const turn = await post(path, body);
      if (match !== current) return;
      match.address ||= `${path}/${turn.id}`;
      messages.replaceChildren();
      if (turn.over) await showEnd(turn.seat);
      else showTurn(turn);
    } catch (error) {
      if (match === current) messages.replaceChildren(noticeBox("fail", [html("p", {}, [messageOf(error)])]));
    } finally {
      match.isWaiting = false;
      root.ariaBusy = "false";
    }
  }

  /** @param {Turn} turn */
  function showTurn(turn) {
    const isFirst = !current.seat;
    // A seat may answer by itself while it is shown, which must wait for this request to end.
    current.seat ??= seatMakers[0]?.(turn, (command) => setTimeout(() => advance(current.address, { command })));
    if (!current.seat) return;
    if (isFirst) {
      const attributes = { class: "card viewer own-seat", role: "group", "aria-label": "Your match", tabindex: -1 };
      screen.replaceChildren(html("div", attributes, [current.seat.element]));
    }
    events.textContent = current.seat.show(turn);
    const card = /** @type {HTMLElement} */ (screen.firstChild);
    if (isFirst) card.scrollIntoView({ block: "nearest" });
    if (!card.contains(document.activeElement)) card.focus({ preventScroll: true });
  }

  /** @param {number} seat */
  async function showEnd(seat) {
    current.seat = undefined;
    const replay = await ask(`${current.address}/replay`);
    const card = html("div", { class: "card viewer" });
    screen.replaceChildren(card);
    (await openViewer(card, Promise.resolve(replay)))?.seek(Infinity);
    const words = `The match is over: ${verdict(replay)}. The replay shows what was hidden too.`;
    messages.replaceChildren(noticeBox(replay.outcome.winner === seat ? "pass" : "", [html("p", {}, [words])]));
    messages.scrollIntoView({ block: "nearest" });
    card.focus({ preventScroll: true });
  }

  function start() {
    current = { address: "", isWaiting: false };
    advance("/api/practice/by-hand", { players: table.players() });
  }

  screen.addEventListener("keydown", (event) => {
    if (!event.altKey && !event.ctrlKey && !event.metaKey && current.seat?.press?.(event)) event.preventDefault();
  });
  const tools = html("div", { class: "tools" }, [
    ...table.elements,
    actionButton("New match", start, { class: "main" }),
  ]);
  root.append(tools, messages, events, screen);
}

for (const root of document.querySelectorAll("div.by-hand")) startByHand(/** @type {HTMLElement} */ (root));
