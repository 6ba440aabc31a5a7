// Energy over time, with a needle that can be dragged.
/* global byId, countWhile, fitCanvas, rounded, themeColor */
/* exported EnergyChart */

const CHART_PADDING = 4; // pixels above and below the curves

class EnergyChart {
  constructor(film, onSeek) {
    this.span = Math.max(film.frames, 1);
    this.frames = film.energy.map(([frame]) => frame);
    this.series = [
      { id: "total", color: "ink", values: film.energy.map((sample) => sample[1] + sample[2]) },
      { id: "potential", color: "potential", values: film.energy.map((sample) => sample[2]) },
      { id: "kinetic", color: "kinetic", values: film.energy.map((sample) => sample[1]) },
    ];

    const chart = byId("energy");
    const seek = (event) => onSeek((event.offsetX / chart.clientWidth) * this.span);
    chart.addEventListener("pointerdown", (event) => {
      chart.setPointerCapture(event.pointerId);
      seek(event);
    });
    chart.addEventListener("pointermove", (event) => {
      if (chart.hasPointerCapture(event.pointerId)) seek(event);
    });
  }

  drawCurves() {
    const { clientWidth: width, clientHeight: height } = byId("energy");
    const pen = fitCanvas(byId("energy"));
    const all = this.series.flatMap(({ values }) => values);
    const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
    const scale = (height - 2 * CHART_PADDING) / (high - low || 1);
    const top = (value) => CHART_PADDING + (high - value) * scale;

    pen.fillStyle = themeColor("line");
    pen.fillRect(0, top(0), width, 1);
    for (const { id, color, values } of this.series) {
      pen.beginPath();
      values.forEach((value, i) => pen.lineTo((this.frames[i] / this.span) * width, top(value)));
      // The total is wider, so that it still shows where another curve lies on it.
      Object.assign(pen, { strokeStyle: themeColor(color), lineWidth: id === "total" ? 3 : 1.5 });
      pen.stroke();
    }
  }

  show(clock) {
    const sample = countWhile(this.frames.length, (i) => this.frames[i] <= clock) - 1;
    for (const { id, values } of this.series)
      byId(id).querySelector("b").textContent = rounded(values[sample]);
  }

  moveNeedle(clock) {
    byId("needle").style.transform = `translateX(${(100 * clock) / this.span}%)`;
  }
}
