import { DROPPED, NOWHERE, SPOTS, SPUN, rOf, xOf, yOf } from "./mover.js";

/** @import { Mover, Step } from "./mover.js" */
/**
 * @typedef {object} Landing
 * @property {number} x
 * @property {number} y
 * @property {number} r
 * @property {boolean} spin
 * @property {number} technique The hardest technique on the way there.
 * @property {number} outcome See Mover.outcome.
 * @property {number} from The spot of the last hard drop.
 */

/** Ways to reach a place, from the one that asks least of the game to the one that asks most. */
export const Technique = Object.freeze({
  /** Move and turn at the top, then hard-drop. */
  DIRECT: 0,
  /** Turn after a hard drop. */
  TURN: 1,
  /** Move sideways after a hard drop. */
  SLIDE: 2,
  /** Soft-drop onto the stack and go on from there. */
  SOFT: 3,
  /** Come down part of the way and go on from mid-air. */
  LEDGE: 4,
});
export const TECHNIQUES = Object.values(Technique);

/** Finds every place that a piece can reach, each by the easiest technique. */
export class Router {
  /** Grows with each search, so that the tables need no clearing. */
  #epoch = 0;
  /** The epoch less the technique by which a spot was reached. */
  #reached = new Float64Array(SPOTS);
  #landed = new Float64Array(SPOTS);
  #parent = new Int32Array(SPOTS);
  /** @type {Step[]} */
  #stepTo = new Array(SPOTS).fill("hard");
  /** @type {number[][]} */
  #queues = TECHNIQUES.map(() => []);

  /**
   * @param {Mover} mover
   * @param {number} start
   * @param {boolean[]} allowed By technique; DIRECT always is.
   * @returns {Landing[]}
   */
  explore(mover, start, allowed) {
    /** @type {Landing[]} */
    const landings = [];
    if (start === NOWHERE) return landings;
    this.#epoch += TECHNIQUES.length;
    this.#reach(start, NOWHERE, "hard", Technique.DIRECT);
    for (const technique of TECHNIQUES) {
      for (const spot of this.#queues[technique]) {
        if (this.#reached[spot] !== this.#epoch - technique) continue;
        const floor = mover.fall(spot);
        const outcome = mover.outcome(floor);
        if (this.#landed[outcome] !== this.#epoch) {
          this.#landed[outcome] = this.#epoch;
          const spin = (spot & SPUN) !== 0;
          landings.push({ x: xOf(spot), y: yOf(floor), r: rOf(spot), spin, technique, outcome, from: spot });
        }
        this.#branch(mover, spot, floor, technique, allowed);
      }
      this.#queues[technique] = [];
    }
    return landings;
  }

  /**
   * The steps to a landing of the latest search, without the hard drop that locks it.
   * @param {Landing} landing
   */
  route(landing) {
    /** @type {Step[]} */
    const steps = [];
    for (let spot = landing.from; this.#parent[spot] !== NOWHERE; spot = this.#parent[spot]) {
      steps.push(this.#stepTo[spot]);
    }
    return steps.reverse();
  }

  /**
   * @param {Mover} mover
   * @param {number} spot
   * @param {number} floor
   * @param {number} technique
   * @param {boolean[]} allowed
   */
  #branch(mover, spot, floor, technique, allowed) {
    const dropped = (spot & DROPPED) !== 0;
    this.#reach(mover.turn(spot, true), spot, "cw", technique);
    this.#reach(mover.turn(spot, false), spot, "ccw", technique);
    if (!dropped || allowed[Technique.SLIDE]) {
      const sideways = dropped ? Math.max(technique, Technique.SLIDE) : technique;
      this.#reach(mover.shift(spot, -1), spot, "left", sideways);
      this.#reach(mover.shift(spot, 1), spot, "right", sideways);
    }
    // Nothing falls between the first hard drop and the second.
    if (dropped || floor === spot) return;
    if (allowed[Technique.TURN]) this.#reach(floor | DROPPED, spot, "hard", Math.max(technique, Technique.TURN));
    if (allowed[Technique.SOFT]) this.#reach(floor, spot, "soft", Math.max(technique, Technique.SOFT));
    if (allowed[Technique.LEDGE]) this.#reach(mover.fall(spot, 1), spot, "sink", Technique.LEDGE);
  }

  /**
   * @param {number} spot
   * @param {number} parent
   * @param {Step} step
   * @param {number} technique
   */
  #reach(spot, parent, step, technique) {
    if (this.#reached[spot] >= this.#epoch - technique) return;
    this.#reached[spot] = this.#epoch - technique;
    this.#parent[spot] = parent;
    this.#stepTo[spot] = step;
    this.#queues[technique].push(spot);
  }
}
