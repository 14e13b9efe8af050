"use strict";
// The parts of a page. Text enters only as text nodes, so no label can become markup.

/** `spec` is "tag.class.class". Children may be nested in arrays; absent ones are skipped. */
function element(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

const heading = (text) => element("h2", text);
const remark = (...text) => element("p.muted", text);
const columns = (...cards) => element("div.columns", cards);
const badge = (text, tone) => element(`span.badge.${tone}`, text);
const outcomeBadge = (outcome) => badge(outcome, outcome === "ok" ? "good" : "bad");
const commandLine = (command) => command && element("code.command", command);

function card({ title, note, controls }, ...content) {
  return element(
    "section.card",
    element("div.row", element("h3", title), controls),
    note && remark(note),
    content,
  );
}

function folded(title, ...content) {
  return element("details.card", element("summary", title), content);
}

function tile(name, value, detail, tone = "neutral") {
  return element(
    "div.tile",
    element("span.muted", name),
    element(`strong.${tone}`, value),
    element("span.muted", detail),
  );
}

function swatch(colour, name) {
  const patch = element("span.swatch");
  patch.style.background = colour;
  return element("span.muted", patch, name);
}

/** A drop-down that calls `choose` with the chosen name. */
function chooser(label, names, choose) {
  const select = element(
    "select",
    names.map((name) => new Option(name, name)),
  );
  select.addEventListener("change", () => choose(select.value));
  return element("label.muted", `${label} `, select);
}

/** A card whose content is `draw(name)` for the name chosen in its corner. */
function switchableCard({ title, note, label, names }, draw) {
  const body = element("div", draw(names[0]));
  const controls = chooser(label, names, (name) => {
    for (const canvas of body.querySelectorAll("canvas")) Chart.getChart(canvas).destroy();
    body.replaceChildren(element("div", draw(name)));
    drawPendingCharts();
  });
  return card({ title, note, controls }, body);
}

const textColumn = (name, cell) => ({ name, cell, style: "text" });
const numberColumn = (name, cell) => ({ name, cell, style: "number" });

function table(fields, rows) {
  const head = fields.map(({ name, style }) => element(`th.${style}`, name));
  const line = (row) => fields.map(({ cell, style }) => element(`td.${style}`, cell(row)));
  return element(
    "div.scroll",
    element(
      "table",
      element("thead", element("tr", head)),
      element(
        "tbody",
        rows.map((row) => element("tr", line(row))),
      ),
    ),
  );
}

function settingsTable(settings) {
  const shown = (value) =>
    value instanceof Object ? JSON.stringify(value) : `${value ?? MISSING}`;
  return table(
    [textColumn("Name", ([name]) => name), textColumn("Value", ([, value]) => shown(value))],
    Object.entries(settings ?? {}),
  );
}

function showPage({ title, status }, ...content) {
  const { command, version } = report.document;
  document.title = `evaclab: ${title}`;
  document.body.append(
    element(
      "header",
      element(
        "div.row",
        element("h1", title),
        status,
        report.simulated && badge("all times are simulated", "note"),
        report.document.config?.unverified && badge("unverified preset", "note"),
      ),
      commandLine(command),
    ),
    element("main", content),
    element("footer", `evaclab ${version ?? ""} · charts by Chart.js ${Chart.version} (MIT)`),
  );
  drawPendingCharts();
}
