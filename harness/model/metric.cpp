#include "harness/model/metric.hpp"

#include <algorithm>
#include <deque>

#include "harness/model/metrics.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

std::deque<MetricFacts>& metric_catalogue() {
  static std::deque<MetricFacts> catalogue;
  return catalogue;
}

}  // namespace

Metric Metric::declare(std::string_view name, Unit unit, Better better, std::string_view meaning,
                       const MetricTraits& traits) {
  MetricFacts& facts =
      metric_catalogue().emplace_back(MetricFacts{traits, name, unit, better, meaning});
  if (facts.title.empty()) facts.title = name;
  return all().back();
}

std::vector<Metric> Metric::all() {
  std::vector<Metric> metrics(metric_catalogue().size());
  for (std::size_t index = 0; index < metrics.size(); ++index) metrics[index].index_ = index;
  return metrics;
}

Metric Metric::named(std::string_view name) {
  for (Metric metric; metric.index_ < metric_catalogue().size(); ++metric.index_) {
    if (metric->name == name) return metric;
  }
  throw UsageError(unknown_name("metric", name, names_in(metric_catalogue())));
}

const MetricFacts* Metric::operator->() const { return &metric_catalogue()[index_]; }

std::string Metric::name() const { return std::string((*this)->name); }

std::string Metric::format(std::optional<double> value) const {
  return value ? format_value((*this)->unit, *value) : "-";
}

std::optional<double> Metrics::judged(Metric metric) const {
  const bool longest_of_none = metric->longest_of && (*this)[*metric->longest_of] == 0;
  return longest_of_none ? (*this)[metric].value_or(0) : (*this)[metric];
}

std::optional<double> Metrics::sound(Metric metric) const {
  const auto count = [&](Metric counter) { return (*this)[counter].value_or(0); };
  if (const std::optional<Percentile>& percentile = metric->percentile) {
    const double samples = percentile->of == Sampled::Pauses
                               ? count(metric::kPauseCount)
                               : count(metric::kOpsCount) + count(metric::kOpsMissed);
    if (!percentile_is_meaningful(percentile->percent, samples)) return std::nullopt;
  }
  return judged(metric);
}

void Metrics::set_percentiles(Sampled of, const Histogram& samples) {
  for (const Metric metric : Metric::all()) {
    if (samples.count() > 0 && metric->percentile && metric->percentile->of == of) {
      set(metric, samples.percentile(metric->percentile->percent));
    }
  }
}

std::string format_value(Unit unit, double value) {
  switch (unit) {
    case Unit::Seconds:
      return format_seconds(value);
    case Unit::Size:
      return format_bytes(value);
    case Unit::BytesPerSecond:
      return format_bytes(value) + "/s";
    case Unit::PerSecond:
      return format_number(value) + "/s";
    case Unit::Share:
      // A share that falls short of the whole must not read as all of it.
      return format_number(value < 1 ? std::min(100 * value, 99.9) : 100 * value) + "%";
    default:
      return format_number(value);
  }
}

}  // namespace evaclab
