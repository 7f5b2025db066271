// Builds and splits delimited text without quoting, so that a test controls every byte.

export const joinRows = (rows, separator = ",", lineEnding = "\n") =>
  rows.map((cells) => cells.join(separator)).join(lineEnding);

/** Splits `content`, a string or a Buffer, into rows of cells. No cell may contain a comma. */
export const splitRows = (content) =>
  String(content)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));

export const quoteCell = (text) => `"${text.replaceAll('"', '""')}"`;

/** Joins the results of `formatLine(index)` for each index below `lineCount`. */
export const generateLines = (lineCount, formatLine) =>
  Array.from({ length: lineCount }, (_, index) => formatLine(index)).join("\n");
