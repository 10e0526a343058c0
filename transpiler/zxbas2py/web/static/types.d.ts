declare var zxLoader: {
  /** The parts that have arrived, by name, in base64. */
  parts: Record<string, string>;
  expected: number;
  received: number;
  /** Where Pyodide is, if the page does not carry it. */
  cdn: string | null;
  declare(manifest: { modules: Record<string, string>; pieces: number; cdn: string | null }): void;
  add(name: string, base64: string): void;
};

interface Navigator {
  /** Only Safari has this. */
  audioSession?: { type: string };
}

/** As `Game.for_page` in pages.py gives it. */
interface Game {
  title: string;
  /** File names with their contents in base64. The first is the one that starts. */
  modules: [string, string][];
  flags: string[];
  /** Its first module imports the translator. */
  needsTranslator?: boolean;
}

/** A file of the save folder. */
interface SavedFile {
  name: string;
  /** Seconds since 1970. */
  time: number;
  base64: string;
}

/** A key of the drawn keyboard, as keycaps.py gives it. */
interface Keycap {
  key: string;
  label: string;
  keyword: string;
  symbol: string;
}

/** A big button: a direction or "fire" by its name, or else the character that it types. */
interface BigButton {
  name: string;
  text: string;
  label: string;
}

/** A line that is typed at Debug's prompt, for a program of the file. */
interface MendedLine {
  program: number;
  line: number;
  text: string;
  /** The machine held no lines, as after NEW. */
  isFirst: boolean;
}

/** What the browser host sends to the page, by the kind of message. */
interface HostMessages {
  opened: {
    machine: string;
    keycaps: Keycap[][];
    palette: number[][];
    rate: number;
    commands: Record<string, string>;
    resumable: boolean;
  };
  buttons: { own: BigButton[]; arrows: BigButton[] };
  picture: { pixels: Uint8Array; border: number };
  text: { rows: string[] };
  sound: { samples: Uint8Array };
  state: {
    stage: "running" | "broken" | "ended";
    /** The player has made a move. */
    begun: boolean;
    paused: boolean;
    muted: boolean;
    speed: string;
    message: string;
    /** Of the first module, where the message arose: 0 if unknown, null if elsewhere. */
    row: number | null;
  };
  file: { file: SavedFile };
  removed: { name: string };
  mended: MendedLine;
  taken: object;
  output: { text: string };
}

/** What the page sends to the browser host: the name of a method of `Events`, and its arguments. */
type PlayerEvent = [string, ...unknown[]];

/** A program in the playground. */
interface Work {
  name: string;
  basic: string;
  /** Empty if it is to be detected. */
  machine: string;
  exact: boolean;
  /** The user's own version, which no translation replaces. */
  python: string | null;
  file: OpenedFile | null;
  /** The user's own versions for the file's other programs, by their modules' names. */
  pythons?: Record<string, string | null>;
}

/** The tape or other file that a listing was made from. */
interface OpenedFile {
  name: string;
  base64: string;
  /** Which of `programs` it is. */
  program: number;
  programs: string[];
  /** Those of the others that have been open, with their edits. */
  listings?: Record<number, string>;
}

/** As in highlight.py: a BASIC line, and spans that are each a class with its text. */
type Row = [line: number | null, spans: [string, string][]];

/** What `translate` in workbench.py gives. */
interface Translated {
  python: string | null;
  machine?: string;
  editsItself?: boolean;
  /** A module with the program's name would be imported in place of one of Python's. */
  shadowsImport?: boolean;
  /** The tape's next programs: each module's name and text. */
  followers: [string, string][];
  rows: Row[];
  /** Errors if there is no Python, and otherwise warnings. */
  problems: string[];
}
