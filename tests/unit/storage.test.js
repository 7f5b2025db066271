import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { getTabKey, pruneEntries, setPlainRecord } from "../../www/src/model/storage-records.js";
import { decryptBlob, encryptBlob } from "../../www/src/services/persistence/cipher.js";

const DAY_MS = 24 * 3600e3;
const KEY = [...randomBytes(32)];

/** Returns the entries of a record that was written at time `at`, and of its file. */
function createTabEntries(tabId, kind, id, at) {
  const key = getTabKey(tabId, kind, id);
  const fileKey = getTabKey(tabId, "file", id);
  return [
    [key, { kind, key, tabId, at, fileKeys: [fileKey] }],
    [fileKey, new Blob()],
  ];
}

test("decryptBlob inverts encryptBlob at every chunk boundary", async () => {
  for (const length of [0, 1, 2 ** 20, 2 ** 20 + 1]) {
    const expected = randomBytes(length);
    const ciphertext = await encryptBlob(new Blob([expected]), KEY, "label");
    assert.equal(ciphertext.size, length + 28 * Math.max(1, Math.ceil(length / 2 ** 20)));
    assert.ok(expected.equals(await (await decryptBlob(ciphertext, KEY, "label")).bytes()));
  }
});

test("decryptBlob rejects another key, another label and a missing chunk", async () => {
  const ciphertext = await encryptBlob(new Blob([randomBytes(2 ** 21)]), KEY, "label");
  await assert.rejects(decryptBlob(ciphertext, KEY.toReversed(), "label"));
  await assert.rejects(decryptBlob(ciphertext, KEY, "other"));
  await assert.rejects(decryptBlob(ciphertext.slice(0, ciphertext.size / 2), KEY, "label"));
});

test("pruneEntries expires a closed tab's uploads, and never a lesson or an open tab's upload", () => {
  const entries = new Map([
    ...createTabEntries("open", "view", "a", 0),
    ...createTabEntries("closed", "view", "b", 0),
    ...createTabEntries("closed", "lesson", "c", 0),
  ]);
  const openKeys = ["tab open view a", "tab open file a"];
  for (const [dayCount, closedKeys] of [
    [6, ["tab closed view b", "tab closed file b", "tab closed lesson c", "tab closed file c"]],
    [8, ["tab closed lesson c", "tab closed file c"]],
    [1000, ["tab closed lesson c"]],
  ]) {
    pruneEntries(entries, { openTabIds: new Set(["open"]), now: dayCount * DAY_MS });
    assert.deepEqual([...entries.keys()], [...openKeys, ...closedKeys]);
  }
});

test("pruneEntries retains kept uploads and unknown keys, and deletes unreferenced files", () => {
  const entries = new Map([["unknown", 1]]);
  for (let index = 0; index < 20; index++) {
    const files = [{ id: `upload-${index}`, name: "a.csv", content: new Blob() }];
    setPlainRecord(entries, `record upload-${index}`, { view: "", lessons: [], open: null, files }, index);
  }
  const expectedKeys = [...entries.keys()];
  entries.set("upload-orphan", new Blob());
  pruneEntries(entries, { openTabIds: new Set(), now: 1000 * DAY_MS, maxClosedViewCount: 0 });
  assert.deepEqual([...entries.keys()], expectedKeys);
});
