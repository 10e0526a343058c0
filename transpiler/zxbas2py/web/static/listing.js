// BASIC beside its Python. A row's `data-line` is the BASIC line that it belongs to.

/**
 * Mark a row's BASIC line in every pane, and bring it into view in the others.
 * @param {Element | null} row
 */
export function linkRows(row) {
  const line = row instanceof HTMLElement ? row.dataset.line : undefined;
  for (const pane of document.querySelectorAll(".code")) {
    for (const old of pane.querySelectorAll(".linked")) old.classList.remove("linked");
    const rows = line ? [...pane.querySelectorAll(`[data-line="${line}"]`)] : [];
    for (const linked of rows) linked.classList.add("linked");
    if (rows.length && !pane.contains(row)) reveal(pane, rows[0]);
  }
}

/**
 * Scroll the pane, and never the page.
 * @param {Element} pane
 * @param {Element} row
 */
export function reveal(pane, row) {
  const top = row.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (top < 0 || top + row.clientHeight > pane.clientHeight) {
    pane.scrollTop += top - pane.clientHeight / 3;
  }
}

/** @param {Element} pane one that cannot be edited, where a click or the arrows pick a line */
export function followPointerAndArrows(pane) {
  const rows = [...pane.querySelectorAll("[data-line]")];
  let at = -1;
  pane.addEventListener("click", ({ target }) => {
    const row = target instanceof Element ? target.closest("[data-line]") : null;
    if (row) at = rows.indexOf(row);
    linkRows(row);
  });
  pane.addEventListener("keydown", (event) => {
    const step = event instanceof KeyboardEvent && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !rows[at + step]) return;
    event.preventDefault();
    at += step;
    linkRows(rows[at]);
    reveal(pane, rows[at]);
  });
}
