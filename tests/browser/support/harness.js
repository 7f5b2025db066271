// Opens dist/index.html from file:// in Chromium, and registers tests on it. The benchmarks use it too.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BUILD_DIRECTORY, REPOSITORY_ROOT } from "../../support/files.js";

/** Resolves packages from www/node_modules. */
export const require = createRequire(join(REPOSITORY_ROOT, "www/package.json"));
const { chromium } = require("playwright-core");

export const PAGE_PATH = join(BUILD_DIRECTORY, "dist/index.html");
export const PAGE_URL = pathToFileURL(PAGE_PATH).href;
export const DEFAULT_VIEWPORT = { width: 1280, height: 800 };
export const TASK_TIMEOUT_MS = 120_000;

/** Page options under which iterative methods run to their result without animation. */
export const REDUCED_MOTION = { reducedMotion: "reduce" };

/** Returns the path of the first of `names` that is on PATH. */
export function findExecutable(...names) {
  const directories = process.env.PATH.split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}

export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? findExecutable("chromium"),
    // Software WebGL lets the WebGL renderer be tested without a GPU.
    args: ["--enable-unsafe-swiftshader"],
  });

export const waitUntilIdle = (page) =>
  page.waitForSelector('main[aria-busy="false"]', { state: "attached", timeout: TASK_TIMEOUT_MS });

/**
 * Opens `address`, which is a file: URL or a query and hash to append to `PAGE_URL`. `page.errors` collects uncaught
 * exceptions, console errors and warnings, and the URL of any network request.
 */
export async function openPage(browser, address = "", options = {}) {
  const page = await browser.newPage({ viewport: DEFAULT_VIEWPORT, ...options });
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.stack));
  page.on("console", (message) => {
    const isFromDriver = /GL Driver Message|willReadFrequently/.test(message.text());
    if (["error", "warning"].includes(message.type()) && !isFromDriver) page.errors.push(message.text());
  });
  page.on("request", (request) => {
    if (!/^(file|blob|data):/.test(request.url())) page.errors.push(request.url());
  });
  await page.goto(address.startsWith("file:") ? address : PAGE_URL + address);
  await waitUntilIdle(page);
  return page;
}

/** Removes the entries of `page.errors` that contain `text`, for a test that caused them on purpose. */
export function discardExpectedErrors(page, text) {
  page.errors = page.errors.filter((error) => !error.includes(text));
}

/** Calls `body` with a page at `address` in a new browser context, and asserts that the page logs no error. */
async function withPage(browser, address, body, options) {
  await using page = await openPage(browser, address, options);
  await body(page);
  assert.deepEqual(page.errors, []);
}

/** Opens `address` as another user would: in a page that shares no storage with `page`. */
export const withNewPage = (page, address, body, options) => withPage(page.context().browser(), address, body, options);

/** Launches one browser for the calling test file, and returns a getter for it. */
function registerBrowser() {
  let browser;
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());
  return () => browser;
}

/** Returns `pageTest(name, address, body, options)`, which registers a test that calls `body(page, testContext)`. */
export function createPageTest() {
  const getBrowser = registerBrowser();
  return (name, address, body, options) =>
    test(name, (testContext) => withPage(getBrowser(), address, (page) => body(page, testContext), options));
}

/**
 * Returns `multiTabTest(name, body)`, for tests with several tabs that share their storage. `body` gets
 * `openTab(address)` and the browser context. No tab may log an error.
 */
export function createMultiTabTest() {
  const getBrowser = registerBrowser();
  return (name, body) =>
    test(name, async () => {
      await using context = await getBrowser().newContext({ viewport: DEFAULT_VIEWPORT, ...REDUCED_MOTION });
      const pages = [];
      const openTab = async (address) => {
        const page = await openPage(context, address);
        pages.push(page);
        return page;
      };
      await body(openTab, context);
      const errors = pages.flatMap((page) => page.errors);
      assert.deepEqual(errors, []);
    });
}
