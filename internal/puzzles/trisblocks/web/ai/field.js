/** @import { Piece, Pose } from "./rules.js" */

/** A row, with room for a piece's offsets on both sides, has to fit in 32 bits. */
export const MAX_WIDTH = 24;
export const MAX_HEIGHT = 64;

/** A board as one bit mask a row, from the top down. */
export class Field {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.fullRow = (1 << width) - 1;
    /** @type {number[]} */
    this.rows = new Array(height).fill(0);
  }

  /** @param {Field} other */
  copyFrom(other) {
    for (let y = 0; y < this.height; y++) this.rows[y] = other.rows[y];
    return this;
  }

  clone() {
    return new Field(this.width, this.height).copyFrom(this);
  }

  /**
   * Walls and floor are filled; the space above the board is not.
   * @param {number} x
   * @param {number} y
   */
  filled(x, y) {
    if (x < 0 || x >= this.width || y >= this.height) return true;
    return y >= 0 && ((this.rows[y] >> x) & 1) === 1;
  }

  /** The highest row that holds a cell, or the height if there is none. */
  top() {
    let y = 0;
    while (y < this.height && this.rows[y] === 0) y++;
    return y;
  }

  /**
   * Locks a piece and returns the number of rows that it clears.
   * @param {Piece} piece
   * @param {Pose} pose
   */
  place(piece, { x, y, r }) {
    const { rows } = this;
    let first = this.height;
    let last = 0;
    for (const cell of piece.orientations[r].cells) {
      // A cell above the board goes into the top row, where it is just as fatal.
      const row = Math.max(0, y + cell[1]);
      rows[row] |= 1 << (x + cell[0]);
      first = Math.min(first, row);
      last = Math.max(last, row);
    }
    let cleared = 0;
    for (let row = first; row <= last; row++) {
      if (rows[row] !== this.fullRow) continue;
      for (let above = row; above > 0; above--) rows[above] = rows[above - 1];
      rows[0] = 0;
      cleared++;
    }
    return cleared;
  }

  /**
   * Pushes garbage in from below. Rows with an unknown hole (-1) are solid.
   * @param {number} count
   * @param {number} hole
   */
  raise(count, hole) {
    const garbage = hole < 0 ? this.fullRow : this.fullRow & ~(1 << hole);
    for (let y = 0; y < this.height; y++) {
      this.rows[y] = y + count < this.height ? this.rows[y + count] : garbage;
    }
  }

  /**
   * Whether this is `earlier`, perhaps with garbage pushed in below.
   * @param {Field} earlier
   */
  follows(earlier) {
    for (let risen = 0; risen <= earlier.top(); risen++) {
      if (earlier.rows.every((row, y) => y < risen || row === this.rows[y - risen])) return true;
    }
    return false;
  }

  /** @param {number} seed */
  hash(seed) {
    let hash = seed;
    for (let y = 0; y < this.height; y++) hash = Math.imul(hash ^ (hash >>> 15) ^ this.rows[y], 0x9e3779b1);
    return hash;
  }
}
