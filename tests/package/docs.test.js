import assert from "node:assert/strict";
import { test } from "node:test";
import { readRepositoryFile } from "../support/files.js";
import { datasets, methods } from "./harness.js";

test("the docs mention every method, parameter and data set", () => {
  const docs = ["methods", "preparation", "links"].map((name) => readRepositoryFile(`docs/${name}.md`, "utf8")).join();
  const ids = [
    ...methods().flatMap(({ id, params }) => [id, ...params.map(({ name }) => name)]),
    ...datasets().map(({ id }) => id),
  ];
  const undocumentedIds = ids.filter((id) => !docs.includes(`\`${id}\``));
  assert.deepEqual(undocumentedIds, []);
});
