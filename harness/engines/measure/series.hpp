#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace evaclab {

/// A value over time, in bounded memory: each point is the mean of the same number of readings.
class Series {
 public:
  static constexpr std::size_t kMostPoints = 256;

  void add(double time, double value) {
    if (sums_.empty() || sums_.back().readings == readings_per_point_) start_point();
    sums_.back() += {time, value, 1};
  }

  /// Times and values.
  std::vector<std::pair<double, double>> points() const {
    std::vector<std::pair<double, double>> points;
    for (const Sum& sum : sums_) {
      const auto readings = static_cast<double>(sum.readings);
      points.emplace_back(sum.time / readings, sum.value / readings);
    }
    return points;
  }

 private:
  struct Sum {
    void operator+=(const Sum& other) {
      time += other.time;
      value += other.value;
      readings += other.readings;
    }

    double time = 0;
    double value = 0;
    std::size_t readings = 0;
  };

  void start_point() {
    if (sums_.size() == kMostPoints) {
      for (std::size_t i = 0; i < kMostPoints / 2; ++i) {
        sums_[i] = sums_[2 * i];
        sums_[i] += sums_[2 * i + 1];
      }
      sums_.resize(kMostPoints / 2);
      readings_per_point_ *= 2;
    }
    sums_.emplace_back();
  }

  std::vector<Sum> sums_;
  std::size_t readings_per_point_ = 1;
};

}  // namespace evaclab
