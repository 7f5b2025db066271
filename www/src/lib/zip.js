// Zip archives, through fflate. Reading verifies each entry's CRC-32, which fflate ignores.
import CRC32 from "crc-32";
import { unzip, zip } from "fflate";

const END_SIGNATURE = 0x06054b50;
const END_LENGTH = 22;
const ZIP64_LOCATOR_SIGNATURE = 0x07064b50;
const ZIP64_LOCATOR_LENGTH = 20;
const HEADER_SIGNATURE = 0x02014b50;
const HEADER_LENGTH = 46;
/** The event loop runs between chunks of this length. */
const CHUNK_LENGTH = 2 ** 25;

/**
 * Yields the CRC-32 of each entry, in the order of the central directory. Offsets follow the ZIP specification.
 * @param {Uint8Array} archive
 * @throws {RangeError} If an offset is outside `archive`.
 */
function* readChecksums(archive) {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.byteLength);
  /** @param {number} offset */
  const readUint32 = (offset) => view.getUint32(offset, true);
  let endOffset = archive.length - END_LENGTH;
  while (readUint32(endOffset) !== END_SIGNATURE) endOffset--;
  const locatorOffset = endOffset - ZIP64_LOCATOR_LENGTH;
  const isZip64 = readUint32(locatorOffset) === ZIP64_LOCATOR_SIGNATURE;
  let offset = readUint32(isZip64 ? readUint32(locatorOffset + 8) + 48 : endOffset + 16);
  while (readUint32(offset) === HEADER_SIGNATURE) {
    yield view.getInt32(offset + 16, true);
    // The name, the extra field and the comment follow the header.
    const lengths = [28, 30, 32].map((field) => view.getUint16(offset + field, true));
    offset += lengths.reduce((sum, length) => sum + length, HEADER_LENGTH);
  }
}

/** @param {Uint8Array} bytes */
async function computeChecksum(bytes) {
  let checksum = 0;
  for (let offset = 0; offset < bytes.length; offset += CHUNK_LENGTH) {
    if (offset > 0) await new Promise((resolve) => setTimeout(resolve));
    checksum = CRC32.buf(bytes.subarray(offset, offset + CHUNK_LENGTH), checksum);
  }
  return checksum;
}

/**
 * @param {Uint8Array} archive
 * @param {(entry: import("fflate").UnzipFileInfo) => boolean} filter Selects the entries to extract.
 * @returns {Promise<import("fflate").Unzipped>}
 * @throws {Error} If `archive` is malformed or an extracted entry does not match its CRC-32.
 */
export async function unzipVerified(archive, filter) {
  const checksums = readChecksums(archive);
  /** @type {Map<string, number | void>} */
  const expectedChecksums = new Map();
  /** fflate calls it for each entry, in the order of the central directory. @type {typeof filter} */
  const recordChecksum = (entry) => {
    expectedChecksums.set(entry.name, checksums.next().value);
    return filter(entry);
  };
  /** @type {import("fflate").Unzipped} */
  const entries = await new Promise((resolve, reject) => {
    unzip(archive, { filter: recordChecksum }, (error, result) => (error ? reject(error) : resolve(result)));
  });
  for (const [name, bytes] of Object.entries(entries)) {
    if ((await computeChecksum(bytes)) !== expectedChecksums.get(name))
      throw new Error(`The CRC-32 of zip entry ${name} does not match its content.`);
  }
  return entries;
}

/**
 * Compresses off the main thread.
 * @param {Record<string, Blob>} files By their paths in the archive.
 * @returns {Promise<Blob>}
 */
export async function createZip(files) {
  /** @type {Record<string, Uint8Array>} */
  const entries = {};
  for (const [path, content] of Object.entries(files)) entries[path] = new Uint8Array(await content.arrayBuffer());
  return new Promise((resolve, reject) => {
    zip(entries, { level: 3, consume: true }, (error, bytes) =>
      error ? reject(error) : resolve(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)])),
    );
  });
}
