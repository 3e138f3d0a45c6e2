/** The arithmetic that the simulators do live. */

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
export const mean = (values) => sum(values) / values.length;

/**
 * The positions of `values`, from the lowest value up.
 * @param {number[]} values
 */
export const ascending = (values) => [...values.keys()].sort((a, b) => values[a] - values[b]);

/**
 * How many pairs share a label.
 * @param {number[]} labels
 */
function pairsTogether(labels) {
  /** @type {number[]} */
  const seen = [];
  let pairs = 0;
  for (const label of labels) {
    pairs += seen[label] ?? 0;
    seen[label] = (seen[label] ?? 0) + 1;
  }
  return pairs;
}

/**
 * Two partitions' judgements of all pairs. `counts` has the pairs that are together in both, in the first only,
 * in the second only, and in neither. `expected` is the Rand index of shuffled groups of the same sizes.
 * @param {number[]} first
 * @param {number[]} second
 */
export function agreement(first, second) {
  const total = (first.length * (first.length - 1)) / 2;
  const width = Math.max(...second) + 1;
  const both = pairsTogether(first.map((label, row) => label * width + second[row]));
  const [inFirst, inSecond] = [pairsTogether(first), pairsTogether(second)];
  const neither = total - inFirst - inSecond + both;
  const rand = (both + neither) / total;
  const expected = (inFirst * inSecond + (total - inFirst) * (total - inSecond)) / total ** 2;
  const counts = [both, inFirst - both, inSecond - both, neither];
  return { total, counts, rand, expected, ari: (rand - expected) / (1 - expected) };
}

/** @typedef {ReturnType<typeof agreement>} Agreement */

/**
 * Each value's place from 0; tied values share the mean of their places.
 * @param {number[]} values
 */
export function ranks(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2);
}

/**
 * Spearman's ρ; 0 when one side does not vary.
 * @param {number[]} first
 * @param {number[]} second
 */
export function rankCorrelation(first, second) {
  const [x, y] = [first, second].map((values) => ranks(values).map((rank) => rank - (values.length - 1) / 2));
  return sum(x.map((value, row) => value * y[row])) / (Math.hypot(...x) * Math.hypot(...y)) || 0;
}
