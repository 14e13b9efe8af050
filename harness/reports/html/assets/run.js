"use strict";
// The page of one run.

function cycleCount(metrics) {
  const kinds = ["young", "mixed", "old", "global", "full"];
  return kinds.reduce((total, kind) => total + (metrics[`cycles.${kind}`] ?? 0), 0);
}

function runTiles(metrics) {
  const shown = (name) => formatMetric(name, metrics[name]);
  const sum = (...names) => names.reduce((total, name) => total + (metrics[name] ?? 0), 0);
  const collapsed = sum("cycles.degenerated", "cycles.full");
  return element(
    "div.tiles",
    tile(
      "Throughput",
      shown("ops.per-second"),
      `${shown("ops.count")} requests, ${shown("ops.missed")} missed`,
    ),
    tile("Slowest request", shown("latency.max"), `median ${shown("latency.p50")}`),
    tile(
      "Longest pause",
      shown("pause.max"),
      `${shown("pause.total")} in ${counted(sum("pause.count"), "pause")}`,
    ),
    tile(
      "Degenerated or full",
      formatNumber(collapsed),
      `of ${counted(cycleCount(metrics), "cycle")}`,
      collapsed > 0 ? "bad" : "neutral",
    ),
    tile(
      "Allocation failures",
      shown("failures.allocation"),
      sum("failures.allocation") > 0 ? `longest stall ${shown("stall.max")}` : "no stalls",
      sum("failures.allocation") > 0 ? "bad" : "neutral",
    ),
    tile("Promoted", shown("bytes.promoted"), `of ${shown("bytes.allocated")} allocated`),
  );
}

function limitBadge({ limit, holds }) {
  return badge(`${limit} ${holds ? "holds" : "is broken"}`, holds ? "good" : "bad");
}

function percentileCard(result) {
  // Each further nine is one step to the right, which leaves no place for the maximum.
  const [latency, pause] = ["latency-percentiles", "pause-percentiles"].map((key) =>
    (result[key] ?? []).filter(([percentile]) => percentile < 100),
  );
  const nines = (percentile) => -Math.log10(1 - percentile / 100);
  const line = (name, colour, points) =>
    curve(
      name,
      colour,
      points.map(([percentile, seconds]) => ({
        x: nines(percentile),
        y: seconds,
        tip: () => `${name}, p${Number(percentile.toFixed(5))}: ${formatSeconds(seconds)}`,
      })),
      { pointRadius: 2, pointStyle: "circle" },
    );
  const all = [...latency, ...pause];
  const title = "Percentiles";
  if (all.length === 0) return card({ title, note: "There were too few requests and pauses." });
  const steps = Math.max(
    1,
    Math.ceil(largest(all.map(([percentile]) => nines(percentile))) - 1e-6),
  );
  const names = Array.from(
    { length: steps + 1 },
    (_, n) => `${(100 - 100 / 10 ** n).toFixed(Math.max(0, n - 2))}`,
  );
  return card(
    { title, note: "Each curve ends where fewer than ten samples lie beyond it." },
    plot({
      label: "Percentiles of request latency and pauses",
      datasets: [line("request latency", COLOURS.ink, latency), line("pause", COLOURS.blue, pause)],
      x: namesAxis("Percentile (%)", names, { min: 0, max: steps }),
      y: durationAxis(
        "Duration",
        all.map(([, seconds]) => seconds),
      ),
    }),
  );
}

function mmuCard(mmu) {
  if (mmu.length === 0) return null;
  const points = mmu.map(([window, share]) => ({
    x: window,
    y: share * 100,
    tip: () => `${formatShare(share)} of the worst ${formatSeconds(window)}`,
  }));
  return card(
    {
      title: "Minimum mutator utilisation",
      note: "The least share of any window left to a mutator by pauses, stalls and pacing.",
    },
    plot({
      label: "Minimum mutator utilisation by window length",
      datasets: [
        curve("MMU", COLOURS.blue, points, { pointRadius: 2, pointStyle: "circle", clip: 4 }),
      ],
      x: durationAxis(
        "Window",
        mmu.map(([window]) => window),
      ),
      y: axis("Utilisation (%)", { min: 0, max: 100, ticks: { stepSize: 25 } }),
      legend: false,
    }),
  );
}

function metricsTable(metrics) {
  return table(
    [
      textColumn("Metric", ([name]) => metricLabel(name)),
      numberColumn("Value", ([name, value]) => formatMetric(name, value)),
      textColumn("Meaning", ([name]) => report.metrics[name]?.meaning),
    ],
    Object.entries(metrics),
  );
}

function showRun(result) {
  if (result.log) return showLog(result);
  const { config = {}, metrics = {}, timeline } = result;
  const { params, ...options } = config;
  const title = [
    config.workload,
    config.heap && `${formatBytes(config.heap)} heap`,
    config.mode,
    config.preset,
  ]
    .filter(Boolean)
    .join(" · ");
  const measured = metrics["run.seconds"] > 0;
  const status = [
    outcomeBadge(result.outcome),
    measured && cycleCount(metrics) === 0 && badge("nothing was collected in the window", "note"),
    (result.settling ?? "settled") !== "settled" && badge("the heap had not settled", "note"),
  ];
  showPage(
    { title, status },
    result.message && element("div.verdict.bad", element("pre", result.message)),
    element("div.row", (result.limits ?? []).map(limitBadge)),
    measured && [
      runTiles(metrics),
      remark(
        "These figures cover the measured window of ",
        timeLabel(formatMetric("run.seconds", metrics["run.seconds"])),
        ".",
      ),
    ],
    timeline
      ? [
          timelineCard(timeline),
          columns(percentileCard(result), mmuCard(result.mmu ?? [])),
          heading("Cycles"),
          cycleSection(timeline),
          regionMapCard(timeline),
          heading("What went worst"),
          failuresCard(timeline, result.causes ?? []),
          longestInterruptionsCard(timeline),
        ]
      : remark("This result holds no timeline, so there are no charts."),
    heading("Details"),
    folded("All metrics of the measured window", metricsTable(metrics)),
    folded("Options, in seconds and bytes", settingsTable(options)),
    folded("Workload parameters", settingsTable(params)),
    folded("Machine", settingsTable(result.machine)),
  );
}
