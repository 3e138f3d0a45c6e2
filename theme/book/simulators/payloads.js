/** The data that code/book/lesson/simulators.py embeds. A station is its position in `stations`. */

/** @typedef {"circle" | "square" | "triangle" | "diamond" | "wedge" | "cross"} Shape */
/** @typedef {{key: string, name: string, colour: string, shape: Shape}} Cluster */

/**
 * @typedef {object} Clustered
 * @property {string[]} stations
 * @property {Cluster[]} clusters
 * @property {number[]} kmeans each station's cluster
 * @property {number[]} rank each station's place along the commute direction, from 0
 */

/**
 * @typedef {object} Partitions
 * @property {number[]} ward
 * @property {number[][]} splits the random groups, then ever finer, down to one station a group
 * @property {string[]} pairColours in the order of the kinds of pair
 */
/** @typedef {Clustered & Partitions} Inflation */

/**
 * @typedef {object} Halves
 * @property {number[][]} map each station's first two principal components
 * @property {number[][]} centres the clusters' centres on that map
 * @property {number} mapShare the share of the variance along the first component
 * @property {number[][]} pulling each station's nearest and second-nearest centre
 * @property {number[][]} distances to those two, in the full table
 * @property {number[]} size weekday passengers
 * @property {number[]} cuts ranks at which the band is cut
 * @property {number} reach a station this many places from a cut, or fewer, is near it
 * @property {number[]} cards the stations to rank; no two wobble alike
 * @property {{moved: number[], to: number[]}[]} runs the stations that left their cluster, and where to
 * @property {number[][]} cases the half's composition in each of the first runs, which the book prints
 * @property {{explained: number, runs: number, low: number[], high: number[]}} composition
 *   R² of ARI on composition, and the mean composition of that many runs with the lowest and highest ARI
 * @property {{shaky: number, stars: number[], explained: number, correlation: number, concentrated: number}} bars
 */
/** @typedef {Clustered & Halves} Cuts */

export {};
