// The AI's end of the protocol.
import { STYLES } from "./evaluate.js";
import { Pilot } from "./pilot.js";
import { readRules } from "./rules.js";

/** @typedef {{name: string, character?: string, style: keyof typeof STYLES}} Settings */

/** While states come but meta has not, hello is repeated once in this many. */
const HELLO_EVERY = 60;

export class Client {
  /** @type {Pilot | null} */
  pilot = null;
  #meta = "";
  #statesWithoutMeta = 0;

  /**
   * @param {Settings} settings
   * @param {(message: object) => void} post
   */
  constructor(settings, post) {
    this.settings = settings;
    this.post = post;
  }

  /** @param {any} message */
  receive(message) {
    if (message?.from !== "game") return;
    if (message.type === "hello") this.#onHello(message.meta);
    if (message.type === "ping") this.introduce("pong");
    if (message.type === "state") this.#onState(message);
  }

  /** @param {"hello" | "pong"} type */
  introduce(type) {
    const { name, character } = this.settings;
    // The name of the character's field is lost, so both likely ones are sent.
    this.post({ type, from: "ai", name, ...(character ? { char: character, character } : {}) });
  }

  /**
   * A hello that brings nothing new gets no answer, since the game may answer each of ours.
   * @param {unknown} meta
   */
  #onHello(meta) {
    const rules = readRules(meta);
    if (!rules || JSON.stringify(meta) === this.#meta) return;
    this.#meta = JSON.stringify(meta);
    this.pilot = new Pilot(rules, STYLES[this.settings.style]);
    this.introduce("hello");
  }

  /** @param {unknown} state */
  #onState(state) {
    if (!this.pilot) {
      if (++this.#statesWithoutMeta % HELLO_EVERY === 0) this.introduce("hello");
      return;
    }
    const actions = this.pilot.respond(state);
    if (actions.length > 0) this.post({ from: "ai", act: actions.map((action) => [action]) });
  }
}

/**
 * The exported page's entry point.
 * @param {Settings} settings
 */
export function connect(settings) {
  const channel = new BroadcastChannel("tb-ai");
  const client = new Client(settings, (message) => channel.postMessage(message));
  channel.onmessage = (event) => client.receive(event.data);
  client.introduce("hello");
}
