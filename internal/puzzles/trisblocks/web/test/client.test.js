import assert from "node:assert/strict";
import test from "node:test";
import { Client } from "../ai/client.js";
import { Game } from "../host/game.js";
import { randomSource } from "../host/meta.js";
import { BASIC, DIAGONAL } from "./fixtures.js";

function connected(settings = {}, meta = BASIC) {
  const posted = [];
  const client = new Client({ name: "Tester", style: "rensa", ...settings }, (message) => posted.push(message));
  client.receive({ type: "hello", from: "game", meta });
  return { client, posted, state: new Game(BASIC, { players: 1, seed: 1, lag: 1 }).states()[0] };
}

test("it answers ping, and a hello only once, and ignores what is not from the game", () => {
  const { client, posted } = connected({ character: "moss" });
  client.receive({ type: "hello", from: "game", meta: BASIC });
  client.receive({ type: "ping", from: "ai" });
  client.receive({ type: "ping", from: "game" });
  const identity = { from: "ai", name: "Tester", char: "moss", character: "moss" };
  assert.deepEqual(posted, [{ type: "hello", ...identity }, { type: "pong", ...identity }]);
});

test("it asks again for a meta that it has missed", () => {
  const { client, posted, state } = connected({}, null);
  for (let f = 0; f < 60; f++) client.receive({ ...state, f });
  assert.deepEqual(posted.map(({ type }) => type), ["hello"]);
});

test("it sends nothing while canAct is false", () => {
  const { client, posted, state } = connected();
  client.receive({ ...state, me: { ...state.me, canAct: false } });
  assert.equal(posted.length, 1);
  client.receive(state);
  assert.equal(posted.length, 2);
});

test("it repeats input only when applied has stood still for seconds, and does not think again", () => {
  const { client, posted, state } = connected();
  state.me.canHold = false;
  for (let f = 0; f < 150; f++) client.receive({ ...state, f });
  assert.equal(posted.length, 2);
  for (let f = 150; f < 300; f++) client.receive({ ...state, f });
  assert.deepEqual(posted.slice(2), [posted[1]]);
  assert.equal(client.pilot.thoughts, 1);
});

test("a new game starts afresh, even with the same curId", () => {
  const { client, posted, state } = connected();
  client.receive({ ...state, f: 900 });
  client.receive({ ...state, f: 0 });
  assert.deepEqual(posted.slice(2), [posted[1]]);
});

test("a piece of unknown type is dropped where it is", () => {
  const { client, posted, state } = connected();
  state.me.cur.t = "unheard of";
  client.receive(state);
  assert.deepEqual(posted[1], { from: "ai", act: [["hard"]] });
});

test("no damage to a message makes it throw or send anything but valid input", () => {
  const random = randomSource(2);
  const junk = [undefined, null, -1, 0, 0.5, 1e9, -1e9, NaN, Infinity, "", "x", true, [], {}, [null], [[1e9, 1e9]]];
  function damage(object) {
    const keys = Object.keys(object);
    const key = keys[random(keys.length)];
    if (typeof object[key] === "object" && object[key] && random(5) > 0) damage(object[key]);
    else object[key] = structuredClone(junk[random(junk.length)]);
  }

  let batches = 0;
  for (let round = 0; round < 400; round++) {
    const game = new Game(DIAGONAL, { players: 1, seed: round, lag: 1 });
    game.sides[0].receive(2);
    const messages = structuredClone({ meta: DIAGONAL, state: game.states()[0] });
    const { meta, state } = messages;
    state.me.next.length = 1;
    for (const part of [meta, meta.shapes, meta.kicks, state.me, state]) damage(part);
    const { client, posted } = connected({}, meta);
    client.receive(state);
    for (const { act } of posted.filter((message) => message.act)) {
      assert.match(act.join(" "), /^((left|right|soft|hard|cw|ccw|hold) ?){1,64}$/);
      batches++;
    }
  }
  assert.ok(batches > 200);
});
