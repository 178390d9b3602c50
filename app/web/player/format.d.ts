/* What app/web writes into a page, as gzipped JSON. */

interface Recording {
  hasIndex: boolean;
  steps: Step[];
  files: { name: string; lines: Run[][] }[];
  outputs: Output[];
  strings: string[];
  /** Each is a `Shape`: its fields in order, strings by their index, and then its numbers. */
  elements: number[][];
  /** One for each option of the language chooser. */
  editions: Edition[];
}

/** Text with the name of its CSS class. */
type Run = [kind: string, text: string, colour?: string];

/** The end of the console. */
interface Output {
  isCut: boolean;
  runs: Run[];
}

interface Step {
  kind: "stop" | "step" | "event";
  /** The index of the last stop reached, and so of the caption. */
  stop: number;
  link: string;
  file?: number;
  nextLine?: number;
  markedLine?: number;
  output: number;
}

interface Edition {
  title: string;
  labels: Record<string, string>;
  captions: Caption[];
  /* The rest have an entry for each step. */
  steps: Wording[];
  wide: Scene[];
  narrow: Scene[];
  listing: Scene[];
}

interface Wording {
  sentence: string;
  position: string;
  /** The titles of the two scenes. */
  picture: string;
  listing: string;
  /** What is left out before this step. */
  gap?: string;
}

interface Caption {
  text: string;
  question: string;
  check?: Check;
}

/** Makes a question check itself. The verdict is shown with the next caption. */
interface Check {
  /** A regular expression for the right answers. */
  pattern: string;
  hint: string;
  /** Empty if the answer is typed. */
  choices: string[];
  right: string;
  wrong: string;
  /** If no answer was given. */
  told: string;
}

type Rectangle = [x: number, y: number, width: number, height: number];

interface Scene {
  frame: Rectangle;
  /** What to keep in view. */
  focus?: Rectangle;
  /** Its elements, back to front: the index of one, or a negative count of those to copy from the
   * scene before, followed by where they start there. */
  changes: number[];
  /** Elements that are shown only on the way from the scene before, at both ends of that way. */
  flyFrom?: number[];
  flyTo?: number[];
}

interface Shape {
  /** The same from scene to scene. Keys start at 1, and 0 is none. */
  key: number;
  /** The key of the viewport that holds it. */
  parent: number;
  /** A box, a line of text, a path or a viewport: 0 to 3. */
  kind: number;
  /** Its CSS class is "s" and this number. */
  style: number;
  /** A path's has a "#" in the place of each number. */
  text: string;
  tooltip: string;
  /** The key of the shape that it slides out of when it is new. */
  origin: number;
  /** The keys of the shapes that light up while it is pointed at. */
  related: number[];
  /** A box has a `Rectangle` and a radius; text has x, its baseline and its width. A viewport has a
   * `Rectangle`, the x, y and scale (in thousandths) of its contents, and how far they can be
   * scrolled to the left, up, to the right and down. */
  numbers: number[];
}
