// Blob conversions. The page embeds the core and a project as base64.
import { strToU8 } from "fflate";

/** @param {string} base64 @throws {DOMException} If `base64` is malformed. */
export const decodeBase64 = (base64) => /** @type {Uint8Array<ArrayBuffer>} */ (strToU8(atob(base64), true));

/** @param {Blob} content */
export async function encodeBase64(content) {
  const reader = new FileReader();
  reader.readAsDataURL(content);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const dataUrl = String(reader.result);
  return dataUrl.slice(dataUrl.indexOf(",") + 1);
}

/** Returns a Blob that no longer depends on the file or database entry behind `content`. @param {Blob} content */
export const copyToMemory = (content) => new Response(content.stream()).blob();
