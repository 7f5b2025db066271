// The input with which a reader follows a step's task, and an author shares a lesson.
import assert from "node:assert/strict";
import { clickButton, dragPointer, pressKey } from "./actions.js";
import { waitUntilIdle } from "./harness.js";
import { captureScreenshot } from "./queries.js";

/** Runs in the page. Presses N in `plot` until it reaches row `rowNumber`, which is too slow through the driver. */
function stepToRow(plot, rowNumber) {
  const visitedNames = new Set();
  while (true) {
    plot.dispatchEvent(new KeyboardEvent("keydown", { key: "n" }));
    const name = document.querySelector("#tooltip strong")?.textContent;
    if (name === `Row ${rowNumber}`) return true;
    if (visitedNames.has(name)) return false;
    visitedNames.add(name);
  }
}

/** Hovers row `rowNumber`, from 1, in the first visible plot within `containerSelector`. The rows must have no names. */
export async function hoverRow(page, rowNumber, containerSelector = "main") {
  const plot = page.locator(containerSelector).locator(".scatter:visible").first();
  await plot.focus();
  assert.ok(await plot.evaluate(stepToRow, rowNumber), `No point in ${containerSelector} is row ${rowNumber}.`);
}

export const getTooltipText = (page) => page.locator("#tooltip").innerText();

async function focusRows(page, rowNumbers) {
  for (const [index, rowNumber] of rowNumbers.entries()) {
    await hoverRow(page, rowNumber);
    await pressKey(page, index === 0 ? "Enter" : "Shift+Enter");
  }
}

async function setParamControl(page, name, value) {
  const control = page.locator(`.lesson .control[data-name="${name.replace(/^data\./, "")}"]`);
  const input = control.locator("input:not([type=range]), select, .segments");
  const inputType = await input.evaluate((element) => element.type ?? "segments");
  if (inputType === "segments") await input.locator(`[value="${value}"]`).click();
  else if (inputType === "select-one") await input.selectOption(String(value));
  else if (inputType === "checkbox") await input.setChecked(String(value) === "true");
  else {
    await input.fill(String(value));
    await input.press("Enter");
  }
}

/**
 * Applies one link field through the open step's controls, and fails if the step offers none for it.
 * @param {string} name A parameter (`gamma`, `data.noise`), `angle`, `show` or `hide` for overlays, or `focus` for
 *   rows from 1. The last three take a list, or its text with commas.
 */
export async function setLinkField(page, name, value) {
  const items = String(value).split(",");
  if (name === "focus") await focusRows(page, items.map(Number));
  else if (name === "angle") await page.getByRole("slider", { name: "Angle of the line" }).fill(String(value));
  else if (name === "show" || name === "hide") {
    for (const id of items) {
      await page.locator(`.panel footer .chip[value="${id}"][aria-pressed="${name === "hide"}"]`).click();
      await waitUntilIdle(page);
    }
  } else await setParamControl(page, name, value);
  await waitUntilIdle(page);
}

/** Returns an action that runs `input(page)`, and returns whether that redrew the plot in `panelSelector`. */
export const detectRedraw = (panelSelector, input) => async (page) => {
  const screenshot = await captureScreenshot(page, panelSelector);
  await input(page);
  return screenshot !== (await captureScreenshot(page, panelSelector));
};

/** Returns an action that drags across the 3D plot in `panelSelector`, and returns whether that redrew it. */
export const createOrbitAction = (panelSelector) =>
  detectRedraw(panelSelector, (page) => dragPointer(page, `${panelSelector} .scatter`, [0.5, 0.5], [0.7, 0.4]));

/** Returns an action that hovers row `rowNumber` in the projection, and returns whether the input plot marks it. */
export const createLinkedHoverAction = (rowNumber) =>
  detectRedraw("#input", (page) => hoverRow(page, rowNumber, "#projection"));

/** Presses the editor's Copy link, and returns the link's hash. */
export async function copyLessonLink(page) {
  await page.evaluate(() => {
    window.copiedLink = new Promise((resolve) => (navigator.clipboard.writeText = async (link) => resolve(link)));
  });
  await clickButton(page, "Copy link");
  return new URL(await page.evaluate(() => window.copiedLink)).hash;
}

export const countUserLessons = (page) => page.locator("#lessons > button:not(.new)").count();

/** Returns the hash of a link to a user's lesson with `steps`. */
export const createLessonHash = (steps) =>
  `#${new URLSearchParams({ lesson: "own", text: JSON.stringify({ title: "Title", steps }) })}`;

export async function navigateBack(page) {
  await page.goBack();
  await waitUntilIdle(page);
}
