// From a real keyboard and gamepads to the host's events.

/** @type {Record<string, string>} */
const NAMED = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Tab: "fire",
  Backspace: "backspace",
  Delete: "delete",
  Home: "home",
  End: "end",
};
/** @type {Record<string, string>} */
const SHIFTS = { ShiftLeft: "caps", ShiftRight: "caps", AltLeft: "symbol" };
/** @type {Record<string, string>} a US keyboard's signs, where other alphabets have letters */
const US_SIGNS = { Comma: ",<", Period: ".>", Semicolon: ";:", Quote: "'\"" };
const OTHER_ALPHABET = /^(?!\p{Script=Latin})[\p{L}\p{M}]$/u;
/** @type {[name: string, axis: number, sign: number, button: number][]} */
const PAD_DIRECTIONS = [
  ["up", 1, -1, 12],
  ["down", 1, 1, 13],
  ["left", 0, -1, 14],
  ["right", 0, 1, 15],
];
const SCREEN_IN_PLAY = '[data-stage="running"]:not(.with-pause) .screen';
const PAD_FIRE_BUTTONS = 8;
const PUSHED = 0.5; // of a stick's travel

/**
 * Does the element that has the focus need this key for itself?
 * @param {KeyboardEvent} event
 */
function belongsToPage({ target, key, shiftKey }) {
  if (!(target instanceof Element)) return false;
  if (key === "Tab") return shiftKey || !target.matches(SCREEN_IN_PLAY);
  if (target.closest("input, textarea, select, dialog, .code")) return true;
  return (key === "Enter" || key === " ") && target.closest("button, a, summary") !== null;
}

/**
 * The key's name. A letter that the machine lacks gives what a US keyboard has in its place.
 * @param {KeyboardEvent} event
 */
function inLatin({ key, code, shiftKey }) {
  if (!OTHER_ALPHABET.test(key)) return key;
  if (!code.startsWith("Key")) return US_SIGNS[code]?.[Number(shiftKey)] ?? key;
  return shiftKey || key !== key.toLowerCase() ? code[3] : code[3].toLowerCase();
}

/**
 * @param {HTMLElement} area keys that are pressed within it go to the game
 * @param {(event: PlayerEvent) => void} send
 * @param {(key: string) => (() => void) | null} command gives the action of a key that is a command
 */
export function listenToKeyboard(area, send, command) {
  /** @param {KeyboardEvent} event @returns {PlayerEvent | null} */
  function meaning(event) {
    const [key, code] = [inLatin(event), event.code];
    if (code in SHIFTS) return ["shift", code, SHIFTS[code]];
    if (event.metaKey || (event.altKey && key in NAMED)) return null;
    if (event.ctrlKey && !event.altKey) return key === "u" ? ["named", code, "clear", false] : null;
    if (key in NAMED) return ["named", code, NAMED[key], event.shiftKey];
    if (key === "Enter") return ["typed", code, "\n", ""];
    if ([...key].length !== 1) return null;
    // IN sees the key, whatever it types.
    const plain = /^[a-z]$/i.test(key) ? key : (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? "");
    return ["typed", code, key, plain.toLowerCase()];
  }

  area.addEventListener("keydown", (event) => {
    if (belongsToPage(event)) return;
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    const meant = meaning(event);
    const action = (plain && command(event.key)) || (meant && (() => send(meant)));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action(); // the host repeats keys itself
  });
  area.addEventListener("keyup", (event) => send(["release", event.code]));
  area.addEventListener("focusout", () => send(["release_keys"]));
  addEventListener("blur", () => send(["release_keys"]));
  document.addEventListener("paste", (event) => {
    if (!document.activeElement?.closest(".screen, body:has(> .player)")) return;
    send(["paste", event.clipboardData?.getData("text") ?? ""]);
  });
}

/** @param {(event: PlayerEvent) => void} send */
export function listenToGamepads(send) {
  /** @type {Set<string>} */
  let held = new Set();

  function poll() {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const now = new Set();
    for (const { axes, buttons } of pads) {
      for (const [name, axis, sign, button] of PAD_DIRECTIONS) {
        if (axes[axis] * sign > PUSHED || buttons[button]?.pressed) now.add(name);
      }
      if (buttons.slice(0, PAD_FIRE_BUTTONS).some((button) => button.pressed)) now.add("fire");
    }
    for (const name of held) if (!now.has(name)) send(["release", `gamepad ${name}`]);
    for (const name of now) if (!held.has(name)) send(["named", `gamepad ${name}`, name, false]);
    held = now;
    requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", poll, { once: true });
}
