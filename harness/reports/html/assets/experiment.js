"use strict";
// What the pages of compare, search and soak share.

function showExperiment(experiment, ...content) {
  const { kind, scenario, varied = [], outcome, verdict, notes = [] } = experiment;
  const tone = outcome === "ok" ? "note" : "bad";
  const title = distinct([kind, scenario, ...varied])
    .filter(Boolean)
    .join(" · ");
  const sentences = verdict.split("\n").map((sentence) => element("p", sentence));
  showPage(
    { title, status: outcomeBadge(outcome) },
    element(
      `div.verdict.${tone}`,
      sentences,
      notes.map((note) => remark(note)),
    ),
    content,
  );
}

const seriesColour = (index) => SERIES_COLOURS[index % SERIES_COLOURS.length];
const seriesShape = (index) => SERIES_SHAPES[index % SERIES_SHAPES.length];

/** The axis for `values` of a metric, of which some may be missing. */
function metricAxis(metric, values) {
  return amountAxis(metricLabel(metric), quantityOf(metric), values.filter(Number.isFinite));
}

/** `runs` holds {label, run}; a run that failed may have no metrics. */
function runsTable(runs, metrics) {
  return table(
    [
      textColumn("Arm", ({ label }) => label),
      numberColumn("Seed", ({ run }) => run.config?.seed),
      textColumn("Outcome", ({ run }) => outcomeBadge(run.outcome)),
      ...metrics.map((metric) =>
        numberColumn(metricLabel(metric), ({ run }) => formatMetric(metric, run.metrics?.[metric])),
      ),
    ],
    runs,
  );
}
