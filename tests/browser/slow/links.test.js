// The view in the URL: round trips, browser history, and invalid links.
import assert from "node:assert/strict";
import { assertAllClose } from "../../support/numbers.js";
import {
  clickButton,
  dragPointer,
  exportFile,
  navigateToHash,
  reloadPage,
  seekToStep,
  selectOption,
  setNumber,
  uploadFile,
} from "../support/actions.js";
import { assertScreenshot } from "../support/assertions.js";
import { createPageTest, waitUntilIdle, withNewPage } from "../support/harness.js";
import {
  captureScreenshot,
  getAlert,
  getAxisTitles,
  getFitError,
  getHash,
  getStepLabel,
  getSummary,
  waitForAlert,
  waitForHash,
} from "../support/queries.js";
import { MINIMAL_CSV } from "../support/sample-tables.js";

const pageTest = createPageTest();

/** Moves the keyboard cursor to the next row in both plots, and returns the `cx` and `cy` of its two markers. */
async function getCursorCoordinates(page) {
  for (const plotSelector of ["#input .scatter", "#projection .scatter"]) await page.locator(plotSelector).press("n");
  return page
    .locator(".hovered")
    .evaluateAll((markers) =>
      markers.flatMap((marker) => ["cx", "cy"].map((name) => Number(marker.getAttribute(name)))),
    );
}

/** Runs in the page: makes history updates throw or do nothing until `window.isHistoryBlocked` is cleared. */
function mockBlockedHistory(shouldThrow) {
  window.isHistoryBlocked = !location.hash.includes("upload-");
  for (const name of ["pushState", "replaceState"]) {
    history[name] = (...args) => {
      if (!window.isHistoryBlocked) History.prototype[name].apply(history, args);
      else if (shouldThrow) throw new DOMException("More than 100 calls per 10 seconds.", "SecurityError");
    };
  }
}

pageTest("the URL restores the view after Back, Forward and a reload", "#data=spiral&data.noise=0.1", async (page) => {
  await selectOption(page, "Method", "kpca");
  await setNumber(page, "Gamma", 7);
  await clickButton(page, "Contours");
  await selectOption(page, "Colour", "x");
  assert.equal(
    getHash(page),
    "#data=spiral&data.noise=0.1&method=kpca&gamma=7&colour=x&show=contour-lines&turn=1,0,0,-1&v=2",
  );
  const axisTitles = await getAxisTitles(page);
  const screenshot = await captureScreenshot(page, "#input");
  await page.goBack();
  await waitUntilIdle(page);
  assert.match(await getAxisTitles(page), /: PC1/);
  await page.goForward();
  await reloadPage(page);
  assert.equal(await getAxisTitles(page), axisTitles);
  await assertScreenshot(page, "#input", screenshot);
});

pageTest(
  "a link restores the cameras, the alignment, the paused step and the selection",
  "#data=wine&method=tsne&dims=3&seed=4&plots=both",
  async (page) => {
    await seekToStep(page, 70);
    await dragPointer(page, "#projection .scatter", [0.5, 0.5], [0.6, 0.55]);
    await page.locator("#input .scatter").press("+");
    await clickButton(page, "cultivar 2");
    await page.mouse.move(0, 0);
    const link = await waitForHash(page, /input\.camera=.*&camera=.*&turn=.*&iteration=70&select=60-130&v=2$/);
    const expectedCoordinates = await getCursorCoordinates(page);
    assert.equal(expectedCoordinates.length, 4);
    await withNewPage(page, link, async (otherPage) => {
      assert.equal(await getStepLabel(otherPage), "Step 70");
      assert.match(await otherPage.locator("#selection").innerText(), /71 rows selected/);
      assertAllClose(await getCursorCoordinates(otherPage), expectedCoordinates, 0.1);
    });
  },
);

pageTest(
  "an unknown data set or a failing parameter gives an error and a usable page",
  "#data=nowhere",
  async (page) => {
    assert.match(await waitForAlert(page), /There is no data set “nowhere”/);
    assert.match(await getAxisTitles(page), /92.5 %/);
    await navigateToHash(page, "#data=iris&method=kpca&gamma=1e12");
    assert.match(await getFitError(page), /Lower gamma/);
    await clickButton(page, "Reset Gamma");
    assert.match(await getAxisTitles(page), /KPC1/);
  },
);

pageTest("a malformed link gives an error and a usable page", "#data=wine&camera=1,2&axes=x", async (page) => {
  assert.match(await waitForAlert(page), /damaged.*camera, axes/);
  assert.match(await getAxisTitles(page), /36.2 %/);
  for (const [link, expectedMessage] of Object.entries({
    "#data=wine&v=3": /newer Eigenlens/,
    "#lesson=nothing": /no lesson “nothing”/,
    "#lesson=ica&step=9": /has no step 9/,
    "#lesson=own&text=%7B%22title%22%3A%22A%22,%22steps%22%3A%5B%7B%22vi": /cut short/,
  })) {
    await navigateToHash(page, link);
    assert.match(await waitForAlert(page), expectedMessage);
    assert.match(await getAxisTitles(page), /92.5 %/);
  }
});

pageTest("unknown or invalid fields are reported, and the valid fields apply", "#data=iris&gamma=2", async (page) => {
  assert.match(await getAlert(page), /: gamma\.$/);
  assert.match(await getAxisTitles(page), /PC1 \(92.5 %\)/);
  for (const [validFields, invalidFields, reportedNames] of [
    ["data=wine&method=pca&dims=3", "gamma=2&x=1&constructor=1", "gamma, x, constructor"],
    ["data=wine&method=kpca&dims=3", "gamma=-1&kernel=none", "gamma, kernel"],
    ["data=wine&method=pca&rank=3", "dims=1.5&whiten=yes&seed=&scaling=0x1", "dims, whiten, seed, scaling"],
    ["data=wine&method=pca", "dims=2&dims=3&exclude=9-3", "dims, exclude"],
    ["data=fitness&method=cca", "x=nothing", "x"],
    ["data=moons&data.size=50&method=pca", "data.noise=loud&data.colour=1", "data.noise, data.colour"],
    ["data=drawn&method=lda", "data.points=1,2,0,3", "data.points"],
    ["data=wine&role.hue=ignored&method=pca", "role.nothing=label", "role.nothing"],
    ["data=wine&role.hue=ignored&method=pca", "role.ash=nothing&metadata=x", "metadata, role.ash"],
    ["data=wine&method=pca&dims=3", "colour=nothing&shape=nothing", "colour, shape"],
    ["data=wine&method=pca", "select=9-3", "select"],
  ]) {
    await navigateToHash(page, `#${validFields}&${invalidFields}`);
    const message = await getAlert(page);
    assert.ok(message.endsWith(`: ${reportedNames}.`), `${invalidFields}: ${message}`);
    assert.equal(await page.locator(".error-message").count(), 0, invalidFields);
    assert.equal(getHash(page), `#${validFields}&v=2`);
  }
  await navigateToHash(page, "#data=wine&method=nothing&scaling=minmax&perplexity=5");
  assert.match(await getAlert(page), /: method, perplexity\.$/);
  assert.equal(getHash(page), "#data=wine&method=pca&scaling=minmax&v=2");
});

pageTest("valid fields remain in the link when the fit fails for another reason", "", async (page) => {
  await navigateToHash(page, "#data=moons&method=kpca&gamma=3&transform=log");
  assert.match(await getFitError(page), /logarithm is undefined/);
  assert.equal(await getAlert(page), "");
  assert.equal(getHash(page), "#data=moons&method=kpca&gamma=3&transform=log&v=2");
  await navigateToHash(page, "#data=iris&method=kpca&gamma=1e12&dims=9999");
  assert.equal(await getAlert(page), "");
  await setNumber(page, "Gamma", -1);
  assert.match(await getFitError(page), /above zero/);
});

for (const shouldThrow of [true, false]) {
  const condition = shouldThrow ? "throw" : "are ignored";
  pageTest(`the page works while history updates ${condition}, and updates the URL afterward`, "", async (page) => {
    await page.addInitScript(mockBlockedHistory, shouldThrow);
    await navigateToHash(page, "#data=wine");
    await reloadPage(page);
    await selectOption(page, "Method", "lda");
    await uploadFile(page, "small.csv", MINIMAL_CSV);
    assert.ok((await exportFile(page, "Tables", "Coordinates")).bytes.length > 0);
    await page.evaluate(() => (window.isHistoryBlocked = false));
    await waitForHash(page, /data=upload-/);
    await reloadPage(page);
    assert.match(await getSummary(page), /^small.csv/);
    await page.goBack();
    await page.locator(".summary", { hasText: "Wine" }).waitFor();
  });
}
