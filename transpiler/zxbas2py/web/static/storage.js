// What a page keeps in the browser. A worker from a data: URL has no storage of its own.
// Other tabs share it, so nothing that is stored is cached, and each value has a key of its own.

/** @type {Map<string, {value: unknown, what: string}>} what is not stored yet, by its whole key */
const waiting = new Map();

export class Store {
  #prefix;
  #describe;

  /**
   * @param {string} name tells this store from the page's others
   * @param {(key: string) => string} describe names a value in the warning that it is not kept
   */
  constructor(name, describe = () => "") {
    const page = location.pathname.replace(/index\.html$/, "");
    this.#prefix = `zxbas2py:1:${JSON.stringify([page, name])}:`;
    this.#describe = describe;
  }

  keys() {
    const all = new Set([...Object.keys(storage() ?? {}), ...waiting.keys()]);
    const own = [...all].filter((key) => key.startsWith(this.#prefix));
    return own.map((key) => key.slice(this.#prefix.length)).sort();
  }

  /**
   * @param {string} key
   * @returns {any} null if there is none
   */
  get(key) {
    const whole = this.#prefix + key;
    return waiting.get(whole)?.value ?? JSON.parse(storage()?.getItem(whole) ?? "null");
  }

  /**
   * @param {string} key
   * @param {unknown} value null deletes it
   */
  set(key, value) {
    waiting.set(this.#prefix + key, { value, what: this.#describe(key) });
    if (value === null) {
      waiting.delete(this.#prefix + key);
      storage()?.removeItem(this.#prefix + key);
    }
    storeWaiting();
  }

  /**
   * @param {StorageEvent} event
   * @returns {string | undefined} the key of this store that another tab has changed
   */
  changedBy({ key }) {
    return key?.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : undefined;
  }
}

function storage() {
  try {
    return localStorage;
  } catch {
    return null; // it is turned off, or the page is in a sandboxed frame
  }
}

/** Store all that there is room for. The page's warnings name the rest. */
function storeWaiting() {
  for (const [key, { value }] of waiting) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      waiting.delete(key);
    } catch {
      // It lasts until the page is closed, or until there is room.
    }
  }
  const lost = [...new Set([...waiting.values()].map(({ what }) => what))].filter(Boolean);
  const advice = `Download what you need${storage() ? ", or delete something to make room" : ""}.`;
  const text = lost.length ? `This browser cannot keep ${lost.join(", ")}. ${advice}` : "";
  for (const warning of document.querySelectorAll(".warning:not([id])")) {
    if (warning.textContent !== text) warning.textContent = text; // or it is read aloud again
  }
}

addEventListener("storage", storeWaiting);
