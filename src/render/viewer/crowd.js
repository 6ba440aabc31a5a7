// Draws many small bodies straight into pixels. A canvas spends far longer on setting up each
// path than this does on filling it, above all where there is no graphics card.
/* exported Crowd */

const LARGEST_STAMP = 9; // device pixels from a body's centre
const MOST_STAMP_POINTS = 12;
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

class Crowd {
  constructor(camera, film) {
    Object.assign(this, { camera, film, fields: new Map(), colors: new Map(), image: null });
  }

  // Replaces what is on a canvas with the bodies that are small enough, and returns the others.
  draw(pen, bodies) {
    const { width, height } = pen.canvas;
    if (width === 0 || height === 0) return [];
    if (!this.image || this.image.width !== width || this.image.height !== height)
      this.image = new ImageData(width, height);
    this.image.data.fill(0);
    const largest = LARGEST_STAMP / (this.camera.scale * devicePixelRatio);
    const others = [];
    for (const body of bodies) {
      if (!body.present || !this.camera.sees(body, body.shape.half)) continue;
      const { half, points, filled } = body.shape;
      const plain = (filled || points.length === 2) && points.length <= 2 * MOST_STAMP_POINTS;
      if (plain && Math.max(half[0], half[1]) <= largest) this.stamp(body, pen);
      else others.push(body);
    }
    pen.putImageData(this.image, 0, 0);
    return others;
  }

  // A canvas gives any colour back as #rrggbb.
  channelsOf(color, pen) {
    if (!this.colors.has(color)) {
      pen.fillStyle = color;
      this.colors.set(color, [1, 3, 5].map((at) => parseInt(pen.fillStyle.slice(at, at + 2), 16)));
    }
    return this.colors.get(color);
  }

  stamp(body, pen) {
    const { camera } = this;
    const { shape } = body;
    const { data, width, height } = this.image;
    if (!this.fields.has(shape)) this.fields.set(shape, distanceField(shape));
    const distance = this.fields.get(shape);
    const channels = this.channelsOf(body.color, pen);
    const opaque = 255 * this.film.opacity[body.role];

    const scale = camera.scale * devicePixelRatio;
    const [stepX, stepY] = [1 / scale, camera.sense / scale];
    const x = camera.screenX(body.x) * devicePixelRatio - 0.5;
    const y = camera.screenY(body.y) * devicePixelRatio - 0.5;
    const bleed = 0.5 + Math.max(LEAST_STAMP - Math.min(shape.half[0], shape.half[1]) * scale, 0);
    const [reachX, reachY] = [shape.half[0] * scale + bleed, shape.half[1] * scale + bleed];
    const [left, right] = [Math.max(Math.ceil(x - reachX), 0), Math.min(x + reachX, width - 1)];
    const [top, bottom] = [Math.max(Math.ceil(y - reachY), 0), Math.min(y + reachY, height - 1)];

    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cover = bleed - scale * distance((column - x) * stepX, (row - y) * stepY);
        const alpha = Math.min(cover, 1) * opaque;
        const at = 4 * (row * width + column);
        if (alpha <= data[at + 3]) continue;
        data[at] = channels[0];
        data[at + 1] = channels[1];
        data[at + 2] = channels[2];
        data[at + 3] = alpha;
      }
    }
  }
}
