// Draws many small bodies straight into pixels. A canvas spends far longer on setting up each
// path than this does on filling it, above all where there is no graphics card. Each `| 0` keeps
// the inner loop in integers.
/* exported Crowd */

const LARGEST_STAMP = 9; // device pixels from a body's centre
const MOST_STAMP_POINTS = 12;
const PHASES = 4; // places within a pixel, each way, at which a body can be drawn
const LEAST_STAMP = 0.8; // device pixels: no body is drawn thinner

// A function from a point, relative to a shape's centre, to about how far outside it that is.
function distanceField({ points, radius }) {
  if (points.length > 4) {
    const edges = [];
    for (let i = 0; i < points.length; i += 2) {
      const j = (i + 2) % points.length;
      const [nx, ny] = [points[j + 1] - points[i + 1], points[i] - points[j]];
      const length = Math.hypot(nx, ny) || 1;
      edges.push(nx / length, ny / length, (nx * points[i] + ny * points[i + 1]) / length);
    }
    return (x, y) => {
      let most = -Infinity;
      for (let i = 0; i < edges.length; i += 3)
        most = Math.max(most, edges[i] * x + edges[i + 1] * y - edges[i + 2]);
      return most;
    };
  }
  // A capsule's ends lie either side of its centre, and a disc's on it.
  const [endX, endY] = points;
  const inverse = 1 / (endX * endX + endY * endY || 1);
  return (x, y) => {
    const along = Math.max(Math.min((x * endX + y * endY) * inverse, 1), -1);
    return Math.sqrt((x - along * endX) ** 2 + (y - along * endY) ** 2) - radius;
  };
}

// How much of each pixel a shape covers, out of 255, when its centre is `x` and `y` into the
// middle one.
function makeMask(shape, scale, sense, x, y) {
  const distance = distanceField(shape);
  const bleed = 0.5 + Math.max(LEAST_STAMP - Math.min(...shape.half) * scale, 0);
  const reach = Math.ceil(Math.max(...shape.half) * scale + bleed - 0.5) | 0;
  const cover = new Uint8ClampedArray((2 * reach + 1) ** 2);
  for (let row = -reach, at = 0; row <= reach; row++) {
    for (let column = -reach; column <= reach; column++) {
      const outside = distance((column + 0.5 - x) / scale, ((row + 0.5 - y) * sense) / scale);
      cover[at++] = 255 * (bleed - scale * outside);
    }
  }
  return { reach, cover };
}

class Crowd {
  constructor(camera, film) {
    Object.assign(this, { camera, film, masks: new Map(), inks: new Map(), image: null, scale: 0 });
  }

  // Replaces what is on a canvas with the bodies that are small enough, and returns the others.
  draw(pen, bodies) {
    if (pen.canvas.width === 0 || pen.canvas.height === 0) return [];
    this.prepare(pen.canvas);
    const others = [];
    for (const body of bodies) {
      if (!body.present || !this.camera.sees(body, body.shape.half)) continue;
      const masks = this.masksOf(body.shape);
      if (masks) this.stamp(body, masks, this.inkOf(body.color, pen));
      else others.push(body);
    }
    pen.putImageData(this.image, 0, 0);
    return others;
  }

  prepare({ width, height }) {
    if (!this.image || this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      // Browsers are little-endian, so alpha is the top byte.
      this.pixels = new Int32Array(this.image.data.buffer);
    }
    this.pixels.fill(0);
    Object.assign(this, { width, height, ratio: devicePixelRatio });
    if (this.scale !== this.camera.scale * this.ratio) this.masks.clear();
    this.scale = this.camera.scale * this.ratio;
  }

  // A list by phase, filled as they are needed; null for a shape that is left to the canvas.
  masksOf(shape) {
    if (!this.masks.has(shape)) {
      const { half, points, filled } = shape;
      const plain = (filled || points.length === 2) && points.length <= 2 * MOST_STAMP_POINTS;
      const small = Math.max(...half) * this.scale <= LARGEST_STAMP;
      this.masks.set(shape, plain && small ? new Array(PHASES * PHASES).fill(null) : null);
    }
    return this.masks.get(shape);
  }

  // A pixel of that colour with no alpha.
  inkOf(color, pen) {
    if (!this.inks.has(color)) {
      pen.fillStyle = color; // which reads back as #rrggbb
      const channel = (i) => parseInt(pen.fillStyle.slice(1 + 2 * i, 3 + 2 * i), 16) << (8 * i);
      this.inks.set(color, channel(0) | channel(1) | channel(2));
    }
    return this.inks.get(color);
  }

  stamp(body, masks, ink) {
    const { camera, pixels, width, height } = this;
    const fineX = Math.floor(camera.screenX(body.x) * this.ratio * PHASES) | 0;
    const fineY = Math.floor(camera.screenY(body.y) * this.ratio * PHASES) | 0;
    const x = Math.floor(fineX / PHASES) | 0;
    const y = Math.floor(fineY / PHASES) | 0;
    const phase = (fineY - y * PHASES) * PHASES + (fineX - x * PHASES);
    if (!masks[phase]) {
      const [intoX, intoY] = [(fineX + 0.5) / PHASES - x, (fineY + 0.5) / PHASES - y];
      masks[phase] = makeMask(body.shape, this.scale, camera.sense, intoX, intoY);
    }

    const { reach, cover } = masks[phase];
    const opacity = Math.round(256 * this.film.opacity[body.role]) | 0;
    const left = Math.max(x - reach, 0);
    const right = Math.min(x + reach, width - 1);
    for (let row = Math.max(y - reach, 0); row <= y + reach && row < height; row++) {
      let from = (row - y + reach) * (2 * reach + 1) + (left - x + reach);
      for (let at = row * width + left; at <= row * width + right; at++) {
        const alpha = (cover[from++] * opacity) >> 8;
        if (alpha > pixels[at] >>> 24) pixels[at] = ink | (alpha << 24);
      }
    }
  }
}
