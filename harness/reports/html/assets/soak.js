"use strict";
// The page of a soak test.

const DRIFT_SERIES = {
  live: { name: "Live size", quantity: QUANTITIES.bytes },
  native: { name: "Native memory", quantity: QUANTITIES.bytes },
  pause: { name: "Pause", quantity: QUANTITIES.seconds },
};

function driftPlot({ series, points }) {
  const { name, quantity } = DRIFT_SERIES[series];
  const title = series === "pause" ? timeLabel(name) : name;
  const { scale, scaled } = amountAxis(
    title,
    quantity,
    points.map(([, value]) => value),
  );
  return plot({
    label: `${name} over time`,
    height: 180,
    datasets: [
      curve(
        name,
        COLOURS.red,
        points.map(([seconds, value]) => ({
          x: seconds,
          y: scaled(value),
          tip: () => quantity.format(value),
        })),
        { pointRadius: 3, pointStyle: "circle", clip: 5 },
      ),
    ],
    x: axis(`${timeLabel("Time")} (s)`),
    y: scale,
    legend: false,
  });
}

const isUnconfirmed = (soaked) => soaked["unconfirmed-drift"];

function failedCaseCard(failed) {
  const outcome = isUnconfirmed(failed) ? "unconfirmed drift" : failed.outcome;
  return card(
    { title: failed.name, controls: outcomeBadge(outcome) },
    element("div.scroll", element("pre", failed.message)),
    remark("To see it again:"),
    commandLine(failed.command),
    (failed.drift ?? []).filter(({ drifts }) => drifts).map(driftPlot),
  );
}

function casesCard(cases, metric) {
  const valueOf = (soaked) => soaked.metrics?.[metric];
  const measured = cases
    .map((soaked, index) => ({ ...soaked, number: index + 1 }))
    .filter((soaked) => Number.isFinite(valueOf(soaked)));
  const { scale, scaled } = metricAxis(metric, measured.map(valueOf));
  const points = (keep) =>
    measured.filter(keep).map((soaked) => ({
      x: soaked.number,
      y: scaled(valueOf(soaked)),
      tip: () => `${soaked.name}: ${formatMetric(metric, valueOf(soaked))}, ${soaked.outcome}`,
    }));
  const passed = distinct(cases.map(({ workload }) => workload)).map((workload, index) =>
    dots(
      workload,
      seriesColour(index),
      points((c) => c.workload === workload && c.outcome === "ok"),
      { pointStyle: seriesShape(index), pointRadius: 3.5, clip: 5 },
    ),
  );
  return card(
    { title: metric },
    plot({
      label: `${metric} of each case`,
      datasets: [
        dots(
          "failed",
          COLOURS.red,
          points((c) => c.outcome !== "ok"),
          CROSSES,
        ),
        ...passed,
      ],
      x: axis("Case", { min: 0, max: cases.length + 1, ticks: { precision: 0 } }),
      y: scale,
    }),
  );
}

function showSoak(soak) {
  const { cases } = soak;
  const failed = cases.filter(({ outcome }) => outcome !== "ok" && outcome !== "interrupted");
  const total = (...names) =>
    names
      .flatMap((name) => cases.map((c) => c.metrics?.[name] ?? 0))
      .reduce((sum, value) => sum + value, 0);
  showExperiment(
    soak,
    element(
      "div.tiles",
      tile("Cases", formatNumber(cases.length), `in ${formatSeconds(soak.seconds)} of real time`),
      tile("Failed", formatNumber(failed.length), "", failed.length > 0 ? "bad" : "good"),
      tile("Degenerated or full cycles", formatNumber(total("cycles.degenerated", "cycles.full"))),
      tile("Allocated", formatBytes(total("bytes.allocated"))),
      tile("Promoted", formatBytes(total("bytes.promoted"))),
    ),
    failed.length > 0 && [heading("Failures"), failed.map(failedCaseCard)],
    cases.filter(isUnconfirmed).map(failedCaseCard),
    heading("Every case"),
    columns(report.shown.map((metric) => casesCard(cases, metric))),
    card(
      { title: "Cases" },
      table(
        [
          numberColumn("No.", ([index]) => index + 1),
          textColumn("Outcome", ([, soaked]) => outcomeBadge(soaked.outcome)),
          numberColumn("Real time", ([, soaked]) => formatSeconds(soaked.seconds)),
          textColumn("Case and command", ([, soaked]) => [
            soaked.name,
            commandLine(soaked.command),
          ]),
        ],
        [...cases.entries()],
      ),
    ),
  );
}
