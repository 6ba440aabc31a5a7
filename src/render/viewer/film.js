// Unpacks the recording that film_json.c writes. A clock counts frames: 2.5 is half-way through
// frame 3.
/* global clamp, countWhile */
/* exported loadFilm */

class Track {
  // `packed` is a clock and a step in x and y, in cells, for each waypoint. A null before one says
  // that the body was put there and did not travel.
  constructor(packed, cell) {
    this.leaps = new Set();
    const room = Math.floor(packed.length / 3);
    [this.clocks, this.xs, this.ys] = [0, 1, 2].map(() => new Float64Array(room));
    this.length = 0;
    for (let i = 0, x = 0, y = 0; i < packed.length; i += 3, this.length++) {
      if (packed[i] === null) {
        this.leaps.add(this.length);
        i++;
      }
      x += packed[i + 1];
      y += packed[i + 2];
      this.clocks[this.length] = packed[i];
      this.xs[this.length] = x * cell;
      this.ys[this.length] = y * cell;
    }
  }

  // The last waypoint that has been reached, or -1. A leap belongs to the frame that it opens.
  // In play, it is nearly always the one before, `hint`, or the next.
  reached(clock, hint) {
    for (let i = Math.max(hint, 0); i <= hint + 1 && i < this.length; i++)
      if (this.clocks[i] < clock && (i + 1 === this.length || clock < this.clocks[i + 1])) return i;
    let index = countWhile(this.length, (i) => this.clocks[i] <= clock) - 1;
    while (index > 0 && this.clocks[index] === clock && this.leaps.has(index)) index--;
    return index;
  }
}

class Body {
  constructor([id, role, shape, color, trailed, late, gone, packed], data) {
    Object.assign(this, { id, role, color, trailed, late, gone, leg: -1 });
    this.shape = data.shapes[shape];
    this.track = new Track(packed, data.cell);
    this.lasting = !gone && !late && this.track.length === 1;
    this.seek(0);
  }

  // Sets `present`, `x` and `y`, and `leg`: the waypoint last passed.
  seek(clock) {
    const { clocks, xs, ys, length } = this.track;
    const from = (this.leg = this.track.reached(clock, this.leg));
    // At the instant between two frames, the earlier one is shown.
    const arrived = this.late ? clock > clocks[0] : from >= 0;
    this.present = arrived && !(this.gone && clock > clocks[length - 1]);
    if (!this.present) return;
    const to = Math.min(from + 1, length - 1);
    const span = clocks[to] - clocks[from];
    const part = span > 0 ? (clock - clocks[from]) / span : 0;
    this.x = xs[from] + (xs[to] - xs[from]) * part;
    this.y = ys[from] + (ys[to] - ys[from]) * part;
  }
}

function loadContact([frame, event, a, b, time, x, y, nx, ny, speed, impulse], data, bodies) {
  return {
    frame, time, nx, ny, speed, impulse,
    clock: clamp(time / data.dt, Math.max(frame - 1, 0), frame),
    event: data.events[event],
    a: bodies[a],
    b: bodies[b],
    x: x * data.cell,
    y: y * data.cell,
  };
}

function loadFilm(text) {
  const data = JSON.parse(text);
  const { cell } = data;
  const bodies = data.bodies.map((body) => new Body(body, data));
  const contacts = data.contacts.map((contact) => loadContact(contact, data, bodies));
  const decimals = clamp(-Math.round(Math.log10(cell)), 0, 100);
  // No more digits than were recorded.
  const describePlace = ({ x, y }) => [x, y].map((at) => Number(at.toFixed(decimals))).join(", ");
  return { ...data, bodies, contacts, describePlace };
}
