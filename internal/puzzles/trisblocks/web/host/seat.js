/** @import { Meta } from "./meta.js" */

const PING_EVERY_MS = 1000;
/** An AI that has not spoken for this long is shown as silent. */
const SILENT_AFTER_MS = 5000;

/** The game's end of the protocol, for one AI in its sandboxed frame. */
export class Seat {
  name = "Your AI";
  character = "";
  /** @type {(act: unknown) => void} */
  onInput = () => {};
  #problem = "";
  #otherGame = false;
  #heardAt = performance.now();
  #frame = document.createElement("iframe");
  /** @type {MessagePort | null} */
  #port = null;
  /** @type {(() => void)[]} One for each message that the AI has yet to handle. */
  #unhandled = [];
  #pinger = 0;

  /** @param {Meta} meta */
  constructor(meta) {
    this.meta = meta;
  }

  /** What is wrong with the AI, if anything. */
  get problem() {
    return this.#problem || (performance.now() - this.#heardAt > SILENT_AFTER_MS ? "No answer to ping." : "");
  }

  /**
   * Resolves once the AI has loaded and handled the game's hello.
   * @param {string} source The AI's HTML.
   * @param {string} bridge The text of bridge.js.
   */
  async load(source, bridge) {
    const frame = this.#frame;
    frame.setAttribute("sandbox", "allow-scripts");
    frame.hidden = true;
    frame.srcdoc = `<script>${bridge}</script>${source}`;
    document.body.append(frame);
    const listening = new AbortController();
    /** @type {MessagePort} */
    const port = await new Promise((resolve) => {
      window.addEventListener("message", (event) => {
        if (event.source === frame.contentWindow && event.data === "tb-bridge") resolve(event.ports[0]);
      }, { signal: listening.signal });
    });
    listening.abort();
    this.#port = port;
    port.onmessage = ({ data }) => {
      if (data.handled) this.#unhandled.shift()?.();
      if (data.error) this.#problem = String(data.error);
      if (data.message) this.#hear(data.message);
    };
    this.#pinger = setInterval(() => this.send({ type: "ping", from: "game" }), PING_EVERY_MS);
    await this.send({ type: "hello", from: "game", meta: this.meta });
  }

  /** @param {any} message */
  #hear(message) {
    if (!message.from || message.from === "game") return;
    this.#heardAt = performance.now();
    if (["hello", "pong"].includes(message.type) && ["paya", "magi"].includes(message.game)) {
      this.#otherGame = true;
      this.#problem = `Failed to load: this AI is for ${message.game}.`;
    }
    if (typeof message.name === "string" && message.name) this.name = [...message.name].slice(0, 16).join("");
    const character = message.char ?? message.character;
    if (this.meta.chars.includes(character)) this.character = character;
    if (message.act && !this.#otherGame) this.onInput(message.act);
  }

  /**
   * Resolves once the AI's handler has returned.
   * @param {object} message
   * @returns {Promise<void>}
   */
  send(message) {
    return new Promise((resolve) => {
      this.#unhandled.push(resolve);
      this.#port?.postMessage(message);
    });
  }

  close() {
    clearInterval(this.#pinger);
    this.#port?.close();
    this.#frame.remove();
    for (const resolve of this.#unhandled.splice(0)) resolve();
  }
}
