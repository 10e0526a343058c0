// The playground. One worker translates and another plays, so a busy game holds up no edit.

import { download, find, pageData } from "#dom.js";
import { Editor } from "#editor.js";
import { withLine } from "#mending.js";
import { Player } from "#player.js";
import { CAN_TRANSLATE, Python, parts, TOO_OLD } from "#python.js";
import { moveSaves, savesOf } from "#saves.js";
import { linkedWork, linkTo, newWork, Shelf, same } from "#shelf.js";

const TYPING_PAUSE = 400; // milliseconds
const LARGEST_FILE = 8 << 20;
const STARTER = '10 PRINT "Hello"\n';

const menu = find(document, "#programs", HTMLSelectElement);
const onTape = find(document, "#on-tape", HTMLSelectElement);
const machine = find(document, "#machine", HTMLSelectElement);
const exact = find(document, "#exact", HTMLInputElement);
const picker = find(document, "#file", HTMLInputElement);
const refusal = find(document, "#refusal", HTMLElement);
const playerRoot = find(document, ".player", HTMLElement);
const button = (/** @type {string} */ id) => find(document, `#${id}`, HTMLButtonElement);

const shelf = new Shelf(pageData("examples"));
const player = new Player(playerRoot, playerRoot);
const basic = new Editor(find(document, ".basic", HTMLElement), () => edit({ basic: basic.text }));
const python = new Editor(find(document, ".python", HTMLElement), () => {
  const isUndone = python.text === unedited || python.text === latest.python;
  edit({ python: isUndone ? null : python.text });
});

/** @type {Python | null} */
let translator = null;
let work = newWork("", "");
/** @type {Translated & {of: string}} the latest translation, with what it was made from */
let latest = { of: "", python: null, followers: [], rows: [], problems: [] };
/** @type {string | null} the translation that an edit of the Python starts from */
let unedited = null;
/** @type {{work: Work, isDebugged: boolean} | null} the latest run's */
let played = null;
/** @type {Promise<string[][] | null> | null} */
let refreshing = null;
let mending = Promise.resolve();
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

/** @param {Error} error is shown until the next edit or action */
function complain({ message }) {
  refusal.textContent = message;
}

/** @param {() => unknown} action one of the user's, whose failure is shown */
function act(action) {
  refusal.textContent = "";
  (async () => action())().catch(complain);
}

// The work in hand

/** @param {Work} next the same program changed, or another */
function show(next) {
  const isOther = next.name !== work.name || next.file?.program !== work.file?.program;
  if (next.name !== work.name) stop(next.name);
  work = next;
  shelf.opened(work.name);
  if (isOther) unedited = null;
  basic.put(work.basic, isOther);
  python.put(work.python ?? (isOther ? "" : python.text), isOther);
  machine.value = work.machine;
  exact.checked = work.exact;
  const onFile = work.file?.programs ?? [];
  onTape.replaceChildren(...onFile.map((name, at) => new Option(`${at + 1}. ${name}`, name)));
  onTape.selectedIndex = work.file?.program ?? -1;
  onTape.hidden = onTape.length < 2;
  button("delete").disabled = !shelf.list(menu).includes(work.name);
  menu.value = work.name;
  button("discard").hidden = work.python === null;
  clearTimeout(timer);
  timer = window.setTimeout(() => refresh().catch(complain), isOther ? 0 : TYPING_PAUSE);
}

/** @param {Partial<Work>} change */
function edit(change) {
  refusal.textContent = "";
  shelf.keep({ ...work, ...change });
  show({ ...work, ...change });
}

/** The work as other tabs have left it. Showing that keeps an edit here from undoing theirs. */
const stored = () => shelf.get(work.name) ?? shelf.last();

/** @param {number} program another of the file's, to be shown with its edits */
async function turnTo(program) {
  const { file, name } = work;
  if (!file || program === file.program) return;
  const { [program]: kept, ...listings } = file.listings ?? {};
  const listing = kept ?? (await read(file, program)).basic;
  if (work.name !== name || work.file?.program !== file.program) return;
  listings[file.program] = work.basic;
  const [from, to] = [file.program, program].map((at) => `game_${at + 1}.py`);
  const { [to]: own = null, ...pythons } = { ...work.pythons, [from]: work.python };
  edit({ basic: listing, python: own, pythons, file: { ...file, program, listings } });
}

/** Bring both sides up to date, or wait for the update that is under way. */
function refresh() {
  clearTimeout(timer);
  refreshing ??= update().finally(() => {
    refreshing = null;
  });
  return refreshing;
}

/** @returns {Promise<string[][] | null>} each module's name and text, if there is any Python */
async function update() {
  const taken = work;
  const of = JSON.stringify({ ...taken, python: null, pythons: null });
  if (latest.of !== of) {
    if (latest.of) say("Translating…");
    latest = { of, ...(await ask("translate", taken)) };
  }
  const text = taken.python ?? latest.python ?? null;
  const findings = text === null ? null : await ask("check_python", text);
  if (taken !== work) return update();
  basic.show(latest);
  find(document, ".python", HTMLElement).classList.toggle("stale", text === null);
  say(latest.python ? `Translated for the ${latest.machine}.` : "Not translated.");
  player.warmUp();
  if (text === null) return null;
  if (work.python === null) unedited = text;
  else say("Play runs your edited Python. It follows the BASIC again if you discard the edits.");
  python.put(text);
  python.show(findings);
  const later = latest.followers.map(([name, own]) => [name, work.pythons?.[name] ?? own]);
  return [["game.py", text], ...later];
}

async function modules() {
  const found = await refresh();
  if (!found) throw new Error("There is no Python yet: write some BASIC, or mend its errors.");
  return found;
}

/**
 * @param {string[][]} files
 * @returns {Game}
 */
function game(files, title = work.name) {
  const encode = (/** @type {string} */ text) => new TextEncoder().encode(text).toBase64();
  return { title, modules: files.map(([name, text]) => [name, encode(text)]), flags: [] };
}

// Playing

/** @param {boolean} isDebugged */
async function play(isDebugged) {
  await mending;
  const files = await modules();
  if (isDebugged && !latest.python) throw new Error("Mend the errors in the BASIC first.");
  const needsTranslator = isDebugged || (latest.editsItself && work.python === null);
  const launcher = [
    ["game.py", "from zxbas2py.web.workbench import play\nplay(__file__)"],
    ["game.json", JSON.stringify({ ...work, isDebugged })],
  ];
  played = { work, isDebugged };
  await player.play({ ...game(needsTranslator ? launcher : files), needsTranslator });
  playerRoot.scrollIntoView({ block: "nearest" });
  player.focus();
}

/** End the run. The player's menu then has the saves of the program that is named. */
function stop(name = work.name) {
  played = null;
  return player.play(game([], name));
}

/** @param {MendedLine} typed */
async function mend(typed) {
  const [run, isCurrent] = [played, same(work, played?.work ?? null)];
  if (!run) return;
  if (typed.isFirst) {
    // After NEW the lines are another program's. The run goes on, as that program's.
    const { machine = "" } = playerRoot.dataset;
    work = shelf.add({ ...newWork("untitled", ""), machine, exact: work.exact });
    player.saves.store = savesOf(work.name);
  }
  await turnTo(typed.program);
  await refresh();
  if (run !== played) return;
  edit({ basic: withLine(latest.rows, typed) });
  if (isCurrent) run.work = work; // so a restart stays in the debugger, with its breakpoints
}

// Files and links

/** @param {File} file */
async function openFile(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too big to be a BASIC program.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = file.name.replace(/(?<=.)\.[^.]*$/, "");
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  if (/\.py$/i.test(file.name)) {
    show(shelf.add({ ...newWork(name, ""), python: text }));
  } else if (/\.(bas|b81|txt)$/i.test(file.name) && !/[\0\ufffd]/.test(text)) {
    show(shelf.add(newWork(name, text))); // as it was typed
  } else {
    const opened = { name: file.name, base64: bytes.toBase64(), program: 0 };
    const { basic: listing, programs } = await read(opened, 0);
    show(shelf.add({ ...newWork(name, listing), file: { ...opened, programs } }));
  }
}

/** @type {(file: {name: string, base64: string}, program: number) => Promise<any>} */
async function read({ name, base64 }, program) {
  say(`Reading ${name}…`);
  const found = await ask("open_file", name, base64, program);
  say("");
  if (found.error) throw new Error(found.error);
  return found;
}

async function openLink() {
  const linked = await linkedWork().catch(() => {
    refusal.textContent = "That link is damaged: it may have been cut short.";
  });
  show(linked ? shelf.add(linked) : stored());
}

const fileStem = () => work.name.replace(/[^\p{L}\p{N}_-]+/gu, "_");

/** @type {Record<string, () => unknown>} by the button's id */
const actions = {
  new() {
    show(shelf.add(newWork("untitled", STARTER)));
    basic.area.focus();
  },
  open: () => picker.click(),
  async rename() {
    const old = work.name;
    const name = prompt("A new name for this program:", old)?.trim();
    if (!name || name === old) return;
    if (shelf.get(name)) throw new Error(`There is already a program called ${name}.`);
    const stopped = stop(); // a game saves its position as it ends
    show(shelf.add({ ...work, name }));
    await stopped;
    moveSaves(old, name);
    shelf.own.set(old, null);
    show(stored());
  },
  async delete() {
    const { name } = work;
    if (!confirm(`Delete your ${name} and its saved files for good?`)) return;
    await stop();
    moveSaves(name);
    shelf.own.set(name, null);
    show(stored());
  },
  discard() {
    if (confirm("Discard your edits to the Python?")) edit({ python: null });
  },
  async link() {
    await refresh();
    if (!work.basic.trim()) throw new Error("A link holds only BASIC, and this program has none.");
    const link = await linkTo(work);
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      if (prompt("Copy this link:", link) === null) return;
    }
    const isEdited = [work.python, ...Object.values(work.pythons ?? {})].some(Boolean);
    const lack = isEdited ? ", and not your edited Python" : "";
    const caveat = latest.python ? lack : ", which has errors and cannot play";
    say(`Copied a link to the BASIC${caveat}.`);
  },
  async module() {
    const files = await modules();
    const stem = fileStem() + (latest.shadowsImport ? "_game" : "");
    // Later modules take the first's name, or two games in one folder would LOAD each other's.
    const renamed = (/** @type {string} */ text) => text.replace(/\bgame_(?=\d)/g, `${stem}.part`);
    for (const [name, text] of files) {
      const content = text.replace(/\bnext_programs=\[.*?\]/s, renamed);
      download(name === "game.py" ? `${stem}.py` : renamed(name), content);
    }
    say("A module needs zxbas2py installed, and any other modules of its tape beside it.");
  },
  async page() {
    const files = await modules();
    for (const [, text] of files) {
      const [problem] = (await ask("check_python", text)).problems;
      if (problem) throw new Error(`No page is made, since the Python has an error at ${problem}`);
    }
    if (!files[0][1].includes("zxruntime")) throw new Error("No page is made: this is not a game.");
    say("Making the page…");
    const isShown = played && !/loading|failed|unable/.test(playerRoot.dataset.stage ?? "");
    const shown = isShown ? find(playerRoot, "canvas", HTMLCanvasElement).toDataURL() : ",";
    const packed = { ...game(files), picture: shown.split(",")[1] };
    download(`${fileStem()}.html`, await ask("page", packed, await parts()));
    const unlikePlay = " Unlike Play, it stops if the program changes its own lines.";
    say(`The page is one file, which plays in a browser.${latest.editsItself ? unlikePlay : ""}`);
  },
  debug: () => play(true),
  play: () => play(false),
};

function listen() {
  for (const [id, action] of Object.entries(actions)) {
    button(id).addEventListener("click", () => act(action));
  }
  menu.addEventListener("change", () => act(() => show(shelf.get(menu.value) ?? work)));
  machine.addEventListener("change", () => edit({ machine: machine.value }));
  exact.addEventListener("change", () => edit({ exact: exact.checked }));
  onTape.addEventListener("change", () => act(() => turnTo(onTape.selectedIndex)));
  picker.addEventListener("change", () => {
    for (const file of picker.files ?? []) act(() => openFile(file));
    picker.value = "";
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    act(() => openFile(file));
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) button("play").click();
  });
  addEventListener("hashchange", () => act(openLink));
  addEventListener("storage", (event) => shelf.own.changedBy(event) && show(stored()));
  addEventListener("pageshow", ({ persisted }) => persisted && show(stored()));
  python.indentWithTab();
  player.onRestart = () => {
    const isStale = !played || !same(work, played.work);
    if (isStale) button(played?.isDebugged ? "debug" : "play").click();
    return isStale;
  };
  player.onMend = (typed) => {
    mending = mending.then(() => mend(typed)).catch(complain);
  };
  player.onReport = (text, row) => {
    if (!played || row === null || !same(work, played.work)) return; // it is about other text
    if (row) python.addProblem(text, "error", row);
    if (/BASIC line/.test(text)) basic.addProblem(text);
  };
}

if (CAN_TRANSLATE) {
  listen();
  act(openLink);
} else {
  say(TOO_OLD);
}
