// A text area with clear letters, which lies over coloured rows of the same text.

import { create, find } from "#dom.js";
import { linkRows, reveal } from "#listing.js";

export class Editor {
  area;
  #pane;
  #rows;
  #problems;
  /** @type {Map<string, Row>} by their text, so that a row keeps its colours as others change */
  #known = new Map();

  /**
   * @param {HTMLElement} root
   * @param {() => void} onEdit
   */
  constructor(root, onEdit) {
    this.area = find(root, "textarea", HTMLTextAreaElement);
    this.#pane = find(root, ".code", HTMLElement);
    this.#rows = find(root, ".rows", HTMLElement);
    this.#problems = find(root, ".problems", HTMLElement);
    this.area.addEventListener("input", () => {
      this.#drawKnown();
      onEdit();
    });
    for (const type of ["click", "keyup"]) this.area.addEventListener(type, () => this.#link());
  }

  get text() {
    return this.area.value;
  }

  /** @param {string} text if it is another program's, this one's problems go */
  put(text, isOther = false) {
    if (isOther) this.#problems.replaceChildren();
    if (isOther) this.#pane.scrollTo(0, 0);
    if (text === this.text && !isOther) return;
    this.area.value = text;
    this.#drawKnown();
  }

  /** Tab and Shift+Tab indent the selected rows. Straight after Esc they move the focus. */
  indentWithTab() {
    let lastKey = "";
    this.area.addEventListener("keydown", (event) => {
      if (event.key === "Tab" && lastKey !== "Escape") {
        event.preventDefault();
        this.#indent(event.shiftKey);
      }
      if (event.key !== "Shift") lastKey = event.key;
    });
  }

  /** @param {{rows: Row[], problems: string[], python?: string | null}} findings in this text */
  show({ rows, problems, python }) {
    this.#known = new Map(this.text.split("\n").map((row, at) => [row, rows[at]]));
    this.#draw(rows);
    this.#problems.replaceChildren();
    for (const problem of problems) this.addProblem(problem, python ? "doubt" : "error");
    // The other side's rows are about to be drawn too.
    if (document.activeElement === this.area) queueMicrotask(() => this.#link());
  }

  /** @param {string} text it is marked at the first row or BASIC line that it names */
  addProblem(text, className = "error", row = this.#rowNamedIn(text)) {
    const marked = row ? this.#rows.children[row - 1] : undefined;
    marked?.classList.add(className);
    const [heading, ...quoted] = text.split("\n");
    const entry = row ? create("button") : create("p");
    entry.append(heading, create("samp", {}, quoted.join("\n").replace(/^ {4}/gm, "")));
    if (row) entry.addEventListener("click", () => this.#goTo(row));
    this.#problems.append(create("li", { className }, entry));
  }

  /** @param {string} message */
  #rowNamedIn(message) {
    const line = `[data-line="${/^.*?\blines? (\d+)/.exec(message)?.[1]}"]`;
    const byLine = [...this.#rows.children].findIndex((row) => row.matches(line)) + 1;
    return Number(/^.*?\brow (\d+)/.exec(message)?.[1] ?? byLine);
  }

  /** @param {boolean} isOutward */
  #indent(isOutward) {
    const { value, selectionStart: from, selectionEnd: to } = this.area;
    const start = value.slice(0, from).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", from < to ? to - 1 : to);
    const rows = value.slice(start, end);
    const changed = isOutward ? rows.replace(/^ {1,4}/gm, "") : rows.replace(/^/gm, "    ");
    this.area.setSelectionRange(start, end);
    if (changed !== rows) document.execCommand("insertText", false, changed); // Ctrl+Z undoes it
    const moved = Math.max(start, to + this.text.length - value.length);
    this.area.setSelectionRange(from < to ? start : moved, moved);
  }

  /** @param {number} row */
  #goTo(row) {
    const before = this.text.split("\n").slice(0, row - 1);
    const start = before.reduce((sum, text) => sum + text.length + 1, 0);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, start);
    if (this.#rows.children[row - 1]) reveal(this.#pane, this.#rows.children[row - 1]);
    this.#link();
  }

  #link() {
    const row = this.text.slice(0, this.area.selectionStart).split("\n").length - 1;
    linkRows(this.#rows.children[row] ?? null);
  }

  #drawKnown() {
    this.#draw(this.text.split("\n").map((row) => this.#known.get(row) ?? [null, [["", row]]]));
  }

  /** @param {Row[]} rows */
  #draw(rows) {
    const drawn = document.createDocumentFragment();
    for (const [line, spans] of rows) {
      const pieces = spans.map(([className, text]) => create("span", { className }, text));
      const row = drawn.appendChild(create("div", {}, ...pieces));
      if (typeof line === "number") row.dataset.line = String(line);
    }
    this.#rows.replaceChildren(drawn);
  }
}
