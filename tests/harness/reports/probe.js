// Appended to a page under test. Works its controls, then replaces the page with what it found.
addEventListener("load", () => {
  const all = (selector) => [...document.querySelectorAll(selector)];

  /** From a copy, because reading one canvas twice puts a hint on the console. */
  function pixels(canvas) {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, canvas.width, canvas.height);
  }

  /** Axes and their text are grey, so colour inside a chart's plot area is data. */
  function colouredPixels(canvas) {
    const area = Chart.getChart(canvas)?.chartArea;
    const { data, width } = pixels(canvas);
    let count = 0;
    for (let at = 4 * width * Math.ceil(area?.top ?? 0); at < data.length; at += 4) {
      const channels = [data[at], data[at + 1], data[at + 2]];
      if (data[at + 3] > 100 && Math.max(...channels) - Math.min(...channels) > 80) ++count;
    }
    return count;
  }

  function tooltips(canvas) {
    const points = Chart.getChart(canvas)?.data.datasets.flatMap(({ data }) => data) ?? [];
    return points.filter(({ tip }) => tip).flatMap(({ tip }) => tip());
  }

  const found = { charts: {}, tooltips: "" };
  function survey() {
    for (const canvas of all("canvas")) {
      found.charts[canvas.getAttribute("aria-label")] = colouredPixels(canvas);
      found.tooltips += tooltips(canvas).join("\n");
    }
  }

  survey();
  for (const select of all("select")) {
    select.selectedIndex = 1;
    if (select.value) select.dispatchEvent(new Event("change"));
  }
  survey();

  for (const slider of all("input[type=range]")) {
    const map = document.querySelector("canvas.regions");
    const before = map.toDataURL();
    slider.value = 0;
    slider.dispatchEvent(new Event("input"));
    found["slider-redraws"] = map.toDataURL() !== before;
  }

  const zoomable = all(".zoomable");
  for (const [type, offset] of zoomable.length > 0
    ? [
        ["mousedown", 300],
        ["mouseup", 500],
      ]
    : []) {
    const clientX = zoomable[0].getBoundingClientRect().left + offset;
    zoomable[0].dispatchEvent(new MouseEvent(type, { clientX }));
  }
  found["zoomed-from"] = zoomable.map((box) => Chart.getChart(box.firstChild).scales.x.min);

  found.text = all("header, main")
    .map((part) => part.textContent)
    .join("\n");
  found.requests = performance.getEntriesByType("resource").length;
  found["bold-elements"] = all("b").length;
  found["scrolls-sideways"] = document.documentElement.scrollWidth > innerWidth;

  const result = Object.assign(document.createElement("script"), { type: "found" });
  result.textContent = JSON.stringify(found).replaceAll("<", "\\u003c");
  document.documentElement.replaceChildren(result);
});
