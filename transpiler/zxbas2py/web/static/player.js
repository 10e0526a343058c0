// The player: the page's side of the browser host. Its markup is in templates/player.html.

import { find } from "#dom.js";
import { listenToGamepads, listenToKeyboard } from "#keys.js";
import { CAN_PLAY, Python, TOO_OLD } from "#python.js";
import { Saves, savesOf } from "#saves.js";
import { Screen } from "#screen.js";
import { Sound } from "#sound.js";
import { drawButtons, drawKeyboard } from "#touch.js";

const PLAY = "zxruntime.hosts.browser.start.play";
const STOPPING_COMMANDS = ["break", "restart", "quit"];
const PATIENCE = 5000; // milliseconds for Python to take such a command, before it is killed
const OUTPUT_KEPT = 20_000; // characters
const IS_PHONE = matchMedia("(pointer: coarse), (max-width: 600px)").matches;

export class Player {
  #root;
  #screen;
  #menu;
  saves;
  #sound = new Sound();
  /** @type {Python | null} */
  #python = null;
  /** @type {Game | null} */
  #game = null;
  /** @type {Promise<void> | null} the run that is in progress */
  #run = null;
  /** @type {Record<string, string>} by the key that gives each */
  #commands = { F5: "restart" };
  #watchdog = 0;
  #hasTranslator = false;
  /** @type {HostMessages["buttons"]} */
  #buttons = { own: [], arrows: [] };
  /** @type {boolean | null} whether the player wants big buttons, once they have said */
  #wantsPad = null;
  /** @type {(message: string, row: number | null) => void} told how a game has failed */
  onReport = () => {};
  /** @type {(line: MendedLine) => void} */
  onMend = () => {};
  /** @type {() => boolean} true if the page restarts the game itself */
  onRestart = () => false;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} keyArea keys that are pressed within it go to the game
   */
  constructor(root, keyArea) {
    this.#root = root;
    this.#screen = new Screen(root);
    this.#menu = find(root, "dialog", HTMLDialogElement);
    this.saves = new Saves(this.#menu, this.#send);
    listenToKeyboard(keyArea, this.#send, (key) => {
      const name = this.#commands[key];
      return name ? () => this.#command(name) : null;
    });
    listenToGamepads(this.#send);
    for (const type of ["keydown", "pointerup"]) {
      document.addEventListener(type, () => this.#sound.allow(), { capture: true });
    }
    for (const button of root.querySelectorAll("button")) {
      const { command } = button.dataset;
      if (command) button.addEventListener("click", () => this.#command(command));
    }
    this.#menu.addEventListener("close", () => {
      this.#tellIfCovered();
      this.focus();
    });
    document.addEventListener("visibilitychange", () => this.#tellIfCovered());
    this.#screen.element.addEventListener("pointerup", ({ pointerType }) => {
      if (pointerType === "touch") this.#send(["tapped"]);
    });
    this.#part('[data-command="size"]').hidden = !document.fullscreenEnabled;
    this.#setSwitch("keyboard", IS_PHONE);
  }

  /** Start Python before there is a game for it. */
  warmUp() {
    if (!CAN_PLAY) return null;
    const leftOut = this.#hasTranslator ? [] : ["translator.zip"];
    if (!this.#python?.alive) this.#python = new Python(leftOut, this.#receive);
    return this.#python;
  }

  /** @param {Game} game takes the place of any that is running; with no modules, none runs */
  async play(game) {
    this.#game = game;
    if (this.#run) {
      this.#send(["command", "quit"]);
      this.#startWatchdog("quit");
      await this.#run;
    }
    if (this.#run || this.#game !== game) return; // a later call has taken over
    this.saves.store = savesOf(game.title);
    this.#part(".output").textContent = "";
    if (!game.modules.length) return this.#setStage("idle", "");
    this.#run = this.#playToEnd(game).finally(() => {
      this.#run = null;
    });
  }

  focus() {
    this.#screen.element.focus({ preventScroll: true });
  }

  /** @param {Game} game */
  async #playToEnd(game) {
    if (game.needsTranslator && !this.#hasTranslator) {
      this.#hasTranslator = true;
      this.#python?.stop("Python is starting again, with the translator.");
    }
    const python = this.warmUp();
    if (!python) return this.#setStage("unable", TOO_OLD);
    this.#setStage("loading", "");
    try {
      const problem = await python.call(PLAY, game.modules, game.flags, this.saves.files());
      const row = problem?.match(/(?<=^ {2}Row )\d+/gm)?.at(-1); // of a traceback's last call
      this.#setStage(problem ? "failed" : "closed", problem ?? "", Number(row) || null);
    } catch (error) {
      this.#setStage("failed", /** @type {Error} */ (error).message);
    }
    this.#stopWatchdog();
  }

  /**
   * @param {"idle" | "loading" | "running" | "broken" | "ended" | "closed" | "failed" | "unable"} stage
   * @param {string} message
   * @param {number | null} row
   */
  #setStage(stage, message, row = null) {
    if (message && stage !== this.#root.dataset.stage) this.onReport(message, row);
    this.#root.dataset.stage = stage;
    this.#part(".problem pre").textContent = stage === "failed" ? message : "";
    this.#part(".report").textContent = stage === "failed" ? "" : message;
    if (stage === "failed" || stage === "idle") this.#screen.mirror(message.split("\n"));
  }

  #tellIfCovered() {
    this.#send(["command", document.hidden || this.#menu.open ? "covered" : "uncovered"]);
  }

  /** @param {PlayerEvent} event */
  #send = (event) => {
    if (this.#run) this.#python?.send(event);
  };

  /** @param {string} name */
  #command(name) {
    this.#menu.close();
    this.focus();
    if (name === "close menu" || (name === "restart" && this.onRestart())) return;
    if (name === "menu") {
      this.saves.show();
      this.#menu.showModal();
      this.#tellIfCovered();
    } else if (name === "keyboard") {
      this.#setSwitch(name, !this.#root.classList.contains("with-keyboard"));
    } else if (name === "pad") {
      this.#wantsPad = !this.#root.classList.contains("with-pad");
      this.#drawPad();
    } else if (name === "size") {
      if (document.fullscreenElement) document.exitFullscreen();
      else if (document.fullscreenEnabled) this.#root.requestFullscreen();
    } else if (this.#run) {
      this.#send(["command", name]);
      if (STOPPING_COMMANDS.includes(name)) this.#startWatchdog(name);
    } else if (name === "restart" && this.#game) {
      this.play(this.#game);
    }
  }

  /**
   * One long operation, such as 9**9**9 in an edited module, cannot be interrupted.
   * @param {string} command
   */
  #startWatchdog(command) {
    if (this.#root.dataset.stage === "loading" && command !== "quit") return;
    this.#watchdog ||= window.setTimeout(() => {
      this.#python?.stop("The program did not answer, so it has been stopped.");
      if (command === "restart" && this.#game) this.play(this.#game);
    }, PATIENCE);
  }

  #stopWatchdog() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  /** @param {{kind: keyof HostMessages}} message */
  #receive = (message) => this.#handlers[message.kind](/** @type {any} */ (message));

  /** @type {{[Kind in keyof HostMessages]: (message: HostMessages[Kind]) => void}} */
  #handlers = {
    opened: ({ machine, commands, rate, palette, keycaps, resumable }) => {
      this.#root.dataset.machine = machine;
      this.#commands = commands;
      this.#sound.rate = rate;
      this.#screen.palette = palette;
      drawKeyboard(this.#part(".keyboard"), keycaps, this.#send);
      this.#root.classList.toggle("resumable", resumable);
      if (document.hidden || this.#menu.open) this.#tellIfCovered();
    },
    buttons: (buttons) => {
      this.#buttons = buttons;
      this.#drawPad();
    },
    picture: ({ pixels, border }) => this.#screen.draw(pixels, border),
    text: ({ rows }) => this.#screen.mirror(rows),
    sound: ({ samples }) => this.#sound.play(samples),
    state: ({ stage, message, row, paused, muted, speed, begun }) => {
      this.#setStage(stage, message, row);
      this.#root.classList.toggle("begun", begun);
      this.#setSwitch("pause", paused);
      this.#setSwitch("mute", muted);
      this.#part(".speed").textContent = speed;
    },
    file: ({ file }) => this.saves.keep(file),
    removed: ({ name }) => this.saves.store.set(name, null),
    mended: (line) => this.onMend(line),
    taken: () => this.#stopWatchdog(),
    output: ({ text }) => {
      const output = this.#part(".output");
      output.textContent = `${output.textContent}${text}`.slice(-OUTPUT_KEPT);
      output.scrollTop = output.scrollHeight;
    },
  };

  /** A phone shows the game's own buttons. Asked for buttons where it has none, it gets arrows. */
  #drawPad() {
    const { own, arrows } = this.#buttons;
    const lacksArrows = this.#wantsPad && !own.some(({ name }) => name);
    drawButtons(this.#part(".pad"), lacksArrows ? arrows : own, this.#send);
    this.#setSwitch("pad", this.#wantsPad ?? (IS_PHONE && own.length > 0));
  }

  /**
   * @param {"keyboard" | "pad" | "pause" | "mute"} command
   * @param {boolean} isOn
   */
  #setSwitch(command, isOn) {
    this.#root.classList.toggle(`with-${command}`, isOn);
    this.#part(`[data-command="${command}"]`).ariaPressed = String(isOn);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.#root, selector, HTMLElement);
  }
}
