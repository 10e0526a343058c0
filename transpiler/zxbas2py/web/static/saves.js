// A game's save folder: kept in the browser's storage, and listed for downloading.

import { create, download } from "#dom.js";
import { Store } from "#storage.js";

export class Saves {
  #store;
  #list;

  /**
   * @param {string} title the game's
   * @param {HTMLElement} list
   */
  constructor(title, list) {
    this.#store = new Store(`saves of ${title}`);
    this.#list = list;
  }

  /** @returns {SavedFile[]} */
  files() {
    return [...this.#store.all().values()].sort((a, b) => a.name.localeCompare(b.name));
  }

  /**
   * @param {SavedFile} file
   * @returns {boolean} whether it will outlast the page
   */
  keep(file) {
    return this.#store.set(file.name, file);
  }

  /** @param {string} name */
  remove(name) {
    this.#store.delete(name);
  }

  show() {
    this.#list.replaceChildren(...this.files().map((file) => this.#row(file)));
  }

  /** @param {SavedFile} file */
  #row({ name, time, base64 }) {
    const get = create("button", { type: "button", ariaLabel: `Download ${name}` }, "Download");
    get.addEventListener("click", () => download(name, Uint8Array.fromBase64(base64)));
    const remove = create("button", { type: "button", ariaLabel: `Delete ${name}` }, "Delete");
    remove.addEventListener("click", () => {
      if (!confirm(`Delete ${name} for good?`)) return;
      this.remove(name);
      this.#list.dispatchEvent(new CustomEvent("deleted", { detail: name }));
      this.show();
    });
    const when = create("small", {}, new Date(time * 1000).toLocaleString());
    return create("li", {}, create("span", {}, name, when), get, remove);
  }
}
