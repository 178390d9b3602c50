/* Shows scenes in an SVG element. A shape that the scene before also had slides to its new place;
 * the others fade in and out. */
/* exported Stage */

const [BOX, TEXT, PATH, VIEWPORT] = [0, 1, 2, 3];

/**
 * A shape on the stage.
 * @typedef {object} Sprite
 * @property {Shape} shape
 * @property {SVGElement} node
 * @property {SVGElement} inner what holds a viewport's shapes
 * @property {number[]} numbers where it is now
 * @property {number[]} scroll how far the reader has scrolled a viewport
 */

/** @param {string} tag */
function svgNode(tag) {
  return document.createElementNS("http://www.w3.org/2000/svg", tag);
}

/**
 * @param {Sprite} sprite
 * @param {number[]} numbers
 */
function place(sprite, numbers) {
  const { shape, node, inner, scroll } = sprite;
  const names = shape.kind === TEXT ? ["x", "y", "textLength"] : ["x", "y", "width", "height", "rx"];
  sprite.numbers = numbers;
  if (shape.kind === PATH) {
    let next = 0;
    node.setAttribute("d", shape.text.replace(/#/g, () => numbers[next++].toFixed(2)));
    return;
  }
  names.slice(0, shape.kind === BOX ? 5 : 4).forEach((name, i) => node.setAttribute(name, `${numbers[i]}`));
  if (shape.kind === VIEWPORT) {
    const [x, y, scale] = numbers.slice(4);
    node.setAttribute("viewBox", numbers.slice(0, 4).join(" "));
    inner.setAttribute("transform", `translate(${x - scroll[0]} ${y - scroll[1]}) scale(${scale / 1000})`);
  }
}

/**
 * @param {Shape} shape
 * @returns {Sprite}
 */
function newSprite(shape) {
  const node = svgNode(["rect", "text", "path", "svg"][shape.kind]);
  const inner = shape.kind === VIEWPORT ? node.appendChild(svgNode("g")) : node;
  const sprite = { shape, node, inner, numbers: shape.numbers, scroll: [0, 0] };
  if (shape.kind === TEXT) node.setAttribute("lengthAdjust", "spacingAndGlyphs");
  dress(sprite, shape);
  return sprite;
}

/**
 * @param {Sprite} sprite
 * @param {Shape} shape
 */
function dress(sprite, shape) {
  sprite.shape = shape;
  if (shape.kind !== VIEWPORT) sprite.node.setAttribute("class", `s${shape.style}`);
  if (shape.kind === TEXT) sprite.node.textContent = shape.text;
}

/**
 * @param {Shape} before
 * @param {Shape} after
 */
function canSlide(before, after) {
  return before.kind === after.kind && before.parent === after.parent && before.text === after.text;
}

class Stage {
  /** @param {Element} root */
  constructor(root) {
    this.root = /** @type {SVGSVGElement} */ (root);
    /** @type {Map<number, Sprite>} */
    this.sprites = new Map();
    /** @type {{sprite: Sprite, from: number[]}[]} */
    this.slides = [];
    /** Nodes that go when the movement ends. @type {Set<Element>} */
    this.leaving = new Set();
    this.frameRequest = 0;
  }

  /**
   * @param {Rectangle} frame
   * @param {Shape[]} shapes
   * @param {Shape[][]} flights pairs of the start and the end
   * @param {number} duration in milliseconds
   */
  show(frame, shapes, flights, duration) {
    this.settle();
    this.root.setAttribute("viewBox", frame.join(" "));
    this.root.style.setProperty("--duration", `${duration}ms`);
    this.root.style.removeProperty("--overlay");

    const earlier = this.sprites;
    const origins = new Map([...earlier].map(([key, sprite]) => [key, sprite.shape]));
    this.sprites = new Map(shapes.map((shape) => [shape.key, this.update(earlier, origins, shape, duration)]));
    for (const [key, { node }] of earlier) {
      if (this.sprites.get(key)?.node === node) continue;
      this.leaving.add(node);
      if (duration) node.animate({ opacity: [0.6, 0] }, { duration: 0.3 * duration, fill: "forwards" });
    }
    this.arrange();
    for (const [from, to] of duration ? flights : []) {
      const sprite = newSprite(to);
      this.leaving.add(this.root.appendChild(sprite.node));
      this.slide(sprite, from.numbers);
    }
    if (duration) this.run(performance.now(), duration);
    else this.settle();
  }

  /**
   * @param {Map<number, Sprite>} earlier
   * @param {Map<number, Shape>} origins the earlier shapes
   * @param {Shape} shape
   * @param {number} duration
   */
  update(earlier, origins, shape, duration) {
    const old = earlier.get(shape.key);
    const sprite = old?.shape.kind === shape.kind ? old : newSprite(shape);
    const wasScrolled = sprite.scroll.some(Boolean);
    if (sprite === old && old.shape === shape && !wasScrolled) return sprite;
    const before = origins.get(sprite === old ? shape.key : shape.origin);
    sprite.scroll = [0, 0];
    if (sprite === old) dress(sprite, shape);
    if (duration && before && canSlide(before, shape)) this.slide(sprite, before.numbers);
    else place(sprite, shape.numbers);
    if (duration && !before) sprite.node.animate([{ opacity: 0.1, offset: 0 }], 0.4 * duration);
    return sprite;
  }

  /**
   * @param {Sprite} sprite
   * @param {number[]} from
   */
  slide(sprite, from) {
    place(sprite, from);
    this.slides.push({ sprite, from });
  }

  /** Puts the nodes in order, moving only those that are out of it. */
  arrange() {
    /** @type {Map<Element, Element>} */
    const latest = new Map();
    for (const { shape, node } of this.sprites.values()) {
      const parent = this.sprites.get(shape.parent)?.inner ?? this.root;
      const previous = latest.get(parent);
      let next = previous ? previous.nextElementSibling : parent.firstElementChild;
      while (next && this.leaving.has(next)) next = next.nextElementSibling;
      if (next !== node) parent.insertBefore(node, next);
      latest.set(parent, node);
    }
  }

  /**
   * @param {number} start
   * @param {number} duration
   */
  run(start, duration) {
    this.frameRequest = requestAnimationFrame(() => {
      const progress = (performance.now() - start) / duration;
      if (progress >= 1) return this.settle();
      const eased = progress * progress * (3 - 2 * progress);
      for (const { sprite, from } of this.slides)
        place(sprite, from.map((number, i) => number + (sprite.shape.numbers[i] - number) * eased));
      this.run(start, duration);
    });
  }

  /** Ends the movement at once. */
  settle() {
    cancelAnimationFrame(this.frameRequest);
    for (const { sprite } of this.slides) place(sprite, sprite.shape.numbers);
    for (const node of this.leaving) node.remove();
    this.slides = [];
    this.leaving.clear();
  }

  /**
   * The shapes at a point of the screen, the frontmost first.
   * @param {number} x
   * @param {number} y
   */
  shapesAt(x, y) {
    const nodes = new Set(document.elementsFromPoint(x, y));
    return [...this.sprites.values()].filter(({ node }) => nodes.has(node)).map(({ shape }) => shape).reverse();
  }

  /** @param {number[]} keys */
  light(keys) {
    for (const [key, { node, shape }] of this.sprites)
      node.classList.toggle("lit", shape.kind !== TEXT && keys.includes(key));
  }

  /**
   * Scrolls the innermost viewport at a point of the screen that can go that way.
   * @param {number} x
   * @param {number} y
   * @param {number[]} distance across and down, in pixels
   * @returns {boolean} whether there was one
   */
  scroll(x, y, distance) {
    for (const sprite of [...this.sprites.values()].reverse()) {
      const parent = /** @type {SVGGraphicsElement} */ (sprite.node.parentNode);
      const toScreen = sprite.shape.kind === VIEWPORT && parent.getScreenCTM();
      if (!toScreen) continue;
      const point = new DOMPoint(x, y).matrixTransform(toScreen.inverse());
      const [left, top, width, height] = sprite.numbers;
      if (point.x < left || point.x > left + width || point.y < top || point.y > top + height) continue;
      const room = sprite.numbers.slice(7);
      const wanted = sprite.scroll.map((now, i) =>
        Math.min(Math.max(now + distance[i] / toScreen.a, -room[i]), room[i + 2]));
      const axis = Math.abs(distance[0]) > Math.abs(distance[1]) ? 0 : 1;
      if (wanted[axis] === sprite.scroll[axis]) continue;
      sprite.scroll = wanted;
      place(sprite, sprite.numbers);
      const isScrolled = [...this.sprites.values()].some(({ scroll }) => scroll.some(Boolean));
      this.root.style.setProperty("--overlay", isScrolled ? "hidden" : "visible");
      return true;
    }
    return false;
  }
}
