// Runs first in every page under test. A traceback that the page shows becomes a console error.

new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (!(target instanceof Element) || target.nodeName === "SCRIPT") continue;
    for (const { nodeName, textContent } of addedNodes) {
      if (nodeName !== "SCRIPT" && textContent?.includes("Traceback (most recent call last)")) {
        console.error((target.closest("pre") ?? target).textContent);
      }
    }
  }
}).observe(document, { childList: true, subtree: true });
