import { MAX_HEIGHT } from "./field.js";
import { MAX_OFFSET } from "./rules.js";

/** @import { Field } from "./field.js" */
/** @import { Piece } from "./rules.js" */
/** @typedef {"left" | "right" | "cw" | "ccw" | "hard" | "soft" | "hold"} Action */
/** @typedef {Action | "sink"} Step A sink is a wait for the piece to come down one row. */

// A spot packs a pose and two flags into one integer: x in bits 0-4, r in 5-6, y from bit 9.
const HEADROOM = 8;
const R_SHIFT = 5;
const Y_SHIFT = 9;
const ONE_ROW = 1 << Y_SHIFT;
const SPOT_ROWS = HEADROOM + MAX_HEIGHT + MAX_OFFSET + 1;
export const SPOTS = SPOT_ROWS * ONE_ROW;
/** The piece has been hard-dropped, so the next hard drop locks it. */
export const DROPPED = 1 << 7;
/** The piece has just turned into a resting place that counts as a spin. */
export const SPUN = 1 << 8;
export const NOWHERE = -1;

/** @param {number} spot */
export const xOf = (spot) => (spot & 31) - MAX_OFFSET;
/** @param {number} spot */
export const yOf = (spot) => (spot >> Y_SHIFT) - HEADROOM;
/** @param {number} spot */
export const rOf = (spot) => (spot >> R_SHIFT) & 3;

/** @type {(x: number, y: number, r: number) => number} */
const spotAt = (x, y, r) => (x + MAX_OFFSET) | (r << R_SHIFT) | ((y + HEADROOM) << Y_SHIFT);

/** The moves of one piece on one field. */
export class Mover {
  /** For each y and r, a mask of the x at which the piece fits. */
  #fitting = new Int32Array(SPOT_ROWS * 4);

  /**
   * @param {Field} field
   * @param {Piece} piece
   */
  constructor(field, piece) {
    this.field = field;
    this.piece = piece;
    this.load(field, piece);
  }

  /**
   * Turns to another field and piece without allocating.
   * @param {Field} field
   * @param {Piece} piece
   */
  load(field, piece) {
    this.field = field;
    this.piece = piece;
    const { rows, height, fullRow } = field;
    const fitting = this.#fitting.fill(0);
    for (let r = 0; r < 4; r++) {
      const { cells } = piece.orientations[r];
      for (let y = -HEADROOM; y < height + MAX_OFFSET; y++) {
        let mask = -1;
        for (let i = 0; i < cells.length; i++) {
          const row = y + cells[i][1];
          const empty = row >= height ? 0 : fullRow & ~(row < 0 ? 0 : rows[row]);
          mask &= empty << (MAX_OFFSET - cells[i][0]);
        }
        fitting[(y + HEADROOM) * 4 + r] = mask;
      }
    }
  }

  /**
   * Returns the spot of a pose, or NOWHERE if the piece does not fit there.
   * @param {number} x
   * @param {number} y
   * @param {number} r
   */
  spot(x, y, r) {
    const column = x + MAX_OFFSET;
    const row = y + HEADROOM;
    if (column < 0 || column > 31 || row < 0 || row >= SPOT_ROWS) return NOWHERE;
    return (this.#fitting[row * 4 + r] >>> column) & 1 ? spotAt(x, y, r) : NOWHERE;
  }

  /** @param {number} spot */
  rests(spot) {
    return ((this.#fitting[((spot >> Y_SHIFT) + 1) * 4 + rOf(spot)] >>> (spot & 31)) & 1) === 0;
  }

  /**
   * Lets the piece fall by up to `rows` rows.
   * @param {number} spot
   * @param {number} rows
   */
  fall(spot, rows = SPOT_ROWS) {
    if (spot === NOWHERE) return spot;
    for (; rows > 0 && !this.rests(spot); rows--) spot += ONE_ROW;
    return spot;
  }

  /**
   * @param {number} spot
   * @param {number} dx
   */
  shift(spot, dx) {
    const to = this.spot(xOf(spot) + dx, yOf(spot), rOf(spot));
    return to === NOWHERE ? spot : to | (spot & DROPPED);
  }

  /**
   * @param {number} spot
   * @param {boolean} clockwise
   */
  turn(spot, clockwise) {
    const from = this.piece.orientations[rOf(spot)];
    const kicks = clockwise ? from.cw : from.ccw;
    const r = (rOf(spot) + (clockwise ? 1 : 3)) & 3;
    for (let i = 0; i < kicks.length; i++) {
      const to = this.spot(xOf(spot) + kicks[i][0], yOf(spot) + kicks[i][1], r);
      if (to !== NOWHERE) return to | (spot & DROPPED) | (this.#isSpin(to) ? SPUN : 0);
    }
    return spot;
  }

  /** @param {number} spot */
  #isSpin(spot) {
    if (!this.rests(spot)) return false;
    const { spinCells, spinNeeds } = this.piece.orientations[rOf(spot)];
    let filled = 0;
    for (const cell of spinCells) {
      if (this.field.filled(xOf(spot) + cell[0], yOf(spot) + cell[1])) filled++;
    }
    return filled >= spinNeeds;
  }

  /**
   * A move that is blocked leaves the piece where it is.
   * @param {number} spot
   * @param {Step} step
   */
  step(spot, step) {
    switch (step) {
      case "left": return this.shift(spot, -1);
      case "right": return this.shift(spot, 1);
      case "cw": return this.turn(spot, true);
      case "ccw": return this.turn(spot, false);
      case "hard": return this.fall(spot) | DROPPED;
      case "soft": return this.fall(spot);
      case "sink": return this.fall(spot, 1);
      default: return spot;
    }
  }

  /**
   * @param {number} spot
   * @param {Step[]} steps
   */
  follow(spot, steps) {
    return steps.reduce((at, step) => this.step(at, step), spot);
  }

  /**
   * A number that two spots share if a hard drop from either fills the same cells, both with
   * a spin or both without.
   * @param {number} spot
   */
  outcome(spot) {
    const { twin } = this.piece.orientations[rOf(spot)];
    return spotAt(xOf(spot) + twin.x, yOf(this.fall(spot)) + twin.y, twin.r) | (spot & SPUN);
  }
}
