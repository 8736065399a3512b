// Requests to the page's own server.

import { html } from "../../report/web/dom.js";

/**
 * Gives the answer's JSON. A refusal is thrown, with the server's message.
 * @param {string} path
 * @param {RequestInit} [request]
 */
export async function ask(path, request) {
  const response = await fetch(path, request).catch((error) => {
    throw request?.signal?.aborted ? error : new Error("The server can't be reached. Check that it is running.");
  });
  if (response.status === 401) throw new Error("This needs your team's token. Sign in, and try again.");
  const answer = await response.json().catch(() => ({ error: `The server answered ${response.status}. Try again.` }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 */
export const post = (path, body, signal) =>
  ask(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body), signal });

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {"pass" | "fail" | ""} tone
 * @param {(Node | string)[]} parts
 */
export function noticeBox(tone, parts) {
  const sign = { pass: "✓", fail: "✕", "": "i" }[tone];
  return html("div", { class: `notice ${tone}` }, [
    html("span", { "aria-hidden": "true" }, [sign]),
    html("div", {}, parts),
  ]);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string>} [attributes]
 */
export function actionButton(label, action, attributes = {}) {
  const button = html("button", { type: "button", ...attributes }, [label]);
  button.addEventListener("click", action);
  return button;
}
