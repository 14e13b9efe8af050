"use strict";
// The page of a result that was read from a GC log. What the log lacks is not drawn.

const known = (items, key) => items.filter((item) => key in item);
const shownAs = (format, value) => (value === undefined ? MISSING : format(value));

function logTiles(metrics, log) {
  const shown = (name) => formatMetric(name, metrics[name]);
  const sum = (...names) => names.reduce((total, name) => total + (metrics[name] ?? 0), 0);
  const collapsed = sum("cycles.degenerated", "cycles.full");
  const cycles = sum("cycles.young", "cycles.mixed", "cycles.old", "cycles.global", "cycles.full");
  const ifLogged = (name, title, detail) =>
    name in metrics && tile(title, shown(name), detail);
  const basis = { full: "after a full cycle", marking: "as marked", occupancy: "estimated" };
  return element(
    "div.tiles",
    ifLogged("ops.per-second", "Throughput", `${shown("ops.count")} requests`),
    ifLogged("latency.max", "Slowest request", `median ${shown("latency.p50")}`),
    ifLogged(
      "pause.max",
      "Longest pause",
      `${shown("pause.total")} in ${counted(sum("pause.count"), "pause")}`,
    ),
    tile(
      "Degenerated or full",
      formatNumber(collapsed),
      `of ${counted(cycles, "cycle")}`,
      collapsed > 0 ? "bad" : "neutral",
    ),
    ifLogged("pacing.total", "Pacing", "summed over threads"),
    ifLogged("stall.total", "Stalls", "summed over threads"),
    ifLogged("bytes.allocated-per-second", "Allocation", `${shown("bytes.allocated")} in all`),
    ifLogged("bytes.live", "Live", basis[log["live-basis"]]),
    ifLogged("bytes.promoted", "Promoted", "into the old generation"),
  );
}

function findingsCard({ causes = [], log }) {
  // A line must not break after a flag's hyphen.
  const marked = (text) =>
    text.split(/(-X\S+)/).map((part, index) => (index % 2 ? element("code.flag", part) : part));
  const finding = (name, text) => element("p", element("strong", name), marked(text));
  if (causes.length + log.pathologies.length === 0) return null;
  return card(
    { title: "What went wrong, and what to try" },
    causes.map(({ cause, cycles, advice }) =>
      finding(cause, ` (${counted(cycles, "cycle")}): ${advice}`),
    ),
    log.pathologies.map(({ name, evidence, advice }) =>
      finding(name, `: ${evidence}; ${advice}`),
    ),
  );
}

function lacksCard(lacks) {
  if (lacks.length === 0) return null;
  return card(
    { title: "What this log lacks" },
    table(
      [
        textColumn("Not logged", ({ what }) => what),
        textColumn("Setting that gives it", ({ setting }) => element("code", setting)),
      ],
      lacks,
    ),
  );
}

/** A point for each of `items` that has `key`. */
function overTime(items, key, scaled, format) {
  return known(items, key).map((item) => ({
    x: item.time,
    y: scaled(item[key]),
    tip: () => `${formatMoment(item.time)}: ${format(item[key])}`,
  }));
}

function timePlot(timeline, label, { height, labelled = false, datasets, y, plugins = [] }) {
  if (datasets.every(({ data }) => data.length === 0)) return [];
  return plot({
    label,
    height,
    datasets,
    x: timeAxis(timeline, labelled),
    y: aligned(y),
    options: FIXED_MARGIN,
    plugins: [unmeasuredBackdrop(timeline["window-start"]), ...plugins],
  });
}

function loggedOccupancyPlot(timeline, capacity) {
  const most = capacity ?? largest(timeline.heap.map(({ used }) => used));
  const { scale, scaled } = amountAxis("Heap used", QUANTITIES.bytes, [most]);
  const series = (items, key) => overTime(items, key, scaled, formatBytes);
  return timePlot(timeline, "Heap occupancy over time", {
    height: 200,
    datasets: [
      dots("live", COLOURS.green, series(timeline.cycles, "live")),
      curve("old", COLOURS.blue, series(timeline.cycles, "old"), { stepped: "before" }),
      curve("used", COLOURS.sky, series(timeline.heap, "used"), {
        fill: "origin",
        borderWidth: 1,
        pointStyle: "rect",
      }),
    ],
    y: capacity ? { ...scale, max: scaled(capacity) } : scale,
  });
}

function allocationPlot(timeline) {
  const quantity = QUANTITIES["bytes per second"];
  const rates = known(timeline.cycles, "allocation-rate").map((cycle) => cycle["allocation-rate"]);
  const { scale, scaled } = amountAxis("Allocation", quantity, rates);
  const points = overTime(timeline.cycles, "allocation-rate", scaled, quantity.format);
  return timePlot(timeline, "Allocation rate over time", {
    height: 130,
    datasets: [curve("since the cycle before", COLOURS.orange, points, { stepped: "after" })],
    y: scale,
  });
}

function loggedLostTimePlot(timeline) {
  const paced = timeline.cycles.filter((cycle) => cycle.pacing > 0);
  const pacing = overTime(paced, "pacing", Number, formatSeconds);
  const datasets = [
    rescueDots(timeline["rescue-pauses"]),
    dots("pause", COLOURS.blue, interruptionMarks(timeline.pauses)),
    stallDots(timeline.stalls),
    dots("pacing in a cycle, all threads", COLOURS.purple, pacing, { pointStyle: "rect" }),
  ];
  const lengths = datasets.flatMap(({ data }) => data.map(({ y }) => y));
  return timePlot(timeline, "Pauses, stalls and pacing over time", {
    height: 250,
    labelled: true,
    datasets,
    y: durationAxis("Duration", lengths),
    plugins: [extentBackdrop],
  });
}

function logTimelineCard({ timeline, jvm }) {
  const boxes = [
    loggedOccupancyPlot(timeline, jvm["max-heap"]),
    allocationPlot(timeline),
    loggedLostTimePlot(timeline),
  ].flat();
  if (boxes.length === 0) return null;
  const thinned = timeline.thinned ? " Of events close together, only the worst is drawn." : "";
  return card(
    {
      title: "Heap and lost time",
      note: `A log shows the heap only when memory is freed. Drag to zoom.${thinned}`,
      controls: linkZoom(boxes, timeline.seconds),
    },
    boxes,
  );
}

/** Bars of one size a cycle, and a line of another if `limit` names one. */
function sizesCard({ title, note }, allCycles, key, limit) {
  const cycles = known(allCycles, key);
  if (cycles.length === 0) return null;
  const sizes = cycles.flatMap((cycle) => [cycle[key], cycle[limit] ?? 0]);
  const { scale, scaled } = amountAxis("Size", QUANTITIES.bytes, sizes);
  const series = (name) =>
    perCycle(
      cycles,
      (cycle) => scaled(cycle[name]),
      (cycle) => [`${name} ${shownAs(formatBytes, cycle[name])}`],
    ).filter(({ x }) => name in cycles[x]);
  const datasets = [bars(key, COLOURS.sky, series(key))];
  const line = { stepped: "middle", borderWidth: 1 };
  if (limit) datasets.push(curve(limit, COLOURS.ink, series(limit), line));
  return card({ title, note }, cyclePlot(`${title} in each cycle`, cycles, scale, datasets));
}

function logCycleCards(cycles) {
  return [
    sizesCard(
      { title: "Copies", note: "Live bytes in the collection set, and the limit on young's part." },
      cycles,
      "evacuated",
      "budget",
    ),
    sizesCard({ title: "Promotion", note: "How much old grew." }, cycles, "promoted"),
    censusCard(cycles),
  ];
}

function tableCard(title, fields, rows) {
  return rows.length > 0 && card({ title }, table(fields, rows));
}

function logTables({ triggers, phases, ages }) {
  return [
    tableCard(
      "Triggers",
      [
        textColumn("Rule", ([name]) => name),
        numberColumn("Cycles", ([, count]) => formatNumber(count)),
      ],
      Object.entries(triggers),
    ),
    tableCard(
      "Phases",
      [
        textColumn("Phase", ([name]) => name),
        numberColumn("Count", ([, { count }]) => formatNumber(count)),
        numberColumn("Total", ([, { total }]) => formatSeconds(total)),
        numberColumn("Longest", ([, { max }]) => formatSeconds(max)),
      ],
      Object.entries(phases),
    ),
    tableCard(
      "Ages",
      [
        numberColumn("Age", ({ age }) => age),
        numberColumn("Mean size", ({ bytes }) => formatBytes(bytes)),
        numberColumn("Died on the way to it", ({ mortality }) => shownAs(formatShare, mortality)),
      ],
      ages,
    ),
  ];
}

function loggedFailuresCard({ failures, "failure-count": total }) {
  if (total === 0) return null;
  const request = ({ request: what, size }) =>
    size === undefined ? (what ?? MISSING) : `${what} of ${formatBytes(size)}`;
  return card(
    {
      title: "Degenerated cycles, full cycles and failed copies",
      note:
        failures.length < total &&
        `${formatNumber(failures.length)} of ${formatNumber(total)} are listed.`,
    },
    table(
      [
        numberColumn("Cycle", ({ cycle }) => cycle),
        numberColumn("Began", ({ time }) => formatMoment(time)),
        textColumn("Ended", (failure) => [failure.ending, unmeasuredMark(failure)]),
        numberColumn("Pause", ({ seconds }) => shownAs(formatSeconds, seconds)),
        textColumn("Failed request", request),
        textColumn("During", ({ point }) => point ?? MISSING),
        textColumn("Cause", ({ cause }) => cause),
        textColumn("Trigger", ({ trigger }) => trigger || MISSING),
      ],
      failures,
    ),
  );
}

function showLog(result) {
  const { config = {}, metrics = {}, log } = result;
  const { jvm, timeline } = log;
  const { params, ...options } = config;
  const title = [
    config.workload,
    jvm.collector ?? "GC log",
    jvm.collector === "Shenandoah" && config.mode,
    jvm["max-heap"] && `${formatBytes(jvm["max-heap"])} heap`,
    jvm.version,
  ];
  showPage(
    { title: title.filter(Boolean).join(" · "), status: outcomeBadge(result.outcome) },
    result.message && element("div.verdict.bad", element("pre", result.message)),
    element("div.row", (result.limits ?? []).map(limitBadge)),
    logTiles(metrics, log),
    "run.seconds" in metrics &&
      remark(`These figures cover ${formatMetric("run.seconds", metrics["run.seconds"])}.`),
    findingsCard(result),
    timeline ? logTimelineCard(log) : remark("Without times there are no charts of the heap."),
    columns(percentileCard(result), mmuCard(result.mmu ?? [])),
    heading("Cycles"),
    columns(timeline && logCycleCards(timeline.cycles), logTables(log)),
    timeline && loggedFailuresCard(timeline),
    heading("Details"),
    lacksCard(log.lacks),
    folded("All metrics of the measured window", metricsTable(metrics)),
    folded("JVM and log", settingsTable({ ...jvm, ...log.extent })),
    folded("Options, in seconds and bytes", settingsTable(options)),
    params && folded("Workload parameters", settingsTable(params)),
    result.machine && folded("Machine", settingsTable(result.machine)),
  );
}
