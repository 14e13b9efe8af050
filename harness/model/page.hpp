#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/model/metric.hpp"

namespace evaclab {

struct PageMetric {
  Unit unit{};
  std::string meaning;
  /// Each value of the metric that the page shows, and how it reads.
  std::vector<std::pair<double, std::string>> texts;
};

struct PageLimit {
  std::string text;
  Metric metric;
  double bound = 0;
};

/// A contrast as every report shows it.
struct ChangeText {
  std::string arm;
  Metric metric;
  std::string baseline_mean;
  std::string arm_mean;
  std::string change;
  std::string verdict;
  std::string p;
};

/// What a page's scripts get beside the document, so that they word no figure themselves.
struct PageText {
  std::map<Metric, PageMetric> metrics;
  std::vector<Metric> shown;
  std::vector<PageLimit> limits;
  std::vector<ChangeText> changes;
  /// Each rate or heap that a search tried, and how it reads.
  std::vector<std::pair<double, std::string>> sought;
};

}  // namespace evaclab
