find_file(EVACLAB_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED
          DOC "Chart.js 3, from the package libjs-chart.js")

# Scripts run in this order.
set(assets chart_js_licence.txt page.css format.js layout.js charts.js timeline.js cycles.js
           region_map.js run.js log.js experiment.js compare.js search.js soak.js start.js)
list(TRANSFORM assets PREPEND ${CMAKE_CURRENT_LIST_DIR}/assets/)
evaclab_embed(page_files ${EVACLAB_CHART_JS} ${assets})
