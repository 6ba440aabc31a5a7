// Maps the scene to the screen, and lets the pointer pan, zoom and pick.
/* global clamp */
/* exported Camera, steerCamera */

const FIT_MARGIN = 48; // pixels around the fitted scene
const MOST_ZOOM = 1e6; // in or out, from the fitted scale
const CLICK_SLOP = 4; // pixels that a click may wander before it is a drag

class Camera {
  constructor({ extent, downward }) {
    this.extent = extent;
    this.sense = downward ? 1 : -1;
    this.fitted = true;
  }

  resize(width, height) {
    Object.assign(this, { width, height });
    if (this.fitted) this.fit();
  }

  fit() {
    const [left, bottom, right, top] = this.extent;
    const room = (length) => Math.max(length - 2 * FIT_MARGIN, 1);
    this.scale = Math.min(room(this.width) / (right - left), room(this.height) / (top - bottom));
    this.fittedScale = this.scale;
    this.lookAt({ x: (left + right) / 2, y: (bottom + top) / 2 });
    this.fitted = true;
  }

  lookAt({ x, y }) {
    Object.assign(this, { x, y, fitted: false, moved: true });
  }

  screenX(x) {
    return this.width / 2 + (x - this.x) * this.scale;
  }

  screenY(y) {
    return this.height / 2 + (y - this.y) * this.scale * this.sense;
  }

  scenePoint(left, top) {
    return {
      x: this.x + (left - this.width / 2) / this.scale,
      y: this.y + ((top - this.height / 2) / this.scale) * this.sense,
    };
  }

  // Whether any of a box about a point is on the screen.
  sees({ x, y }, half = [0, 0]) {
    return (
      (Math.abs(x - this.x) - half[0]) * this.scale <= this.width / 2 &&
      (Math.abs(y - this.y) - half[1]) * this.scale <= this.height / 2
    );
  }

  pan(right, down) {
    this.lookAt(this.scenePoint(this.width / 2 - right, this.height / 2 - down));
  }

  // The point of the scene at `left` and `top` stays there.
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    this.lookAt(this.scenePoint(left, top));
    const zoom = clamp((this.scale * factor) / this.fittedScale, 1 / MOST_ZOOM, MOST_ZOOM);
    this.scale = zoom * this.fittedScale;
    this.pan(left - this.width / 2, top - this.height / 2);
  }
}

// One pointer drags, two pinch, and the wheel zooms.
function steerCamera(camera, surface, { onMove, onClick }) {
  const pointers = new Map();
  let dragged = 0;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (pointers.size === 0) dragged = 0;
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    surface.setPointerCapture(event.pointerId);
  });

  surface.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (other) {
      const spread = (to) => Math.max(Math.hypot(to.x - other.x, to.y - other.y), 1);
      camera.zoom(spread({ x, y }) / spread(last), other.x, other.y);
    } else {
      camera.pan(x - last.x, y - last.y);
    }
    dragged += Math.hypot(x - last.x, y - last.y);
    pointers.set(pointerId, { x, y });
    onMove();
  });

  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && dragged <= CLICK_SLOP)
      onClick(camera.scenePoint(event.offsetX, event.offsetY));
  });

  const onWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(2 ** (-pixels / 400), event.offsetX, event.offsetY);
    onMove();
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}
