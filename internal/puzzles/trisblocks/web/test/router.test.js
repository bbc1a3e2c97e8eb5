import assert from "node:assert/strict";
import test from "node:test";
import { Mover } from "../ai/mover.js";
import { Router, TECHNIQUES } from "../ai/router.js";
import { readRules } from "../ai/rules.js";
import { readField } from "../ai/view.js";
import { randomSource } from "../host/meta.js";
import { Well } from "../host/well.js";
import { BASIC, DIAGONAL, paint } from "./fixtures.js";

const EVERY_TECHNIQUE = TECHNIQUES.map(() => true);

const describe = (well, piece, spin) => `${well.cellsOf(piece).sort().join(" ")}${spin ? " spin" : ""}`;

/** Every resting place, by a flood over the stand-in's plain rules. */
function floodByReference(well, start) {
  const landings = new Set();
  const seen = new Set();
  const queue = [[start, false]];
  for (const [piece, turned] of queue) {
    if (!piece || seen.has(`${[piece.x, piece.y, piece.r, turned]}`)) continue;
    seen.add(`${[piece.x, piece.y, piece.r, turned]}`);
    if (!well.moved(piece, 0, 1)) landings.add(describe(well, piece, turned && well.isSpin(piece)));
    for (const [dx, dy] of [[-1, 0], [1, 0], [0, 1]]) queue.push([well.moved(piece, dx, dy), false]);
    for (const direction of ["cw", "ccw"]) queue.push([well.turned(piece, direction), true]);
  }
  return landings;
}

function followByReference(well, piece, steps) {
  const moves = {
    left: () => well.moved(piece, -1, 0),
    right: () => well.moved(piece, 1, 0),
    cw: () => well.turned(piece, "cw"),
    ccw: () => well.turned(piece, "ccw"),
    sink: () => well.moved(piece, 0, 1),
    soft: () => well.dropped(piece),
    hard: () => well.dropped(piece),
  };
  for (const step of steps) piece = moves[step]();
  const rests = !well.moved(piece, 0, 1);
  return describe(well, well.dropped(piece), rests && ["cw", "ccw"].includes(steps.at(-1)) && well.isSpin(piece));
}

const router = new Router();

function explore(well, { t, x, y, r }, meta = well.meta) {
  const rules = readRules(meta);
  const mover = new Mover(readField(rules, well.toString()), rules.pieces.get(t));
  return router.explore(mover, mover.spot(x, y, r), EVERY_TECHNIQUE);
}

test("the router finds just what the plain rules reach, and its routes lead there", () => {
  const random = randomSource(1);
  const techniques = new Set();
  for (let round = 0; round < 60; round++) {
    const well = new Well({ ...DIAGONAL, cols: 4 + random(21), rows: 8 + random(14) });
    const top = 2 + random(6);
    well.rows = well.rows.map((row, y) => row.map(() => Number(y >= top && random(100) < 35)));
    const start = { t: Object.keys(DIAGONAL.shapes)[random(6)], x: 1, y: -random(2), r: random(4) };

    const landings = explore(well, start);
    const found = landings.map((landing) => describe(well, { ...landing, t: start.t }, landing.spin));
    assert.deepEqual([...found].sort(), [...floodByReference(well, start)].sort(), `round ${round}`);
    assert.deepEqual(landings.map((landing) => followByReference(well, start, router.route(landing))), found);
    for (const { technique } of landings) techniques.add(technique);
  }
  assert.equal(techniques.size, TECHNIQUES.length);
});

test("the A rule looks at the three sides other than the back", () => {
  const sides = { up: "0,-1", right: "1,0", down: "0,1", left: "-1,0" };
  readRules(BASIC).pieces.get("A").orientations.forEach(({ spinCells, spinNeeds }, r) => {
    const expected = Object.values(sides).filter((_, back) => back !== r);
    assert.deepEqual(spinCells.map(String).sort(), expected.sort());
    assert.equal(spinNeeds, 2);
  });
});

test("shapes given from the corner of their box spin about the same axis", () => {
  const well = paint(new Well(BASIC), "..#.... #...#.# ##.#.## #.###.#");
  const boxed = { ...BASIC, shapes: { A: BASIC.shapes.A.map((cells) => cells.map(([x, y]) => [x + 1, y + 1])) } };
  const spins = (landings, shift) => landings.filter(({ spin }) => spin).map(({ x, y, r }) => [x + shift, y + shift, r]);
  const expected = spins(explore(well, { t: "A", x: 3, y: 0, r: 0 }), 0);
  assert.ok(expected.length > 0);
  assert.deepEqual(spins(explore(well, { t: "A", x: 2, y: -1, r: 0 }, boxed), 1), expected);
});
