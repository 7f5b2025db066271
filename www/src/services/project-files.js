// Projects as files: a saved lesson, and a copy of this page with a project embedded in it.
import { decodeBase64, encodeBase64 } from "../lib/blobs.js";
import { downloadFile } from "../lib/download.js";
import { toFileStem } from "../lib/format.js";
import { createLessonProject } from "../model/project.js";
import { PROJECT_EXTENSION, packProject, unpackProject } from "../model/project-format.js";

/** A browser cannot hold a much longer page as one string. */
const MAX_EMBEDDED_MEGABYTES = 200;

/** Returns an empty Blob for malformed input, which `unpackProject` reports as damaged. @param {string} base64 */
function decodeArchive(base64) {
  try {
    return new Blob([decodeBase64(base64)]);
  } catch {
    return new Blob();
  }
}

/**
 * Must be called before anything is rendered, since it copies the document.
 * @param {import("../store/index.js").Store} store
 */
export function createProjectFiles({ uploads }) {
  const originalDocument = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  const projectTemplate = /** @type {HTMLTemplateElement} */ (originalDocument.querySelector("#project"));
  return {
    /** Returns the project that this page was saved with, or null. */
    async loadEmbeddedProject() {
      const base64 = projectTemplate.innerHTML;
      return base64 ? unpackProject(decodeArchive(base64), "The project in this page") : null;
    },
    /** @param {import("../model/project.js").Project} project */
    async exportHtml(project) {
      const archive = await packProject(project);
      if (archive.size > MAX_EMBEDDED_MEGABYTES * 1e6)
        throw new Error(`A web page can hold ${MAX_EMBEDDED_MEGABYTES} MB of packed data. Save a project instead.`);
      const base64 = await encodeBase64(archive);
      projectTemplate.innerHTML = "";
      const html = originalDocument.outerHTML;
      const offset = html.indexOf("</template>", html.indexOf(projectTemplate.outerHTML));
      return new Blob(["<!doctype html>\n", html.slice(0, offset), base64, html.slice(offset)], { type: "text/html" });
    },
    /** @param {import("../model/lesson.js").Lesson} lesson */
    async downloadLesson(lesson) {
      const archive = await packProject(createLessonProject(uploads.all.peek(), lesson));
      downloadFile(archive, toFileStem(lesson.title) + PROJECT_EXTENSION);
    },
  };
}
