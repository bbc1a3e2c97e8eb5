import { find, formatNumber } from "./dom.js";

/**
 * A point in a replay. The way from one position to the next has phases, and
 * progress runs from 0 to 1 in each.
 * @typedef {{position: number, phase: number, progress: number}} Moment
 */

/**
 * @typedef {object} Timeline
 * @property {string} unit what a position is called
 * @property {number} first
 * @property {number} last
 * @property {number[]} highlights positions worth jumping to, in order
 * @property {number[]} speeds
 * @property {(position: number) => number[]} phases how long each lasts, in milliseconds
 * @property {(moment: Moment) => void} draw
 */

/** A hidden tab gets no frames; it should not jump ahead when it comes back. */
const LONGEST_FRAME_MS = 250;
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 300;

/** Play, pause, steps, the slider and the keys. */
export class Transport {
  #timeline;
  /** @type {Moment} */
  #moment;
  /** @type {"paused" | "playing" | "one phase"} */
  #mode = "paused";
  #frameRequest = 0;
  #addressTimer = 0;
  #slider = find("#slider", HTMLInputElement);
  #speed = find("#speed", HTMLSelectElement);
  #playButton = find("#play", HTMLButtonElement);
  #label = find("#position", HTMLElement);
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
    this.#moment = { position: timeline.first, phase: 0, progress: 0 };
    Object.assign(this.#slider, { min: timeline.first, max: timeline.last });
    this.#label.style.minWidth = `${this.#describe(timeline.last).length - 2}ch`;
    for (const speed of timeline.speeds) this.#speed.add(new Option(`${speed}×`, String(speed), false, speed === 1));
    find("#next-highlight", HTMLButtonElement).disabled = timeline.highlights.length === 0;
    this.#listen();
    this.#followAddress(location.href);
  }

  /**
   * Pauses at a position, or at the nearest one that exists.
   * @param {number} position
   * @param {number} [phase]
   */
  seek(position, phase = 0) {
    const { first, last } = this.#timeline;
    this.#moment = { position: Math.max(first, Math.min(last, position)), phase, progress: 0 };
    this.#setMode("paused");
  }

  redraw() {
    const moment = this.#moment;
    this.#slider.value = String(moment.position);
    this.#label.textContent = this.#describe(moment.position);
    this.#timeline.draw(this.#reducedMotion.matches ? { ...moment, progress: 0 } : moment);
  }

  /** @param {number} position */
  #describe(position) {
    return `${this.#timeline.unit} ${formatNumber(position)} / ${formatNumber(this.#timeline.last)}`;
  }

  #listen() {
    /** @type {{keys: string[], button?: string, act: (stride: number) => void}[]} */
    const commands = [
      { keys: [" "], button: "play", act: () => this.#togglePlay() },
      { keys: ["ArrowLeft"], button: "back", act: (stride) => this.#stepBack(stride) },
      { keys: ["ArrowRight"], button: "forward", act: (stride) => this.seek(this.#moment.position + stride) },
      { keys: ["Home"], button: "first", act: () => this.seek(this.#timeline.first) },
      { keys: ["End"], button: "last", act: () => this.seek(this.#timeline.last) },
      { keys: ["ArrowUp"], act: () => this.#previousPhase() },
      { keys: ["ArrowDown"], button: "next-phase", act: () => this.#nextPhase() },
      { keys: ["["], act: () => this.#previousHighlight() },
      { keys: ["]"], button: "next-highlight", act: () => this.#nextHighlight() },
      { keys: ["-", "_"], act: () => this.#changeSpeed(-1) },
      { keys: ["+", "="], act: () => this.#changeSpeed(1) },
    ];
    for (const { button, act } of commands) {
      if (!button) continue;
      document.getElementById(button)?.addEventListener("click", (event) => {
        // After a click of the mouse, Space should still play rather than press this button.
        if (event.detail > 0) this.#slider.focus({ preventScroll: true });
        act(1);
      });
    }
    addEventListener("keydown", (event) => {
      const command = commands.find(({ keys }) => keys.includes(event.key));
      if (!command || belongsToBrowser(event)) return;
      event.preventDefault();
      command.act(event.shiftKey ? 10 : 1);
    });
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    addEventListener("hashchange", (event) => this.#followAddress(event.newURL));
    addEventListener("resize", () => this.redraw());
  }

  /** @param {string} address */
  #followAddress(address) {
    this.seek(Number.parseInt(new URL(address).hash.slice(1), 10) || 0);
    clearTimeout(this.#addressTimer);
  }

  #togglePlay() {
    if (this.#mode === "playing") {
      this.#setMode("paused");
      return;
    }
    if (this.#moment.position === this.#timeline.last) this.seek(this.#timeline.first);
    this.#setMode("playing");
  }

  /** @param {number} stride */
  #stepBack(stride) {
    const { position, phase, progress } = this.#moment;
    const underWay = this.#mode !== "playing" && phase + progress > 0;
    this.seek(position - stride + (underWay ? 1 : 0));
  }

  #previousPhase() {
    const { position, phase, progress } = this.#moment;
    if (progress > 0) this.seek(position, phase);
    else if (phase > 0) this.seek(position, phase - 1);
    else if (position > this.#timeline.first) this.seek(position - 1, this.#timeline.phases(position - 1).length - 1);
  }

  #nextPhase() {
    if (this.#mode === "one phase") this.#finishPhase();
    this.#setMode("one phase");
  }

  #previousHighlight() {
    const { highlights, first } = this.#timeline;
    this.seek(highlights.findLast((position) => position < this.#moment.position) ?? first);
  }

  #nextHighlight() {
    const { highlights, last } = this.#timeline;
    this.seek(highlights.find((position) => position > this.#moment.position) ?? last);
  }

  /** @param {number} notches */
  #changeSpeed(notches) {
    const speed = this.#speed;
    speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + notches));
  }

  /** @param {"paused" | "playing" | "one phase"} mode */
  #setMode(mode) {
    this.#mode = this.#moment.position < this.#timeline.last ? mode : "paused";
    this.#playButton.textContent = this.#mode === "playing" ? "Pause" : "Play";
    cancelAnimationFrame(this.#frameRequest);
    clearTimeout(this.#addressTimer);
    if (this.#mode === "paused") {
      this.#addressTimer = setTimeout(() => history.replaceState(null, "", `#${this.#moment.position}`), ADDRESS_DELAY_MS);
    } else {
      this.#requestFrame(performance.now());
    }
    this.redraw();
  }

  /** @param {number} previous the time of the last frame */
  #requestFrame(previous) {
    this.#frameRequest = requestAnimationFrame((now) => {
      const elapsed = Math.max(0, Math.min(now - previous, LONGEST_FRAME_MS));
      if (this.#advance(elapsed * Number(this.#speed.value))) {
        this.#requestFrame(now);
        this.redraw();
      } else {
        this.#setMode("paused");
      }
    });
  }

  /**
   * Lets time pass, and reports whether to go on.
   * @param {number} milliseconds
   */
  #advance(milliseconds) {
    while (this.#moment.position < this.#timeline.last) {
      const { position, phase, progress } = this.#moment;
      const duration = this.#timeline.phases(position)[phase];
      const left = (1 - progress) * duration;
      if (milliseconds < left) {
        this.#moment.progress += milliseconds / duration;
        return true;
      }
      milliseconds -= left;
      this.#finishPhase();
      if (this.#mode === "one phase") return false;
    }
    return false;
  }

  #finishPhase() {
    const { position, phase } = this.#moment;
    const more = phase + 1 < this.#timeline.phases(position).length;
    this.#moment = { position: more ? position : position + 1, phase: more ? phase + 1 : 0, progress: 0 };
  }
}

/**
 * Reports whether a key is a shortcut of the browser, or works the focused control.
 * @param {KeyboardEvent} event
 */
function belongsToBrowser(event) {
  const { target, key } = event;
  if (event.getModifierState("AltGraph")) return false;
  if (event.ctrlKey || event.altKey || event.metaKey) return true;
  if (target instanceof HTMLSelectElement) return key === "ArrowUp" || key === "ArrowDown";
  return key === " " && target instanceof Element && target.matches("button, summary, [type=checkbox]");
}
