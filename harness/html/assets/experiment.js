"use strict";
// What the pages of compare, search and soak share.

function showExperiment(experiment, ...content) {
  const { kind, scenario, outcome, verdict, notes = [] } = experiment;
  const tone = outcome === "ok" ? "note" : "bad";
  showPage({ title: scenario ? `${kind} · ${scenario}` : kind, status: outcomeBadge(outcome) },
    element(`div.verdict.${tone}`, element("p", verdict), notes.map((note) => remark(note))),
    content);
}

const seriesColour = (index) => SERIES_COLOURS[index % SERIES_COLOURS.length];
const seriesShape = (index) => SERIES_SHAPES[index % SERIES_SHAPES.length];

/** The axis for `values` of a metric, of which some may be missing. */
function metricAxis(metric, values) {
  return amountAxis(metricLabel(metric), quantityOf(metric), values.filter(Number.isFinite));
}

/** `runs` holds {label, run}; a run that failed may have no metrics. */
function runsTable(runs, metrics) {
  return table([
    textColumn("Arm", ({ label }) => label),
    numberColumn("Seed", ({ run }) => run.config?.seed),
    textColumn("Outcome", ({ run }) => outcomeBadge(run.outcome)),
    ...metrics.map((metric) =>
      numberColumn(metricLabel(metric), ({ run }) => formatMetric(metric, run.metrics?.[metric]))),
  ], runs);
}
