// The drawn keyboard and the big buttons.

import { create } from "#dom.js";

/** @type {Record<string, string>} */
const ARROWS = { up: "▲", down: "▼", left: "◀", right: "▶" };

/**
 * A button that is down for as long as a finger is on it.
 * @param {HTMLButtonElement} button
 * @param {() => void} press
 * @param {() => void} release
 */
function holdable(button, press, release) {
  button.tabIndex = -1; // a real keyboard has these keys itself
  button.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    button.setPointerCapture(event.pointerId);
    button.classList.add("held");
    press();
  });
  button.addEventListener("lostpointercapture", () => {
    button.classList.remove("held");
    release();
  });
  button.addEventListener("click", (event) => {
    if (event.detail > 0 || event.pointerType) return;
    press(); // a screen reader clicks with no pointer
    release();
  });
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  return button;
}

/**
 * A shift that is tapped stays down until the next key has been let go.
 * @param {HTMLElement} board
 * @param {Keycap[][]} rows
 * @param {(event: PlayerEvent) => void} send
 */
export function drawKeyboard(board, rows, send) {
  let isLatching = false; // the last key to go down was a shift that had been up

  /** @param {HTMLButtonElement} button */
  function lift(button) {
    button.ariaPressed &&= "false";
    send(["release", `drawn ${button.dataset.key}`]);
  }

  /** @param {Keycap} keycap */
  function draw({ key, label, keyword, symbol }) {
    const button = create(
      "button",
      { className: label.length > 1 ? "key named" : "key", ariaLabel: label },
      create("b", {}, label),
      create("i", { className: symbol.length > 1 ? "word" : "" }, symbol),
      create("small", {}, keyword),
    );
    button.dataset.key = key;
    const isShift = key === "caps" || key === "symbol";
    if (isShift) button.ariaPressed = "false";
    const press = () => {
      isLatching = button.ariaPressed === "false";
      button.ariaPressed &&= "true";
      send([isShift ? "shift" : "drawn", `drawn ${key}`, key]);
    };
    return holdable(button, press, () => {
      if (!(isShift && isLatching)) lift(button);
      for (const other of isShift ? [] : board.querySelectorAll("button")) {
        if (other.matches('[aria-pressed="true"]:not(.held)')) lift(other);
      }
    });
  }

  board.replaceChildren(
    ...rows.map((row) => create("div", { className: "across" }, ...row.map(draw))),
  );
}

/**
 * Directions make a cross on the left, and the other keys stand on the right.
 * @param {HTMLElement} pad
 * @param {BigButton[]} buttons
 * @param {(event: PlayerEvent) => void} send
 */
export function drawButtons(pad, buttons, send) {
  const cross = create("div", { className: "cross" });
  const others = create("div", { className: "others wrapped" });
  for (const { name, text, label } of buttons) {
    const source = `button ${name} ${text}`;
    const button = create("button", { className: `big ${name || "other"}` });
    if (name in ARROWS) button.style.gridArea = name;
    button.ariaLabel = name ? `${name} (${label})` : `Key ${label}`;
    if (name) button.append(create("b", {}, ARROWS[name] ?? name));
    button.append(create(name || label.length > 1 ? "small" : "b", {}, label));
    const press = () => send(name ? ["named", source, name, false] : ["button", source, text]);
    holdable(button, press, () => send(["release", source]));
    (name in ARROWS ? cross : others).append(button);
  }
  pad.replaceChildren(...[cross, others].filter((group) => group.childElementCount));
}
