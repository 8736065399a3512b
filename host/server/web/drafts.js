// The editor with its drafts, one for each language, which the browser keeps.

import { html } from "../../report/web/dom.js";
import { actionButton } from "./api.js";
import { labelled } from "./table.js";

/** @import { Language, PlaygroundSettings } from "./types.js" */

/**
 * @param {PlaygroundSettings} settings
 * @param {() => void} onRun
 */
export async function draftEditor({ game, languages, editor: address }, onRun) {
  /** @type {typeof import("../editor/editor.js")} */
  const { createEditor } = await import(address);
  const help = html("p", { class: "note" }, ["Ctrl+Enter runs the bot. Esc and then Tab leaves the editor."]);

  /** @param {string} key */
  function recall(key) {
    try {
      return localStorage.getItem(`bout ${game} ${key}`);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  function keep(key, value) {
    try {
      localStorage.setItem(`bout ${game} ${key}`, value);
    } catch {
      help.replaceChildren(html("span", { class: "fail" }, ["This browser can't keep your draft. Download it."]));
    }
  }

  const options = languages.map(({ name, title }) => html("option", { value: name }, [title]));
  const choice = html("select", {}, options);
  choice.selectedIndex = Math.max(
    0,
    languages.findIndex(({ name }) => name === recall("language")),
  );
  const language = () => /** @type {Language} */ (languages[choice.selectedIndex]);
  const host = html("div", { class: "editor" });
  const editor = createEditor(host, { onChange: (text) => keep(language().name, text), onRun });
  const openDraft = () => editor.open(recall(language().name) ?? language().source, language().name);
  choice.addEventListener("change", () => {
    keep("language", language().name);
    openDraft();
  });
  openDraft();

  function download() {
    const href = URL.createObjectURL(new Blob([editor.text()]));
    html("a", { href, download: language().file }).click();
    URL.revokeObjectURL(href);
  }
  const reset = actionButton("Reset", () => editor.replace(language().source), {
    title: "Go back to the sample bot. Ctrl+Z in the editor undoes it.",
  });
  const tools = html("div", { class: "tools" }, [
    labelled("Language", choice),
    reset,
    actionButton("Download", download),
  ]);
  return { element: html("section", { "aria-label": "Your bot" }, [tools, host, help]), editor, language };
}
