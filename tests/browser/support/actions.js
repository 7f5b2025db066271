// User actions. Those that change the page's state wait until it is idle again.
import { readFileSync } from "node:fs";
import { TASK_TIMEOUT_MS, waitUntilIdle } from "./harness.js";

export async function navigateToHash(page, hash) {
  await page.evaluate((hash) => {
    location.hash = hash;
    return new Promise(requestAnimationFrame);
  }, hash);
  await waitUntilIdle(page);
}

export async function reloadPage(page) {
  await page.reload();
  await waitUntilIdle(page);
}

export async function clickByRole(page, role, name, containerSelector = "body") {
  await page.locator(containerSelector).getByRole(role, { name, exact: true }).click();
  await waitUntilIdle(page);
}

export const clickButton = (page, name, containerSelector) => clickByRole(page, "button", name, containerSelector);

export const clickTab = (page, name) => clickByRole(page, "tab", name);

export async function selectOption(page, label, value) {
  await page.getByRole("combobox", { name: label }).selectOption(value);
  await waitUntilIdle(page);
}

export async function setNumber(page, label, value) {
  const input = page.getByRole("spinbutton", { name: label, exact: true });
  await input.fill(String(value));
  await input.press("Enter");
  await waitUntilIdle(page);
}

export async function pressKey(page, key) {
  await page.keyboard.press(key);
  await waitUntilIdle(page);
}

export async function seekToStep(page, step) {
  await page.getByRole("slider", { name: "Timeline" }).fill(String(step));
  await waitUntilIdle(page);
}

/** Excludes the rows whose name contains `query`. */
export async function excludeRowsByName(page, query) {
  await page.getByRole("searchbox", { name: "Find rows by name" }).fill(query);
  await clickButton(page, "Exclude");
}

export async function openLessonEditor(page) {
  await clickButton(page, "Lessons");
  await clickButton(page, "Make your own…");
}

/** Moves the pointer along a horizontal line until a tooltip appears. `startX` and `y` are fractions of the plot. */
export async function hoverPoint(page, plotSelector, { startX = 0.1, y = 0.5 } = {}) {
  const box = await page.locator(plotSelector).first().boundingBox();
  for (let x = startX; x < 1 && !(await page.locator("#tooltip").isVisible()); x += 0.02) {
    await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
  }
}

/** Drags through `positions`, which are `[x, y]` in page pixels, with `stepCount` pointer events per segment. */
export async function dragThroughPixels(page, [start, ...positions], stepCount) {
  await page.mouse.move(...start);
  await page.mouse.down();
  for (const position of positions) await page.mouse.move(...position, { steps: stepCount });
  await page.mouse.up();
}

/** Drags through `positions`, which are `[x, y]` as fractions of the element's width and height. */
export async function dragPointer(page, selector, ...positions) {
  const box = await page.locator(selector).boundingBox();
  const pixelPositions = positions.map(([x, y]) => [box.x + x * box.width, box.y + y * box.height]);
  await dragThroughPixels(page, pixelPositions, 12);
  await waitUntilIdle(page);
}

/** Returns an in-memory file for Playwright's `setInputFiles`. */
export const createFilePayload = (name, content, mimeType = "text/csv") => ({
  name,
  mimeType,
  buffer: Buffer.from(content),
});

export async function uploadFile(page, name, content) {
  await page.setInputFiles("[aria-label='Open a file']", createFilePayload(name, content));
  await page.waitForFunction(
    (name) =>
      document.querySelector("#status .summary strong").textContent === name || document.querySelector(".alert"),
    name,
  );
  await waitUntilIdle(page);
}

/** Adds a second file through the file input `label`: "Add metadata" or "Project new rows". */
export async function addCompanionFile(page, label, name, content) {
  await page.getByLabel(label, { exact: true }).setInputFiles(createFilePayload(name, content));
  await page.locator("#sidebar .quiet, .alert").filter({ hasText: name }).first().waitFor({ state: "attached" });
  await waitUntilIdle(page);
}

export async function openProject(page, bytes, name = "work.eigenlens") {
  const previousStatus = await page.locator("#status").textContent();
  await page.setInputFiles("[aria-label='Open a file']", createFilePayload(name, bytes, "application/zip"));
  await page.waitForFunction((text) => document.querySelector("#status").textContent !== text, previousStatus);
  await waitUntilIdle(page);
}

/** Clicks a button, and returns the name and the bytes of the file that it downloads. */
export async function downloadFile(page, buttonName) {
  const downloadPromise = page.waitForEvent("download", { timeout: TASK_TIMEOUT_MS });
  await page.getByRole("button", { name: buttonName, exact: true }).click();
  const download = await downloadPromise;
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Opens the Export dialog, downloads one file from the tab `tabName`, and closes the dialog. */
export async function exportFile(page, tabName, buttonName) {
  await clickButton(page, "Export");
  await clickButton(page, tabName, "#export");
  const file = await downloadFile(page, buttonName);
  await clickButton(page, "Close");
  return file;
}
