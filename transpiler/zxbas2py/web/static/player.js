// The player: the page's side of the browser host. Its markup is in templates/player.html.

import { find } from "#dom.js";
import { listenToGamepads, listenToKeyboard } from "#keys.js";
import { missingFeature, Python, PythonFailure } from "#python.js";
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
  #sound = new Sound();
  /** @type {Python | null} */
  #python = null;
  /** @type {Game | null} */
  #game = null;
  #saves;
  /** @type {Promise<void> | null} the run that is in progress */
  #run = null;
  /** @type {Record<string, string>} by the key that gives each */
  #commands = { F5: "restart" };
  #watchdog = 0;
  #hasTranslator = false;
  #buttons = { own: /** @type {BigButton[]} */ ([]), arrows: /** @type {BigButton[]} */ ([]) };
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
    this.#saves = new Saves(this.#menu, this.#send);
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
    this.#show("keyboard", IS_PHONE);
  }

  /** Start Python before there is a game for it. */
  warmUp() {
    if (missingFeature(true)) return null;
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
    this.#saves.store = savesOf(game.title);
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
    if (!python) return this.#setStage("unable", missingFeature(true) ?? "");
    this.#setStage("loading", "");
    try {
      const problem = await python.call(PLAY, game.modules, game.flags, this.#saves.files());
      const row = problem?.match(/(?<=^ {2}Row )\d+/gm)?.at(-1); // of a traceback's last call
      this.#setStage(problem ? "failed" : "closed", problem ?? "", Number(row) || null);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.#setStage("failed", error instanceof PythonFailure ? message : `A fault: ${message}`);
    }
    this.#root.classList.remove("playing");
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
      this.#saves.show();
      this.#menu.showModal();
      this.#tellIfCovered();
    } else if (name === "keyboard") {
      this.#show(name, !this.#root.classList.contains("with-keyboard"));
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

  /** @param {HostMessage} message */
  #receive = (message) => {
    switch (message.kind) {
      case "opened":
        this.#root.dataset.machine = message.machine;
        this.#commands = message.commands;
        this.#sound.rate = message.rate;
        this.#screen.usePalette(message.palette);
        drawKeyboard(this.#part(".keyboard"), message.keycaps, this.#send);
        this.#root.classList.toggle("resumable", message.resumable);
        if (document.hidden || this.#menu.open) this.#tellIfCovered();
        break;
      case "buttons":
        this.#buttons = message;
        this.#drawPad();
        break;
      case "picture":
        this.#screen.draw(message.pixels, message.border);
        break;
      case "text":
        this.#screen.mirror(message.rows);
        break;
      case "sound":
        this.#sound.play(message.samples);
        break;
      case "state":
        this.#setStage(message.stage, message.message, message.row);
        this.#root.classList.toggle("playing", message.stage === "running" && !message.paused);
        this.#setPressed("pause", message.paused);
        this.#setPressed("mute", message.muted);
        this.#part(".speed").textContent = message.speed;
        this.#root.classList.toggle("begun", message.begun);
        break;
      case "file":
        this.#saves.keep(message.file);
        break;
      case "removed":
        this.#saves.store.set(message.name, null);
        break;
      case "mended":
        this.onMend(message);
        break;
      case "taken":
        this.#stopWatchdog();
        break;
      case "output": {
        const output = this.#part(".output");
        output.textContent = `${output.textContent}${message.text}`.slice(-OUTPUT_KEPT);
        output.scrollTop = output.scrollHeight;
        break;
      }
    }
  };

  /** A phone shows the game's own buttons. Asked for buttons where it has none, it gets arrows. */
  #drawPad() {
    const { own, arrows } = this.#buttons;
    const lacksArrows = this.#wantsPad && !own.some(({ name }) => name);
    drawButtons(this.#part(".pad"), lacksArrows ? arrows : own, this.#send);
    this.#show("pad", this.#wantsPad ?? (IS_PHONE && own.length > 0));
  }

  /**
   * @param {"keyboard" | "pad"} controls
   * @param {boolean} shown
   */
  #show(controls, shown) {
    this.#root.classList.toggle(`with-${controls}`, shown);
    this.#setPressed(controls, shown);
  }

  /**
   * @param {string} command
   * @param {boolean} pressed
   */
  #setPressed(command, pressed) {
    for (const button of this.#root.querySelectorAll(`[data-command="${command}"]`)) {
      button.ariaPressed = String(pressed);
    }
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.#root, selector, HTMLElement);
  }
}
