"use strict";
// The page of an A/B test or a sweep.

const VERDICTS = {
  better: { tone: "good", colour: COLOURS.green },
  worse: { tone: "bad", colour: COLOURS.red },
  equivalent: { tone: "note", colour: COLOURS.blue },
  inconclusive: { tone: "plain", colour: COLOURS.grey },
};

const textOf = ({ arm, metric }) => report.changes.find((c) => c.arm === arm && c.metric === metric);

/** Draws a bar between each point's `bounds`. An unbounded one runs off the chart, faintly. */
const intervalBackdrop = backdrop((context, x, y, { data, chartArea: area }) => {
  for (const dataset of data.datasets) {
    for (const { y: row, bounds } of dataset.data.filter((point) => point.bounds)) {
      const [left, right] = bounds.map((bound, side) =>
        Number.isFinite(bound) ? x(bound) : [area.left, area.right][side],
      );
      context.fillStyle = translucent(dataset.borderColor, bounds.every(Number.isFinite) ? 1 : 0.2);
      context.fillRect(left, y(row) - 1, right - left, 2);
    }
  }
});

const rowsHeight = (rows) => 64 + 38 * rows;
const rowsAxis = (names) => namesAxis("", names, { reverse: true, grid: { display: false } });

function effectCard({ metric, comparisons, arms }) {
  const changes = comparisons.filter((c) => c.metric === metric && Number.isFinite(c.estimate));
  if (changes.length === 0) return null;
  const ratios = changes.every(({ scale }) => scale === "ratio");
  const drawn = ratios ? changes : changes.filter(({ scale }) => scale !== "ratio");
  const ends = drawn.flatMap((c) => [c.low, c.estimate, c.high]).filter(Number.isFinite);
  const { scale, scaled } = ratios
    ? { scale: axis(`${metricLabel(metric)} (%)`), scaled: (ratio) => (ratio - 1) * 100 }
    : metricAxis(metric, ends.map(Math.abs));
  const datasets = Object.entries(VERDICTS).map(([verdict, { colour }], index) =>
    dots(
      verdict,
      colour,
      drawn
        .filter((c) => c.verdict === verdict)
        .map((change) => ({
          x: scaled(change.estimate),
          y: drawn.indexOf(change),
          bounds: [change.low, change.high].map((end) => (end === null ? null : scaled(end))),
          tip: () => `${verdict}: ${textOf(change).change}`,
        })),
      { pointRadius: 6, pointStyle: seriesShape(index), backgroundColor: colour },
    ),
  );
  const reach = 1.1 * largest(ends.map((end) => Math.abs(scaled(end)))) || 1;
  const zeroLine = { color: ({ tick }) => (tick?.value === 0 ? COLOURS.ink : COLOURS.faint) };
  return card(
    {
      title: `Change in ${metric} against ${arms[0].label}`,
      note: "The primary metric, with 95% intervals from runs paired by seed.",
    },
    plot({
      label: "Change in the primary metric",
      height: rowsHeight(drawn.length) + 30,
      datasets,
      x: { ...scale, suggestedMin: -reach, suggestedMax: reach, grid: zeroLine, ticks: {} },
      y: rowsAxis(drawn.map((change) => change.arm)),
      plugins: [intervalBackdrop],
    }),
  );
}

function everyRunCard(arms, metric) {
  const runs = arms.flatMap((arm, row) =>
    arm.runs.map((run, index) => ({
      run,
      value: run.metrics?.[metric],
      y: row - 0.3 + (0.36 * (index + 0.5)) / arm.runs.length,
    })),
  );
  const measured = runs.filter(({ value }) => Number.isFinite(value));
  const { scale, scaled } = metricAxis(
    metric,
    measured.map(({ value }) => value),
  );
  const points = (passed) =>
    measured
      .filter(({ run }) => (run.outcome === "ok") === passed)
      .map(({ run, value, y }) => ({
        x: scaled(value),
        y,
        tip: () => `seed ${run.config?.seed}: ${formatMetric(metric, value)}, ${run.outcome}`,
      }));
  const medians = arms.flatMap((arm, row) => {
    const { median, low, high } = arm.summary?.[metric] ?? {};
    if (!Number.isFinite(median)) return [];
    const shown = (value) => formatMetric(metric, value);
    return [
      {
        x: scaled(median),
        y: row + 0.25,
        bounds: [low, high].map((end) => (Number.isFinite(end) ? scaled(end) : null)),
        tip: () => `median ${shown(median)} (${shown(low)} to ${shown(high)})`,
      },
    ];
  });
  const absent = runs.length - measured.length;
  return card(
    { title: metric, note: absent > 0 && `${counted(absent, "run")} gave no value.` },
    plot({
      label: `${metric} of every run`,
      height: rowsHeight(arms.length),
      datasets: [
        dots("passed", COLOURS.blue, points(true), { pointRadius: 3, clip: 5 }),
        dots("failed", COLOURS.red, points(false), { ...CROSSES, clip: 5 }),
        dots("median", COLOURS.ink, medians, { pointStyle: "rectRot", pointRadius: 4, clip: 5 }),
      ],
      x: { ...scale, grace: "3%", min: 0 },
      y: rowsAxis(arms.map((arm) => arm.label)),
      plugins: [intervalBackdrop],
      legend: false,
    }),
  );
}

function sweepCurve(arms, option, metric) {
  const summaries = arms.map((arm) => arm.summary?.[metric] ?? {});
  const { scale, scaled } = metricAxis(
    metric,
    summaries.flatMap((s) => [s.median, s.high]),
  );
  const points = (key) =>
    summaries.map((summary, x) => ({
      x,
      y: Number.isFinite(summary[key]) ? scaled(summary[key]) : NaN,
      tip: key === "median" && (() => `${arms[x].label}: ${formatMetric(metric, summary.median)}`),
    }));
  const band = {
    borderWidth: 0,
    backgroundColor: translucent(COLOURS.blue, 0.15),
    pointStyle: "rect",
  };
  return plot({
    label: `${metric} by ${option}`,
    datasets: [
      curve("median", COLOURS.blue, points("median"), {
        pointRadius: 4,
        pointStyle: "circle",
        clip: 5,
      }),
      curve("", COLOURS.blue, points("low"), band),
      curve("95% interval", COLOURS.blue, points("high"), { ...band, fill: 1 }),
    ],
    x: namesAxis(
      option,
      arms.map((arm) => arm.values[option]),
    ),
    y: { ...scale, min: 0 },
  });
}

/** The last varied option runs across; each combination of the others has a row. */
function sweepHeatMap(arms, varied, metric) {
  const across = varied.at(-1);
  const rowOf = (arm) =>
    varied
      .slice(0, -1)
      .map((name) => `${name}=${arm.values[name]}`)
      .join(" ");
  const medianOf = (arm) => arm?.summary?.[metric]?.median;
  const medians = arms.map(medianOf).filter(Number.isFinite);
  const [least, most] = [smallest(medians), largest(medians)];
  const values = distinct(arms.map((arm) => arm.values[across]));
  const cell = (row, value) => {
    const median = medianOf(arms.find((arm) => rowOf(arm) === row && arm.values[across] === value));
    const node = element("td", formatMetric(metric, median));
    if (Number.isFinite(median)) {
      const share = (median - least) / (most - least || 1);
      Object.assign(node.style, {
        background: shade(share),
        color: share > 0.55 ? "white" : "black",
      });
    }
    return node;
  };
  return element(
    "div.scroll",
    element(
      "table.heat",
      element(
        "tr",
        element("th", metricLabel(metric)),
        values.map((v) => element("th", `${across}=${v}`)),
      ),
      distinct(arms.map(rowOf)).map((row) =>
        element(
          "tr",
          element("th", row),
          values.map((value) => cell(row, value)),
        ),
      ),
    ),
  );
}

function sweepCard({ arms, varied, shown }) {
  if (arms.length < 3) return null;
  return switchableCard(
    { title: "Sweep", note: "The median of each arm.", label: "Metric", names: shown },
    (metric) =>
      varied.length === 1
        ? sweepCurve(arms, varied[0], metric)
        : sweepHeatMap(arms, varied, metric),
  );
}

function comparisonsCard({ metric: primary }, metrics) {
  const rows = metrics.flatMap((metric) => report.changes.filter((c) => c.metric === metric));
  const tone = ({ verdict }) => VERDICTS[verdict.split(" ")[0]].tone;
  return card(
    {
      title: "Benefit and cost",
      note:
        "Means over the pairs of runs, geometric where the change is a ratio. " +
        "Only the primary metric, in bold, is a test. The others are exploratory.",
    },
    table(
      [
        textColumn("Metric", (c) => element(c.metric === primary ? "strong" : "span", metricLabel(c.metric))),
        textColumn("Arm", (c) => c.arm),
        numberColumn("Baseline's mean", (c) => c["baseline-mean"]),
        numberColumn("Arm's mean", (c) => c["arm-mean"]),
        numberColumn("Change [95% interval]", (c) => c.change),
        numberColumn("p", (c) => c.p),
        textColumn("Verdict", (c) => c.verdict && badge(c.verdict, tone(c))),
      ],
      rows,
    ),
  );
}

function showCompare(comparison) {
  const { arms, shown } = comparison;
  const runs = arms.flatMap(({ label, runs: results }) => results.map((run) => ({ label, run })));
  const failed = runs.filter(({ run }) => run.outcome !== "ok");
  const longLabels = arms.some(({ label }) => label.length > 20);
  const alwaysZero = shown.slice(1).filter((name) => runs.every(({ run }) => !run.metrics?.[name]));
  const telling = shown.filter((name) => !alwaysZero.includes(name));
  showExperiment(
    comparison,
    effectCard(comparison),
    sweepCard(comparison),
    heading("Every run"),
    remark("A dot for each run, a cross if it failed; below, the median and its 95% interval."),
    element(
      longLabels ? "div.columns" : "div.columns.narrow",
      telling.map((metric) => everyRunCard(arms, metric)),
    ),
    alwaysZero.length > 0 && remark(`Zero or not measured in every run: ${alwaysZero.join(", ")}.`),
    heading("Details"),
    comparisonsCard(comparison, telling),
    failed.length > 0 &&
      card(
        { title: "Runs that failed" },
        table(
          [
            textColumn("Arm", ({ label }) => label),
            textColumn("Outcome", ({ run }) => outcomeBadge(run.outcome)),
            textColumn("Message and command", ({ run }) => [run.message, commandLine(run.command)]),
          ],
          failed,
        ),
      ),
    folded(`All ${counted(runs.length, "run")}`, runsTable(runs, shown)),
    folded("Options of the baseline's first run", settingsTable(runs[0]?.run.config)),
  );
}
