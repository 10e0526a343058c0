// A program's page on a site: the game, its source and its downloads.

import "#game.js";
import { create, download, find } from "#dom.js";
import { followPointerAndArrows } from "#listing.js";

find(document, ".back", HTMLAnchorElement).search = location.search;

for (const pane of document.querySelectorAll(".code")) {
  if (pane instanceof HTMLElement) followPointerAndArrows(pane);
}

/**
 * The start of every bundle, which is the runtime. Only a script can bring it from file://.
 * @param {string} src
 */
async function bundleStart(src) {
  await new Promise((onload) => document.head.append(create("script", { src, onload })));
  return document.body.dataset.bundleStart ?? "";
}

// From file://, a browser shows a linked text file and does not save it.
for (const link of document.querySelectorAll("[data-content]")) {
  if (!(link instanceof HTMLElement)) continue;
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const { start, content = "" } = link.dataset;
    const parts = [start ? await bundleStart(start) : "", content];
    download(link.textContent, new Blob(parts.map((part) => Uint8Array.fromBase64(part))));
  });
}
