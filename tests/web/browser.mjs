/* Opens exported pages in the system's Chromium, headless and without a network. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const LAPTOP = { viewport: { width: 1366, height: 680 } };
export const PHONE = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true };

export function launch() {
  const executablePath = (process.env.PATH ?? "").split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("chromium is not on the PATH");
  const args = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args });
}

/** `page.faults` collects what the console is told, and every request for anything but a file. */
export async function open(browser, device, path, hash = "") {
  const page = await (await browser.newContext(device)).newPage();
  page.faults = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => page.faults.push(message.text()));
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || page.faults.push(request.url()));
  await visit(page, path, hash);
  return page;
}

export async function visit(page, path, hash = "") {
  await page.goto(pathToFileURL(path).href + hash);
  await page.waitForSelector("#player:not([hidden]), #lessons");
}
