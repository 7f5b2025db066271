// Encrypts the private part of a lesson step with a key that is derived from the files that the step uses. So a link
// can hold the author's roles, exclusions and read options, and only a reader who has the same files can read them.
import { decodeBase64, encodeBase64 } from "../lib/blobs.js";
import { parseView } from "../model/link-codec.js";
import { createViewProject } from "../model/project.js";
import { getUploadIds } from "../model/state.js";
import { isValidReading } from "../model/stored-readings.js";
import { findUpload } from "../model/upload.js";
import { decryptBlob, encryptBlob } from "./persistence/cipher.js";

/**
 * @typedef {import("../model/lesson.js").Step} Step
 * @typedef {import("../model/upload.js").Upload} Upload
 * @typedef {(content: Blob) => Promise<ArrayBuffer>} FileHasher
 */

// The labels and the lengths are a stored format.
const KEY_LABEL = "eigenlens step key";
const FINGERPRINT_LABEL = "eigenlens file fingerprint";
const FINGERPRINT_LENGTH = 9;
/** Hashing in chunks bounds the memory, and the time for which the main thread is blocked. */
const HASH_CHUNK_LENGTH = 2 ** 23;

/** WebCrypto needs file:, localhost or HTTPS. */
export const isEncryptionAvailable = () => Boolean(crypto.subtle);

/** Returns the SHA-256 of the concatenation of `parts`. @param {BlobPart[]} parts */
const hashParts = async (parts) => crypto.subtle.digest("SHA-256", await new Blob(parts).arrayBuffer());

/** @param {Blob} content */
async function hashContent(content) {
  const chunkHashes = [];
  for (let start = 0; start < content.size; start += HASH_CHUNK_LENGTH)
    chunkHashes.push(await hashParts([content.slice(start, start + HASH_CHUNK_LENGTH)]));
  return hashParts(chunkHashes);
}

/** Returns a function that reads each Blob only once. @returns {FileHasher} */
export function createFileHasher() {
  /** @type {WeakMap<Blob, Promise<ArrayBuffer>>} */
  const hashes = new WeakMap();
  return (content) => {
    const hash = hashes.get(content) ?? hashContent(content);
    hashes.set(content, hash);
    return hash;
  };
}

/** Identifies a file without revealing its key. @param {Blob} content @param {FileHasher} hashFile */
export async function computeFingerprint(content, hashFile) {
  const hash = await hashParts([FINGERPRINT_LABEL, await hashFile(content)]);
  return encodeBase64(new Blob([hash.slice(0, FINGERPRINT_LENGTH)]));
}

/** @param {Upload[]} files @param {FileHasher} hashFile */
async function deriveKey(files, hashFile) {
  const fileHashes = await Promise.all(files.map(({ content }) => hashFile(content)));
  return [...new Uint8Array(await hashParts([KEY_LABEL, ...fileHashes]))];
}

/**
 * Returns `step` with an `encryptedView`, or unchanged if it has one, uses no upload, or `uploads` lacks one.
 * @param {Step} step
 * @param {Upload[]} uploads
 * @param {FileHasher} hashFile
 * @returns {Promise<Step>}
 */
export async function encryptStep(step, uploads, hashFile) {
  const { view } = step;
  const { files } = createViewProject(uploads, view);
  const hasAllFiles = getUploadIds(parseView(view).state).every((id) => findUpload(files, id));
  if (step.encryptedView || files.length === 0 || !hasAllFiles) return step;
  const plaintext = new Blob([JSON.stringify({ view, readings: files.map(({ readings }) => readings) })]);
  const ciphertext = await encodeBase64(await encryptBlob(plaintext, await deriveKey(files, hashFile), KEY_LABEL));
  const publicFiles = await Promise.all(
    files.map(async ({ id, content }) => ({ id, fingerprint: await computeFingerprint(content, hashFile) })),
  );
  return { ...step, encryptedView: { files: publicFiles, ciphertext } };
}

/**
 * Returns the author's view, and `files` with the author's readings.
 * @param {string} ciphertext Of a step's `encryptedView`.
 * @param {Upload[]} files Those that the `encryptedView` lists, in its order.
 * @param {FileHasher} hashFile
 * @returns {Promise<{ view: string, files: Upload[] }>}
 * @throws {Error} If `files` are not the author's, or `ciphertext` is damaged.
 */
export async function decryptView(ciphertext, files, hashFile) {
  const plaintext = await decryptBlob(
    new Blob([decodeBase64(ciphertext)]),
    await deriveKey(files, hashFile),
    KEY_LABEL,
  );
  const { view, readings } = JSON.parse(await plaintext.text());
  if (typeof view !== "string" || !readings.flat().every(isValidReading))
    throw new TypeError("An encrypted view must hold a string view and valid readings.");
  return { view, files: files.map((file, index) => ({ ...file, readings: [...readings[index]] })) };
}
