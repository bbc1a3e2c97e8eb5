/** @typedef {{fill: string, ink: string, edge?: string, dashed?: boolean, round?: boolean}} Paint */

/** Okabe and Ito's palette, whose colours the colour-blind can tell apart. */
export const PALETTE = {
  orange: "#e69f00",
  sky: "#56b4e9",
  green: "#1fb58a",
  yellow: "#f0e442",
  blue: "#3d8bd4",
  vermilion: "#e8702a",
  purple: "#d98cb7",
  dark: "#0a0d12",
  faint: "#1a202b",
  grey: "#3b4352",
  muted: "#a2adbf",
  white: "#ffffff",
};

/** The share of a removal for which blocks light up and shrink, before the rest fall. */
export const VANISH_SHARE = 0.55;

/**
 * How big a vanishing block is, from 1 down to 0.
 * @param {number} progress of the removal, from 0 to 1
 */
export function vanishingSize(progress) {
  return Math.max(0, Math.min(1, 3 * (1 - progress / VANISH_SHARE)));
}

/**
 * The row of a block that falls faster and faster.
 * @param {number} from
 * @param {number} to
 * @param {number} progress from 0 to 1
 * @param {number} wait the progress at which it lets go
 */
export function fallingRow(from, to, progress, wait) {
  const time = Math.max(0, (progress - wait) / (1 - wait));
  return from + (to - from) * time * time;
}

/** A canvas measured in square cells, with row 0 at the top. */
export class Grid {
  #canvas;
  #context;
  #columns;
  #rows;
  #unit = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} columns
   * @param {number} rows
   */
  constructor(canvas, columns, rows) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#columns = columns;
    this.#rows = rows;
  }

  /** Wipes the canvas, and gives it the screen's resolution. */
  clear() {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#unit = height / this.#rows;
    this.#context.clearRect(0, 0, width, height);
  }

  /**
   * Draws an empty field, with a line under the rows where it is lost.
   * @param {number} deadlyRows
   */
  backdrop(deadlyRows) {
    const context = this.#context;
    const { width, height } = this.#canvas;
    const limit = Math.round(deadlyRows * this.#unit);
    context.fillStyle = PALETTE.dark;
    context.fillRect(0, 0, width, height);
    context.fillStyle = PALETTE.faint;
    context.fillRect(0, 0, width, limit);
    for (let x = 1; x < this.#columns; x++) context.fillRect(Math.round(x * this.#unit), 0, 1, height);
    for (let y = 1; y < this.#rows; y++) context.fillRect(0, Math.round(y * this.#unit), width, 1);
    context.fillStyle = PALETTE.vermilion;
    context.fillRect(0, limit - 1, width, 2);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {Paint} paint
   * @param {string} symbol
   * @param {number} [size] as a share of the cell
   */
  block(x, y, paint, symbol, size = 1) {
    if (size <= 0) return;
    const context = this.#context;
    const unit = this.#unit;
    const edge = paint.edge ? unit * (paint.dashed ? 0.045 : 0.08) * size : 0;
    const side = unit * 0.92 * size - edge;
    const radius = side * (paint.round ? 0.5 : 0.16);
    context.beginPath();
    context.roundRect((x + 0.5) * unit - side / 2, (y + 0.5) * unit - side / 2, side, side, radius);
    context.fillStyle = paint.fill;
    context.fill();
    if (paint.edge) {
      context.strokeStyle = paint.edge;
      context.lineWidth = edge;
      context.setLineDash(paint.dashed ? [unit * 0.1, unit * 0.1] : []);
      context.stroke();
    }
    if (symbol) this.text(x + 0.5, y + 0.5, symbol, paint.ink, 0.66 * size, !paint.dashed);
  }

  /**
   * Writes text centred on a point.
   * @param {number} x
   * @param {number} y
   * @param {string} text
   * @param {string} colour
   * @param {number} size in cells
   * @param {boolean} bold
   */
  text(x, y, text, colour, size, bold) {
    const context = this.#context;
    context.font = `${bold ? 700 : 400} ${Math.round(size * this.#unit)}px system-ui, "Liberation Sans", sans-serif`;
    context.textAlign = "center";
    context.fillStyle = colour;
    context.fillText(text, x * this.#unit, (y + size * 0.36) * this.#unit);
  }
}
