"use strict";
// What all charts share: colours, axes and drawing.

// Okabe and Ito's palette, which stays distinct under each kind of colour blindness.
const COLOURS = {
  blue: "#0072b2",
  sky: "#56b4e9",
  green: "#009e73",
  orange: "#e69f00",
  red: "#d55e00",
  purple: "#cc79a7",
  ink: "#1c2430",
  grey: "#8a94a1",
  faint: "#eceff3",
};
const SERIES_COLOURS = ["blue", "orange", "green", "purple", "sky", "red"].map((n) => COLOURS[n]);
const SERIES_SHAPES = ["circle", "rect", "triangle", "rectRot"];

const translucent = (colour, alpha) => Chart.helpers.color(colour).alpha(alpha).rgbString();

/** A single hue that darkens as `share` goes from 0 to 1. */
function shade(share) {
  const [light, dark] = [
    [234, 243, 251],
    [8, 58, 112],
  ];
  return `rgb(${light.map((from, i) => Math.round(from + (dark[i] - from) * share))})`;
}

function shadeLegend(low, high) {
  const ramp = element("span.swatch.ramp");
  ramp.style.background = `linear-gradient(to right, ${shade(0)}, ${shade(1)})`;
  return element("span.muted", low, ramp, high);
}

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.locale = "en";
Chart.defaults.color = "#5a6675";
Chart.defaults.borderColor = COLOURS.faint;
Chart.defaults.font.family = "system-ui, sans-serif";
Chart.defaults.font.size = 11;
Chart.defaults.plugins.legend.align = "end";
Object.assign(Chart.defaults.plugins.legend.labels, {
  usePointStyle: true,
  boxWidth: 8,
  boxHeight: 8,
  filter: (item, data) => item.text && data.datasets[item.datasetIndex].data.length > 0,
  sort: (a, b) => a.datasetIndex - b.datasetIndex,
});
// A point brings its own tooltip, as a function so that only those looked at are worked out.
Chart.defaults.plugins.tooltip.filter = (item) => item.raw.tip;
Chart.defaults.plugins.tooltip.callbacks.title = () => "";
Chart.defaults.plugins.tooltip.callbacks.label = (item) => item.raw.tip();

function axis(title, settings = {}) {
  return { type: "linear", title: { display: Boolean(title), text: title }, ...settings };
}

/** An axis from zero, in the multiple of `quantity` that suits `values`. Plot `scaled(value)`. */
function amountAxis(name, quantity, values) {
  const peak = largest(values) || 1;
  const [size, unit] = unitFor(peak / 2, quantity.units);
  const whole = size === 1 && values.every(Number.isInteger);
  const ticks = { maxTicksLimit: 7, maxRotation: 0, precision: whole ? 0 : 3 };
  const title = name && unit ? `${name} (${unit})` : name || unit;
  return { scale: axis(title, { beginAtZero: true, ticks }), scaled: (value) => value / size };
}

/** A logarithmic axis of seconds over whole decades. */
function durationAxis(name, values) {
  const positive = values.filter((value) => value > 0);
  if (positive.length === 0) positive.push(1e-3);
  const low = Math.floor(Math.log10(smallest(positive)));
  const high = Math.max(low + 1, Math.ceil(Math.log10(largest(positive))));
  const decades = Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i));
  return axis(timeLabel(name), {
    type: "logarithmic",
    min: decades[0],
    max: decades.at(-1),
    afterBuildTicks: (scale) => {
      scale.ticks = decades.map((value) => ({ value }));
    },
    ticks: { callback: formatSeconds },
  });
}

/** An axis with a place for each name, at 0, 1, 2 and so on. */
function namesAxis(title, names, settings = {}) {
  const brief = (name) => (name.length > 44 ? `${name.slice(0, 21)}…${name.slice(-22)}` : name);
  return axis(title, {
    min: -0.5,
    max: names.length - 0.5,
    afterBuildTicks: (scale) => {
      scale.ticks = names.map((_, value) => ({ value }));
    },
    ticks: { autoSkip: false, callback: (value) => brief(names[value]) },
    ...settings,
  });
}

function dots(label, colour, data, style = {}) {
  return {
    label,
    data,
    borderColor: colour,
    backgroundColor: translucent(colour, 0.7),
    borderWidth: 1,
    pointRadius: 2.5,
    pointHitRadius: 3,
    ...style,
  };
}

function curve(label, colour, data, style = {}) {
  return dots(label, colour, data, {
    showLine: true,
    borderWidth: 1.5,
    pointRadius: 0,
    pointStyle: "line",
    ...style,
  });
}

const CROSSES = { pointStyle: "crossRot", pointRadius: 5, borderWidth: 2 };
const DASHED = { borderDash: [5, 4], borderWidth: 1 };

/** A plugin that calls `paint(context, x, y, chart)` under the data, clipped to the plot area. */
function backdrop(paint) {
  return {
    beforeDatasetsDraw(chart) {
      const pixel = (scale) => (value) => scale.getPixelForValue(value);
      Chart.helpers.clipArea(chart.ctx, chart.chartArea);
      paint(chart.ctx, pixel(chart.scales.x), pixel(chart.scales.y), chart);
      Chart.helpers.unclipArea(chart.ctx);
    },
  };
}

const pendingCharts = [];

/** A box for a chart, which is drawn once the box is on the page and has a width. */
function plot({ label, height = 240, datasets, x, y, plugins = [], legend = true, options = {} }) {
  const canvas = element("canvas");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", label);
  const box = element("div.plot", canvas);
  box.style.height = `${height}px`;
  pendingCharts.push(
    () =>
      new Chart(canvas, {
        type: "scatter",
        data: { datasets },
        plugins,
        options: {
          interaction: { mode: "nearest", intersect: true },
          plugins: { legend: { display: legend } },
          ...options,
          scales: { x, y, ...options.scales },
        },
      }),
  );
  return box;
}

function drawPendingCharts() {
  for (const draw of pendingCharts.splice(0)) draw();
}
