"use strict";
// The embedded data. A metric's values come worded by the program; only axes and the points of a
// timeline, which depend on the zoom, are worded here.

const report = JSON.parse(document.getElementById("report").textContent);

const MIB = 2 ** 20;
const MISSING = "–";

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const wholeNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

function formatNumber(value) {
  return (Math.abs(value) >= 100 ? wholeNumber : threeDigits).format(value);
}

/** The largest of `units`, given as [size, name] in rising order, that `value` fills. */
function unitFor(value, units) {
  return units.findLast(([size]) => Math.abs(value) >= size * 0.9995) ?? units[0];
}

const TIME_UNITS = [
  [1e-9, "ns"],
  [1e-6, "us"],
  [1e-3, "ms"],
  [1, "s"],
];
const SIZE_UNITS = [
  [1, "B"],
  [2 ** 10, "KiB"],
  [MIB, "MiB"],
  [2 ** 30, "GiB"],
  [2 ** 40, "TiB"],
];

function formatIn(units, value) {
  if (value === 0) return "0";
  const [size, name] = unitFor(value, units);
  return `${formatNumber(value / size)} ${name}`;
}

const formatSeconds = (value) => formatIn(TIME_UNITS, value);
const formatBytes = (value) => formatIn(SIZE_UNITS, value);
const formatShare = (value) => `${formatNumber(value * 100)}%`;
const formatMoment = (seconds) => `${seconds.toFixed(3)} s`;
const counted = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** How to print a kind of value, and the multiples in which an axis may count it. */
const QUANTITIES = {
  seconds: { format: formatSeconds, units: TIME_UNITS },
  bytes: { format: formatBytes, units: SIZE_UNITS },
  share: { format: formatShare, units: [[0.01, "%"]] },
  count: { format: formatNumber, units: [[1, "count"]] },
  "per second": { format: (value) => `${formatNumber(value)}/s`, units: [[1, "per second"]] },
  "bytes per second": {
    format: (value) => `${formatBytes(value)}/s`,
    units: SIZE_UNITS.map(([size, name]) => [size, `${name}/s`]),
  },
  number: { format: formatNumber, units: [[1, ""]] },
};

function quantityOf(metric) {
  return QUANTITIES[report.metrics[metric]?.unit] ?? QUANTITIES.number;
}

const WORDED = Object.fromEntries(
  Object.entries(report.metrics).map(([name, { texts }]) => [name, new Map(texts)]),
);
const formatMetric = (metric, value) => WORDED[metric]?.get(value) ?? MISSING;

/** Marks a name as that of a simulated time, if the report holds such times. */
function timeLabel(name) {
  return report.simulated ? `${name}, simulated` : name;
}

function metricLabel(metric) {
  const timed = report.metrics[metric]?.unit.includes("second");
  return timed ? timeLabel(metric) : metric;
}

const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const distinct = (values) => [...new Set(values)];
