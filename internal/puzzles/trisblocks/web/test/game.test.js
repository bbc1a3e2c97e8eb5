// The stand-in against the API's text.
import assert from "node:assert/strict";
import test from "node:test";
import { Game } from "../host/game.js";
import { SHAPE_SETS, makeMeta } from "../host/meta.js";
import { paint, withGravity } from "./fixtures.js";

const BARS = makeMeta({ I: SHAPE_SETS.basic.I });

function start(meta = BARS, lag = 1) {
  const game = new Game(meta, { players: 2, seed: 1, lag });
  const run = (frames, ...actions) => {
    game.submit(0, actions.map((action) => [action]));
    for (let i = 0; i < frames; i++) game.step();
    return game.states()[0];
  };
  return { run, me: game.sides[0], opp: game.sides[1] };
}

test("input lands late, 64 actions a frame, and a long backlog is dropped", () => {
  const { run } = start(BARS, 2);
  assert.equal(run(1, ...Array(70).fill("left")).applied, 0);
  assert.equal(run(1).applied, 64);
  assert.equal(run(1).applied, 70);
  assert.equal(run(9, ...Array(300).fill("left")).applied, 70);
});

test("soft drop starts on the next frame", () => {
  const { run } = start({ ...BARS, softRows: 3 });
  assert.equal(run(1, "soft", "soft").me.cur.y, 0);
  assert.equal(run(1).me.cur.y, 3);
});

test("gravity follows the level", () => {
  const { run, me } = start();
  assert.equal(run(100).me.cur.y, 2);
  me.stats.lines = 25;
  assert.deepEqual(run(1).me.gravity, { level: 3, framesPerRow: 48 * 0.85 ** 2 });
});

test("input without a piece is not carried over", () => {
  const { run } = start();
  assert.equal(run(1, "hard", "hard", "left").me.canAct, false);
  assert.equal(run(10).me.cur.x, 3);
});

test("hold changes curId, once a piece", () => {
  const { me } = start().run(1, "hold", "hold");
  assert.deepEqual([me.curId, me.hold, me.pieces], [2, "I", 0]);
});

test("garbage flies, waits, and rises only under a piece that clears nothing", () => {
  const { run, me } = start();
  me.receive(2);
  assert.deepEqual(run(10, "hard", "hard").me.garbage, [{ n: 2, in: BARS.orbF + BARS.holdF - 10 }]);
  const ready = run(90).me;
  assert.deepEqual(ready.garbage, [{ n: 2, in: 0 }]);
  assert.ok(!ready.board.includes("f"));
  assert.equal(run(1, "hard", "hard").me.board.slice(-14), "fffffff".split("").with(ready.holeHint, "0").join("").repeat(2));
});

test("an attack cancels garbage that is ready, and the rest goes to the opponent", () => {
  const { run, me, opp } = start();
  paint(me.well, "###.### ###.### ###.###");
  me.garbage.push({ n: 1, in: 0, hole: 0 });
  const state = run(1, "cw", "hard", "hard");
  assert.deepEqual([state.me.meter, opp.garbage[0].n, state.me.board], [0, 1, "0".repeat(119)]);
});

test("a stack in the hidden rows ends the game", () => {
  const { run, me } = start(withGravity(BARS, 0.05));
  run(1000);
  assert.deepEqual([me.toppedOut, me.stats.pieces], [true, 16]);
});
