// Seeded inputs for the benchmarks.
import { generateLines } from "../tests/support/csv.js";
import { createUint32Generator, range } from "../tests/support/numbers.js";

const CLUSTER_COUNT = 10;
const LATENT_DIMENSIONS = 20;

/** Returns a generator of uniform values in the open interval (0, 1). */
function createUniformSampler(seed) {
  const nextUint32 = createUint32Generator(seed);
  return () => (nextUint32() + 0.5) / 2 ** 32;
}

/** Returns a generator of standard normal values, by the Box-Muller transform. */
function createNormalSampler(seed) {
  const sampleUniform = createUniformSampler(seed);
  return () => Math.sqrt(-2 * Math.log(sampleUniform())) * Math.cos(2 * Math.PI * sampleUniform());
}

/** Returns a file with one 120-word document per line, on 20 topics, with Zipf frequencies over 20,000 terms. */
export function generateDocuments(documentCount) {
  const sampleUniform = createUniformSampler(3);
  const sampleWord = (topic) => {
    const rank = Math.floor(20_000 ** sampleUniform());
    const topicOffset = sampleUniform() < 0.4 ? 997 * topic : 0;
    return `w${(rank + topicOffset) % 20_000}`;
  };
  const sampleDocument = (index) => Array.from({ length: 120 }, () => sampleWord(index % 20)).join(" ");
  return Buffer.from(generateLines(documentCount, sampleDocument));
}

/** Returns 10 clusters in 20 latent dimensions of decaying scale, mixed linearly into the columns, with noise. */
export function generateClusters(rowCount, columnCount) {
  const sampleNormal = createNormalSampler(7);
  const sampleVectors = (count, length) =>
    Array.from({ length: count }, () => Float64Array.from({ length }, sampleNormal));
  const centers = sampleVectors(CLUSTER_COUNT, LATENT_DIMENSIONS);
  const mixingMatrix = sampleVectors(LATENT_DIMENSIONS, columnCount);
  const values = Float64Array.from({ length: rowCount * columnCount }, () => 0.3 * sampleNormal());
  for (let row = 0; row < rowCount; row++) {
    for (const [dimension, direction] of mixingMatrix.entries()) {
      const weight = ((2 * centers[row % CLUSTER_COUNT][dimension] + sampleNormal()) * 0.85 ** dimension) / 3;
      for (let column = 0; column < columnCount; column++)
        values[row * columnCount + column] += weight * direction[column];
    }
  }
  return { values, labels: range(rowCount).map((row) => `group ${row % CLUSTER_COUNT}`) };
}

/** Returns the table of `generateClusters` as a CSV file, with six significant digits. */
export function generateClustersCsv(rowCount, columnCount, { hasLabels = false } = {}) {
  const { values, labels } = generateClusters(rowCount, columnCount);
  const header = range(columnCount).map((column) => `x${column + 1}`);
  if (hasLabels) header.push("group");
  const formatRow = (row) => {
    const cells = Array.from(values.subarray(row * columnCount, (row + 1) * columnCount), (value) =>
      value.toPrecision(6),
    );
    if (hasLabels) cells.push(labels[row]);
    return cells.join();
  };
  return Buffer.from(`${header.join()}\n${generateLines(rowCount, formatRow)}`);
}
