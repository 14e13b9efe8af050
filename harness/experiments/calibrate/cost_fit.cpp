#include "harness/experiments/calibrate/cost_fit.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace evaclab {
namespace {

constexpr double kNanosecond = 1e-9;
// How far the logarithms of these are expected to be off.
constexpr double kTimingSpread = 0.15;
constexpr double kPriceSpread = 0.7;
constexpr double kPartSpread = 1.5;
/// An error of this many spreads counts half.
constexpr double kOutlier = 2.5;
constexpr int kFitSteps = 100;
constexpr double kLongestStep = 0.3;

// The unknowns are the logarithms of a factor for each price, and then of one for each part.
constexpr auto kUnknowns = static_cast<Eigen::Index>(kEnumSize<Cost> + kEnumSize<CostPart>);
Eigen::Index unknown_of(Cost kind) { return static_cast<Eigen::Index>(kind); }
Eigen::Index unknown_of(CostPart part) {
  return static_cast<Eigen::Index>(kEnumSize<Cost>) + static_cast<Eigen::Index>(part);
}

/// Workloads declare their own work in nanoseconds.
bool is_fitted(Cost kind) { return kind != Cost::Compute; }

CostTable repriced(CostTable table, const Eigen::VectorXd& logs) {
  for (const Cost kind : all_of<Cost>()) {
    if (!is_fitted(kind)) continue;
    table.nanoseconds[kind] *=
        std::exp(logs[unknown_of(kind)] + logs[unknown_of(about(kind).part)]);
  }
  return table;
}

/// Of the logarithm of the prediction.
Eigen::VectorXd gradient_of(const Timing& timing, const CostTable& table) {
  Eigen::VectorXd gradient = Eigen::VectorXd::Zero(kUnknowns);
  for (const Cost kind : all_of<Cost>()) {
    const double time = is_fitted(kind) ? timing.work[kind] * table.nanoseconds[kind] : 0;
    gradient[unknown_of(kind)] = time;
    gradient[unknown_of(about(kind).part)] += time;
  }
  return gradient * kNanosecond / timing.predicted(table);
}

}  // namespace

double Timing::predicted(const CostTable& table) const {
  double sum = unpriced;
  for (const Cost kind : all_of<Cost>()) sum += work[kind] * table.nanoseconds[kind] * kNanosecond;
  return sum;
}

// Gauss-Newton, with weights that follow the errors.
CostTable fit_costs(std::span<const Timing> timings, const CostTable& prior) {
  Eigen::VectorXd pull = Eigen::VectorXd::Constant(kUnknowns, std::pow(kPartSpread, -2));
  pull.head(kEnumSize<Cost>).setConstant(std::pow(kPriceSpread, -2));
  Eigen::VectorXd logs = Eigen::VectorXd::Zero(kUnknowns);
  for (int step = 0; step < kFitSteps; ++step) {
    const CostTable table = repriced(prior, logs);
    Eigen::MatrixXd normal = pull.asDiagonal();
    Eigen::VectorXd slope = pull.cwiseProduct(logs);
    for (const Timing& timing : timings) {
      if (timing.seconds <= 0 || timing.predicted(table) <= 0) continue;
      const double error = std::log(timing.predicted(table) / timing.seconds);
      const double weight = timing.weight / std::pow(kTimingSpread, 2) /
                            (1 + std::pow(error / kTimingSpread / kOutlier, 2));
      const Eigen::VectorXd gradient = gradient_of(timing, table);
      normal += weight * gradient * gradient.transpose();
      slope += weight * error * gradient;
    }
    const Eigen::VectorXd change = normal.llt().solve(slope);
    logs -= change / std::max(2.0, change.cwiseAbs().maxCoeff() / kLongestStep);
  }
  return repriced(prior, logs);
}

}  // namespace evaclab
