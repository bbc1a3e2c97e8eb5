import { SHAPE_SETS, makeMeta } from "../host/meta.js";
import { GARBAGE_CELL } from "../host/well.js";

/** @import { Meta, Offset } from "../host/meta.js" */
/** @import { Well } from "../host/well.js" */

export const BASIC = makeMeta(SHAPE_SETS.basic);
export const DIAGONAL = makeMeta(SHAPE_SETS.diagonal);

/**
 * @param {Meta} meta
 * @param {number} framesPerRow
 */
export const withGravity = (meta, framesPerRow) => ({ ...meta, grav: { ...meta.grav, baseF: framesPerRow, minF: framesPerRow } });

/**
 * @param {Meta} meta
 * @param {Offset[]} kicks For every turn of every piece.
 */
export function withKicks(meta, kicks) {
  const tables = [kicks, kicks, kicks, kicks];
  return { ...meta, kicks: Object.fromEntries(Object.keys(meta.shapes).map((type) => [type, { cw: tables, ccw: tables }])) };
}

/**
 * Fills the bottom of a well from a picture, in which # is a cell.
 * @param {Well} well
 * @param {string} picture Rows, top first, with spaces between them.
 */
export function paint(well, picture) {
  const rows = picture.trim().split(/\s+/).map((row) => [...row].map((cell) => (cell === "#" ? GARBAGE_CELL : 0)));
  well.rows.splice(-rows.length, rows.length, ...rows);
  return well;
}
