// The playground's programs: the user's own, which are stored, the examples, and those in links.

import { create } from "#dom.js";
import { Store } from "#storage.js";

const LINK = "#basic=";

/**
 * @param {string} name
 * @param {string} basic
 * @returns {Work}
 */
export function newWork(name, basic) {
  return { name, basic, machine: "", exact: false, python: null, file: null };
}

export class Shelf {
  #own = new Store("programs");
  #settings = new Store("settings");
  #examples;

  /** @param {Record<string, string>} examples listings by name */
  constructor(examples) {
    this.#examples = new Map(Object.entries(examples));
  }

  /**
   * The user's own program hides an example of the same name, until it is deleted.
   * @param {string} name
   * @returns {Work | null}
   */
  get(name) {
    const example = this.#examples.get(name);
    return this.#own.all().get(name) ?? (example === undefined ? null : newWork(name, example));
  }

  /** @param {string} name */
  isOwn(name) {
    return this.#own.all().has(name);
  }

  /**
   * @param {Work} work
   * @returns {boolean} whether it will outlast the page
   */
  keep(work) {
    return this.#own.set(work.name, work);
  }

  /**
   * Keep a program that has just arrived, under a name that replaces no other.
   * @param {Work} work
   */
  add(work) {
    for (let count = 1; ; count++) {
      const named = { ...work, name: count > 1 ? `${work.name} ${count}` : work.name };
      const present = this.get(named.name);
      if (!present || JSON.stringify(present) === JSON.stringify(named)) return named;
    }
  }

  /** @param {string} name */
  delete(name) {
    this.#own.delete(name);
  }

  /** The name of the program that was open last. */
  get current() {
    return this.#settings.all().get("current") ?? "";
  }

  set current(name) {
    this.#settings.set("current", name);
  }

  /** @param {HTMLSelectElement} menu */
  list(menu) {
    const own = [...this.#own.all().keys()].sort();
    const examples = [...this.#examples.keys()].filter((name) => !own.includes(name));
    const groups = Object.entries({ "Your programs": own, Examples: examples });
    menu.replaceChildren(
      ...groups
        .filter(([, names]) => names.length)
        .map(([label, names]) =>
          create("optgroup", { label }, ...names.map((name) => new Option(name, name))),
        ),
    );
    menu.value = this.current;
  }
}

/**
 * @param {BlobPart} data
 * @param {CompressionStream | DecompressionStream} stream
 */
function piped(data, stream) {
  return new Response(new Blob([data]).stream().pipeThrough(stream));
}

/**
 * A link holds the program after its "#", which is sent to no server. It never holds Python, so
 * following one runs nobody else's code.
 * @param {Work} work
 */
export async function linkTo({ name, basic, machine, exact }) {
  const json = JSON.stringify({ name, basic, machine, exact });
  const packed = new Uint8Array(await piped(json, new CompressionStream("deflate")).arrayBuffer());
  const text = packed.toBase64({ alphabet: "base64url", omitPadding: true });
  return location.href.split("#")[0] + LINK + text;
}

/** @returns {Promise<Work | null>} the program in the page's address; a damaged one is thrown */
export async function linkedWork() {
  if (!location.hash.startsWith(LINK)) return null;
  const text = location.hash.slice(LINK.length);
  history.replaceState(null, "", location.href.split("#")[0]); // a reload must keep later edits
  const packed = Uint8Array.fromBase64(text, { alphabet: "base64url" });
  const fields = await piped(packed, new DecompressionStream("deflate")).json();
  const work = newWork(String(fields.name), String(fields.basic));
  return { ...work, machine: String(fields.machine ?? ""), exact: Boolean(fields.exact) };
}
