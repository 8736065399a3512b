// A custom game for a person: the referee's picture for their seat, whose shapes may be chosen, and the legal commands.

import { botName, fill, html, termList } from "../../../report/web/dom.js";
import { pictureCanvas } from "../../../report/web/picture.js";
import { inWords, isRecord, valueElement } from "../../../report/web/values.js";
import { actionButton } from "../api.js";
import { labelled, seatMakers } from "../table.js";

/** @import { SeatMaker, Turn } from "../types.js" */

/** More legal commands than this go into a list to choose from. */
const MAX_COMMAND_BUTTONS = 40;

/**
 * @param {string} title
 * @param {unknown} value
 */
function valuePanel(title, value) {
  const fields = isRecord(value) ? Object.entries(value) : [/** @type {const} */ (["value", value])];
  return [html("summary", {}, [title]), termList(fields.map(([key, part]) => [key, valueElement(part)]))];
}

/**
 * @param {Turn} turn
 * @param {boolean} hasShapes Whether any shape can be chosen.
 * @param {(command: unknown) => void} play
 * @returns {HTMLElement[]}
 */
function commandControls({ legal }, hasShapes, play) {
  if (legal.length > MAX_COMMAND_BUTTONS) {
    const list = html(
      "select",
      {},
      legal.map((command) => html("option", {}, [inWords(command)])),
    );
    return [labelled("Command", list), actionButton("Play it", () => play(legal[list.selectedIndex]))];
  }
  if (legal.length > 0 || hasShapes) return legal.map((command) => actionButton(inWords(command), () => play(command)));
  const input = html("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  const send = () => {
    try {
      play(JSON.parse(input.value));
    } catch {
      play(input.value);
    }
  };
  input.addEventListener("keydown", ({ key }) => key === "Enter" && send());
  return [labelled("This game lists no commands. Type one, as JSON", input), actionButton("Play it", send)];
}

/** @type {SeatMaker} */
function customSeat({ seat, names, setup }, play) {
  const canvas = pictureCanvas();
  const caption = html("figcaption", { dir: "auto" });
  const figure = html("figure", {}, [html("div", { class: "stack backdrop" }, [canvas.element]), caption]);
  const stage = html("div", { class: "custom" }, [figure]);
  const commands = html("div", { class: "tools", role: "group", "aria-label": "Your commands" });
  const seen = html("details", { class: "calls" });
  const lineup = html(
    "p",
    { class: "lineup" },
    names.map((name, at) => botName(at === seat ? `${name} (seat ${at})` : name, at)),
  );
  const element = html("div", { class: "stage" }, [
    lineup,
    stage,
    commands,
    seen,
    html("details", { class: "calls" }, valuePanel("Your setup", setup)),
  ]);
  const controls = () =>
    /** @type {HTMLElement[]} */ ([
      ...element.querySelectorAll(".picture [tabindex], .tools :is(button, input, select)"),
    ]);

  return {
    element,
    show(turn) {
      const { picture, observation } = turn;
      const focused = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
      const isInPicture = canvas.element.contains(document.activeElement);
      stage.hidden = !picture;
      if (picture) {
        stage.style.setProperty("--aspect", String(Math.min(Math.max(picture.width / picture.height, 0.4), 24)));
        canvas.show(picture, picture.shapes, matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 200);
        fill(canvas.element, { role: "group", "aria-label": "The position" });
        caption.textContent = picture.caption;
      }
      const clickable = canvas.drawn().filter(({ shape }) => picture && shape.command !== undefined);
      for (const { shape, node } of clickable) {
        node.classList.add("choice");
        node.addEventListener("click", () => play(shape.command));
      }
      // A button's box and its label may have the same command, and are one stop for Tab.
      const choices = [...new Map(clickable.toReversed().map((it) => [JSON.stringify(it.shape.command), it])).values()];
      for (const { shape, node } of choices) {
        fill(node, { role: "button", tabindex: 0, "aria-label": inWords(shape.command) });
        node.addEventListener("keydown", (event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          play(shape.command);
        });
      }
      commands.replaceChildren(...commandControls(turn, choices.length > 0, play));
      seen.replaceChildren(...valuePanel("What you see", observation));
      seen.open ||= !picture;
      // The controls are new, so the focus goes to the one in the same place.
      const [from, to] =
        isInPicture || commands.childElementCount === 0 ? [0, choices.length] : [choices.length, controls().length];
      if (focused >= 0) controls()[Math.max(from, Math.min(focused, to - 1))]?.focus({ preventScroll: true });
      return `Step ${turn.step}. ${picture?.caption ?? inWords(observation)}`;
    },
  };
}

seatMakers.push(customSeat);
