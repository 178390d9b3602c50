/* The text around the picture: captions, source and console. */
/* exported Captions, SourcePane, showConsole */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** @param {Run[]} runs */
function spans(runs) {
  return runs.map(([kind, text, colour]) => {
    const span = make("span", kind, text);
    if (colour) span.style.color = `color-mix(in srgb, ${colour} 70%, var(--text))`;
    return span;
  });
}

/**
 * Scrolls a pane, but not the page, as little as brings a part of it into view.
 * @param {Element} pane
 * @param {number} top
 * @param {number} bottom
 */
function reveal(pane, top, bottom) {
  pane.scrollTop = Math.min(Math.max(pane.scrollTop, bottom - pane.clientHeight), top);
}

class Captions {
  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
    /** Whether each answer given so far was right, by stop. @type {Map<number, boolean>} */
    this.verdicts = new Map();
    /** @type {Caption[]} */
    this.captions = [];
  }

  /**
   * All are laid out on top of each other, so that the picture keeps its place from stop to stop.
   * @param {Edition} edition
   */
  fill({ captions, labels }) {
    this.captions = captions;
    byId("captions").hidden = captions.length === 0;
    byId("captions").replaceChildren(...captions.map(({ text, question, check }, stop) => {
      const words = make("div", "", make("p", "verdict", captions[stop - 1]?.check?.told ?? ""), make("p", "", text));
      const asking = make("div", "asking", make("p", "question", question));
      if (check) asking.append(this.form(stop, check, question, labels.check));
      words.append(asking);
      return make("div", "caption", make("b", "", `${stop + 1} / ${captions.length}`), words);
    }));
  }

  /**
   * @param {number} stop
   * @param {Check} check
   * @param {string} question
   * @param {string} label of the button
   */
  form(stop, check, question, label) {
    const entry = make("input", "");
    Object.assign(entry, { placeholder: check.hint, required: true, spellcheck: false, autocapitalize: "off" });
    entry.setAttribute("aria-label", question);
    const buttons = check.choices.map((choice) => Object.assign(make("button", "", choice), { value: choice }));
    const form = make("form", "", ...(buttons.length ? buttons : [entry, make("button", "", label)]));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const answer = buttons.find((button) => button === event.submitter)?.value ?? entry.value;
      this.verdicts.set(stop, new RegExp(check.pattern, "u").test(answer.normalize("NFKC").trim()));
      entry.blur();
      this.onAnswer();
    });
    return form;
  }

  /** @param {Step} step */
  show({ stop, kind }) {
    [...byId("captions").children].forEach((node, i) => {
      node.className = i !== stop ? "caption" : kind === "stop" ? "caption shown" : "caption shown passed";
    });
    const check = this.captions[stop - 1]?.check;
    const verdict = document.querySelector(".shown .verdict");
    const isRight = this.verdicts.get(stop - 1);
    if (!check || !verdict) return;
    const outcome = isRight === undefined ? "told" : isRight ? "right" : "wrong";
    verdict.className = `verdict ${outcome}`;
    verdict.textContent = check[outcome];
  }
}

class SourcePane {
  /** @param {Recording["files"]} files */
  constructor(files) {
    this.files = files;
    /** @type {HTMLElement[]} */
    this.lists = [];
    /** @type {(Element | undefined)[]} */
    this.marked = [];
  }

  /**
   * @param {Step} step
   * @param {Edition["labels"]} labels
   */
  show({ file, nextLine = 0, markedLine = 0 }, labels) {
    const pane = byId("source");
    for (const line of this.marked) line?.removeAttribute("class");
    byId("source-title").textContent = file === undefined ? labels.source : this.files[file].name;
    byId("line").replaceChildren();
    if (file === undefined) return pane.replaceChildren(make("p", "note", labels.noSource));

    const { lines } = this.files[file];
    const list = (this.lists[file] ??= make("ol", ""));
    for (const line of lines.slice(list.children.length)) list.append(make("li", "", ...spans(line)));
    if (pane.firstChild !== list) pane.replaceChildren(list);
    const next = list.children[nextLine - 1];
    this.marked = [next, list.children[markedLine - 1]];
    this.marked[1]?.classList.add("marked");
    if (!(next instanceof HTMLElement)) return;
    next.classList.add("next");
    byId("line").append(make("b", "", `${nextLine} `), ...spans(lines[nextLine - 1]));
    reveal(pane, next.offsetTop - next.offsetHeight, next.offsetTop + 2 * next.offsetHeight);
  }
}

/**
 * @param {Output[]} outputs
 * @param {Step} step
 * @param {Edition["labels"]} labels
 */
function showConsole(outputs, { output }, labels) {
  const pane = byId("console");
  const note = outputs[output].isCut ? `${labels.earlierOutput}\n` : "";
  if (pane.dataset.contents === output + note) return;
  pane.dataset.contents = output + note;
  pane.replaceChildren(...spans([["note", note], ...outputs[output].runs]));
  pane.scrollTop = pane.scrollHeight;
}
