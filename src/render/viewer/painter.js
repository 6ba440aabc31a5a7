// Draws the parts of a scene on one canvas, as a camera sees them.
/* global fitCanvas, rounded, themeColor */
/* exported Painter */

const DOT_RADIUS = 2.5; // pixels, for a body with no size
const LEAST_RADIUS = 1; // pixels: no body is drawn smaller
const EDGED_RADIUS = 3; // pixels: a narrower body gets no dark edge
const GRID_SPACING = 70; // pixels, at least

class Painter {
  constructor(canvas, camera, film) {
    Object.assign(this, { camera, film, pen: fitCanvas(canvas) });
  }

  stroke(color, width, opacity = 1, dashes = []) {
    Object.assign(this.pen, { strokeStyle: color, lineWidth: width, globalAlpha: opacity });
    this.pen.setLineDash(dashes);
    this.pen.stroke();
  }

  fill(color, opacity = 1) {
    Object.assign(this.pen, { fillStyle: color, globalAlpha: opacity });
    this.pen.fill();
  }

  addCircle({ x, y }, radius) {
    const [left, top] = [this.camera.screenX(x), this.camera.screenY(y)];
    this.pen.moveTo(left + radius, top);
    this.pen.arc(left, top, radius, 0, 2 * Math.PI);
  }

  // The round values from `from` to `to` at which the grid has lines.
  gridValues(from, to) {
    const least = GRID_SPACING / this.camera.scale;
    const decade = 10 ** Math.floor(Math.log10(least));
    const step = decade * [1, 2, 5, 10, 20].find((factor) => factor * decade >= least);
    const first = Math.ceil(Math.min(from, to) / step);
    const length = Math.floor(Math.max(from, to) / step) - first + 1;
    return Array.from({ length }, (_, i) => (first + i) * step);
  }

  grid() {
    const { pen, camera } = this;
    const [near, far] = [camera.scenePoint(0, 0), camera.scenePoint(camera.width, camera.height)];
    const xs = this.gridValues(near.x, far.x);
    const ys = this.gridValues(near.y, far.y);
    pen.beginPath();
    for (const x of xs) pen.rect(Math.round(camera.screenX(x)), 0, 1, camera.height);
    for (const y of ys) pen.rect(0, Math.round(camera.screenY(y)), camera.width, 1);
    this.fill(themeColor("grid"));

    Object.assign(pen, { fillStyle: themeColor("faint"), font: "11px system-ui, sans-serif" });
    const label = (text, left, top) => {
      const inCorner = (left < 30) === (top > camera.height - 24);
      if (!inCorner && top > 32 && left < camera.width - 56) pen.fillText(text, left, top);
    };
    for (const x of xs) label(rounded(x, 15), camera.screenX(x) + 4, camera.height - 6);
    for (const y of ys) label(rounded(y, 15), 6, camera.screenY(y) - 4);
    pen.fillText(`${this.film.axes[0]} →`, camera.width - 28, camera.height - 6);
    pen.fillText(`${this.film.axes[1]} ${this.film.downward ? "↓" : "↑"}`, 6, 16);
  }

  room([left, bottom, right, top]) {
    const { pen, camera } = this;
    const [x, y] = [camera.screenX(left), camera.screenY(top)];
    pen.beginPath();
    pen.rect(x, y, camera.screenX(right) - x, camera.screenY(bottom) - y);
    this.stroke(themeColor("faint"), 2);
  }

  // Starts a path around a body, and returns how far it reaches in pixels.
  trace(body) {
    const { pen, camera } = this;
    const { points, radius, closed, half } = body.shape;
    const reach = Math.max(half[0], half[1]) * camera.scale;
    const corner = (i) => [
      camera.screenX(body.x + points[2 * i]),
      camera.screenY(body.y + points[2 * i + 1]),
    ];
    pen.beginPath();
    if (points.length === 2 || reach < LEAST_RADIUS) {
      this.addCircle(body, reach === 0 ? DOT_RADIUS : Math.max(reach, LEAST_RADIUS));
    } else if (radius > 0) {
      const [from, to] = [corner(0), corner(1)];
      const side = Math.atan2(to[1] - from[1], to[0] - from[0]) + Math.PI / 2;
      pen.arc(...from, radius * camera.scale, side, side + Math.PI);
      pen.arc(...to, radius * camera.scale, side + Math.PI, side);
      pen.closePath();
    } else {
      for (let i = 0; i < points.length / 2; i++) pen.lineTo(...corner(i));
      if (closed) pen.closePath();
    }
    return reach;
  }

  body(body) {
    const { shape, color, role } = body;
    if (!body.present || !this.camera.sees(body, shape.half)) return;
    const reach = this.trace(body);
    const sensor = role === "sensor";
    if (reach < LEAST_RADIUS) {
      this.fill(color);
    } else if (!shape.filled) {
      this.stroke(color, 2.5, 1, sensor ? [4, 5] : []);
    } else {
      this.fill(color, this.film.opacity[role]);
      const breadth = Math.min(shape.half[0], shape.half[1]) * this.camera.scale;
      if (sensor || breadth < LEAST_RADIUS) this.stroke(color, 1, 1, sensor ? [4, 3] : []);
      else if (breadth >= EDGED_RADIUS) this.stroke("black", 1, 0.3);
    }
  }

  halo(body) {
    if (!body.present) return;
    this.trace(body);
    this.stroke(themeColor("ink"), 2.5);
  }

  // Starts a path through a track's waypoints, from `first` to `last`.
  follow({ xs, ys, leaps }, first, last) {
    const { pen, camera } = this;
    pen.beginPath();
    for (let i = first; i <= last; i++) {
      const [x, y] = [camera.screenX(xs[i]), camera.screenY(ys[i])];
      if (leaps.has(i)) pen.moveTo(x, y);
      else pen.lineTo(x, y);
    }
  }

  wholePath({ track, color }, opacity) {
    this.follow(track, 0, track.length - 1);
    this.stroke(color, 1, opacity);
  }

  // The path so far, over no more than `legs` waypoints.
  trail(body, legs) {
    this.follow(body.track, Math.max(body.leg - legs, 0), body.leg);
    if (body.present) this.pen.lineTo(this.camera.screenX(body.x), this.camera.screenY(body.y));
    this.stroke(body.color, 1.5, 0.7);
  }

  // A ring, and the normal from `a` toward `b` as it looks on the plane.
  focus(contact, color) {
    const { pen, camera } = this;
    const [x, y] = [camera.screenX(contact.x), camera.screenY(contact.y)];
    const [right, down] = [contact.nx, contact.ny * camera.sense];
    const along = (ahead, aside) => [
      x + ahead * right - aside * down,
      y + ahead * down + aside * right,
    ];
    pen.beginPath();
    this.addCircle(contact, 8);
    pen.moveTo(x, y);
    pen.lineTo(...along(36, 0));
    pen.moveTo(...along(29, -5));
    pen.lineTo(...along(36, 0));
    pen.lineTo(...along(29, 5));
    this.stroke(color, 2);
  }
}
