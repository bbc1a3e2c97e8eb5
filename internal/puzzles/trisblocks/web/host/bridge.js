// Runs first in an AI's sandboxed frame. The frame's origin is opaque, so no real
// BroadcastChannel would reach the game; this one goes through a port that the host hands over.
(() => {
  const { port1: toHost, port2: hostsEnd } = new MessageChannel();
  /** @type {Set<BridgedChannel>} */
  const channels = new Set();

  class BridgedChannel extends EventTarget {
    /** @type {((event: Event) => void) | null} */
    onmessage = null;

    /** @param {string} name */
    constructor(name) {
      super();
      this.name = String(name);
      this.addEventListener("message", (event) => this.onmessage?.(event));
      if (this.name === "tb-ai") channels.add(this);
    }

    /** @param {unknown} message */
    postMessage(message) {
      if (channels.has(this)) toHost.postMessage({ message });
    }

    close() {
      channels.delete(this);
    }
  }

  toHost.onmessage = ({ data }) => {
    for (const channel of channels) channel.dispatchEvent(new MessageEvent("message", { data }));
    queueMicrotask(() => toHost.postMessage({ handled: true }));
  };
  window.addEventListener("error", (event) => toHost.postMessage({ error: event.message }));
  window.addEventListener("load", () => parent.postMessage("tb-bridge", "*", [hostsEnd]));
  Object.assign(window, { BroadcastChannel: BridgedChannel });
})();
