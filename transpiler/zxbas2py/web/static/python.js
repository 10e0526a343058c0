// Python in a worker, as the page sees it.

export const CAN_TRANSLATE = typeof WebAssembly === "object" && "fromBase64" in Uint8Array;
export const CAN_PLAY = CAN_TRANSLATE && "Suspending" in WebAssembly;
export const TOO_OLD =
  "This browser cannot run the program. That needs Chrome or Edge 140, Firefox 153, or " +
  "Safari or iOS 27, or later, for WebAssembly's JavaScript promise integration.";

/** The parts that the page carries, by name, each in base64. */
export async function parts() {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  if (zxLoader.received < zxLoader.expected) {
    throw new Error("Part of this page is missing. Load it again, or get a new copy.");
  }
  return { ...zxLoader.parts };
}

export class Python {
  /** @type {PromiseWithResolvers<any>[]} the calls that are still to be answered, in order */
  #calls = [];
  // A data: URL is the only kind that Chromium takes for a module worker on file://.
  #worker = new Worker(import.meta.resolve("#worker.js"), { type: "module" });
  #started;
  alive = true;

  /**
   * @param {string[]} leftOut the parts that this worker has no use for
   * @param {(message: any) => void} onMessage
   */
  constructor(leftOut, onMessage) {
    this.#worker.addEventListener("error", (event) => {
      this.stop(`Python could not start: ${event.message ?? "the page may not use workers here"}`);
    });
    this.#worker.addEventListener("message", ({ data }) => {
      if (!this.alive) return;
      if (data.kind === "fatal") this.stop(data.reason);
      else if (data.kind === "result") this.#calls.shift()?.resolve(data.value);
      else if (data.kind === "traceback") this.#calls.shift()?.reject(ownFault(data.text));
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
    if (!this.alive) throw new Error("Python has stopped.");
    const answer = Promise.withResolvers();
    this.#calls.push(answer);
    this.#worker.postMessage({ kind: "call", name, values });
    return answer.promise;
  }

  /** @param {PlayerEvent} event for the game that is running */
  send(event) {
    this.#worker.postMessage({ kind: "event", event });
  }

  /** @param {string} reason for the calls that are still to be answered */
  stop(reason) {
    this.alive = false;
    this.#worker.terminate();
    for (const call of this.#calls.splice(0)) call.reject(new Error(reason));
  }
}

/** @param {string} traceback */
function ownFault(traceback) {
  console.error(traceback);
  const cause = traceback.split("\n").findLast((row) => /^[\w.]+(:|$)/.test(row));
  return new Error(`This is a fault in zxbas2py, not in your program. ${cause}`);
}
