// The playground's editor. It lives in a shadow root, where its styles need no exception from the page's policy.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--quiet)" },
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--pass)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-number)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--accent)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "var(--sunken)", color: "var(--quiet)" },
  ".cm-tooltip": { border: "1px solid var(--edge)", background: "var(--card)" },
  ".cm-lintRange-error": { background: "var(--code-error)", textDecoration: "underline wavy var(--fail)" },
});

/**
 * @param {HTMLElement} host
 * @param {{ onChange: (text: string) => void, onRun: () => void }} listeners
 */
export function createEditor(host, { onChange, onRun }) {
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({ root, parent: root });
  const run = () => {
    onRun();
    return true;
  };
  const extensions = [
    lineNumbers(),
    highlightSpecialChars(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion(),
    syntaxHighlighting(colours),
    theme,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Your bot's code", tabindex: "0" }),
    EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    keymap.of([{ key: "Mod-Enter", run }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
  ];

  return {
    text: () => view.state.doc.toString(),

    /**
     * Shows another file, with a history of its own.
     * @param {string} doc
     * @param {string} language
     */
    open(doc, language) {
      const syntax = language === "python" ? [python(), indentUnit.of("    ")] : [javascript()];
      view.setState(EditorState.create({ doc, extensions: [extensions, syntax] }));
    },

    /**
     * Replaces the text as one edit, which can be undone.
     * @param {string} insert
     */
    replace(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },

    /**
     * Marks a line, counted from 1, and takes any other mark off.
     * @param {{ line: number, message: string }} [error]
     */
    mark(error) {
      const line = error && error.line <= view.state.doc.lines ? view.state.doc.line(error.line) : undefined;
      const marks = line && error ? [{ from: line.from, to: line.to, message: error.message }] : [];
      const diagnostics = marks.map((mark) => ({ ...mark, severity: /** @type {const} */ ("error") }));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },

    /** @param {number} number */
    goTo(number) {
      const { from } = view.state.doc.line(Math.min(number, view.state.doc.lines));
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
      view.focus();
    },
  };
}
