// A program's page on a site: the game, its source and its downloads.

import { create, download, find, pageData } from "#dom.js";
import { followPointerAndArrows } from "#listing.js";
import { moveSaves, savesOf } from "#saves.js";

find(document, ".back", HTMLAnchorElement).search = location.search;
for (const pane of document.querySelectorAll(".code")) followPointerAndArrows(pane);

// From file://, a browser shows a linked text file and does not save it, and only a script can
// bring the start of every bundle, which is the runtime.
for (const link of find(document, ".downloads", HTMLElement).children) {
  if (!(link instanceof HTMLElement && "content" in link.dataset)) continue;
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const { start: src, content } = link.dataset;
    if (src) await new Promise((onload) => document.head.append(create("script", { src, onload })));
    const parts = [src && document.body.dataset.bundleStart, content];
    download(link.textContent, new Blob(parts.map((part) => Uint8Array.fromBase64(part ?? ""))));
  });
}

// A title ends with the program's name only while its file holds others. The saves follow it.
const [{ title }, ending] = [pageData("game"), pageData("title-ending")];
const former = title.endsWith(ending) ? title.slice(0, -ending.length) : title + ending;
if (!savesOf(title).keys().length) moveSaves(former, title);
await import("#game.js");
