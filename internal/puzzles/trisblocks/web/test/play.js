// Plays the AI against the stand-in's rules without a browser.
import { Client } from "../ai/client.js";
import { Game } from "../host/game.js";

/** @import { Meta } from "../host/meta.js" */
/**
 * @typedef {object} Options
 * @property {number} pieces The game ends when the first player has placed this many.
 * @property {("rensa" | "greedy")[]} [styles]
 * @property {number} [lag]
 * @property {number} [seed]
 * @property {unknown} [told] The meta that the AI is sent, if it is not the true one.
 * @property {(state: any, game: Game) => void} [tamper] Runs before each state is sent.
 */

/**
 * @param {Meta} meta
 * @param {Options} options
 */
export function play(meta, { pieces, styles = ["rensa"], lag = 2, seed = 1, told = meta, tamper }) {
  const game = new Game(meta, { players: styles.length, seed, lag });
  /** @type {{state: any, act: string[][]}[]} */
  const sent = [];
  /** @type {any} */
  let state;
  const clients = styles.map((style, player) => new Client({ name: style, style }, (/** @type {any} */ { act }) => {
    game.submit(player, act);
    if (act && player === 0) sent.push({ state, act });
  }));
  for (const client of clients) client.receive({ type: "hello", from: "game", meta: told });
  while (!game.over && game.sides[0].stats.pieces < pieces) {
    for (const [player, next] of game.states().entries()) {
      state = next;
      tamper?.(state, game);
      clients[player].receive(state);
    }
    game.step();
  }
  return { game, side: game.sides[0], sent, pilot: clients[0].pilot };
}
