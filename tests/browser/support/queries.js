// Reads what the page displays.

/** Returns the description and the notes above the plots, with whitespace collapsed. */
export const getSummary = async (page) =>
  (await page.locator(".description, .note-list").allInnerTexts()).join(" ").replace(/\s+/g, " ").trim();

/** Returns the error banner's message, or "" if there is no banner. */
export const getAlert = async (page) => (await page.locator(".alert span").allTextContents()).join();

/** Waits for the error banner, and returns its text. */
export const waitForAlert = (page) => page.getByRole("alert").innerText();

/** Returns the message that replaces the projection when the fit fails. */
export const getFitError = (page) => page.locator("#projection .error-message").innerText();

export const getAxisTitles = (page, panelSelector = "#projection") =>
  page.locator(`${panelSelector} .scatter`).getAttribute("aria-label");

export const getCaption = (page, diagnosticId) =>
  page.locator(`.card[data-id="${diagnosticId}"] figcaption`).textContent();

export const getStepLabel = (page) => page.locator("#timeline output").textContent();

export const getHash = (page) => new URL(page.url()).hash;

/** Waits until the URL's hash, which is updated after a debounce, matches `pattern`, and returns it. */
export async function waitForHash(page, pattern) {
  await page.waitForFunction((source) => new RegExp(source).test(location.hash), pattern.source, { timeout: 10_000 });
  return page.evaluate(() => location.hash);
}

/** Returns a screenshot of a panel's scatter plot, as a base64 PNG. */
export const captureScreenshot = async (page, panelSelector) =>
  (await page.locator(`${panelSelector} .scatter`).screenshot()).toString("base64");
