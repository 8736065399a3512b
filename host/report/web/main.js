// Starts each viewer that the page holds.

import { browseMatches } from "./matches.js";
import { openViewer, unpack } from "./viewer.js";

/** @param {string} url */
async function fetchReplay(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

/** @param {HTMLElement} root */
async function startViewer(root) {
  const { replay, url } = root.dataset;
  const viewer = await openViewer(root, url ? fetchReplay(url) : unpack(replay ?? ""));
  if ("playing" in root.dataset) return viewer?.autoplay();
  const [, seat] = /^#fault-(\d+)$/.exec(location.hash) ?? [];
  if (seat) viewer?.seekFault(Number(seat));
  // The page is about this replay, so its keys work before anything has the focus.
  addEventListener("keydown", (event) => {
    if (event.target === document.body) viewer?.press(event);
  });
}

for (const root of document.querySelectorAll("div.viewer")) startViewer(/** @type {HTMLElement} */ (root));
for (const root of document.querySelectorAll("div.matches")) browseMatches(/** @type {HTMLElement} */ (root));
