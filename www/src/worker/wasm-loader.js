// Loads the wasm core. It is compiled once, on the main thread, and every worker instantiates the same module.
import { ZSTDDecoder } from "zstddec";
import { decodeBase64 } from "../lib/blobs.js";

/** `(module (func (result v128) (i8x16.splat (i32.const 0))))` */
const SIMD_TEST_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** @param {string} zstdBase64 */
export async function decompressCore(zstdBase64) {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return /** @type {Uint8Array<ArrayBuffer>} */ (decoder.decode(decodeBase64(zstdBase64)));
}

export async function supportsSimd() {
  try {
    await WebAssembly.compile(Uint8Array.from(SIMD_TEST_MODULE));
    return true;
  } catch {
    return false;
  }
}
