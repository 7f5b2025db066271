// Saves a Blob through the browser's download manager.

/** The browser reads the object URL while it saves, so the URL must outlive the click. */
const REVOKE_DELAY_MS = 60_000;

/** @param {Blob} content @param {string} fileName */
export function downloadFile(content, fileName) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_DELAY_MS);
}
