// Owns the clock, and ties the controls to the scene, the list and the chart.
/* global ContactList, EnergyChart, Stage, byId, clamp, loadFilm, rounded */

const SPEEDS = [0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10];
const WATCHABLE_SECONDS = [1, 300]; // a shorter or longer run does not start at its own pace
const LONGEST_TICK = 0.25; // seconds: a tab that was hidden resumes where it left off
const READOUT_SECONDS = 0.15; // between changes of text during play: laying it out is slow
const ZOOM_STEP = 1.5;

class Player {
  constructor(film) {
    Object.assign(this, { film, clock: film.start, chosen: null, playing: false, pending: false });
    this.list = new ContactList(film, (contact) => this.jumpTo(contact));
    this.chart = new EnergyChart(film, (clock) => this.scrubTo(clock));
    this.stage = new Stage(film, {
      onChange: () => this.refresh(),
      onSelect: (body) => {
        this.list.restrictTo(body);
        this.refresh();
      },
    });
  }

  // Frames for each second of playback.
  get pace() {
    return Number(byId("speed").value) / this.film.dt;
  }

  setPlaying(playing) {
    if (playing && this.clock >= this.film.frames) this.clock = 0;
    if (playing) this.chosen = null;
    Object.assign(this, { playing, lastTick: null });
    byId("play").textContent = playing ? "Pause" : "Play";
    this.refresh();
  }

  pauseAt(clock, chosen = null) {
    Object.assign(this, { clock: clamp(clock, 0, this.film.frames), chosen });
    this.setPlaying(false);
  }

  // Stops at the nearest frame that the film kept.
  scrubTo(clock) {
    const { every, frames } = this.film;
    const nearest = Math.round(clock / every) * every;
    this.pauseAt(frames - clock < Math.abs(clock - nearest) ? frames : nearest);
  }

  step(direction) {
    const steps = this.clock / this.film.every;
    this.pauseAt((direction > 0 ? Math.floor(steps) + 1 : Math.ceil(steps) - 1) * this.film.every);
  }

  jumpTo(contact) {
    if (!this.stage.camera.sees(contact)) this.stage.camera.lookAt(contact);
    this.pauseAt(contact.clock, contact);
  }

  repaint() {
    this.stage.resize();
    this.chart.drawCurves();
    this.refresh();
  }

  refresh() {
    if (!this.pending) requestAnimationFrame((now) => this.tick(now / 1000));
    this.pending = true;
  }

  tick(now) {
    this.pending = false;
    if (this.playing) {
      const elapsed = this.lastTick === null ? 0 : Math.min(now - this.lastTick, LONGEST_TICK);
      this.lastTick = now;
      this.clock += elapsed * this.pace;
      if (this.clock >= this.film.frames) this.pauseAt(this.film.frames);
      this.refresh();
    }
    this.stage.draw(this.clock, this.pace, this.chosen);
    this.chart.moveNeedle(this.clock);
    if (this.playing && now - this.lastReadout < READOUT_SECONDS) return;
    this.lastReadout = now;
    this.readOut();
  }

  readOut() {
    const { clock, chosen, film } = this;
    this.stage.describeSelection();
    this.list.show(clock, chosen);
    this.chart.show(clock);
    const frame = chosen ? chosen.frame : Math.ceil(clock);
    byId("scrub").value = clock;
    const time = rounded(clock * film.dt);
    byId("clock").textContent = `time ${time} · frame ${frame} of ${film.frames}`;
  }
}

function offerSpeeds({ frames, dt }) {
  const seconds = frames * dt;
  const watchable = frames === 0 || seconds === clamp(seconds, ...WATCHABLE_SECONDS);
  const normal = watchable ? 1 : 10 ** Math.floor(Math.log10(seconds / 3));
  for (const factor of SPEEDS) {
    const speed = rounded(normal * factor);
    byId("speed").append(new Option(`${speed}×`, speed, false, factor === 1));
  }
}

// Each has a button with its name as the id, or a key, or both.
function commandsOf(player) {
  const { camera } = player.stage;
  return {
    play: { keys: [" "], run: () => player.setPlaying(!player.playing) },
    back: { keys: ["ArrowLeft"], run: () => player.step(-1) },
    forward: { keys: ["ArrowRight"], run: () => player.step(1) },
    start: { keys: ["Home"], run: () => player.pauseAt(0) },
    end: { keys: ["End"], run: () => player.pauseAt(Infinity) },
    previous: { keys: ["p", "P"], run: () => player.list.step(-1) },
    next: { keys: ["n", "N"], run: () => player.list.step(1) },
    "zoom-in": { keys: ["+", "="], run: () => camera.zoom(ZOOM_STEP) },
    "zoom-out": { keys: ["-"], run: () => camera.zoom(1 / ZOOM_STEP) },
    fit: { keys: ["f", "F"], run: () => camera.fit() },
    trails: { keys: [], run: () => player.stage.invalidate() },
    marks: { keys: [], run: () => {} },
  };
}

// Whether the control that has the focus needs a key for itself.
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || target.matches("select, [type=search]")) return true;
  return key === " " && target.matches("[type=checkbox]");
}

function wireControls(player) {
  const commands = commandsOf(player);
  const obey = (command) => {
    command.run();
    player.refresh();
  };
  for (const [id, command] of Object.entries(commands))
    if (byId(id)) byId(id).addEventListener("click", () => obey(command));
  addEventListener("keydown", (event) => {
    const command = Object.values(commands).find(({ keys }) => keys.includes(event.key));
    if (!command || isTaken(event)) return;
    event.preventDefault();
    obey(command);
  });
  byId("scrub").max = player.film.frames;
  byId("scrub").addEventListener("input", (event) => player.scrubTo(event.target.valueAsNumber));
  new ResizeObserver(() => player.repaint()).observe(byId("stage"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.repaint());
}

function start() {
  const film = loadFilm(byId("film").textContent);
  byId("name").textContent = document.title;
  byId("description").textContent = film.description;
  byId("notes").textContent = film.notes.join(" ");
  offerSpeeds(film);
  const player = new Player(film);
  wireControls(player);
  player.tick(0);
}

start();
