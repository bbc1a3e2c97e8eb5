/** @import { WellData } from "./well-data.d.ts" */

export const WELL_COLUMNS = 10;
export const WELL_ROWS = 20;
const WELL_CELLS = WELL_COLUMNS * WELL_ROWS;

/** The well, the score and the number of filled cells after every number of pieces. */
export class WellHistory {
  scores = [0];
  fills = [0];
  #cells;
  #wells;

  /** @param {WellData} data */
  constructor({ pieces, cells, clears }) {
    this.#cells = Uint8Array.from(atob(cells), (byte) => byte.charCodeAt(0));
    this.#wells = new Uint8Array((pieces.length + 1) * WELL_CELLS);
    for (let index = 0; index < pieces.length; index++) {
      const { rows = [], points = 0 } = clears[index] ?? {};
      const well = this.wellAfter(index + 1);
      const locked = this.cellsOf(index);
      well.set(this.wellAfter(index));
      for (const cell of locked) well[cell] = pieces.charCodeAt(index);
      for (const row of [...rows].sort((a, b) => a - b)) {
        well.copyWithin(WELL_COLUMNS, 0, row * WELL_COLUMNS).fill(0, 0, WELL_COLUMNS);
      }
      this.scores.push(this.scores[index] + points);
      this.fills.push(this.fills[index] + locked.length - rows.length * WELL_COLUMNS);
    }
  }

  /**
   * Each cell holds the character code of its piece's letter, or 0.
   * @param {number} count of pieces
   */
  wellAfter(count) {
    return this.#wells.subarray(count * WELL_CELLS, (count + 1) * WELL_CELLS);
  }

  /**
   * The cells inside the well where a piece locked.
   * @param {number} index
   */
  cellsOf(index) {
    return [...this.#cells.subarray(4 * index, 4 * index + 4)].filter((cell) => cell < WELL_CELLS);
  }

  /**
   * How many rows a piece can be lifted from its lock before it meets a block or the top.
   * @param {number} index
   */
  headroom(index) {
    const well = this.wellAfter(index);
    const cells = this.cellsOf(index);
    let rows = 0;
    while (rows < WELL_ROWS && cells.every((cell) => well[cell - (rows + 1) * WELL_COLUMNS] === 0)) rows++;
    return rows;
  }
}
