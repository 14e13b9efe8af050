"use strict";
// Occupancy, and all lost time beside request latency, over one shared time axis.

const windowStart = (timeline) => timeline["window-start"] ?? timeline.seconds;
const unmeasuredMark = (event) => !event.measured && element("span.muted", " (not measured)");

function timeAxis(timeline, labelled) {
  return axis(labelled && `${timeLabel("Time since start")} (s)`, {
    min: 0,
    max: timeline.seconds,
    ticks: { display: labelled, maxRotation: 0, includeBounds: false },
  });
}

// These give the stacked charts the same left and right edges.
const FIXED_MARGIN = { layout: { autoPadding: false, padding: { right: 16 } } };
const aligned = (scale) => ({
  ...scale,
  afterFit: (fitted) => {
    fitted.width = 78;
  },
});

/** Shades a chart from its left edge to `until`. */
function unmeasuredBackdrop(until) {
  return backdrop((context, x, _y, { chartArea: area }) => {
    const width = x(until) - area.left;
    context.fillStyle = translucent(COLOURS.grey, 0.13);
    context.fillRect(area.left, area.top, Math.max(0, width), area.height);
    const name = "set-up and warm-up";
    context.fillStyle = Chart.defaults.color;
    if (width > context.measureText(name).width + 12) {
      context.fillText(name, area.left + 6, area.top + 15);
    }
  });
}

function occupancyPlot(timeline) {
  const { scale, scaled } = amountAxis("Heap used", QUANTITIES.bytes, [timeline.capacity]);
  const points = (amount) =>
    timeline.heap.map((sample) => ({
      x: sample.time,
      y: scaled(amount(sample)),
      tip: () =>
        `${formatMoment(sample.time)}: young ${formatBytes(sample.young)}, ` +
        `old ${formatBytes(sample.old)}`,
    }));
  const area = (label, colour, amount, fill) =>
    curve(label, colour, points(amount), {
      fill,
      borderWidth: 1,
      pointStyle: "rect",
      backgroundColor: translucent(colour, 0.8),
    });
  const datasets = timeline.generational
    ? [
        area("old", COLOURS.blue, (s) => s.old, "origin"),
        area("young", COLOURS.sky, (s) => s.old + s.young, 0),
        curve(
          "young is full",
          COLOURS.ink,
          points((s) => s.old + s["young-capacity"]),
          DASHED,
        ),
      ]
    : [area("used", COLOURS.sky, (s) => s.young, "origin")];
  return plot({
    label: "Heap occupancy over time",
    height: 200,
    datasets,
    x: timeAxis(timeline, false),
    y: aligned({ ...scale, max: scaled(timeline.capacity) }),
    options: FIXED_MARGIN,
    plugins: [unmeasuredBackdrop(windowStart(timeline))],
  });
}

function describeInterruption(event) {
  return event.phase
    ? `${event.phase} pause of cycle ${event.cycle}`
    : `${event.kind} of mutator ${event.mutator}`;
}

/** Extends each event's mark to the right for as long as the event lasted. */
const extentBackdrop = backdrop((context, x, y, chart) => {
  chart.data.datasets.forEach((dataset, index) => {
    if (!chart.isDatasetVisible(index)) return;
    context.fillStyle = dataset.backgroundColor;
    for (const point of dataset.data.filter(({ lasts }) => lasts)) {
      context.fillRect(x(point.x), y(point.y) - 1, x(point.x + point.y) - x(point.x), 2);
    }
  });
});

function interruptionMarks(events) {
  return events.map((event) => ({
    x: event.time,
    y: event.seconds,
    lasts: true,
    tip: () =>
      `${formatMoment(event.time)}: ${describeInterruption(event)}, ` +
      formatSeconds(event.seconds),
  }));
}

const rescueDots = (pauses) =>
  dots("degenerated or full pause", COLOURS.red, interruptionMarks(pauses), {
    pointStyle: "rectRot",
    pointRadius: 5,
    backgroundColor: COLOURS.red,
  });

const stallDots = (stalls) =>
  dots("stall", COLOURS.orange, interruptionMarks(stalls), {
    pointStyle: "triangle",
    pointRadius: 4,
  });

function lostTimePlot(timeline) {
  const latency = (key) =>
    timeline.latency.map((interval) => ({
      x: interval.time,
      y: interval[key],
      tip: () =>
        `${counted(interval.count, "request")} by ${formatMoment(interval.time)}: ` +
        `median ${formatSeconds(interval.p50)}, slowest ${formatSeconds(interval.max)}`,
    }));
  const { pauses, "rescue-pauses": rescues, delays } = timeline;
  const datasets = [
    rescueDots(rescues),
    dots("pause", COLOURS.blue, interruptionMarks(pauses)),
    stallDots(delays.stall),
    dots("pacing sleep", COLOURS.purple, interruptionMarks(delays.sleep), { pointStyle: "rect" }),
    dots("pacing assist", COLOURS.green, interruptionMarks(delays.assist), { pointStyle: "cross" }),
    curve("slowest request", COLOURS.ink, latency("max"), { borderWidth: 1 }),
    curve("median request", COLOURS.grey, latency("p50"), { borderWidth: 1 }),
  ];
  return plot({
    label: "Pauses, stalls, pacing and request latency over time",
    height: 290,
    datasets,
    x: timeAxis(timeline, true),
    y: aligned(
      durationAxis(
        "Duration",
        datasets.flatMap(({ data }) => data.map(({ y }) => y)),
      ),
    ),
    options: FIXED_MARGIN,
    plugins: [unmeasuredBackdrop(windowStart(timeline)), extentBackdrop],
  });
}

/** Dragging across any of `boxes` zooms them all. Returns the button that zooms out again. */
function linkZoom(boxes, wholeSeconds) {
  const chartIn = (box) => Chart.getChart(box.querySelector("canvas"));
  const reset = element("button", "Show all");
  const zoom = (min, max) => {
    for (const chart of boxes.map(chartIn)) {
      Object.assign(chart.options.scales.x, { min, max });
      chart.update();
    }
    reset.hidden = min === 0 && max === wholeSeconds;
  };
  reset.hidden = true;
  reset.addEventListener("click", () => zoom(0, wholeSeconds));

  for (const box of boxes) {
    const selection = element("div.selection");
    let anchor = null;
    const edges = (event) => [anchor, event.offsetX].sort((a, b) => a - b);
    const release = () => {
      anchor = null;
      selection.remove();
    };
    box.classList.add("zoomable");
    box.addEventListener("mousedown", (event) => {
      anchor = event.offsetX;
    });
    box.addEventListener("mouseleave", release);
    box.addEventListener("mousemove", (event) => {
      if (anchor === null) return;
      const [left, right] = edges(event);
      Object.assign(selection.style, { left: `${left}px`, width: `${right - left}px` });
      box.append(selection);
    });
    box.addEventListener("mouseup", (event) => {
      if (anchor !== null && Math.abs(event.offsetX - anchor) > 4) {
        const [from, to] = edges(event).map((edge) => chartIn(box).scales.x.getValueForPixel(edge));
        zoom(Math.max(0, from), Math.min(wholeSeconds, to));
      }
      release();
    });
  }
  return reset;
}

function timelineCard(timeline) {
  const boxes = [occupancyPlot(timeline), lostTimePlot(timeline)];
  const thinned = timeline.thinned ? " Of events close together, only the worst is drawn." : "";
  return card(
    {
      title: "Heap and lost time",
      note: `A pause includes its time to safepoint. Drag to zoom.${thinned}`,
      controls: linkZoom(boxes, timeline.seconds),
    },
    boxes,
  );
}

function longestInterruptionsCard(timeline) {
  const longest = [timeline.pauses, timeline["rescue-pauses"], Object.values(timeline.delays)]
    .flat(2)
    .sort((a, b) => b.seconds - a.seconds)
    .slice(0, 10);
  if (longest.length === 0) return null;
  return card(
    { title: "Longest interruptions" },
    table(
      [
        numberColumn(timeLabel("At"), (event) => formatMoment(event.time)),
        textColumn("What", (event) => [describeInterruption(event), unmeasuredMark(event)]),
        numberColumn(timeLabel("Length"), (event) => formatSeconds(event.seconds)),
        numberColumn("Of which reaching the safepoint", (event) =>
          event.phase ? formatSeconds(event.safepoint) : MISSING,
        ),
      ],
      longest,
    ),
  );
}
