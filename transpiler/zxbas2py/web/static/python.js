// Python in a worker, as the page sees it.

/** Python has died, or could not start. The message is for the player. */
export class PythonFailure extends Error {}

/**
 * @param {boolean} toPlay and not only to translate
 * @returns {string | null} what to tell the user, if this browser cannot do that
 */
export function missingFeature(toPlay = false) {
  const hasPython = typeof WebAssembly === "object" && "fromBase64" in Uint8Array;
  if (hasPython && (!toPlay || "Suspending" in WebAssembly)) return null;
  return (
    "This browser cannot run the program. That needs Chrome or Edge 140, Firefox 153, or " +
    "Safari or iOS 27, or later, for WebAssembly's JavaScript promise integration."
  );
}

const loaded = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(null);
});

/** The parts that the page carries, by name, each in base64. */
export async function parts() {
  await loaded;
  if (zxLoader.received < zxLoader.expected) {
    throw new PythonFailure("Part of this page is missing. Load it again, or get a new copy.");
  }
  return Object.fromEntries([...zxLoader.pieces].map(([name, pieces]) => [name, pieces.join("")]));
}

export class Python {
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #lastCall = 0;
  // A data: URL is the only kind that Chromium takes for a module worker on file://.
  #worker = new Worker(import.meta.resolve("#worker.js"), { type: "module" });
  #started;
  alive = true;

  /**
   * @param {string[]} leftOut the parts that this worker has no use for
   * @param {(message: HostMessage) => void} onMessage
   */
  constructor(leftOut, onMessage) {
    this.#worker.addEventListener("error", (event) => {
      this.stop(`Python could not start: ${event.message ?? "the page may not use workers here"}`);
    });
    this.#worker.addEventListener("message", ({ data }) => {
      if (!this.alive) return;
      if (data.kind === "fatal") this.stop(data.reason);
      else if (data.kind === "result") this.#settle(data);
      else onMessage(data);
    });
    this.#started = parts().then((all) => {
      for (const name of leftOut) delete all[name];
      this.#worker.postMessage({ kind: "start", parts: all, cdn: zxLoader.cdn });
    });
  }

  /**
   * Call a Python function. Calls run one at a time, in order.
   * @param {string} name with its module's
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  async call(name, ...values) {
    await this.#started;
    if (!this.alive) throw new PythonFailure("Python has stopped.");
    const id = ++this.#lastCall;
    this.#worker.postMessage({ kind: "call", id, name, values });
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  /** @param {PlayerEvent} event for the game that is running */
  send(event) {
    this.#worker.postMessage({ kind: "event", event });
  }

  /** @param {string} reason for the calls that are still to be answered */
  stop(reason) {
    this.alive = false;
    this.#worker.terminate();
    for (const call of this.#calls.values()) call.reject(new PythonFailure(reason));
    this.#calls.clear();
  }

  /** @param {{id: number, value?: unknown, error?: string}} result */
  #settle({ id, value, error }) {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error === undefined) call?.resolve(value);
    else call?.reject(new Error(error));
  }
}
