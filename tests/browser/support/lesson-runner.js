// Steps through a built-in lesson, and checks each step's layout, link and statements, before and after its task.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { start, Table } from "../../package/harness.js";
import { REPOSITORY_ROOT, readRepositoryFile } from "../../support/files.js";
import { clickButton } from "./actions.js";
import { REDUCED_MOTION, waitUntilIdle } from "./harness.js";
import { setLinkField } from "./lesson-actions.js";
import { waitForHash } from "./queries.js";

export const LESSONS = readdirSync(join(REPOSITORY_ROOT, "www/lessons")).map((name) =>
  JSON.parse(readRepositoryFile(`www/lessons/${name}`)),
);

/** `make test` runs this lesson, and `make test-all` the others. */
export const SMOKE_TEST_LESSON_ID = "rotation";

/** A lecture room: a low-resolution projector, and no network. */
const PROJECTOR_OPTIONS = { ...REDUCED_MOTION, offline: true, viewport: { width: 1024, height: 768 } };

/** The link fields that are not options of the method. */
const VIEW_FIELDS = [
  "data",
  "method",
  "show",
  "hide",
  "angle",
  "probe",
  "focus",
  "axes",
  "input",
  "compare",
  "colour",
  "v",
];

/** Runs in the page. */
function inspectStep() {
  const queryVisible = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const overflows = (element) =>
    element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 2;
  return {
    title: document.querySelector(".lesson h3").textContent,
    quotedNumbers: Object.fromEntries(
      queryVisible(".lesson data").map(({ dataset, value }) => [dataset.name, Number(value)]),
    ),
    isComparing: queryVisible("#compare").length > 0,
    panelIds: queryVisible("main .panel, .cards .card").map((panel) => panel.dataset.id ?? panel.id),
    controlCount: queryVisible(".lesson .control, .panel footer .chip").length,
    captions: queryVisible("main figcaption, main .caption").map((caption) => caption.textContent.trim()),
    errors: [
      ...queryVisible(".error-message, .alert, .temml-error").map((element) => element.textContent),
      ...queryVisible("#sidebar, main, .formula")
        .filter(overflows)
        .map((element) => `${element.id || element.className} overflows`),
    ],
    hasMissingNumber: queryVisible(".lesson :is(data, mi)").some(({ textContent }) => textContent === "…"),
  };
}

/** Fits the link `view` through the package, with `overrides` replacing its fields. The run gains a `table` field. */
function fitView(view, overrides) {
  const fields = { ...Object.fromEntries(new URLSearchParams(view)), ...overrides };
  const datasetOptions = {};
  const methodOptions = {};
  for (const [name, value] of Object.entries(fields)) {
    if (name.startsWith("data.")) datasetOptions[name.slice("data.".length)] = value;
    else if (!name.includes(".") && !VIEW_FIELDS.includes(name)) methodOptions[name] = value;
  }
  const table = Table.builtIn(fields.data, datasetOptions);
  const run = start(table, fields.method, methodOptions);
  run.step(1e6);
  return Object.assign(run, { table });
}

async function waitForStepHash(page, lessonId, stepIndex) {
  const stepField = stepIndex > 0 ? `&step=${stepIndex + 1}` : "";
  // When an iterative run ends, the link gains its view, because `turn` holds the final alignment.
  const isIterative = (await page.locator("#timeline output").count()) > 0;
  const viewFields = isIterative ? "&data=.*&turn=[^&]+.*" : "";
  await waitForHash(page, new RegExp(`^#lesson=${lessonId}${stepField}${viewFields}&v=\\d+$`));
}

/**
 * Asserts the layout of `step`, and returns the context of its predicates.
 * @param {{ set?: object, error?: RegExp }} tryEntry What has been applied to the step.
 */
async function createCheckContext(page, step, { set, error } = {}) {
  const { quotedNumbers, captions, isComparing, ...layout } = await page.evaluate(inspectStep);
  const expectedLayout = { title: step.title, controlCount: step.controls.length };
  if (error) {
    const { title, controlCount, errors } = layout;
    assert.deepEqual({ title, controlCount, errorCount: errors.length }, { ...expectedLayout, errorCount: 1 });
    assert.match(errors[0], error);
  } else {
    const panelIds = isComparing ? [] : step.panels;
    assert.deepEqual(layout, { ...expectedLayout, panelIds, errors: [], hasMissingNumber: false });
  }
  /** By the JSON of their overrides. */
  const runs = new Map();
  return {
    getNumber: (name) => quotedNumbers[name] ?? assert.fail(`${step.title} does not quote ${name}`),
    fitStep: (overrides = {}) =>
      runs.getOrInsertComputed(JSON.stringify(overrides), () => fitView(step.view, { ...set, ...overrides })),
    captions,
    page,
    quotedNumbers,
    isComparing,
  };
}

async function assertTry(page, step, tryEntry, before) {
  const { set = {}, action, check } = tryEntry;
  for (const [name, value] of Object.entries(set)) await setLinkField(page, name, value);
  const actionResult = await action?.(page);
  await waitUntilIdle(page);
  const context = await createCheckContext(page, step, tryEntry);
  const details = JSON.stringify({ set, actionResult, numbers: context.quotedNumbers, captions: context.captions });
  assert.ok(await check({ ...context, before, actionResult }), `${step.title}, after its task: ${details}`);
}

async function assertLessonSteps(page, { id, steps }) {
  const { ASSERTIONS, TRIES } = await import(`./lessons/${id}.js`);
  assert.equal(ASSERTIONS.length, steps.length);
  for (const [stepIndex, step] of steps.entries()) {
    if (stepIndex > 0) await clickButton(page, "Next");
    const context = await createCheckContext(page, step);
    assert.equal(context.isComparing, step.view.includes("compare="));
    await waitForStepHash(page, id, stepIndex);
    assert.ok(await ASSERTIONS[stepIndex](context), `${step.title}: ${JSON.stringify(context.quotedNumbers)}`);
    const tryEntries = [TRIES[stepIndex] ?? []].flat();
    assert.equal(tryEntries.length > 0, Boolean(step.task), `${step.title} needs a TRIES entry if it has a task`);
    for (const [entryIndex, tryEntry] of tryEntries.entries()) {
      if (entryIndex > 0) await clickButton(page, "Reset", ".lesson");
      await assertTry(page, step, tryEntry, context);
    }
  }
}

export function registerLessonTest(pageTest, lesson) {
  const name = `the lesson “${lesson.title}” makes only true statements, also after each step's task`;
  pageTest(name, `#lesson=${lesson.id}`, (page) => assertLessonSteps(page, lesson), PROJECTOR_OPTIONS);
}
