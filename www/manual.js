// Renders the manual's pages as the HTML of the Help dialog.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

/** The pages of docs/ that describe the page itself, in the order of the dialog. */
const PAGE_NAMES = [
  "plots",
  "using",
  "diagnostics",
  "worked-example",
  "style",
  "export",
  "files",
  "inference",
  "metadata",
  "preparation",
  "methods",
  "teaching",
  "projects",
  "links",
];

/**
 * Returns the id of the heading that `href` refers to, or null if that is not in the manual.
 * @param {string} href
 * @param {string} currentPageName
 */
function resolveLink(href, currentPageName) {
  const [path, fragment] = href.split("#");
  const pageName = path ? path.replace(/\.md$/, "") : currentPageName;
  if (!PAGE_NAMES.includes(pageName)) return null;
  return fragment ? `manual-${pageName}-${fragment}` : `manual-${pageName}`;
}

/** @param {string} pageName @param {string} markdown */
function renderPage(pageName, markdown) {
  const marked = new Marked(gfmHeadingId({ prefix: `manual-${pageName}-` }), {
    renderer: {
      link({ href, tokens }) {
        const id = resolveLink(href, pageName);
        const text = this.parser.parseInline(tokens);
        return id ? `<a href="#${id}">${text}</a>` : text;
      },
    },
  });
  return `<article id="manual-${pageName}">${marked.parse(markdown)}</article>`;
}

/** Returns one `<article>` for each page. @param {string} docsDirectory */
export const renderManual = (docsDirectory) =>
  PAGE_NAMES.map((name) => renderPage(name, readFileSync(join(docsDirectory, `${name}.md`), "utf8"))).join("");
