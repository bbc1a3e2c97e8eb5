// The stand-in's rules. The API gives their form; every shape and number here is our own.

/** @typedef {[number, number]} Offset */
/** @typedef {ReturnType<typeof makeMeta>} Meta */

/**
 * Each piece's first orientation, around its axis.
 * @type {Record<string, Record<string, Offset[]>>}
 */
export const SHAPE_SETS = {
  basic: {
    I: [[-1, 0], [0, 0], [1, 0]],
    L: [[0, -1], [0, 0], [1, 0]],
    A: [[0, 0], [-1, 1], [1, 1]],
  },
  // Every way to join three cells by sides or corners.
  diagonal: {
    bar: [[0, -1], [0, 0], [0, 1]],
    elbow: [[-1, 0], [0, 0], [0, -1]],
    arch: [[0, 0], [-1, 1], [1, 1]],
    hook: [[-1, 0], [0, 0], [1, -1]],
    crook: [[-1, -1], [0, 0], [1, 0]],
    stair: [[-1, 1], [0, 0], [1, -1]],
  },
};

/**
 * Clockwise kicks from each orientation, y downwards: the five of SRS, then one row down.
 * @type {Offset[][]}
 */
const CLOCKWISE_KICKS = [
  [[0, 0], [-1, 0], [-1, -1], [0, 2], [-1, 2], [0, 1]],
  [[0, 0], [1, 0], [1, 1], [0, -2], [1, -2], [0, 1]],
  [[0, 0], [1, 0], [1, -1], [0, 2], [1, 2], [0, 1]],
  [[0, 0], [-1, 0], [-1, 1], [0, -2], [-1, -2], [0, 1]],
];
/** SRS kicks a turn back the opposite way to the turn that it undoes. */
const ANTICLOCKWISE_KICKS = [3, 0, 1, 2].map((r) =>
  CLOCKWISE_KICKS[r].map(([x, y], i) => /** @type {Offset} */ (i < 5 ? [0 - x, 0 - y] : [x, y])));

/** @param {Offset[]} first */
function orientationsOf(first) {
  const all = [first];
  while (all.length < 4) all.push(all[all.length - 1].map(([x, y]) => [0 - y, x]));
  return all;
}

/** @param {Record<string, Offset[]>} shapeSet */
export function makeMeta(shapeSet) {
  const entries = Object.entries(shapeSet);
  return {
    cols: 7,
    rows: 17,
    hidden: 2,
    shapes: Object.fromEntries(entries.map(([name, cells]) => [name, orientationsOf(cells)])),
    kicks: Object.fromEntries(entries.map(([name]) => [name, { cw: CLOCKWISE_KICKS, ccw: ANTICLOCKWISE_KICKS }])),
    softRows: 1,
    spin: { afterHardDrop: true },
    grav: { baseF: 48, decay: 0.85, minF: 1, linesPerLevel: 10, msPerLevel: 30000 },
    margin: { startMs: 60000, stepMs: 30000, mul: [1, 1.5, 2, 3], minF: 15 },
    attack: { plain: [0, 0, 1, 2], spin: [0, 2, 4, 6], backToBack: 1 },
    orbF: 30,
    holdF: 60,
    lockF: 30,
    graceF: 12,
    spawnF: 4,
    clearF: 12,
    chars: ["slate", "moss", "plum"],
  };
}

/**
 * A seeded source of whole numbers below a limit.
 * @param {number} seed
 */
export function randomSource(seed) {
  let state = Math.imul(seed ^ (seed >>> 16), 0x45d9f3b);
  return (/** @type {number} */ limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
