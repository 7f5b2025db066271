// Opens every method on one built-in data set, and checks each of its diagnostic tabs.
import assert from "node:assert/strict";
import { methods } from "../../package/harness.js";
import { navigateToHash } from "./actions.js";
import { waitUntilIdle } from "./harness.js";

/** `make test` sweeps this data set, and `make test-all` the others. */
export const SMOKE_TEST_DATASET = "iris";

/** Runs in the page: returns the displayed error, and the ids of panels and cards that are empty or contain NaN. */
function inspectPanels() {
  const hasPixels = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  const isRendered = (container) => {
    const pointCanvas = container.querySelector(".scatter:not([hidden]) [data-painter]");
    if (pointCanvas) return hasPixels(pointCanvas);
    return container.querySelector(".body svg g, .body canvas, .body td, .body .ranking span, .error-message") !== null;
  };
  const containers = [...document.querySelectorAll(".panel, .cards .card")];
  const mainPanelCount = 2;
  return {
    error: document.querySelector(".error-message, .alert")?.textContent,
    cardCount: containers.length - mainPanelCount,
    invalidIds: containers
      .filter((container) => !isRendered(container) || /NaN|undefined|Infinity/.test(container.innerHTML))
      .map((container) => container.dataset.id ?? container.id),
  };
}

async function assertDiagnosticTabsRender(page, methodId) {
  // The last tab is the data table, which does not depend on the method.
  const tabs = (await page.getByRole("tab").all()).slice(0, -1);
  for (const [tabIndex, tab] of tabs.entries()) {
    if (tabIndex > 0) await tab.dispatchEvent("click");
    await waitUntilIdle(page);
    const { cardCount, ...actual } = await page.evaluate(inspectPanels);
    assert.deepEqual(actual, { error: undefined, invalidIds: [] }, `${methodId}, tab ${tabIndex + 1}`);
    assert.ok(cardCount > 0, methodId);
  }
}

/** Asserts that each method renders or names an unmet requirement. Returns the ids of those that rendered. */
export async function sweepMethods(page, datasetId) {
  const renderedIds = [];
  for (const method of methods()) {
    await navigateToHash(page, `#data=${datasetId}&method=${method.id}&plots=both`);
    const { error, invalidIds } = await page.evaluate(inspectPanels);
    assert.deepEqual(invalidIds, [], method.id);
    if (error) {
      assert.ok(error.startsWith(`${method.name} needs `), `${method.id}: ${error}`);
      continue;
    }
    await assertDiagnosticTabsRender(page, method.id);
    renderedIds.push(method.id);
  }
  return renderedIds;
}
