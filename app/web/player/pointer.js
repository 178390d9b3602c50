/* What a mouse or a finger does on a scene: tooltips, scrolling and swipes. */
/* exported watchPointer */

const SWIPE_PIXELS = 45;

/**
 * @param {string} text empty to hide it
 * @param {number} x
 * @param {number} y
 */
function showTooltip(text, x = 0, y = 0) {
  const tooltip = byId("tooltip");
  tooltip.hidden = !text;
  if (!text) return;
  tooltip.textContent = text;
  tooltip.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const room = document.documentElement.clientWidth;
  tooltip.style.left = `${Math.max(4, Math.min(x - 12, room - width - 4))}px`;
  tooltip.style.top = `${Math.max(4, y + 24 + height < innerHeight ? y + 20 : y - height - 16)}px`;
}

/**
 * @param {Stage} stage
 * @param {(direction: number) => void} onSwipe 1 is forwards
 */
function watchPointer(stage, onSwipe) {
  /** @param {MouseEvent} event */
  const point = ({ clientX: x, clientY: y }) => {
    const shapes = stage.shapesAt(x, y);
    showTooltip(shapes.find((shape) => shape.tooltip)?.tooltip ?? "", x, y);
    stage.light(shapes.find((shape) => shape.related.length)?.related ?? []);
  };
  const area = /** @type {HTMLElement} */ (stage.root.parentElement);
  area.addEventListener("mousemove", point);
  area.addEventListener("click", point);
  area.addEventListener("mouseleave", () => {
    showTooltip("");
    stage.light([]);
  });
  area.addEventListener("wheel", (event) => {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    if (!event.ctrlKey && stage.scroll(event.clientX, event.clientY, [event.deltaX * pixels, event.deltaY * pixels]))
      event.preventDefault();
  }, { passive: false });

  /** One finger's stroke. @type {{first: Touch, last: Touch, hasScrolled: boolean} | null} */
  let stroke = null;
  area.addEventListener("touchstart", ({ touches }) => {
    stroke = touches.length === 1 ? { first: touches[0], last: touches[0], hasScrolled: false } : null;
  }, { passive: true });
  area.addEventListener("touchmove", (event) => {
    if (!stroke) return;
    const { first, last } = stroke;
    const now = (stroke.last = event.touches[0]);
    const distance = [last.clientX - now.clientX, last.clientY - now.clientY];
    /* Once the browser scrolls the page, the event cannot be cancelled. */
    if (!event.cancelable) return;
    if (stage.scroll(first.clientX, first.clientY, distance)) stroke.hasScrolled = true;
    if (stroke.hasScrolled) event.preventDefault();
  }, { passive: false });
  area.addEventListener("touchend", () => {
    const isZoomed = (visualViewport?.scale ?? 1) > 1.05; /* a stroke then moves the view */
    if (!stroke || stroke.hasScrolled || isZoomed) return;
    const across = stroke.first.clientX - stroke.last.clientX;
    const down = stroke.first.clientY - stroke.last.clientY;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) onSwipe(Math.sign(across));
  });
}
