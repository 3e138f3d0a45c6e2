/** What follows from the record of the half samples: each run's ARI, and each station's margin and wobble. */

import { agreement, sum } from "./measures.js";

/** @param {import("./payloads.js").Cuts} data */
export function caseFile(data) {
  const { kmeans, runs, rank, cuts } = data;
  const labels = runs.map(({ moved, to }) => {
    const found = [...kmeans];
    moved.forEach((station, position) => (found[station] = to[position]));
    return found;
  });

  /**
   * How often each station moved in the first `played` runs.
   * @param {number} played
   */
  function movesIn(played) {
    const moves = kmeans.map(() => 0);
    for (const { moved } of runs.slice(0, played)) for (const station of moved) moves[station]++;
    return moves;
  }

  const moves = movesIn(runs.length);
  const toCut = rank.map((place) => Math.min(...cuts.map((cut) => Math.abs(place - cut))));
  const nearCut = [...toCut.keys()].filter((station) => toCut[station] <= data.reach);
  return {
    ...data,
    labels,
    ari: labels.map((found) => agreement(kmeans, found).ari),
    margin: data.distances.map(([nearest, second]) => (second - nearest) / nearest),
    movesIn,
    wobble: moves.map((times) => times / runs.length),
    toCut,
    nearCut,
    nearCutShare: sum(nearCut.map((station) => moves[station])) / sum(moves) || 0,
  };
}

/** @typedef {ReturnType<typeof caseFile>} CaseFile */

/**
 * What the student is looking at.
 * @typedef {object} Scene
 * @property {number | null} run the one shown on the map; null for the original clusters
 * @property {number} played how many runs have been replayed
 * @property {number | null} station the one under the lens
 * @property {boolean} unfolded
 */
/** @typedef {(changes: Partial<Scene>) => void} Change */
