// Starts the Chromium on PATH, and opens files in it while watching for errors and requests.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, BrowserContextOptions } from "playwright-core" */

export const PHONE = { viewport: { width: 375, height: 760 }, isMobile: true, hasTouch: true };

/**
 * @param {string} variable
 * @param {string[]} names
 */
function findBrowser(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  const path = process.env[variable] ?? found;
  if (!path) throw new Error(`no ${names[0]} on PATH; install it, or set ${variable} to a browser's path`);
  return path;
}

export function launch() {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** This channel drives Mozilla's own build, through WebDriver BiDi. Playwright 1.65 needs a newer one than the ESR. */
export const launchFirefox = () =>
  firefox.launch({ channel: "moz-firefox", executablePath: findBrowser("FIREFOX", ["firefox", "firefox-esr"]) });

/**
 * Opens a file. `troubles` collects every console error, uncaught exception, dialog and request but the file's own.
 * @param {Browser} browser
 * @param {string} file
 * @param {BrowserContextOptions & { hash?: string }} options
 */
export async function open(browser, file, { hash = "", ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, ...options });
  const url = pathToFileURL(file).href;
  /** @type {string[]} */
  const troubles = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(String(error)));
  page.on("request", (request) => request.url().split("#")[0] !== url && troubles.push(`request for ${request.url()}`));
  page.on("dialog", (dialog) => {
    troubles.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  await page.goto(url + hash);
  return { page, troubles };
}
