// The playground's programs: the user's own, which are stored, the examples, and those in links.

import { create } from "#dom.js";
import { moveSaves } from "#saves.js";
import { Store } from "#storage.js";

const LINK = "#basic=";
const LONGEST_LINK = 1_000_000; // as Firefox has it
const FIRST_EXAMPLE = "snake";

/**
 * @param {string} name
 * @param {string} basic
 * @returns {Work}
 */
export function newWork(name, basic) {
  return { name, basic, machine: "", exact: false, python: null, file: null };
}

/** @type {(one: Work | null, other: Work | null) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Shelf {
  own = new Store("programs", (name) => `“${name}”`);
  #settings = new Store("settings");
  #examples;

  /** @param {Record<string, string>} examples listings by name */
  constructor(examples) {
    this.#examples = new Map(Object.entries(examples).map(([k, text]) => [k, newWork(k, text)]));
  }

  /**
   * The user's own program hides an example of the same name, until it is deleted.
   * @param {string} name
   * @returns {Work | null}
   */
  get(name) {
    return this.own.get(name) ?? this.#examples.get(name) ?? null;
  }

  /** @param {Work} work an example that is back as it was is no longer the user's */
  keep(work) {
    this.own.set(work.name, same(work, this.#examples.get(work.name) ?? null) ? null : work);
  }

  /**
   * Keep a program that has just arrived, under a name that replaces no other.
   * @param {Work} work
   */
  add(work) {
    for (let count = 1; ; count++) {
      const named = { ...work, name: count > 1 ? `${work.name} ${count}` : work.name };
      const present = this.get(named.name);
      if (present && !same(present, named)) continue;
      if (!present) moveSaves(named.name); // saves may have outlived a program of that name
      this.keep(named);
      return named;
    }
  }

  /** @returns {Work} the program that was open last in this tab, or else in any */
  last() {
    const names = [history.state, this.#settings.get("current"), FIRST_EXAMPLE];
    return names.map((name) => name && this.get(name)).find(Boolean);
  }

  /** @param {string} name */
  opened(name) {
    if (history.state === name) return;
    history.replaceState(name, "");
    this.#settings.set("current", name);
  }

  /**
   * @param {HTMLSelectElement} menu
   * @returns {string[]} the names of the user's own
   */
  list(menu) {
    const own = this.own.keys();
    const examples = [...this.#examples.keys()].filter((name) => !own.includes(name));
    menu.replaceChildren();
    for (const [label, names] of Object.entries({ "Your programs": own, Examples: examples })) {
      const options = names.map((name) => new Option(name, name));
      if (options.length) menu.append(create("optgroup", { label }, ...options));
    }
    return own;
  }
}

/**
 * A link holds the program after its "#", which is sent to no server. It never holds Python, so
 * following one runs nobody else's code.
 * @param {Work} work
 */
export async function linkTo({ name, basic, machine, exact, file }) {
  const json = JSON.stringify({ name, basic, machine, exact, file });
  const stream = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = packed.toBase64({ alphabet: "base64url", omitPadding: true });
  if (text.length > LONGEST_LINK) throw new Error("This is too big for a link. Download its page.");
  return location.href.split("#")[0] + LINK + text;
}

/** @returns {Promise<Work | null>} the program in the page's address; a damaged one is thrown */
export async function linkedWork() {
  if (!location.hash.startsWith(LINK)) return null;
  const text = location.hash.slice(LINK.length);
  history.replaceState(null, "", location.href.split("#")[0]); // a reload must keep later edits
  const packed = Uint8Array.fromBase64(text, { alphabet: "base64url" });
  const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { name, basic, machine = "", exact = false, file = null } = await new Response(json).json();
  return { ...newWork(String(name), String(basic)), machine, exact, file };
}
