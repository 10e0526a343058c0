// A game's save folder: kept in the browser's storage, and listed in the menu.

import { create, download, find } from "#dom.js";
import { Store } from "#storage.js";

const LARGEST_FILE = 4 << 20;
const COPY_NUMBER = / ?\(\d+\)(?=\.|$)/; // which a browser adds to a second download

/** @param {string} title a game's */
export const savesOf = (title) => new Store(`saves of ${title}`, () => "your files");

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

  show() {
    this.#list.replaceChildren(...this.files().map((file) => this.#row(file)));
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
    if (this.store.get(name) && !confirm(`Replace ${name}?`)) return;
    this.store.set(name, { name, time: Date.now() / 1000, base64 });
    this.#tell(name);
  }

  /** @param {SavedFile} file */
  #row({ name, time, base64 }) {
    const get = create("button", { type: "button", ariaLabel: `Download ${name}` }, "Download");
    get.addEventListener("click", () => download(name, Uint8Array.fromBase64(base64)));
    const remove = create("button", { type: "button", ariaLabel: `Delete ${name}` }, "Delete");
    remove.addEventListener("click", () => {
      if (!confirm(`Delete ${name} for good?`)) return;
      this.store.set(name, null);
      this.#tell(name);
    });
    const when = create("small", {}, new Date(time * 1000).toLocaleString());
    return create("li", {}, create("span", {}, name, when), get, remove);
  }
}
