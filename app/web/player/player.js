/* Plays a recording: a row of steps, each with its scenes and words. See format.d.ts. */

const MOVE_MS = 420;
const PLAY_MS = 800;
const FOCUS_MARGIN = 34; /* kept in view above and below, in the units of the scene */

const isNarrow = matchMedia("(max-width: 640px)");
const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @returns {Promise<Recording>} */
function unpack() {
  const text = atob(byId("recording").textContent);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Turns a recording's scenes into shapes, each the first time that it is needed. */
class Decoder {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** @type {Shape[]} */
    this.shapes = [];
    /** @type {Map<Scene[], number[][]>} */
    this.tracks = new Map();
  }

  /** @param {number} index */
  shape(index) {
    if (this.shapes[index]) return this.shapes[index];
    const { elements, strings } = this.recording;
    const [key, parent, kind, style, text, tooltip, origin, target, arrow, ...numbers] = elements[index];
    const related = [target, arrow].filter(Boolean);
    const shape = { key, parent, kind, style, text: strings[text], tooltip: strings[tooltip], origin, related, numbers };
    return (this.shapes[index] = shape);
  }

  /**
   * @param {Scene[]} track
   * @param {number} step
   */
  shapesOf(track, step) {
    const lists = this.tracks.get(track) ?? [];
    this.tracks.set(track, lists);
    for (const { changes } of track.slice(lists.length, step + 1)) {
      const before = lists[lists.length - 1];
      /** @type {number[]} */
      const list = [];
      for (let i = 0; i < changes.length; i++) {
        if (changes[i] >= 0) list.push(changes[i]);
        else for (let left = -changes[i], from = changes[++i]; left > 0; left--) list.push(before[from++]);
      }
      lists.push(list);
    }
    return lists[step].map((index) => this.shape(index));
  }
}

class Player {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.steps = recording.steps;
    this.index = 0;
    this.playTimer = 0;
    this.addressTimer = 0;
    this.decoder = new Decoder(recording);
    this.picture = new Stage(byId("picture"));
    this.listing = new Stage(byId("listing"));
    this.source = new SourcePane(recording.files);
    this.captions = new Captions(() => this.goToStop(1));
    this.slider = /** @type {HTMLInputElement} */ (byId("slider"));
    this.events = /** @type {HTMLInputElement} */ (byId("events"));
  }

  get edition() {
    return this.recording.editions[languageChooser.selectedIndex];
  }

  start() {
    byId("notice").hidden = true;
    byId("player").hidden = false;
    byId("index").hidden = !this.recording.hasIndex;
    this.slider.max = `${this.steps.length - 1}`;
    this.steps.forEach((step, i) => {
      if (this.edition.steps[i].gap) this.addMark("gap", i - 0.5);
      if (step.kind === "stop") this.addMark("stop", i);
    });
    this.listen();
    this.index = Math.max(this.linkedStep(), 0);
    this.translate();
  }

  /**
   * @param {string} kind
   * @param {number} index
   */
  addMark(kind, index) {
    byId("marks").appendChild(make("i", kind)).style.left = `${(100 * index) / Math.max(this.steps.length - 1, 1)}%`;
  }

  linkedStep() {
    return this.steps.findIndex((step) => `#${step.link}` === location.hash);
  }

  translate() {
    const { title, labels } = this.edition;
    document.title = byId("title").textContent = title;
    for (const node of document.querySelectorAll("[data-text]"))
      node.textContent = labels[node.getAttribute("data-text") ?? ""];
    for (const node of document.querySelectorAll("[data-tip]"))
      node.setAttribute("title", labels[node.getAttribute("data-tip") ?? ""]);
    this.captions.fill(this.edition);
    this.show(0, false);
  }

  /**
   * @param {number} duration of the movement
   * @param {boolean} follows whether the step before was on screen
   */
  show(duration, follows) {
    const { index, edition, decoder } = this;
    const step = this.steps[index];
    const words = edition.steps[index];
    /** @type {[Stage, Scene[]][]} */
    const stages = [[this.picture, isNarrow.matches ? edition.narrow : edition.wide], [this.listing, edition.listing]];
    for (const [stage, track] of stages) {
      const { frame, flyFrom = [], flyTo = [] } = track[index];
      const flights = follows ? flyFrom.map((from, i) => [decoder.shape(from), decoder.shape(flyTo[i])]) : [];
      stage.show(frame, decoder.shapesOf(track, index), flights, duration);
    }
    byId("picture").setAttribute("aria-label", words.picture);
    byId("listing-title").textContent = words.listing;
    byId("gap").textContent = words.gap ?? "";
    byId("sentence").textContent = words.sentence;
    byId("position").textContent = words.position;
    byId("position").setAttribute("href", `#${step.link}`);
    this.slider.value = `${index}`;
    this.slider.setAttribute("aria-valuetext", words.position);
    for (const id of ["previous-stop", "back"]) byId(id).setAttribute("aria-disabled", `${index === 0}`);
    for (const id of ["next-stop", "forward"])
      byId(id).setAttribute("aria-disabled", `${index === this.steps.length - 1}`);
    showTooltip("");
    this.captions.show(step);
    showConsole(this.recording.outputs, step, edition.labels);
    this.source.show(step, edition.labels);

    const { frame, focus } = edition.listing[index];
    const scale = this.listing.root.getBoundingClientRect().width / frame[2];
    const middle = focus ? focus[1] + focus[3] / 2 - frame[1] : 0;
    const pane = /** @type {Element} */ (this.listing.root.parentElement);
    reveal(pane, (middle - FOCUS_MARGIN) * scale, (middle + FOCUS_MARGIN) * scale);
  }

  /**
   * @param {number} index ignored if there is no such step
   * @param {boolean} isAnimated
   */
  go(index, isAnimated) {
    const from = this.index;
    if (!this.steps[index] || index === from) return;
    const isSamePicture = this.edition.steps[index].picture === this.edition.steps[from].picture;
    this.index = index;
    this.show(isAnimated && isSamePicture && !wantsStillness.matches ? MOVE_MS : 0, index === from + 1);
    /* Browsers limit how often the address may change. */
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => history.replaceState(null, "", `#${this.steps[index].link}`), 300);
  }

  /**
   * @param {number} direction 1 or -1
   * @param {(step: Step, index: number) => boolean} isWanted
   */
  find(direction, isWanted) {
    let index = this.index + direction;
    while (this.steps[index] && !isWanted(this.steps[index], index)) index += direction;
    return index;
  }

  /**
   * Without events it still halts after a gap, which has to be told of.
   * @param {number} direction
   */
  step(direction) {
    const { steps } = this.edition;
    this.go(this.find(direction, ({ kind }, i) => this.events.checked || kind !== "event" || !!steps[i].gap), true);
  }

  /** @param {number} direction */
  goToStop(direction) {
    this.play(false);
    this.go(this.find(direction, ({ kind }) => kind === "stop"), true);
    if (this.edition.captions.length) scrollTo(0, 0);
  }

  /**
   * It plays as far as the next stop.
   * @param {boolean} isOn
   */
  play(isOn) {
    clearTimeout(this.playTimer);
    if (isOn) this.step(1);
    const goesOn = isOn && this.steps[this.index].kind !== "stop";
    this.playTimer = goesOn ? setTimeout(() => this.play(true), PLAY_MS) : 0;
    byId("play").setAttribute("aria-pressed", `${goesOn}`);
  }

  listen() {
    /** @param {number} direction */
    const step = (direction) => {
      this.play(false);
      this.step(direction);
    };
    /** @param {number} index */
    const jump = (index) => {
      this.play(false);
      this.go(index, false);
    };
    /** @type {[button: string, key: string, action: () => void][]} */
    const commands = [
      ["back", "ArrowLeft", () => step(-1)],
      ["forward", "ArrowRight", () => step(1)],
      ["previous-stop", "PageUp", () => this.goToStop(-1)],
      ["next-stop", "PageDown", () => this.goToStop(1)],
      ["play", " ", () => this.play(!this.playTimer)],
      ["", "Home", () => jump(0)],
      ["", "End", () => jump(this.steps.length - 1)],
    ];
    for (const [button, , action] of commands) if (button) byId(button).addEventListener("click", action);
    addEventListener("keydown", (event) => {
      const takesKey = event.key === " " ? "input, select, button" : "form input, select";
      const command = commands.find(([, key]) => key === event.key);
      const isTaken = event.target instanceof Element && event.target.matches(takesKey);
      if (!command || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      command[2]();
    });
    this.slider.addEventListener("input", () => jump(this.slider.valueAsNumber));
    addEventListener("hashchange", () => jump(this.linkedStep()));
    addEventListener("scroll", () => showTooltip(""));
    watchPointer(this.picture, step);
    watchPointer(this.listing, step);
    languageChooser.addEventListener("change", () => {
      languageChooser.blur(); /* so that the arrow keys step again */
      this.translate();
    });
    isNarrow.addEventListener("change", () => this.show(0, false));

    for (const id of ["about", "position"]) byId(id).addEventListener("mouseleave", () => showTooltip(""));
    byId("about").addEventListener("click", () => {
      const { labels } = this.edition;
      const { x, y } = byId("about").getBoundingClientRect();
      showTooltip(`${labels.about}\n\n${labels.keys}`, x, y + 12);
    });
    byId("position").addEventListener("click", () => {
      const link = /** @type {HTMLAnchorElement} */ (byId("position"));
      const { x, y } = link.getBoundingClientRect();
      /* Where there is no clipboard, following the link has put it in the address bar. */
      navigator.clipboard?.writeText(link.href).then(() => showTooltip(this.edition.labels.copied, x, y), () => {});
    });
  }
}

unpack().then((recording) => new Player(recording).start());
