"use strict";
// The heap's regions at a moment chosen with a slider.

/** By the letter that stands for a region in a frame. */
const REGION_KINDS = {
  y: { name: "young", colour: COLOURS.sky },
  o: { name: "old", colour: COLOURS.blue },
  h: { name: "humongous", colour: COLOURS.purple },
  c: { name: "collection set", colour: COLOURS.orange },
  f: { name: "free", colour: COLOURS.faint },
};
const FULLEST = 15;

/** A frame has three characters a region: its kind, then its fill and age as hex digits. */
function regionAt(frame, index) {
  const [kind, fill, age] = frame.regions.slice(3 * index, 3 * index + 3);
  return { ...REGION_KINDS[kind], fill: parseInt(fill, 16) / FULLEST, age: parseInt(age, 16) };
}

function regionMapCard({ frames, "region-stride": stride, "region-size": regionSize }) {
  if (frames.length === 0) return null;
  const count = frames[0].regions.length / 3;
  const perRow = count > 512 ? 128 : 64;
  const cell = 2304 / perRow;
  const canvas = element("canvas.regions");
  Object.assign(canvas, { width: perRow * cell, height: Math.ceil(count / perRow) * cell });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "Region map");

  const slider = Object.assign(element("input"), { type: "range", max: frames.length - 1 });
  slider.setAttribute("aria-label", "Time");
  const collecting = frames.findLastIndex((frame) => frame.phase === "evacuate");
  slider.value = collecting >= 0 ? collecting : frames.length - 1;
  const moment = element("output.muted");
  moment.style.width = "260px";

  const draw = () => {
    const frame = frames[slider.value];
    moment.value = `${timeLabel(formatMoment(frame.time))} · ${frame.phase}`;
    const context = canvas.getContext("2d");
    const side = cell - 2;
    for (let index = 0; index < count; ++index) {
      const { colour, fill } = regionAt(frame, index);
      const [left, top] = [(index % perRow) * cell, Math.floor(index / perRow) * cell];
      context.fillStyle = COLOURS.faint;
      context.fillRect(left, top, side, side);
      context.fillStyle = colour;
      context.fillRect(left, top + side * (1 - fill), side, side * fill);
    }
  };
  slider.addEventListener("input", draw);
  draw();

  canvas.addEventListener("mousemove", ({ offsetX, offsetY }) => {
    const place = (offset) => Math.floor((offset * perRow) / canvas.clientWidth);
    const index = place(offsetY) * perRow + place(offsetX);
    canvas.title = "";
    if (index < 0 || index >= count) return;
    const { name, fill, age } = regionAt(frames[slider.value], index);
    canvas.title = `region ${index * stride}: ${name}, about ${Math.round(fill * 100)}% used, age ${age}`;
  });

  const sampled = stride > 1 ? ` One region in ${stride} is drawn.` : "";
  return card(
    {
      title: "Region map",
      note:
        `Regions of ${formatBytes(regionSize)} in address order, filled as far as they are used.` +
        sampled,
      controls: Object.values(REGION_KINDS).map(({ colour, name }) => swatch(colour, name)),
    },
    canvas,
    element("div.row", slider, moment),
  );
}
