// Reads and writes the page's IndexedDB store, as any other page of the same origin can.

/** Returns every `[key, value]` of the store, with each Blob replaced by `{ base64 }`. */
export const dumpStorage = (page) =>
  page.evaluate(async () => {
    const toPromise = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const serialize = async (value) => {
      if (value instanceof Blob) return { base64: (await value.bytes()).toBase64() };
      if (!value?.ciphertext) return value;
      return { ...value, ciphertext: await serialize(value.ciphertext) };
    };
    const request = indexedDB.open("eigenlens");
    request.onupgradeneeded = () => request.result.createObjectStore("work");
    const database = await toPromise(request);
    const store = database.transaction("work").objectStore("work");
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(toPromise));
    database.close();
    return Promise.all(keys.map(async (key, index) => [key, await serialize(values[index])]));
  });

/** Writes `entries`, in the format of `dumpStorage`, to the store. */
export const loadStorage = (page, entries) =>
  page.evaluate(async (entries) => {
    const deserialize = (value) => {
      if (value.base64 !== undefined) return new Blob([Uint8Array.fromBase64(value.base64)]);
      return value.ciphertext ? { ...value, ciphertext: deserialize(value.ciphertext) } : value;
    };
    const request = indexedDB.open("eigenlens");
    request.onupgradeneeded = () => request.result.createObjectStore("work");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction("work", "readwrite");
    for (const [key, value] of entries) transaction.objectStore("work").put(deserialize(value), key);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    request.result.close();
  }, entries);

/** Returns those of `texts` that occur in a key, a value or a Blob of `entries`. */
export function findPlaintext(entries, texts) {
  const decodeBlob = (key, value) => (key === "base64" ? atob(value) : value);
  const content = JSON.stringify(entries, decodeBlob);
  return texts.filter((text) => content.includes(text));
}

export const countStoredFiles = (entries) => entries.filter(([, value]) => value.base64 !== undefined).length;

/** Polls the store until `predicate` is true of its entries. */
export async function waitForStorage(page, predicate) {
  const deadline = Date.now() + 20_000;
  while (!predicate(await dumpStorage(page))) {
    if (Date.now() > deadline) throw new Error(`Timed out waiting for the storage to satisfy ${predicate}`);
    await page.waitForTimeout(50);
  }
}
