/** Input that the game has not counted after this many frames is taken as lost. */
const LOST_AFTER = 180;
/** The delay assumed until one has been measured. */
const USUAL_LAG = 2;
const LAGS_KEPT = 8;

/** Follows input on its way to the game, by `applied`, and measures how late it lands. */
export class Link {
  /** Frames seen. Unlike the game's `f`, it is always there and never goes back. */
  now = 0;
  /** @type {number | undefined} */
  #frame;
  /** @type {number | undefined} */
  applied;
  /** @type {{at: number, count: number, before: number | undefined} | null} */
  #inFlight = null;
  /** @type {number[]} */
  #lags = [];

  get shortestLag() {
    return this.#lags.length > 0 ? Math.min(...this.#lags) : 1;
  }

  get longestLag() {
    return this.#lags.length > 0 ? Math.max(...this.#lags) : USUAL_LAG;
  }

  get busy() {
    return this.#inFlight !== null;
  }

  /**
   * Notes a state, and reports whether a counter went back, as it does in a new game.
   * @param {any} state
   */
  observe({ f, applied }) {
    const elapsed = f - (this.#frame ?? NaN);
    const restarted = elapsed < 0 || applied < (this.applied ?? NaN);
    this.now += elapsed > 0 ? elapsed : 1;
    this.#frame = f;
    this.applied = Number.isFinite(applied) ? applied : undefined;
    if (restarted) this.#inFlight = null;
    if (!this.#inFlight) return restarted;

    const { at, count, before } = this.#inFlight;
    if (before === undefined || this.applied === undefined) {
      this.stopExpecting();
    } else if (this.applied >= before + count) {
      this.#lags = [...this.#lags, this.now - at].slice(-LAGS_KEPT);
      this.#inFlight = null;
    } else if (this.now - at > LOST_AFTER) {
      this.#inFlight = null;
    }
    return false;
  }

  /** For input that may never be counted: waits only as long as input takes to land. */
  stopExpecting() {
    if (this.#inFlight && this.now - this.#inFlight.at > this.longestLag + 1) this.#inFlight = null;
  }

  /** @param {number} count */
  sent(count) {
    if (count > 0) this.#inFlight = { at: this.now, count, before: this.applied };
  }
}
