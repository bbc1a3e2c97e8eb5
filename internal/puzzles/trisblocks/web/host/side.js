import { randomSource } from "./meta.js";
import { Well } from "./well.js";

/** @import { Meta } from "./meta.js" */
/** @import { Falling } from "./well.js" */

export const FRAMES_PER_SECOND = 60;
const PREVIEWS = 3;
const CLEAR_NAMES = ["", "single", "double", "triple"];

/** One player's half of a game. */
export class Side {
  /** @type {Falling | null} */
  cur = null;
  curId = 0;
  /** @type {string | null} */
  hold = null;
  /** @type {{n: number, in: number, hole: number}[]} Incoming; `in` counts the flight and the wait after it. */
  garbage = [];
  /** Rows of attack that have yet to be handed to the opponent. */
  outgoing = 0;
  toppedOut = false;
  stats = { pieces: 0, lines: 0, spins: 0, attack: 0 };

  /** @type {string[]} */
  #queue = [];
  #frame = 0;
  #canHold = true;
  #backToBack = false;
  #action = "";
  #justTurned = false;
  #framesToSpawn = 0;
  /** @type {number | null} Frames left to move after a hard drop. */
  #grace = null;
  #framesResting = 0;
  #partOfRowFallen = 0;
  #softPressed = false;
  #softHeld = false;

  /**
   * @param {Meta} meta
   * @param {number} seed
   */
  constructor(meta, seed) {
    this.meta = meta;
    this.well = new Well(meta);
    this.dealer = randomSource(seed);
    this.holes = randomSource(~seed);
    this.#spawn(this.#deal());
  }

  get #elapsedMs() {
    return (this.#frame * 1000) / FRAMES_PER_SECOND;
  }

  get #gravity() {
    const { baseF, decay, minF, linesPerLevel, msPerLevel } = this.meta.grav;
    const level = 1 + Math.floor(this.stats.lines / linesPerLevel) + Math.floor(this.#elapsedMs / msPerLevel);
    return { level, framesPerRow: Math.max(minF, baseF * decay ** (level - 1)) };
  }

  get #marginStage() {
    const { startMs, stepMs, mul } = this.meta.margin;
    return this.#elapsedMs < startMs ? 0 : Math.min(mul.length - 1, 1 + Math.floor((this.#elapsedMs - startMs) / stepMs));
  }

  /** Frames that garbage waits after its flight. */
  get garbageWait() {
    const { holdF, margin } = this.meta;
    return this.#marginStage > 0 ? Math.max(margin.minF, Math.round(holdF / 2 ** this.#marginStage)) : holdF;
  }

  /** Deals from shuffled bags that hold each piece twice. */
  #deal() {
    while (this.#queue.length <= PREVIEWS) {
      const bag = Object.keys(this.meta.shapes).flatMap((type) => [type, type]);
      while (bag.length > 0) this.#queue.push(...bag.splice(this.dealer(bag.length), 1));
    }
    return this.#queue.splice(0, 1)[0];
  }

  /** @param {string} t */
  #spawn(t) {
    const piece = { t, x: Math.floor((this.meta.cols - 1) / 2), y: 0, r: 0 };
    this.toppedOut = this.well.overflows() || !this.well.fits(piece);
    this.cur = this.toppedOut ? null : piece;
    this.curId++;
    this.#grace = null;
    this.#framesResting = this.#partOfRowFallen = 0;
    this.#justTurned = this.#softPressed = this.#softHeld = false;
  }

  /**
   * Input has no effect while there is no piece.
   * @param {string} action
   */
  act(action) {
    const { cur, well } = this;
    if (!cur) return;
    if (action === "left" || action === "right") this.#moveTo(well.moved(cur, action === "left" ? -1 : 1, 0), false);
    if (action === "cw" || action === "ccw") this.#moveTo(well.turned(cur, action), true);
    if (action === "soft") this.#softPressed = true;
    if (action === "hard" && this.#grace === null && this.meta.spin.afterHardDrop) {
      this.#fall(Infinity);
      this.#grace = this.meta.graceF;
    } else if (action === "hard") {
      this.#lock();
    }
    if (action === "hold" && this.#canHold && this.#grace === null) {
      this.#spawn(this.hold ?? this.#deal());
      this.hold = cur.t;
      this.#canHold = false;
    }
  }

  /**
   * @param {Falling | null} piece Null if the move is blocked.
   * @param {boolean} byTurning
   */
  #moveTo(piece, byTurning) {
    if (!piece) return;
    this.cur = piece;
    this.#justTurned = byTurning;
  }

  /** @param {number} rows */
  #fall(rows) {
    if (!this.cur) return;
    const y = Math.min(this.cur.y + rows, this.well.dropped(this.cur).y);
    if (y > this.cur.y) this.#moveTo({ ...this.cur, y }, false);
  }

  /** Runs a frame, after its input. */
  tick() {
    this.#frame++;
    for (const batch of this.garbage) batch.in = Math.max(0, batch.in - 1);
    if (!this.cur) {
      if (this.toppedOut || this.#framesToSpawn-- > 0) return;
      this.#canHold = true;
      this.#spawn(this.#deal());
    } else if (this.#grace !== null) {
      if (this.#grace-- === 0) this.#lock();
    } else if (this.well.moved(this.cur, 0, 1)) {
      this.#partOfRowFallen += this.#softHeld ? this.meta.softRows : 1 / this.#gravity.framesPerRow;
      this.#fall(Math.floor(this.#partOfRowFallen));
      this.#partOfRowFallen %= 1;
    } else if (++this.#framesResting >= this.meta.lockF) {
      this.#lock();
    }
    this.#softHeld = this.#softPressed;
    this.#softPressed = false;
  }

  #lock() {
    this.#fall(Infinity);
    if (!this.cur) return;
    const spin = this.#justTurned && this.well.isSpin(this.cur);
    const cleared = this.well.lock(this.cur);
    this.cur = null;
    this.stats.pieces++;
    this.#framesToSpawn = cleared > 0 ? this.meta.clearF : this.meta.spawnF;
    if (cleared > 0) this.#attack(cleared, spin);
    else this.#raiseGarbage();
  }

  /**
   * @param {number} cleared
   * @param {boolean} spin
   */
  #attack(cleared, spin) {
    const { attack, margin } = this.meta;
    const difficult = spin || cleared === 3;
    const chained = difficult && this.#backToBack;
    const base = (spin ? attack.spin : attack.plain)[cleared] + (chained ? attack.backToBack : 0);
    let rows = Math.round(base * margin.mul[this.#marginStage]);
    this.#backToBack = difficult;
    this.#action = `${chained ? "back-to-back " : ""}${spin ? "spin " : ""}${CLEAR_NAMES[cleared]}`;
    this.stats.lines += cleared;
    this.stats.spins += Number(spin);
    this.stats.attack += rows;
    for (const batch of this.garbage) {
      const cancelled = Math.min(rows, batch.n);
      batch.n -= cancelled;
      rows -= cancelled;
    }
    this.garbage = this.garbage.filter(({ n }) => n > 0);
    this.outgoing += rows;
  }

  #raiseGarbage() {
    for (const { n, hole } of this.garbage.filter((batch) => batch.in === 0)) {
      for (let i = 0; i < n; i++) this.well.raise(hole);
    }
    this.garbage = this.garbage.filter((batch) => batch.in > 0);
  }

  /** @param {number} rows */
  receive(rows) {
    if (rows > 0) this.garbage.push({ n: rows, in: this.meta.orbF + this.garbageWait, hole: this.holes(this.meta.cols) });
  }

  /** This side as `me` or `opp` of a state message. */
  snapshot() {
    const { cur, well, garbage } = this;
    return {
      full: true,
      board: well.toString(),
      cur: cur && { ...cur, cells: well.cellsOf(cur), ghostY: well.dropped(cur).y },
      curId: this.curId,
      next: this.#queue.slice(0, PREVIEWS),
      hold: this.hold,
      pieces: this.stats.pieces,
      lines: this.stats.lines,
      garbage: garbage.map((batch) => ({ n: batch.n, in: batch.in })),
      gravity: this.#gravity,
      meter: garbage.reduce((sum, { n }) => sum + n, 0),
      action: this.#action,
      holeHint: garbage.at(0)?.hole ?? -1,
      canAct: cur !== null,
      phase: cur ? "fall" : "wait",
    };
  }
}
