import { require } from "./harness.js";

const { strToU8, zipSync } = require("fflate");
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const formatCell = (text) =>
  Number.isNaN(Number(text)) ? `<c t="inlineStr"><is><t>${text}</t></is></c>` : `<c><v>${text}</v></c>`;
const formatRow = (cells) => `<row>${cells.map(formatCell).join("")}</row>`;
const formatSheet = (rows) => `<worksheet><sheetData>${rows.map(formatRow).join("")}</sheetData></worksheet>`;
const formatRelationship = (id, type, target) =>
  `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;

/** Returns a minimal xlsx file with the rows of `sheets`, by sheet name. */
export function createWorkbook(sheets) {
  const names = Object.keys(sheets);
  const sheetElements = names.map((name) => `<sheet name="${name}" r:id="${name}"/>`);
  const sheetRelationships = names.map((name) => formatRelationship(name, "worksheet", `worksheets/${name}.xml`));
  const files = {
    "_rels/.rels": `<Relationships>${formatRelationship("r", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONSHIPS}"><sheets>${sheetElements.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${sheetRelationships.join("")}</Relationships>`,
    ...Object.fromEntries(names.map((name) => [`xl/worksheets/${name}.xml`, formatSheet(sheets[name])])),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
}
