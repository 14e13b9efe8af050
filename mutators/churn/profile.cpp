#include "mutators/churn/profile.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <sstream>

namespace evaclab::churn {

Profile::Profile(const Parameters& parameters, const std::string& name, double least, double most)
    : step_(parameters.time("profile-step")) {
  std::ostringstream complaint;
  complaint << name << " must be numbers from " << least << " to " << most
            << ", with spaces between";
  std::istringstream words(parameters.get<std::string>(name));
  for (std::string word; words >> word;) {
    double level = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, level);
    require(error == std::errc() && stop == end && level >= least && level <= most,
            complaint.str());
    levels_.push_back(level);
  }
  require(!levels_.empty(), complaint.str());
  std::exclusive_scan(levels_.begin(), levels_.end(), std::back_inserter(work_before_), 0.0);
}

double Profile::level_at(Duration time) const {
  const auto index = static_cast<std::size_t>(time / step_);
  if (index + 1 >= levels_.size()) return levels_.back();
  const double part = to_seconds(time % step_) / to_seconds(step_);
  return levels_[index] + (levels_[index + 1] - levels_[index]) * part;
}

Duration Profile::when(Duration steady) const {
  constexpr double kNever = 0x1p61 / 1e9;
  const double work = to_seconds(steady) / to_seconds(step_);
  const auto index = static_cast<std::size_t>(std::ranges::upper_bound(work_before_, work) -
                                              work_before_.begin()) -
                     1;
  const double steps = static_cast<double>(index) + (work - work_before_[index]) / levels_[index];
  return from_seconds(std::min(steps * to_seconds(step_), kNever));
}

}  // namespace evaclab::churn
