"use strict";
// The page of a search for the highest rate or the smallest heap.

const SEARCHES = {
  rate: {
    goal: "Highest rate",
    axis: "Request rate",
    quantity: QUANTITIES["per second"],
    timed: true,
  },
  heap: { goal: "Smallest heap", axis: "Heap", quantity: QUANTITIES.bytes },
};

const SOUGHT = new Map(report.sought);

function searchCurveCard({ arms, find }, metric) {
  const { axis: name, quantity, timed } = SEARCHES[find];
  const known = (arm) => arm.curve.filter((step) => Number.isFinite(step.metrics?.[metric]));
  const steps = arms.flatMap(known);
  if (steps.length === 0) return null;
  const limits = report.limits.filter((limit) => limit.metric === metric);
  const values = [
    ...steps.map((step) => step.metrics[metric]),
    ...limits.map(({ bound }) => bound),
  ];
  const across = amountAxis(
    timed ? timeLabel(name) : name,
    quantity,
    steps.map((step) => step.value),
  );
  const up =
    quantityOf(metric) === QUANTITIES.seconds && smallest(values) > 0
      ? { scale: durationAxis(metric, values), scaled: (value) => value }
      : metricAxis(metric, values);
  const point = (step) => ({
    x: across.scaled(step.value),
    y: up.scaled(step.metrics[metric]),
    tip: () =>
      `${SOUGHT.get(step.value)}: ${formatMetric(metric, step.metrics[metric])}; ` +
      `${step.passed} of ${counted(step.trials, "trial")} passed`,
  });
  const right = across.scaled(largest(steps.map((step) => step.value)));
  return card(
    {
      title: metric,
      note: "Medians of the trials. A value holds if it keeps all limits and the rate.",
    },
    plot({
      label: `${metric} by ${find}`,
      height: 280,
      datasets: [
        dots("did not hold", COLOURS.red, steps.filter((step) => !step.holds).map(point), CROSSES),
        ...arms.map((arm, index) =>
          curve(arm.label || metric, seriesColour(index), known(arm).map(point), {
            pointRadius: known(arm).map(({ holds }) => (holds ? 3 : 0)),
            pointStyle: seriesShape(index),
          }),
        ),
        ...limits.map(({ text, bound }) =>
          curve(
            text,
            COLOURS.ink,
            [0, right].map((x) => ({ x, y: up.scaled(bound) })),
            DASHED,
          ),
        ),
      ],
      x: across.scale,
      y: up.scale,
    }),
  );
}

function scoreCard(arms) {
  const scored = arms.filter((arm) => arm.score);
  if (scored.length === 0) return null;
  const rate = (value) => formatMetric("ops.per-second", value);
  return card(
    { title: timeLabel("Score"), note: "The highest rate at each limit on p99 latency." },
    table(
      [
        textColumn("Arm", (arm) => arm.label),
        numberColumn("Score", (arm) => rate(arm.score.value)),
        ...scored[0].score.rates.map(({ p99 }, index) =>
          numberColumn(formatSeconds(p99), (arm) => rate(arm.score.rates[index].rate)),
        ),
      ],
      scored,
    ),
  );
}

function showSearch(search) {
  const { arms, find } = search;
  const { goal, axis: name, timed } = SEARCHES[find];
  const metrics = report.shown;
  const steps = arms.flatMap(({ label, curve: tried }) =>
    tried.map((step) => ({ label, ...step })),
  );
  showExperiment(
    search,
    arms.length > 1 &&
      element(
        "div.tiles",
        arms.map((arm) =>
          tile(
            timed ? timeLabel(goal) : goal,
            arm.found === null ? "none" : SOUGHT.get(arm.found),
            arm.label,
          ),
        ),
      ),
    columns(metrics.map((metric) => searchCurveCard(search, metric))),
    scoreCard(arms),
    card(
      { title: "Values tried" },
      table(
        [
          ...(arms.length > 1 ? [textColumn("Arm", (step) => step.label)] : []),
          numberColumn(name, (step) => SOUGHT.get(step.value)),
          textColumn("Limits", (step) =>
            step.holds ? badge("hold", "good") : badge("broken", "bad"),
          ),
          numberColumn("Trials passed", (step) => `${step.passed} of ${step.trials}`),
          ...metrics.map((metric) =>
            numberColumn(metricLabel(metric), (step) =>
              formatMetric(metric, step.metrics?.[metric]),
            ),
          ),
        ],
        steps,
      ),
    ),
  );
}
