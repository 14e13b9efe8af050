"use strict";

const PAGES = { run: showRun, compare: showCompare, search: showSearch, soak: showSoak };

PAGES[report.document.kind ?? "run"](report.document);
