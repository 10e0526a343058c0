// A game's save folder: kept in the browser's storage, and listed in the menu.

import { create, download, find } from "#dom.js";
import { Store } from "#storage.js";

const LARGEST_FILE = 4 << 20;
const COPY_NUMBER = / ?\(\d+\)(?=\.|$)/; // which a browser adds to a second download
const LEFT_GAME = /^quit.*\.position\.json$/; // as kept.py names them

/** @param {string} title a game's */
export const savesOf = (title) => new Store(`saves of ${title}`, () => "your files");

/**
 * @param {string} title a game's
 * @param {string} [heir] the game that takes over its saves, which are otherwise deleted
 */
export function moveSaves(title, heir) {
  const saves = savesOf(title);
  for (const name of saves.keys()) {
    const file = saves.get(name);
    saves.set(name, null); // first, so that there is room
    if (heir) savesOf(heir).set(name, file);
  }
}

export class Saves {
  store = savesOf("");
  #list;
  #send;
  /** @type {Set<string>} the files that another tab was the last to write */
  #foreign = new Set();

  /**
   * @param {HTMLElement} menu
   * @param {(event: PlayerEvent) => void} send tells the game of changes that it has not made
   */
  constructor(menu, send) {
    this.#list = find(menu, ".files", HTMLElement);
    this.#send = send;
    addEventListener("storage", (event) => {
      const name = this.store.changedBy(event);
      if (name && !name.endsWith(".position.json")) this.#foreign.add(name);
      if (name) this.#tell(name);
    });
    const picker = find(menu, "input", HTMLInputElement);
    picker.addEventListener("change", async () => {
      await Promise.all([...(picker.files ?? [])].map((file) => this.#putBack(file)));
      picker.value = "";
    });
  }

  /** @returns {SavedFile[]} */
  files() {
    return this.store.keys().map((name) => this.store.get(name));
  }

  /**
   * A game may not have read what another tab saved, such as a higher score, so that is set aside.
   * @param {SavedFile} file
   */
  keep(file) {
    const old = this.#foreign.delete(file.name) && this.store.get(file.name);
    if (old && old.base64 !== file.base64) {
      const name = old.name.replace(/(\.[^.]*)?$/, " (1)$&");
      this.store.set(name, { ...old, name });
    }
    this.store.set(file.name, file);
  }

  /** The last game that was left is in two files, which share a row. */
  show() {
    const rows = Map.groupBy(this.files(), ({ name, base64 }) =>
      LEFT_GAME.test(name) ? base64 : name,
    );
    this.#list.replaceChildren(...[...rows.values()].map((copies) => this.#row(copies)));
  }

  /** @param {string} name */
  #tell(name) {
    this.#send(["file_changed", name, this.store.get(name)]);
    if (this.#list.closest("[open]")) this.show();
  }

  /** @param {File} file */
  async #putBack(file) {
    if (file.size > LARGEST_FILE) return alert(`${file.name} is too big to be a save.`);
    const name = file.name.replace(COPY_NUMBER, "");
    const base64 = new Uint8Array(await file.arrayBuffer()).toBase64();
    if (this.store.get(name) && !confirm(`Replace “${labelOf(name)}”?`)) return;
    this.store.set(name, { name, time: Date.now() / 1000, base64 });
    this.#tell(name);
  }

  /** @param {SavedFile[]} copies */
  #row(copies) {
    const [{ name, time, base64 }] = copies;
    const label = labelOf(name);
    const get = create("button", { ariaLabel: `Download ${label}` }, "Download");
    get.addEventListener("click", () => download(name, Uint8Array.fromBase64(base64)));
    const remove = create("button", { ariaLabel: `Delete ${label}` }, "Delete");
    remove.addEventListener("click", () => {
      if (!confirm(`Delete “${label}” for good?`)) return;
      for (const copy of copies) {
        this.store.set(copy.name, null);
        this.#tell(copy.name);
      }
    });
    const when = create("small", { className: "hint" }, new Date(time * 1000).toLocaleString());
    return create("li", { className: "across" }, create("span", {}, label, when), get, remove);
  }
}

/** @param {string} name a file's */
const labelOf = (name) =>
  name.replace(LEFT_GAME, "A game to resume").replace(/^saved\.position\.json$/, "Saved position");
