// The playground. One worker translates and another plays, so a busy game holds up no edit.

import { download, find, pageData } from "#dom.js";
import { Editor } from "#editor.js";
import { Player } from "#player.js";
import { missingFeature, Python, parts } from "#python.js";
import { linkedWork, linkTo, newWork, Shelf } from "#shelf.js";

const TYPING_PAUSE = 400; // milliseconds
const LARGEST_FILE = 8 << 20;
const FIRST_EXAMPLE = "snake";
const STARTER = '10 PRINT "Hello"\n';

const menu = find(document, "#programs", HTMLSelectElement);
const onTape = find(document, "#on-tape", HTMLSelectElement);
const machine = find(document, "#machine", HTMLSelectElement);
const exact = find(document, "#exact", HTMLInputElement);
const picker = find(document, "#file", HTMLInputElement);
const playerRoot = find(document, ".player", HTMLElement);
const button = (/** @type {string} */ id) => find(document, `#${id}`, HTMLButtonElement);

const shelf = new Shelf(pageData("examples"));
const player = new Player(playerRoot, playerRoot);
const basic = new Editor(find(document, ".basic", HTMLElement), () => edit({ basic: basic.text }));
const python = new Editor(find(document, ".python", HTMLElement), () =>
  edit({ python: python.text }),
);

/** @type {Python | null} */
let translator = null;
let work = newWork("", "");
/** @type {{of: string, translation: Translated} | null} the latest, with what it was made from */
let latest = null;
/** @type {Promise<unknown>} */
let refreshing = Promise.resolve();
let timer = 0;

/** @param {string} text */
function say(text) {
  find(document, "#status", HTMLElement).textContent = text;
}

/**
 * @param {string} name a function of workbench.py
 * @param {unknown[]} values
 */
function ask(name, ...values) {
  if (!translator?.alive) translator = new Python([], () => {});
  return translator.call(`zxbas2py.web.workbench.${name}`, ...values);
}

/**
 * An action whose failure is shown.
 * @param {() => unknown} action
 */
function guarded(action) {
  return async () => {
    try {
      await action();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (message.startsWith("Traceback")) {
        console.error(message);
        const cause = message.split("\n").findLast((row) => /^[\w.]+(:|$)/.test(row));
        say(`This is a fault in zxbas2py, not in your program. ${cause}`);
      } else {
        say(message);
      }
    }
  };
}

// The work in hand

/** @param {Work} next */
function open(next) {
  work = next;
  shelf.current = work.name;
  basic.text = work.basic;
  python.text = work.python ?? "";
  machine.value = work.machine;
  exact.checked = work.exact;
  onTape.replaceChildren(...(work.file?.programs ?? []).map((name) => new Option(name)));
  onTape.selectedIndex = work.file?.program ?? -1;
  onTape.hidden = onTape.length < 2;
  showShelf();
  guarded(refresh)();
}

/** @param {Work} arrival */
function openNew(arrival) {
  open(shelf.add(arrival));
  edit({});
}

/** @param {Partial<Work>} change */
function edit(change) {
  work = { ...work, ...change };
  const unstored = "This browser cannot keep your work. Download it, or copy its link.";
  find(document, ".foot .warning", HTMLElement).textContent = shelf.keep(work) ? "" : unstored;
  showShelf();
  clearTimeout(timer);
  timer = window.setTimeout(guarded(refresh), TYPING_PAUSE);
}

function showShelf() {
  shelf.list(menu);
  button("delete").disabled = !shelf.isOwn(work.name);
  button("discard").hidden = work.python === null;
}

/** Bring both sides up to date. Each refresh waits for the last, and takes the newest text. */
function refresh() {
  clearTimeout(timer);
  const done = refreshing.then(async () => {
    const taken = work;
    const of = JSON.stringify({ ...taken, python: null });
    if (latest?.of !== of) {
      if (latest) say("Translating…");
      latest = { of, translation: await ask("translate", taken) };
    }
    const { translation } = latest;
    const text = taken.python ?? translation.python ?? null;
    const findings = text === null ? null : await ask("check_python", text);
    if (taken !== work) return null;
    basic.show(taken.basic, translation);
    if (text !== null) {
      python.text = text;
      python.show(text, findings);
    }
    find(document, ".python", HTMLElement).classList.toggle("stale", text === null);
    say(summary(taken, translation));
    player.warmUp();
    return text === null ? null : [["game.py", text], ...translation.followers];
  });
  refreshing = done.catch(() => {});
  return done;
}

/**
 * @param {Work} taken
 * @param {Translated} translation
 */
function summary(taken, translation) {
  if (taken.python !== null) {
    return "Play runs your edited Python. It follows the BASIC again if you discard the edits.";
  }
  return translation.python ? `Translated for the ${translation.machine}.` : "Not translated.";
}

/** @returns {Promise<string[][]>} each module's name and text */
async function modules() {
  for (;;) {
    const taken = work;
    const found = await refresh();
    if (found) return found;
    if (taken === work)
      throw new Error("There is no Python yet: write some BASIC, or mend its errors.");
  }
}

/** @returns {Promise<Game>} */
async function game() {
  const encoded = (await modules()).map(
    ([name, text]) =>
      /** @type {[string, string]} */ ([name, new TextEncoder().encode(text).toBase64()]),
  );
  return { title: work.name, modules: encoded, flags: [] };
}

/** @param {boolean} isDebugged */
async function play(isDebugged) {
  const chosen = await game();
  const translation = latest?.translation;
  if (isDebugged && !translation?.python) throw new Error("Mend the errors in the BASIC first.");
  if (isDebugged || (translation?.editsItself && work.python === null)) {
    const launcher = await ask("launcher", work, isDebugged);
    chosen.modules = [["game.py", new TextEncoder().encode(launcher).toBase64()]];
    chosen.needsTranslator = true;
  }
  await player.play(chosen);
  playerRoot.scrollIntoView({ block: "nearest" });
  player.focus();
}

// Files and links

/** @param {File} file */
async function openFile(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too big to be a BASIC program.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = file.name.replace(/(?<=.)\.[^.]*$/, "");
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  if (/\.py$/i.test(file.name)) {
    openNew({ ...newWork(name, ""), python: text });
  } else if (/\.(bas|b81|txt)$/i.test(file.name) && !/[\0\ufffd]/.test(text)) {
    openNew(newWork(name, text)); // as it was typed
  } else {
    await openProgram(name, {
      name: file.name,
      base64: bytes.toBase64(),
      program: 0,
      programs: [],
    });
  }
}

/**
 * @param {string} name
 * @param {OpenedFile} file
 */
async function openProgram(name, file) {
  say(`Reading ${file.name}…`);
  const read = await ask("open_file", file.name, file.base64, file.program);
  if (read.error) say(read.error);
  else openNew({ ...newWork(name, read.basic), file: { ...file, programs: read.programs } });
}

async function openLink() {
  const linked = await linkedWork().catch(() => {
    const text = "That link is damaged: it may have been cut short.";
    find(document, ".foot .warning", HTMLElement).textContent = text;
  });
  if (linked) openNew(linked);
  return Boolean(linked);
}

/** @param {string} name */
function fileName(name) {
  return name.replace(/[^\p{L}\p{N}_-]+/gu, "_");
}

/** @type {Record<string, () => unknown>} by the button's id */
const actions = {
  new() {
    openNew(newWork("untitled", STARTER));
    basic.focus();
  },
  open: () => picker.click(),
  delete() {
    if (!confirm(`Delete your ${work.name} for good?`)) return;
    shelf.delete(work.name);
    open(shelf.get(work.name) ?? shelf.get(FIRST_EXAMPLE) ?? newWork("untitled", STARTER));
  },
  discard() {
    if (confirm("Discard your edits to the Python?")) edit({ python: null });
  },
  async link() {
    const link = await linkTo(work);
    try {
      await navigator.clipboard.writeText(link);
      say("Copied a link that holds the BASIC program.");
    } catch {
      prompt("Copy this link:", link);
    }
  },
  async module() {
    const [[, text], ...followers] = await modules();
    download(`${fileName(work.name)}.py`, text);
    for (const [name, follower] of followers) download(name, follower);
  },
  async page() {
    const packed = await game();
    say("Making the page…");
    download(`${fileName(work.name)}.html`, await ask("page", packed, await parts()));
    say("The page is one file, which plays in a browser.");
  },
  debug: () => play(true),
  play: () => play(false),
};

function listen() {
  for (const [id, action] of Object.entries(actions)) {
    button(id).addEventListener("click", guarded(action));
  }
  menu.addEventListener("change", () => open(shelf.get(menu.value) ?? work));
  machine.addEventListener("change", () => edit({ machine: machine.value }));
  exact.addEventListener("change", () => edit({ exact: exact.checked }));
  onTape.addEventListener("change", () => {
    const { file } = work;
    if (!file) return;
    const chosen = { ...file, program: onTape.selectedIndex };
    guarded(() => openProgram(onTape.value || work.name, chosen))();
  });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) guarded(() => openFile(file))();
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    guarded(() => openFile(file))();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) button("play").click();
  });
  addEventListener("hashchange", openLink);
  player.onReport = (text, row) => {
    const line = /BASIC line (\d+)/.exec(text)?.[1];
    if (row) python.addProblem({ row, text, fatal: true });
    if (line) basic.addProblem({ row: basic.rowOf(Number(line)), text, fatal: true });
  };
}

const missing = missingFeature();
if (missing) {
  say(missing);
} else {
  listen();
  if (!(await openLink())) {
    open(shelf.get(shelf.current) ?? shelf.get(FIRST_EXAMPLE) ?? newWork("untitled", STARTER));
  }
}
