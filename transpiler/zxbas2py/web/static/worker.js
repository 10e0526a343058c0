// The worker that holds Pyodide. It imports no module of ours, since a worker has no import map.

const SIGINT = 2;
const MOST_PRINTED = 200;
const TOO_DEEP = "Out of memory: the program's calls are nested deeper than this browser allows.";
const CARRIED = "https://pyodide.invalid/"; // a name for the carried parts, which is never fetched

/** @type {any} */
let pyodide;
/** Ends when all the calls so far have. */
let idle = Promise.resolve();
/** @type {PlayerEvent[]} */
const events = [];
/** @type {(() => void) | null} */
let wake = null;
let signalPeriod = Infinity;
let signalAt = Infinity;

/** @type {string[]} Python's latest rows. Sent one by one, a flood would freeze the page. */
const printed = [];

/** @param {string} row */
function print(row) {
  if (printed.push(`${row}\n`) > MOST_PRINTED) printed.shift();
}

function sendPrinted() {
  if (printed.length) postMessage({ kind: "output", text: printed.splice(0).join("") });
}

// Python is woken by a message to oneself. That lets other messages in first, and it breaks the
// chain of timers that set timers, which a browser would hold back by 4 ms each.
const loopback = new MessageChannel();
loopback.port1.onmessage = () => wake?.();
const wakeSoon = () => loopback.port2.postMessage(null);

/** The module `zxbas2py_page`, as zxruntime/hosts/browser/page.py uses it. */
const link = {
  /** @param {object} message */
  post: (message) => postMessage(message),

  /**
   * @param {number} seconds to wait at most, if nothing has happened
   * @returns {Promise<string>} the player's events, in JSON
   */
  events(seconds) {
    sendPrinted();
    return new Promise((resolve) => {
      const timer = setTimeout(wakeSoon, Math.ceil(seconds * 1000));
      wake = () => {
        wake = null;
        clearTimeout(timer);
        resolve(JSON.stringify(events.splice(0)));
      };
      if (seconds <= 0 || events.length) wakeSoon();
    });
  },

  /** @param {number} seconds */
  signalEvery(seconds) {
    signalPeriod = seconds * 1000;
    signalAt = performance.now() + signalPeriod;
  },
};

// Python reads this every few instructions. It is meant to be shared memory, which a page cannot
// have without special headers. A getter serves as well, and lets a busy program be interrupted.
const alarm = {
  reads: 0,
  get 0() {
    if (++this.reads % 16 || performance.now() < signalAt) return 0;
    signalAt = performance.now() + signalPeriod;
    return SIGINT;
  },
  set 0(_) {},
};

/**
 * WebKit can neither read a Blob nor import one, in a worker from a data: URL.
 * @param {string} base64 of gzip
 */
function unpack(base64) {
  const { body } = new Response(Uint8Array.fromBase64(base64));
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" }, // only the one part's type is ever looked at
  });
}

/** @param {string} base64 */
const bytesOf = async (base64) => new Uint8Array(await unpack(base64).arrayBuffer());

/** @param {string} base64 */
async function importPart(base64) {
  // With no name of its own, each call in a stack trace would spell out the whole URL.
  const source = `${await unpack(base64).text()}\n//# sourceURL=pyodide`;
  return import(`data:text/javascript;base64,${new TextEncoder().encode(source).toBase64()}`);
}

/** @param {Record<string, string>} parts they answer every `fetch` in this worker */
async function loadCarried(parts) {
  globalThis.fetch = async (url) => unpack(parts[String(url).slice(CARRIED.length)]);
  const { loadPyodide } = await importPart(parts["pyodide.mjs"]);
  const { default: createPyodideModule } = await importPart(parts["pyodide.asm.mjs"]);
  return loadPyodide({ indexURL: CARRIED, createPyodideModule });
}

/** @param {string} cdn */
async function loadRemote(cdn) {
  const { loadPyodide } = await import(`${cdn}pyodide.mjs`).catch(() => {
    throw new Error(`this page needs the internet, to get it from ${new URL(cdn).host}`);
  });
  return loadPyodide({ indexURL: cdn });
}

/** @param {{parts: Record<string, string>, cdn: string | null}} settings */
async function start({ parts, cdn }) {
  pyodide = await (cdn ? loadRemote(cdn) : loadCarried(parts));
  const path = pyodide.pyimport("sys").path;
  pyodide.FS.writeFile("/lib/runtime.zip", await bytesOf(parts["runtime.zip"]));
  path.append("/lib/runtime.zip");
  if (parts["translator.zip"]) {
    // black cannot be imported from a zip file.
    const archive = await bytesOf(parts["translator.zip"]);
    pyodide.unpackArchive(archive, "zip", { extractDir: "/lib/translator" });
    path.append("/lib/translator");
  }
  pyodide.setStdout({ batched: print });
  pyodide.setStderr({ batched: print });
  pyodide.setStdin({ error: true });
  pyodide.setInterruptBuffer(alarm);
  pyodide.registerJsModule("zxbas2py_page", link);
  pyodide._api.on_fatal = (/** @type {unknown} */ error) => fail("Python has crashed", error);
}

/** @param {{name: string, values: unknown[]}} request */
async function call({ name, values }) {
  if (!pyodide) return; // it could not start, as the page has been told
  try {
    const [action, given] = [pyodide.pyimport(name), values.map((v) => pyodide.toPy(v))];
    const canWait = "Suspending" in WebAssembly; // only a game needs to
    const result = canWait ? await action.callPromising(...given) : action(...given);
    const value = result?.toJs?.({ dict_converter: Object.fromEntries }) ?? result;
    result?.destroy?.();
    sendPrinted();
    postMessage({ kind: "result", value });
  } catch (error) {
    if (!(error instanceof pyodide.ffi.PythonError)) return fail("Python has crashed", error);
    postMessage({ kind: "traceback", text: /** @type {Error} */ (error).message });
  }
}

/**
 * @param {string} what
 * @param {unknown} error
 */
function fail(what, error) {
  const cause = error instanceof Error ? error.message : String(error);
  const reason = /call stack|recursion/i.test(cause) ? TOO_DEEP : `${what}: ${cause}`;
  postMessage({ kind: "fatal", reason });
}

addEventListener("message", ({ data }) => {
  if (data.kind === "start") {
    idle = start(data).catch((error) => fail("Python could not start", error));
  } else if (data.kind === "call") {
    events.length = 0; // they were meant for an earlier game
    idle = idle.then(() => call(data));
  } else {
    events.push(data.event);
    wake?.();
  }
});
