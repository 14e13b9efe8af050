#include "harness/results/advice.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace evaclab {
namespace {

struct Remedy {
  std::string_view option;
  std::string_view advice;
};

constexpr EnumMap<FailureCause, Remedy> kRemedies = {{{
    {"--pacing",
     "allocation outran the cycle: raise --heap, --young or --gc-threads, or use --pacing"},
    {"--evac-waste", "copies outgrew their budget: raise --evac-waste or --evac-reserve"},
    {"--max-evac-lab-ratio", "other threads' LABs held the budget: cap --max-evac-lab-ratio"},
    {"--young", "old had no room: lower --young, or use --generation-sizing adaptive"},
    {"--region-size", "no run of free regions was long enough: raise --region-size or --heap"},
    {"--young", "an object is larger than young: raise --young or --heap"},
    {"--fault", "as --fault asked"},
}}};

}  // namespace

Json causes_json(const Config& /*config*/, const Measurements& run) {
  const Tally& tally = run.measured;
  auto causes = all_of<FailureCause>();
  std::ranges::stable_sort(causes, std::greater(),
                           [&](FailureCause cause) { return tally.causes()[cause]; });
  Json json = Json::array();
  for (const FailureCause cause : causes) {
    if (tally.causes()[cause] == 0) break;
    Json& entry = json.emplace_back();
    entry["cause"] = name_of(cause);
    entry["cycles"] = tally.causes()[cause];
    entry["option"] = kRemedies[cause].option;
    entry["advice"] = kRemedies[cause].advice;
  }
  return json;
}

}  // namespace evaclab
