import { VANISH_SHARE } from "./grid.js";

/** @import { Play, Side } from "./game-data.d.ts" */

/** @typedef {{symbol: string, x: number, from: number, to: number, vanishes?: boolean}} Block */

/**
 * One phase of a turn on one field.
 * @typedef {object} Scene
 * @property {Block[]} blocks
 * @property {number} wait the progress at which blocks begin to fall
 * @property {string} caption
 */

export const FIELD_COLUMNS = 10;
export const FIELD_ROWS = 19;
/** A pack waits here, clear of a full field and a row of garbage. */
const HOVER_ROW = 17;
const PHASE_MS = { garbage: 220, drop: 420, skill: 900, link: 480 };

/**
 * Cuts a turn into phases that both fields go through together: garbage lands,
 * the move is made, and then comes each link.
 * @param {Side[]} sides
 * @returns {{durations: number[], scenes: Scene[][]}} scenes by side, then by phase
 */
export function stageTurn(sides) {
  const garbage = sides.some(({ play }) => play?.garbage);
  const skill = sides.some(({ play }) => play && !play.pack);
  const links = Math.max(...sides.map(({ play }) => play?.links?.length ?? 0));
  const durations = [
    ...(garbage ? [PHASE_MS.garbage] : []),
    skill ? PHASE_MS.skill : PHASE_MS.drop,
    ...Array(links).fill(PHASE_MS.link),
  ];
  return { durations, scenes: sides.map((side) => stageSide(side, garbage, links)) };
}

/**
 * @param {Side} side
 * @param {boolean} garbagePhase
 * @param {number} linkPhases
 * @returns {Scene[]}
 */
function stageSide({ columns: start, play }, garbagePhase, linkPhases) {
  const columns = start.map((column) => [...column]);
  if (!play) return [{ blocks: resting(columns), wait: 0, caption: "" }];

  const scenes = [];
  if (garbagePhase) {
    const row = play.garbage ? columns.map((_, x) => ({ symbol: "#", x, from: FIELD_ROWS, to: FIELD_ROWS })) : [];
    scenes.push({ blocks: [...land(columns, row), ...hovering(play)], wait: 0, caption: "" });
  }
  if (play.pack) scenes.push({ blocks: land(columns, hovering(play)), wait: 0.3, caption: "" });
  else scenes.push({ blocks: remove(columns, play.blast ?? []), wait: VANISH_SHARE, caption: "Skill" });

  const links = play.links ?? [];
  for (let link = 0; link < linkPhases; link++) {
    const ended = links.length > 0 ? `${links.length}-chain` : "";
    const caption = link < links.length ? `Link ${link + 1} of ${links.length}` : ended;
    scenes.push({ blocks: remove(columns, links[link] ?? []), wait: VANISH_SHARE, caption });
  }
  return scenes;
}

/**
 * @param {string[][]} columns
 * @returns {Block[]}
 */
function resting(columns) {
  return columns.flatMap((column, x) => column.map((symbol, y) => ({ symbol, x, from: y, to: y })));
}

/**
 * The pack above its columns, lower row first.
 * @param {Play} play
 * @returns {Block[]}
 */
function hovering({ pack, column }) {
  if (!pack) return [];
  const blocks = [2, 3, 0, 1].map((corner) => {
    const row = corner < 2 ? HOVER_ROW + 1 : HOVER_ROW;
    return { symbol: pack[corner], x: column + (corner % 2), from: row, to: row };
  });
  return blocks.filter(({ symbol }) => symbol !== ".");
}

/**
 * Piles blocks on the columns, and returns how everything moves.
 * @param {string[][]} columns
 * @param {Block[]} arriving
 */
function land(columns, arriving) {
  const blocks = resting(columns);
  for (const block of arriving) {
    blocks.push({ ...block, to: columns[block.x].length });
    columns[block.x].push(block.symbol);
  }
  return blocks;
}

/**
 * Takes cells out of the columns, and returns how everything moves.
 * @param {string[][]} columns
 * @param {number[]} cells
 */
function remove(columns, cells) {
  const blocks = resting(columns);
  for (const column of columns) column.length = 0;
  for (const block of blocks) {
    block.vanishes = cells.includes(block.from * FIELD_COLUMNS + block.x);
    if (block.vanishes) continue;
    block.to = columns[block.x].length;
    columns[block.x].push(block.symbol);
  }
  return blocks;
}
