"use strict";

const PAGES = { run: showRun, compare: showCompare, search: showSearch, soak: showSoak };

try {
  PAGES[report.document.kind ?? "run"](report.document);
} catch (error) {
  document.body.prepend(
    element("div.verdict.bad", element("p", `This result could not be drawn: ${error.message}`)),
  );
  throw error;
}
