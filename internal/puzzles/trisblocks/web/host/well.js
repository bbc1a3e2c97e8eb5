// The rules of the board, cell by cell. It shares no code with the AI, whose tests use it as their reference.

/** @import { Meta, Offset } from "./meta.js" */
/** @typedef {{t: string, x: number, y: number, r: number}} Falling */

export const GARBAGE_CELL = 15;

export class Well {
  /** @param {Meta} meta */
  constructor(meta) {
    this.meta = meta;
    this.rows = Array.from({ length: meta.rows }, () => this.#rowOf(0));
  }

  /** @param {number} cell */
  #rowOf(cell) {
    return Array.from({ length: this.meta.cols }, () => cell);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  blocked(x, y) {
    return x < 0 || x >= this.meta.cols || y >= this.meta.rows || (y >= 0 && this.rows[y][x] !== 0);
  }

  /**
   * @param {Falling} piece
   * @returns {Offset[]}
   */
  cellsOf({ t, x, y, r }) {
    return this.meta.shapes[t][r].map(([dx, dy]) => [x + dx, y + dy]);
  }

  /** @param {Falling} piece */
  fits(piece) {
    return this.cellsOf(piece).every(([x, y]) => !this.blocked(x, y));
  }

  /**
   * @param {Falling} piece
   * @param {number} dx
   * @param {number} dy
   */
  moved(piece, dx, dy) {
    const to = { ...piece, x: piece.x + dx, y: piece.y + dy };
    return this.fits(to) ? to : null;
  }

  /**
   * @param {Falling} piece
   * @param {"cw" | "ccw"} direction
   */
  turned(piece, direction) {
    const r = (piece.r + (direction === "cw" ? 1 : 3)) & 3;
    for (const [dx, dy] of this.meta.kicks[piece.t][direction][piece.r]) {
      const to = this.moved({ ...piece, r }, dx, dy);
      if (to) return to;
    }
    return null;
  }

  /**
   * @param {Falling} piece
   * @returns {Falling}
   */
  dropped(piece) {
    const lower = this.moved(piece, 0, 1);
    return lower ? this.dropped(lower) : piece;
  }

  /**
   * Whether a piece that has just turned stands in a spin.
   * @param {Falling} piece
   */
  isSpin({ t, x, y, r }) {
    const count = (/** @type {number[][]} */ offsets) => offsets.filter(([dx, dy]) => this.blocked(x + dx, y + dy)).length;
    const legs = this.meta.shapes[t][r].filter(([dx, dy]) => dx !== 0 && dy !== 0);
    if (legs.length === 2) {
      const [frontX, frontY] = [(legs[0][0] + legs[1][0]) / 2, (legs[0][1] + legs[1][1]) / 2];
      const shapedLikeA = Math.abs(frontX) + Math.abs(frontY) === 1;
      if (shapedLikeA) return count([[frontX, frontY], [frontY, frontX], [-frontY, -frontX]]) >= 2;
    }
    return count([[-1, -1], [1, -1], [-1, 1], [1, 1]]) >= 3;
  }

  /**
   * Returns the number of rows cleared.
   * @param {Falling} piece
   */
  lock(piece) {
    for (const [x, y] of this.cellsOf(piece)) {
      if (y >= 0) this.rows[y][x] = Object.keys(this.meta.shapes).indexOf(piece.t) + 1;
    }
    this.rows = this.rows.filter((row) => row.includes(0));
    const cleared = this.meta.rows - this.rows.length;
    for (let i = 0; i < cleared; i++) this.rows.unshift(this.#rowOf(0));
    return cleared;
  }

  /**
   * Pushes in one row of garbage. The stack stops once it has overflowed.
   * @param {number} hole
   */
  raise(hole) {
    if (this.overflows()) return;
    this.rows.shift();
    this.rows.push(this.#rowOf(GARBAGE_CELL).fill(0, hole, hole + 1));
  }

  overflows() {
    return this.rows.slice(0, this.meta.hidden).some((row) => row.some((cell) => cell !== 0));
  }

  toString() {
    let text = "";
    for (const row of this.rows) {
      for (const cell of row) text += "0123456789abcdef"[cell];
    }
    return text;
  }
}
