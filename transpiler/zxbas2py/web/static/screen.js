// The picture, and its text.

import { create, find } from "#dom.js";

const WIDTH = 256;
const HEIGHT = 192;

export class Screen {
  #canvas;
  #text;
  #original = create("canvas", { width: WIDTH, height: HEIGHT });
  #image = new ImageData(WIDTH, HEIGHT);
  /** @type {number[][]} red, green and blue for each colour */
  palette = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.element = find(root, ".screen", HTMLElement);
    this.#canvas = find(root, "canvas", HTMLCanvasElement);
    this.#text = find(root, ".screen-text", HTMLElement);
    new ResizeObserver(() => this.#paint()).observe(this.#canvas);
  }

  /**
   * @param {Uint8Array} pixels places in the palette
   * @param {number} border
   */
  draw(pixels, border) {
    const bytes = new Uint8Array(this.palette.flatMap((colour) => [...colour, 255]));
    const colours = new Uint32Array(bytes.buffer);
    const packed = new Uint32Array(this.#image.data.buffer);
    for (let at = 0; at < pixels.length; at++) packed[at] = colours[pixels[at]];
    this.#original.getContext("2d")?.putImageData(this.#image, 0, 0);
    this.#paint();
    this.element.style.backgroundColor = `rgb(${this.palette[border]})`;
  }

  /**
   * Only the rows that differ are replaced, so that a screen reader speaks only those.
   * @param {string[]} rows
   */
  mirror(rows) {
    const shown = this.#text.children;
    while (shown.length > rows.length) shown[rows.length].remove();
    rows.forEach((row, at) => {
      const element = shown[at] ?? this.#text.appendChild(create("span"));
      if (element.textContent !== `${row}\n`) element.textContent = `${row}\n`;
    });
  }

  /** The canvas is a whole multiple of the picture, which the browser then shrinks evenly. */
  #paint() {
    const scale = Math.ceil((this.#canvas.clientWidth * devicePixelRatio) / WIDTH) || 1;
    if (this.#canvas.width !== WIDTH * scale) {
      Object.assign(this.#canvas, { width: WIDTH * scale, height: HEIGHT * scale });
    }
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#original, 0, 0, WIDTH * scale, HEIGHT * scale);
  }
}
