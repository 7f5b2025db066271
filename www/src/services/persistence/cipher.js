// AES-256-GCM for Blobs. Each chunk is encrypted separately, so that the main thread is never blocked for long.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

export const KEY_LENGTH = 32;
const CHUNK_LENGTH = 2 ** 20;
const NONCE_LENGTH = 12;
const TAG_LENGTH = 16;

/**
 * @param {"encrypt" | "decrypt"} operation
 * @param {number[]} key
 * @returns {Promise<(nonce: Bytes, additionalData: Bytes, input: Bytes) => Promise<BufferSource>>}
 */
async function createCipher(operation, key) {
  const cryptoKey = await crypto.subtle.importKey("raw", Uint8Array.from(key), "AES-GCM", false, [operation]);
  return (iv, additionalData, input) =>
    crypto.subtle[operation]({ name: "AES-GCM", iv, additionalData }, cryptoKey, input);
}

/**
 * Concatenates the results of `transform` on each chunk of `blob`.
 * @param {Blob} blob
 * @param {number} chunkLength
 * @param {string} label
 * @param {(chunk: Bytes, additionalData: Bytes) => Promise<BlobPart[]>} transform `additionalData` encodes `label`,
 *   the chunk's index and the chunk count, so that swapped, reordered or truncated ciphertext fails to decrypt.
 */
async function mapChunks(blob, chunkLength, label, transform) {
  const chunkCount = Math.max(1, Math.ceil(blob.size / chunkLength));
  const outputs = [];
  for (let index = 0; index < chunkCount; index++) {
    const chunk = await blob.slice(index * chunkLength, (index + 1) * chunkLength).arrayBuffer();
    const additionalData = new TextEncoder().encode(`${label} ${index}/${chunkCount}`);
    outputs.push(new Blob(await transform(new Uint8Array(chunk), additionalData)));
  }
  return new Blob(outputs);
}

/** @param {Blob} plaintext @param {number[]} key @param {string} label Must be given again to decrypt. */
export async function encryptBlob(plaintext, key, label) {
  const encrypt = await createCipher("encrypt", key);
  return mapChunks(plaintext, CHUNK_LENGTH, label, async (chunk, additionalData) => {
    const nonce = crypto.getRandomValues(new Uint8Array(NONCE_LENGTH));
    return [nonce, await encrypt(nonce, additionalData, chunk)];
  });
}

/**
 * @param {Blob} ciphertext
 * @param {number[]} key
 * @param {string} label
 * @throws {Error} If `key` or `label` differs from that of `encryptBlob`, or `ciphertext` was modified.
 */
export async function decryptBlob(ciphertext, key, label) {
  const decrypt = await createCipher("decrypt", key);
  return mapChunks(ciphertext, NONCE_LENGTH + CHUNK_LENGTH + TAG_LENGTH, label, async (chunk, additionalData) => [
    await decrypt(chunk.subarray(0, NONCE_LENGTH), additionalData, chunk.subarray(NONCE_LENGTH)),
  ]);
}
