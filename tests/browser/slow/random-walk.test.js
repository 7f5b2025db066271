// Performs a seeded sequence of random actions. The environment variables SEED and ACTIONS select another sequence.
import assert from "node:assert/strict";
import { readFixture, readRepositoryFile } from "../../support/files.js";
import { createUint32Generator } from "../../support/numbers.js";
import { clickButton, navigateToHash } from "../support/actions.js";
import { createPageTest, openPage, REDUCED_MOTION, waitUntilIdle } from "../support/harness.js";
import { getHash } from "../support/queries.js";

const pageTest = createPageTest();
const ACTION_COUNT = Number(process.env.ACTIONS ?? 3000);
const CHECK_INTERVAL = 100;
const MEMORY_SAMPLE_INTERVAL = ACTION_COUNT / 3;

const FILES = [
  ...["iris", "wine", "cities", "ratings"].map((name) => readRepositoryFile(`assets/${name}.csv`)),
  readFixture("workbook.xlsx"),
  Buffer.from("a,b\n1,2\n3"),
  Buffer.from("a;b;c\n1,5;;x\n2;4;y\n3;1;x\n;;"),
  Buffer.from(""),
  Buffer.from("one two three\nthree four five\nfive six one"),
];

const nextUint32 = createUint32Generator(Number(process.env.SEED ?? 1));
const sampleUniform = () => nextUint32() / 2 ** 32;
const sampleItem = (items) => items[Math.floor(sampleUniform() * items.length)];

/**
 * Runs in the page: operates one visible control, and returns a description for the log. Both fractions are in [0, 1).
 * It downloads no files, and limits the size parameters so that fits remain fast.
 */
function operateControl({ controlFraction, valueFraction, isMenuOnly }) {
  const scope = document.querySelector("dialog[open], :popover-open") ?? document;
  const selector = isMenuOnly ? "select" : "button:enabled, a, select, summary, [type=range], [type=checkbox]";
  const controls = [...scope.querySelectorAll(selector)].filter(
    (control) =>
      control.checkVisibility() && !control.matches("dialog .button") && !/^(Save|Copy)/.test(control.textContent),
  );
  const control = controls[Math.floor(controlFraction * controls.length)];
  if (!control) return "no-op";
  if (control.matches("select")) {
    control.selectedIndex = Math.floor(valueFraction * control.options.length);
    control.dispatchEvent(new Event("change"));
  } else if (control.type === "range") {
    const isSizeParameter = /Points|Texts|Dimensions|Components/.test(control.ariaLabel);
    control.value = valueFraction * control.max * (isSizeParameter ? 0.45 : 1);
    control.dispatchEvent(new Event("input"));
  } else {
    control.click();
  }
  return `${control.ariaLabel ?? control.textContent.trim().slice(0, 20)} ${control.value ?? ""}`;
}

/** Runs in the page, because Playwright's `setInputFiles` would retain each file input in memory. */
function setFileInput({ label, base64 }) {
  const input = document.querySelector(`[aria-label="${label}"]`);
  if (!input) return "no-op";
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.fromBase64(base64)], "file.csv"));
  input.files = transfer.files;
  input.dispatchEvent(new Event("change"));
  return label;
}

/** Runs in the page. */
function traverseHistory(direction) {
  if (direction === "forward") history.forward();
  else if (navigation.canGoBack) history.back();
  return direction;
}

async function pressRandomKey(page) {
  const key = sampleItem(["Escape", "PageDown", "Control+z", "n"]);
  await page.keyboard.press(key);
  return key;
}

async function dragRandomly(page) {
  const modifier = sampleItem(["Shift", "Alt"]);
  const moveWithinPlots = () => page.mouse.move(380 + sampleUniform() * 850, 130 + sampleUniform() * 250);
  if (await page.locator("dialog[open]").count()) return "no-op";
  await page.keyboard.down(modifier);
  await moveWithinPlots();
  await page.mouse.down();
  const moveCount = Math.floor(sampleUniform() * 4);
  for (let move = 0; move < moveCount; move++) await moveWithinPlots();
  await page.mouse.up();
  await page.keyboard.up(modifier);
  return "drag";
}

/** Returns a description of the action, for the log. */
function performRandomAction(page) {
  const quantile = sampleUniform();
  if (quantile < 0.03) {
    const label = sampleItem(["Open a file", "Open a file", "Add metadata", "Project new rows"]);
    return page.evaluate(setFileInput, { label, base64: sampleItem(FILES).toString("base64") });
  }
  if (quantile < 0.06) return page.evaluate(traverseHistory, "back");
  if (quantile < 0.07) return page.evaluate(traverseHistory, "forward");
  if (quantile < 0.1) return pressRandomKey(page);
  if (quantile <= 0.16) return dragRandomly(page);
  return page.evaluate(operateControl, {
    controlFraction: sampleUniform(),
    valueFraction: sampleUniform(),
    isMenuOnly: sampleUniform() < 0.3,
  });
}

/** Runs in the page: returns the visible plots, the texts that describe the fit, and the tooltip values of the first row. */
async function describeView() {
  const plot = document.querySelector("#projection .scatter");
  const pressKey = (key) => plot.dispatchEvent(new KeyboardEvent("keydown", { key }));
  // Escape must only clear the hover. While a popover is open, it does not restore a maximized plot.
  const popover = document.body.appendChild(Object.assign(document.createElement("div"), { popover: "manual" }));
  popover.showPopover();
  pressKey("Escape");
  popover.remove();
  // N skips the points that are out of view, so the camera is reset first.
  pressKey("0");
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  pressKey("n");
  const getTexts = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
  return [
    plot.ariaLabel,
    document.querySelector("main").dataset.plots,
    ...getTexts(".description, .note-list, #timeline output, #projection .error-message"),
    ...(plot.checkVisibility() ? getTexts("#tooltip:not([hidden]) dd") : []),
  ];
}

const isShowingAllControls = async (page) =>
  (await page.getByRole("button", { name: "All controls", pressed: true, includeHidden: true }).count()) > 0;

/** Asserts that `referencePage` displays the same view as `page` when it opens `link`. */
async function assertMatchesReference(page, referencePage, link, message) {
  await navigateToHash(referencePage, "#data=ratings");
  await navigateToHash(referencePage, link);
  // A link does not record whether a lesson shows all controls.
  if ((await isShowingAllControls(page)) !== (await isShowingAllControls(referencePage))) {
    await clickButton(referencePage, "All controls");
  }
  assert.deepEqual(await page.evaluate(describeView), await referencePage.evaluate(describeView), message);
}

/** Measures the page's resources in a fixed view, after garbage collection. */
async function measureIdleMemory(page, cdpSession) {
  await page.evaluate(() => document.querySelector("dialog[open]")?.requestClose());
  await navigateToHash(page, "#data=iris&method=pca&section=Covariance");
  for (let pass = 0; pass < 2; pass++) await cdpSession.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await cdpSession.send("Memory.getDOMCounters");
  return {
    nodeCount: nodes,
    listenerCount: jsEventListeners,
    heapMegabytes: (await cdpSession.send("Runtime.getHeapUsage")).usedSize / 1e6,
    workerCount: page.workers().length,
  };
}

pageTest(
  `${ACTION_COUNT} random actions cause no error, no stale view and no memory leak`,
  "",
  async (page, testContext) => {
    const cdpSession = await page.context().newCDPSession(page);
    await using referencePage = await openPage(page.context().browser(), "", REDUCED_MOTION);
    const actionLog = [];
    const memorySamples = [];
    let comparisonCount = 0;
    while (actionLog.length < ACTION_COUNT) {
      actionLog.push(await performRandomAction(page));
      // A delay lets some requests complete. The next action supersedes the others.
      if (sampleUniform() < 0.3) await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 25)));
      if (actionLog.length % CHECK_INTERVAL !== 0) continue;
      await waitUntilIdle(page);
      await page.waitForTimeout(250);
      await waitUntilIdle(page);
      const link = getHash(page);
      const recentActions = actionLog.slice(-6).join("; ");
      const message = `after ${actionLog.length} actions, at ${link.slice(0, 300)}, ending with: ${recentActions}`;
      assert.deepEqual(page.errors, [], message);
      assert.doesNotMatch(await page.locator("#status").textContent(), /stopped unexpectedly/, message);
      // A link holds neither an upload nor a lesson that has a step on one.
      const usesUpload = await page.evaluate(() => history.state.view.includes("upload-") || history.state.lessonText);
      if (!usesUpload) {
        await assertMatchesReference(page, referencePage, link, message);
        comparisonCount++;
      }
      if (actionLog.length % MEMORY_SAMPLE_INTERVAL === 0)
        memorySamples.push(await measureIdleMemory(page, cdpSession));
    }
    const memoryReport = JSON.stringify(memorySamples);
    testContext.diagnostic(`${comparisonCount} views compared; idle memory: ${memoryReport}`);
    assert.ok(comparisonCount >= ACTION_COUNT / CHECK_INTERVAL / 3);
    const [first, , last] = memorySamples;
    assert.ok(last.heapMegabytes < first.heapMegabytes + 4, memoryReport);
    assert.ok(last.nodeCount < first.nodeCount + 1500, memoryReport);
    assert.ok(last.listenerCount < first.listenerCount + 200, memoryReport);
    assert.equal(last.workerCount, 1, memoryReport);
  },
  REDUCED_MOTION,
);
