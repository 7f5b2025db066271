import assert from "node:assert/strict";
import { datasets } from "../../package/harness.js";
import { createPageTest, REDUCED_MOTION } from "../support/harness.js";
import { SMOKE_TEST_DATASET, sweepMethods } from "../support/method-sweep.js";

const pageTest = createPageTest();

for (const { id } of datasets().filter(({ id }) => id !== SMOKE_TEST_DATASET)) {
  pageTest(
    `every method renders or names an unmet requirement on ${id}`,
    `#data=${id}`,
    async (page) => assert.notDeepEqual(await sweepMethods(page, id), []),
    REDUCED_MOTION,
  );
}
