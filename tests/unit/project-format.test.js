import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { packProject, unpackProject } from "../../www/src/model/project-format.js";

const PROJECT = readFileSync(new URL("../fixtures/373b541/project.eigenlens", import.meta.url));

/** Unpacks `blob`, with each file's content as bytes. */
async function readProject(blob) {
  const { files, ...fields } = await unpackProject(blob, "test.eigenlens");
  const readFile = async (file) => ({ ...file, content: Buffer.from(await file.content.arrayBuffer()) });
  return { ...fields, files: await Promise.all(files.map(readFile)) };
}

test("unpackProject rejects a project with any one bit flipped, or returns it unchanged", async (t) => {
  const expected = await readProject(new Blob([PROJECT]));
  let rejectedCount = 0;
  for (let bit = 0; bit < 8 * PROJECT.length; bit++) {
    const bytes = Buffer.from(PROJECT);
    bytes[bit >> 3] ^= 1 << (bit & 7);
    const actual = await readProject(new Blob([bytes])).catch((error) => error);
    if (actual instanceof Error) {
      assert.match(actual.message, /is not a whole Eigenlens project|larger than the limit/);
      rejectedCount++;
    } else assert.deepEqual(actual, expected, `bit ${bit}`);
  }
  t.diagnostic(`${rejectedCount} of ${8 * PROJECT.length} flips were rejected`);
});

test("unpackProject verifies the checksum of a file that is inflated in a worker and checked in several chunks", async () => {
  const content = Buffer.alloc(40e6, "1.5,2.25,3\n");
  const file = { id: "upload-1", name: "large.csv", companion: false, readings: [], content: new Blob([content]) };
  const project = await packProject({ view: "data=upload-1", lessons: [], open: null, files: [file] });
  assert.ok((await readProject(project)).files[0].content.equals(content));
  const bytes = await project.bytes();
  bytes[Math.floor(0.95 * bytes.length)] ^= 1;
  await assert.rejects(readProject(new Blob([bytes])), /not a whole Eigenlens project/);
});
