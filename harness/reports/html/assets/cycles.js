"use strict";
// Charts with a column for each cycle: budgets, waste, promotion and the age census.

const NEVER_TENURE = 16;

function cycleAxis(cycles) {
  return namesAxis(
    "Cycle",
    cycles.map((cycle) => String(cycle.id)),
    {
      grid: { display: false },
      offset: false,
      stacked: true,
      ticks: { maxTicksLimit: 8, maxRotation: 0, callback: (index) => cycles[index].id },
    },
  );
}

function perCycle(cycles, amount, describe) {
  return cycles.map((cycle, x) => ({
    x,
    y: amount(cycle),
    tip: () => [
      `cycle ${cycle.id} (${cycle.kind}) at ${formatMoment(cycle.time)}`,
      ...describe(cycle),
    ],
  }));
}

function bars(label, colour, data) {
  return {
    type: "bar",
    label,
    data,
    backgroundColor: colour,
    borderColor: colour,
    pointStyle: "rect",
    stack: "bars",
    order: 1,
    categoryPercentage: 1,
    barPercentage: data.length > 120 ? 1 : 0.8,
  };
}

function cyclePlot(label, cycles, scale, datasets, scales = {}) {
  // Each line is a stack of its own, so that only bars add up.
  const stacked = datasets.map((dataset) => ({ stack: dataset.label, ...dataset }));
  const firstMeasured = cycles.findIndex((cycle) => cycle.measured);
  return plot({
    label,
    datasets: stacked,
    x: cycleAxis(cycles),
    y: { ...scale, stacked: true },
    plugins: [unmeasuredBackdrop((firstMeasured < 0 ? cycles.length : firstMeasured) - 0.5)],
    options: { scales },
  });
}

function budgetPlot(cycles, account) {
  const of = (cycle) => cycle.budgets[account];
  const { scale, scaled } = amountAxis(
    "Size",
    QUANTITIES.bytes,
    cycles.map((c) => of(c).budget),
  );
  const series = (amount) =>
    perCycle(
      cycles,
      (cycle) => scaled(amount(of(cycle))),
      (cycle) => [
        `budget ${formatBytes(of(cycle).budget)}, of which borrowed ${formatBytes(of(cycle).borrowed)}`,
        `copied ${formatBytes(of(cycle).copied)}, wasted ${formatBytes(of(cycle).wasted)}`,
        `${counted(of(cycle).failed, "object")} found no room`,
      ],
    );
  const budget = series((b) => b.budget);
  return cyclePlot(`The ${account} budget against its use`, cycles, scale, [
    bars(
      "copied",
      COLOURS.sky,
      series((b) => b.copied),
    ),
    bars(
      "wasted",
      COLOURS.orange,
      series((b) => b.wasted),
    ),
    curve("budget", COLOURS.ink, budget, { stepped: "middle", borderWidth: 1 }),
    dots(
      "a copy found no room",
      COLOURS.red,
      budget.filter(({ x }) => of(cycles[x]).failed > 0),
      CROSSES,
    ),
  ]);
}

function budgetCard(cycles, accounts) {
  // The budget that failed most is shown first. A refused promotion only keeps its object young.
  const failures = (account) =>
    account === "promotion" ? 0 : cycles.filter((c) => c.budgets[account].failed > 0).length;
  return switchableCard(
    {
      title: "Evacuation budget against use",
      note: "Waste is the unused tails of retired LABs and of regions.",
      label: "Copies",
      names: accounts.toSorted((a, b) => failures(b) - failures(a)),
    },
    (account) => budgetPlot(cycles, account),
  );
}

function labWasteCard(cycles, accounts) {
  const colours = { young: COLOURS.sky, promotion: COLOURS.green, old: COLOURS.blue };
  const waste = (cycle, account) => cycle.budgets[account].stranded;
  const { scale, scaled } = amountAxis(
    "LAB waste",
    QUANTITIES.bytes,
    cycles.map((cycle) => accounts.reduce((sum, account) => sum + waste(cycle, account), 0)),
  );
  const datasets = accounts.map((account) =>
    bars(
      account,
      colours[account],
      perCycle(
        cycles,
        (cycle) => scaled(waste(cycle, account)),
        (cycle) => [`${account}: ${formatBytes(waste(cycle, account))}`],
      ),
    ),
  );
  return card(
    { title: "LAB waste", note: "Budget that threads took for buffers and never filled." },
    cyclePlot("LAB waste in each cycle", cycles, scale, datasets),
  );
}

function promotionCard(cycles) {
  const copied = (cycle) => cycle.budgets.promotion.copied;
  const inPlace = (cycle) => cycle["promoted-in-place"];
  const total = (cycle) => cycle["promoted-so-far"];
  const each = amountAxis(
    "Promoted",
    QUANTITIES.bytes,
    cycles.map((c) => copied(c) + inPlace(c)),
  );
  const soFar = amountAxis("Total", QUANTITIES.bytes, cycles.map(total));
  const series = ({ scaled }, amount) =>
    perCycle(
      cycles,
      (c) => scaled(amount(c)),
      (cycle) => [
        `copied ${formatBytes(copied(cycle))}, in place ${formatBytes(inPlace(cycle))}`,
        `${formatBytes(total(cycle))} since the start`,
      ],
    );
  return card(
    { title: "Promotion volume", note: "Live bytes that entered the old generation." },
    cyclePlot(
      "Promotion in each cycle",
      cycles,
      each.scale,
      [
        bars("copied", COLOURS.green, series(each, copied)),
        bars("in place", COLOURS.purple, series(each, inPlace)),
        curve("total", COLOURS.ink, series(soFar, total), { yAxisID: "total", borderWidth: 1 }),
      ],
      { total: { ...soFar.scale, position: "right", grid: { display: false } } },
    ),
  );
}

function censusCard(allCycles) {
  const cycles = allCycles.filter((cycle) => cycle.census?.some((bytes) => bytes > 0));
  if (cycles.length === 0) return null;
  // Cohorts differ by orders of magnitude, so shades follow the logarithm.
  const most = largest(cycles.flatMap((cycle) => cycle.census));
  const least = most / 1024;
  const cells = backdrop((context, x, y) =>
    cycles.forEach((cycle, column) => {
      const [left, right] = [x(column - 0.5), x(column + 0.5)].map(Math.round);
      cycle.census.forEach((bytes, age) => {
        if (!bytes) return;
        const [top, bottom] = [y(age + 0.5), y(age - 0.5)].map(Math.round);
        context.fillStyle = shade(Math.max(0, Math.log(bytes / least) / Math.log(most / least)));
        context.fillRect(left, top, Math.max(1, right - left), bottom - top);
      });
    }),
  );
  const describe = (cycle) => [
    cycle.threshold < NEVER_TENURE ? `tenuring from age ${cycle.threshold}` : "no tenuring",
    ...cycle.census.flatMap((bytes, age) => (bytes ? `age ${age}: ${formatBytes(bytes)}` : [])),
  ];
  const threshold = perCycle(cycles, (cycle) => (cycle.threshold ?? NEVER_TENURE) - 0.5, describe);
  const toEdges = [
    { x: -0.5, y: threshold[0].y },
    ...threshold,
    { x: cycles.length - 0.5, y: threshold.at(-1).y },
  ];
  return card(
    {
      title: "Age census",
      note: "Live young bytes by age. Cohorts above the line are promoted.",
      controls: shadeLegend(formatBytes(least), formatBytes(most)),
    },
    plot({
      label: "Age census with the tenuring threshold",
      datasets: [
        curve("tenuring threshold", COLOURS.orange, toEdges, { stepped: "middle", borderWidth: 2 }),
      ],
      x: cycleAxis(cycles),
      y: namesAxis(
        "Age (young cycles)",
        Array.from({ length: NEVER_TENURE }, (_, age) => `${age}`),
        { grid: { display: false }, ticks: { maxTicksLimit: 8 } },
      ),
      plugins: [cells],
      options: { interaction: { mode: "nearest", axis: "x", intersect: false } },
    }),
  );
}

function cycleSection(timeline) {
  const { cycles, generational } = timeline;
  if (cycles.length === 0) return remark("No cycle finished.");
  const accounts = generational ? ["young", "promotion", "old"] : ["young"];
  const total = timeline["cycle-count"];
  return [
    cycles.length < total &&
      remark(
        `${formatNumber(cycles.length)} of ${counted(total, "evacuating cycle")} ` +
          "are drawn: from each stretch of time, the one that came closest to failing.",
      ),
    columns(
      budgetCard(cycles, accounts),
      labWasteCard(cycles, accounts),
      generational && [promotionCard(cycles), censusCard(cycles)],
    ),
  ];
}

const FAILURE_CAUSES = {
  "late-trigger": "mutators used up the free space before a cycle could make more",
  "reserve-spent": "the evacuation budget was used up",
  "reserve-stranded": "the budget had room, but it lay unused in other threads' LABs",
  "object-too-large": "an object was larger than the young generation could hold",
  "old-full": "the old generation had no room",
  "no-contiguous-space": "no run of free regions was long enough",
  injected: "--fault made it fail",
};

function failuresCard(timeline, advised) {
  const title = "Degenerated cycles, full cycles and failed copies";
  const causes = Object.entries(timeline["failure-causes"]);
  const total = timeline["failure-count"];
  if (total === 0) return card({ title, note: "There were none." });
  const { failures } = timeline;
  return card(
    {
      title,
      note:
        failures.length < total &&
        `${formatNumber(failures.length)} of ${formatNumber(total)} are listed, ` +
          "among them those with the longest pauses.",
    },
    causes.map(([cause, count]) =>
      element(
        "p",
        `${formatNumber(count)} × `,
        element("strong", cause),
        `: ${FAILURE_CAUSES[cause]}.`,
      ),
    ),
    advised.map(({ cause, advice }) => element("p", `In the window, ${cause}: ${advice}.`)),
    table(
      [
        numberColumn("Cycle", (failure) => failure.cycle),
        numberColumn(timeLabel("Began"), (failure) => formatMoment(failure.time)),
        textColumn("Ended", (failure) => [failure.ending, unmeasuredMark(failure)]),
        numberColumn(timeLabel("Pause"), (f) =>
          f.seconds > 0 ? formatSeconds(f.seconds) : MISSING,
        ),
        textColumn(
          "Failed request",
          (failure) => `${failure.request} of ${formatBytes(failure.bytes)}`,
        ),
        textColumn("During", (failure) => failure.point),
        textColumn("Cause", (failure) => failure.cause),
        textColumn("Trigger", (failure) => failure.trigger),
      ],
      failures,
    ),
  );
}
