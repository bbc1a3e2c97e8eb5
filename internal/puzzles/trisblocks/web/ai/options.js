// Where the current piece can go, given that gravity acts while input is on its way.
import { Router } from "./router.js";

/** @import { Link } from "./link.js" */
/** @import { Action, Mover, Step } from "./mover.js" */
/** @import { Landing } from "./router.js" */
/** @typedef {{least: number, likely: number, most: number}} Fall Rows fallen before input lands. */
/**
 * @typedef {object} Option
 * @property {Landing} landing
 * @property {Action[]} batch What can be sent at once, without the hard drop that locks.
 * @property {Action[]} atTheTop The part of the batch before any hard drop.
 * @property {boolean} airborne Whether the first hard drop is sure to find the piece in the air.
 *   If it does not, a game may take it for the one that locks.
 * @property {number | null} descendsTo Where the piece must come down to before its route goes on.
 * @property {boolean} safe Whether the batch has the same result however far the piece has fallen.
 * @property {number} cost
 */

/** By technique, what its time and risk cost on the evaluation's scale. */
const TECHNIQUE_COST = [0, 0, 2, 50, 80];
/** The cost of an unsafe route when the piece may fall a whole row or more. */
const UNSAFE_COST = 400;

const router = new Router();

/** @param {Step} step */
const takesTime = (step) => step === "soft" || step === "sink";

/**
 * The steps before the first for which `stops` holds.
 * @template {Step} S
 * @param {S[]} steps
 * @param {(step: S) => boolean} stops
 */
function stepsBefore(steps, stops) {
  const end = steps.findIndex(stops);
  return end < 0 ? steps : steps.slice(0, end);
}

/**
 * The API does not say whether a frame's gravity comes before its input or after.
 * @param {number} rowsPerFrame
 * @param {Link} link
 * @param {number} height
 * @returns {Fall}
 */
export function fallBeforeInput(rowsPerFrame, { shortestLag, longestLag }, height) {
  const after = (/** @type {number} */ frames) => Math.min(height, frames * rowsPerFrame);
  return {
    least: Math.floor(after(shortestLag - 1)),
    likely: Math.floor(after(longestLag - 0.5)),
    most: after(longestLag),
  };
}

/**
 * @param {Mover} mover
 * @param {number} spot Where the piece was last seen.
 * @param {Fall} fall
 * @param {boolean[]} allowed
 * @returns {Option[]}
 */
export function findOptions(mover, spot, fall, allowed) {
  const likelyStart = mover.fall(spot, fall.likely);
  const starts = [likelyStart];
  for (let rows = fall.least; rows <= Math.ceil(fall.most); rows++) starts.push(mover.fall(spot, rows));

  return router.explore(mover, likelyStart, allowed).map((landing) => {
    const steps = router.route(landing);
    const batch = /** @type {Action[]} */ (stepsBefore(steps, takesTime));
    const descent = stepsBefore(steps.slice(batch.length), (step) => !takesTime(step));
    const atTheTop = stepsBefore(batch, (step) => step === "hard");
    const airborne = starts.every((start) => !mover.rests(mover.follow(start, atTheTop)));
    const outcomes = new Set(starts.map((start) => mover.outcome(mover.follow(start, batch))));
    const safe = outcomes.size === 1 && (airborne || !batch.includes("hard"));
    return {
      landing,
      batch,
      atTheTop,
      airborne,
      descendsTo: descent.length > 0 ? mover.follow(likelyStart, [...batch, ...descent]) : null,
      safe,
      cost: TECHNIQUE_COST[landing.technique] + (safe ? 0 : UNSAFE_COST * Math.min(1, fall.most)),
    };
  });
}
