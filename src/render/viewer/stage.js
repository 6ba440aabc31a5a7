// The scene, on two canvases: what never changes is drawn again only when the camera moves.
/* global Camera, Crowd, Painter, byId, clamp, countWhile, steerCamera, themeColor */
/* exported Stage */

const TRAIL_LEGS = 20000; // shared among all trails
const CROWD_SIZE = 1000; // with more changing bodies, small ones are drawn the quick way
const MOST_MARKS = 200;
const RIPPLE_SECONDS = 0.35; // of playback
const PICK_SLOP = 5; // pixels
const LAYERS = ["static", "sensor", "kinematic", "dynamic"]; // from the back

// How far a point is from the edge of a body; negative inside.
function distanceTo(body, point) {
  const { points, radius, closed, filled } = body.shape;
  const [x, y] = [point.x - body.x, point.y - body.y];
  let nearest = Math.hypot(x - points[0], y - points[1]);
  let inside = closed && filled;
  for (let i = 0; i < points.length - (closed ? 0 : 2); i += 2) {
    const j = (i + 2) % points.length;
    const [dx, dy] = [points[j] - points[i], points[j + 1] - points[i + 1]];
    const [px, py] = [x - points[i], y - points[i + 1]];
    const along = clamp((px * dx + py * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    nearest = Math.min(nearest, Math.hypot(px - along * dx, py - along * dy));
    inside = inside && dx * py >= dy * px;
  }
  return (inside ? -nearest : nearest) - radius;
}

class Stage {
  constructor(film, { onChange, onSelect }) {
    this.film = film;
    this.camera = new Camera(film);
    this.bodies = LAYERS.flatMap((role) => film.bodies.filter((body) => body.role === role));
    this.changing = this.bodies.filter((body) => !body.lasting);
    this.crowd = this.changing.length > CROWD_SIZE ? new Crowd(this.camera, film) : null;
    this.trailed = this.bodies.filter((body) => body.trailed);
    this.marks = film.contacts.filter(({ event }) => event === "hit" || event === "enter");
    this.selected = null;
    steerCamera(this.camera, byId("action"), {
      onMove: onChange,
      onClick: (point) => {
        this.select(this.bodyAt(point));
        onSelect(this.selected);
      },
    });
    this.resize();
  }

  resize() {
    this.camera.resize(byId("stage").clientWidth, byId("stage").clientHeight);
    this.invalidate();
  }

  invalidate() {
    this.camera.moved = true;
  }

  select(body) {
    this.selected = body;
    this.invalidate();
  }

  // The frontmost body under a point, or else the nearest within reach; null if there is none.
  bodyAt(point) {
    let [found, least] = [null, PICK_SLOP / this.camera.scale];
    for (const body of this.bodies.filter(({ present }) => present)) {
      const distance = Math.max(distanceTo(body, point), 0);
      if (distance <= least) [found, least] = [body, distance];
    }
    return found;
  }

  // `pace` is in frames for each second of playback; `contact` is one to point at, or null.
  draw(clock, pace, contact) {
    for (const body of this.changing) body.seek(clock);
    if (this.camera.moved) this.drawScenery();
    this.camera.moved = false;

    const painter = new Painter(byId("action"), this.camera, this.film);
    const left = this.crowd ? this.crowd.draw(painter.pen, this.changing) : this.changing;
    const legs = Math.ceil(TRAIL_LEGS / this.trailed.length);
    if (byId("trails").checked) for (const body of this.trailed) painter.trail(body, legs);
    for (const body of left) painter.body(body);
    if (this.selected) painter.halo(this.selected);
    if (byId("marks").checked) this.drawMarks(painter, clock, pace * RIPPLE_SECONDS);
    if (contact) painter.focus(contact, themeColor("ink"));
  }

  drawScenery() {
    const painter = new Painter(byId("scenery"), this.camera, this.film);
    painter.grid();
    if (this.film.room) painter.room(this.film.room);
    for (const body of this.bodies) if (body.lasting) painter.body(body);
    if (byId("trails").checked) for (const body of this.trailed) painter.wholePath(body, 0.2);
    if (this.selected) painter.wholePath(this.selected, 1);
  }

  // The latest hits. Each ripples for `life` frames, and those on a trail leave a dot.
  drawMarks(painter, clock, life) {
    const color = themeColor("hit");
    const past = countWhile(this.marks.length, (i) => this.marks[i].clock <= clock);
    for (const mark of this.marks.slice(Math.max(past - MOST_MARKS, 0), past)) {
      if (!(mark.a.trailed || mark.b.trailed || [mark.a, mark.b].includes(this.selected))) continue;
      painter.pen.beginPath();
      painter.addCircle(mark, 2.2);
      if (mark.event === "hit") painter.fill(color);
      else painter.stroke(color, 1);
      const age = (clock - mark.clock) / life;
      if (age >= 1) continue;
      painter.pen.beginPath();
      painter.addCircle(mark, 4 + 10 * age);
      painter.stroke(color, 1.5, 0.8 * (1 - age));
    }
  }

  describeSelection() {
    const body = this.selected;
    byId("selection").hidden = !body;
    if (!body) return;
    const place = body.present ? `centre at ${this.film.describePlace(body)}` : "not present";
    byId("selected-id").textContent = body.id;
    byId("selected-facts").textContent = `${body.role}, ${place}`;
  }
}
