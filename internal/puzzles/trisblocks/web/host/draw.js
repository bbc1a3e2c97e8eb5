import { GARBAGE_CELL } from "./well.js";

/** @import { Offset } from "./meta.js" */
/** @import { Side } from "./side.js" */

const CELL = 28;
const SMALL_CELL = 18;
const MARGIN = 84;
const GAP = 10;
const PIECE_COLOURS = ["#4cc9f0", "#f9a03f", "#c77dff", "#6fdc8c", "#ff6b8b", "#ffe066"];
/** @type {Record<string, string>} */
const BACKDROPS = { slate: "#1c2433", moss: "#17271e", plum: "#291a2d" };

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Offset[]} cells
 * @param {string} colour
 * @param {number} size
 */
function fillCells(pen, cells, colour, size = CELL) {
  pen.fillStyle = colour;
  for (const [x, y] of cells) pen.fillRect(x * size + 1, y * size + 1, size - 2, size - 2);
}

/** @type {(side: Side, type: string) => string} */
const colourOf = (side, type) => PIECE_COLOURS[Object.keys(side.meta.shapes).indexOf(type)];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Side} side
 * @param {string} character
 */
function drawWell(pen, side, character) {
  const { meta: { cols, rows, hidden }, well, cur } = side;
  pen.fillStyle = BACKDROPS[character] ?? BACKDROPS.slate;
  pen.fillRect(0, hidden * CELL, cols * CELL, (rows - hidden) * CELL);
  well.rows.forEach((row, y) => row.forEach((cell, x) => {
    if (cell !== 0) fillCells(pen, [[x, y]], cell === GARBAGE_CELL ? "#7b8494" : PIECE_COLOURS[cell - 1]);
    else if (y >= hidden) fillCells(pen, [[x, y]], "#ffffff08");
  }));
  if (!cur) return;
  fillCells(pen, well.cellsOf(well.dropped(cur)), `${colourOf(side, cur.t)}40`);
  fillCells(pen, well.cellsOf(cur), colourOf(side, cur.t));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Side} side
 */
function drawGarbage(pen, side) {
  let bottom = side.meta.rows * CELL;
  for (const batch of side.garbage) {
    const flying = batch.in > side.garbageWait;
    const landedColour = batch.in > 0 ? "#ffc53d" : "#ff4d4f";
    pen.fillStyle = flying ? "#7b8494" : landedColour;
    bottom -= batch.n * CELL;
    pen.fillRect(-GAP, bottom + 1, GAP - 3, batch.n * CELL - 2);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Side} side
 * @param {string} title
 * @param {string[]} types
 * @param {number} centre
 */
function drawPieces(pen, side, title, types, centre) {
  pen.save();
  pen.translate(centre, side.meta.hidden * CELL);
  pen.fillStyle = "#9aa4b5";
  pen.fillText(title, 0, 12);
  pen.translate(-SMALL_CELL / 2, 2.5 * SMALL_CELL);
  for (const type of types) {
    fillCells(pen, side.meta.shapes[type][0], colourOf(side, type), SMALL_CELL);
    pen.translate(0, 4 * SMALL_CELL);
  }
  pen.restore();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Side} side
 * @param {string} character
 */
export function drawSide(canvas, side, character) {
  const wellWidth = side.meta.cols * CELL;
  const [width, height] = [wellWidth + 2 * MARGIN, (side.meta.rows + 1) * CELL];
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  canvas.style.width = `${width}px`;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  // One spare row shows the cells of a new piece that stand above the board.
  pen.translate(MARGIN, CELL);
  pen.font = "12px system-ui, sans-serif";
  pen.textAlign = "center";
  const { hold, next } = side.snapshot();
  drawWell(pen, side, character);
  drawGarbage(pen, side);
  drawPieces(pen, side, "HOLD", hold ? [hold] : [], -(MARGIN + GAP) / 2);
  drawPieces(pen, side, "NEXT", next, wellWidth + MARGIN / 2);
}
