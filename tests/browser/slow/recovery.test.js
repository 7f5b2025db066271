// Failures of the worker, of start-up and of browser APIs, and input during a pending fit.
import assert from "node:assert/strict";
import { readRepositoryFile } from "../../support/files.js";
import { assertAllClose } from "../../support/numbers.js";
import { clickTab, dragPointer, reloadPage, selectOption, uploadFile } from "../support/actions.js";
import { assertScreenshot } from "../support/assertions.js";
import { exportTable, parseCoordinates } from "../support/exported-tables.js";
import { createPageTest, discardExpectedErrors, REDUCED_MOTION, waitUntilIdle } from "../support/harness.js";
import { captureScreenshot, getAxisTitles, getSummary, waitForAlert } from "../support/queries.js";
import { MINIMAL_CSV, PLANTS_CSV } from "../support/sample-tables.js";

const pageTest = createPageTest();

/** Each function runs in the worker. */
const WORKER_FAILURES = {
  "closes silently": () => setTimeout(close),
  "throws an uncaught error": () =>
    setTimeout(() => {
      throw new RangeError("out of memory");
    }),
};

/** Each function runs in the page, before its scripts. */
const START_FAILURES = {
  "a worker cannot be created": () => {
    window.Worker = class {
      constructor() {
        throw new Error("injected");
      }
    };
  },
  "the wasm module cannot be decompressed": () => {
    Response.prototype.arrayBuffer = () => Promise.reject(new Error("injected"));
  },
  "a component cannot be created": () => {
    ResizeObserver.prototype.observe = () => {
      throw new Error("injected");
    };
  },
};

/** Runs in the page: queues its messages to workers until `window.flushRequests()` is called. */
function queueRequests() {
  const { postMessage } = Worker.prototype;
  const queue = [];
  Worker.prototype.postMessage = function (message) {
    queue.push({ worker: this, message });
  };
  window.flushRequests = () => {
    Worker.prototype.postMessage = postMessage;
    for (const { worker, message } of queue) worker.postMessage(message);
  };
}

const exportCoordinateValues = async (page) => parseCoordinates(await exportTable(page, "Coordinates")).flat();

for (const [failure, injectFailure] of Object.entries(WORKER_FAILURES)) {
  pageTest(
    `the view is unchanged after the worker ${failure}`,
    "",
    async (page) => {
      await uploadFile(page, "wine.csv", readRepositoryFile("assets/wine.csv"));
      await selectOption(page, "Method", "umap");
      await dragPointer(page, "#projection .scatter", [0.5, 0.5], [0.6, 0.4]);
      await page.mouse.move(0, 0);
      const screenshot = await captureScreenshot(page, "#projection");
      const expectedValues = await exportCoordinateValues(page);
      assert.equal(expectedValues.length, 178 * 2);
      for (const sendRequest of [() => clickTab(page, "Quality"), () => exportCoordinateValues(page)]) {
        const [worker] = page.workers();
        // `evaluate` rejects if the worker closes before it replies.
        await Promise.all([worker.waitForEvent("close"), worker.evaluate(injectFailure).catch(() => {})]);
        await sendRequest();
        assertAllClose(await exportCoordinateValues(page), expectedValues, 1e-12);
        await assertScreenshot(page, "#projection", screenshot);
      }
      assert.equal(await page.locator(".cards .card").count(), 3);
      assert.equal(await page.getByRole("alert").count(), 0);
      assert.equal(page.workers().length, 1);
      discardExpectedErrors(page, "out of memory");
    },
    REDUCED_MOTION,
  );
}

pageTest("a request is retried on a new worker, with its upload, after a wasm trap", "", async (page) => {
  await uploadFile(page, "plants.csv", PLANTS_CSV);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    self.onmessage = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await selectOption(page, "Method", "kpca");
  assert.match(await getAxisTitles(page), /KPC1/);
  assert.match(await getSummary(page), /plants.csv/);
  assert.ok(!page.workers().includes(worker));
  discardExpectedErrors(page, "unreachable");
});

pageTest("the page names the missing feature when the browser lacks wasm SIMD", "", async (page) => {
  await page.addInitScript(() => {
    WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("invalid value type 's128'"));
  });
  await reloadPage(page);
  assert.match(await waitForAlert(page), /needs WebAssembly with SIMD/);
});

pageTest("an upload opens with a warning when IndexedDB is blocked", "", async (page) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await reloadPage(page);
  await uploadFile(page, "small.csv", MINIMAL_CSV);
  assert.match(await waitForAlert(page), /a reload would lose it/);
  assert.match(await getAxisTitles(page), /PC1/);
});

for (const [failure, initScript] of Object.entries(START_FAILURES)) {
  pageTest(`the page reports the original start-up error when ${failure}`, "", async (page) => {
    await page.addInitScript(initScript);
    await reloadPage(page);
    assert.match(await waitForAlert(page), /^Eigenlens could not start \(Error: injected\)/);
  });
}

pageTest("the page starts when its font fails to load", "", async (page) => {
  await page.addInitScript(() => {
    FontFaceSet.prototype.load = () => Promise.reject(new DOMException("blocked", "NetworkError"));
  });
  await reloadPage(page);
  assert.match(await getAxisTitles(page), /PC1/);
});

for (const { menu, value, enabledControls } of [
  { menu: "Method", value: "mds", enabledControls: ["scaling"] },
  { menu: "Data set", value: "wine", enabledControls: [] },
]) {
  pageTest(
    `the previous result's controls are inert while a new ${menu.toLowerCase()} is fitted`,
    "#select=1-9",
    async (page) => {
      const screeBarBox = await page.locator(".targets rect").nth(2).boundingBox();
      const excludeButtonBox = await page.getByRole("button", { name: "Exclude" }).boundingBox();
      await page.evaluate(queueRequests);
      await page.getByRole("combobox", { name: menu }).selectOption(value);
      const getNames = (controls) => controls.map(({ dataset }) => dataset.name);
      assert.deepEqual(await page.locator(".control:visible:not([inert])").evaluateAll(getNames), enabledControls);
      for (const { x, y, width, height } of [screeBarBox, excludeButtonBox]) {
        await page.mouse.click(x + width / 2, y + height / 2);
      }
      await page.evaluate(() => window.flushRequests());
      await waitUntilIdle(page);
      assert.doesNotMatch(page.url(), /rank|exclude/);
      assert.equal(await page.locator("[inert], .error-message, .alert").count(), 0);
    },
  );
}
