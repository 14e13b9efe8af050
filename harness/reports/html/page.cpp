#include "harness/reports/html/page.hpp"

#include <cmath>

#include "harness/model/json/documents.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/embedded.hpp"

namespace evaclab {

std::span<const EmbeddedFile> page_files();

namespace {

/// The policy forbids every request, whatever a script might try.
constexpr std::string_view kPageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>evaclab</title>
)";

std::string inlined(std::string_view extension, std::string_view open, std::string_view close) {
  std::string text;
  for (const EmbeddedFile& file : page_files()) {
    if (file.name.ends_with(extension)) text.append(open).append(file.contents).append(close);
  }
  return text;
}

void add_value(PageText& page, Metric metric, std::optional<double> value) {
  if (value && std::isfinite(*value))
    page.metrics[metric].texts.emplace_back(*value, metric.format(value));
}

void add_values(PageText& page, const Metrics& metrics) {
  for (const Metric metric : page.shown) add_value(page, metric, metrics[metric]);
}

void describe(PageText& page, const RunResult& run) {
  page.shown = Metric::all();
  add_values(page, run.metrics);
}

void describe(PageText& page, const Comparison& comparison) {
  page.shown = comparison.shown;
  for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
    for (const auto& [seed, run] : comparison.runs[arm]) add_values(page, run.metrics);
    for (const Metric metric : page.shown) {
      if (arm > 0) page.changes.push_back(change_text(comparison, arm, metric));
      if (!comparison.judged[arm].summary.contains(metric)) continue;
      const Estimate& median = comparison.judged[arm].summary.at(metric).median;
      for (const double value : {median.value, median.low, median.high})
        add_value(page, metric, value);
    }
  }
}

void describe(PageText& page, const Search& search) {
  for (const Limit& limit : search.limits) {
    page.limits.push_back({limit.text, limit.metric, limit.bound});
    add_once(page.shown, limit.metric);
  }
  for (const Metric metric : {metric::kThroughput, metric::kLatencyP99, metric::kGcCpu})
    add_once(page.shown, metric);
  for (const Answer& answer : search.answers) {
    for (const CurvePoint& point : answer.curve) {
      add_values(page, point.metrics);
      page.sought.emplace_back(point.value, sought_text(search.find, point.value));
    }
    if (!answer.score) continue;
    for (const ScoredRate& scored : answer.score->rates)
      add_value(page, metric::kThroughput, scored.rate);
    add_value(page, metric::kThroughput, answer.score->value);
  }
}

void describe(PageText& page, const Soak& soak) {
  page.shown = {metric::kPauseMax, metric::kDegeneratedCycles, metric::kPromoted,
                metric::kNativeMemory};
  for (const SoakCase& soaked : soak.cases) add_values(page, soaked.metrics);
}

/// JSON without a single "<", so that no label can end the element that holds it.
std::string page_data(const Document& document) {
  PageText page;
  for (const Metric metric : Metric::all())
    page.metrics[metric] = {metric->unit, std::string(metric->meaning)};
  std::visit([&](const auto& kind) { describe(page, kind); }, document);
  return replaced(page_json(document, page), "<", "\\u003c");
}

}  // namespace

std::string html_page(const Document& document) {
  return std::string(kPageStart) + inlined(".txt", "<!--\n", "-->\n") +
         inlined(".css", "<style>\n", "</style>\n") +
         "</head>\n<body>\n<noscript>This report needs JavaScript.</noscript>\n"
         "<script type=\"application/json\" id=\"report\">" +
         page_data(document) + "</script>\n" + inlined(".js", "<script>\n", "</script>\n") +
         "</body>\n</html>\n";
}

}  // namespace evaclab
