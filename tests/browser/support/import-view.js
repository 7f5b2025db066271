// Actions and queries in the import view.
import { clickButton, createFilePayload } from "./actions.js";
import { waitUntilIdle } from "./harness.js";

export const openImportView = (page) => clickButton(page, "How it was read");

export const closeImportView = (page) => clickButton(page, "Done");

export const isImportViewOpen = (page) => page.locator("#import").evaluate(({ open }) => open);

/** Opens a file for which the import view opens by itself. */
export async function uploadIntoImportView(page, name, content) {
  await page.setInputFiles("[aria-label='Open a file']", createFilePayload(name, content));
  await page.locator("#import[open] td").first().waitFor();
  await waitUntilIdle(page);
}

/** Runs `action` with the import view open, and closes it. */
export async function withImportView(page, action) {
  await openImportView(page);
  await action();
  await closeImportView(page);
}

export const getLineHeading = (page, line) => page.locator(`#import tbody th:has(b:text-is("${line}"))`);

export const getColumnHeading = (page, column) => page.locator(`#import thead th:has(b:text-is("${column}"))`);

export const getCell = (page, line, column) =>
  page.locator(`#import tbody tr:has(th b:text-is("${line}")) td[aria-colindex="${column + 1}"]`);

/** Clicks `cell`, and then the item `label` of its menu. */
export async function selectMenuItem(page, cell, label) {
  await cell.click();
  await page.getByRole("menu").getByText(label, { exact: true }).click();
  await waitUntilIdle(page);
}

/** Returns the table's size as the view's header states it. */
export const getImportStatus = (page) => page.locator(".import-status").innerText();

export const getImportMessage = async (page) => (await page.locator(".import-message p").allInnerTexts()).join();
