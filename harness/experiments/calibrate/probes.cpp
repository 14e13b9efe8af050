#include "harness/experiments/calibrate/probes.hpp"

#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

struct ProbeRow {
  std::string_view name;
  /// Options and the workload's parameters. A word that begins with + stands for several.
  const char* settings;
};

constexpr auto kShorthands = std::to_array<ProbeRow>({
    {"+small", "min-size=24 max-size=72"},
    {"+quiet", "allocation-rate=20 op-size=20k mid-share=0.002 mutation-rate=0"},
    {"+tenured", "min-tenuring-age=1 max-tenuring-age=1"},
    {"+untenured", "min-tenuring-age=15 max-tenuring-age=15"},
});

// A timer starts most cycles, so that each does the same work for real and simulated, even where
// the prices are still far off.
constexpr const char* kCollectorProbe =
    "workload=churn mode=generational warmup=1s duration=1500ms guaranteed-interval=40ms";
constexpr auto kCollectorProbes = std::to_array<ProbeRow>({
    {"idle", "heap=256m +quiet live-size=1m guaranteed-interval=5m warmup=500ms duration=1s"},
    {"warm", "heap=64m +quiet live-size=64k guaranteed-interval=1ms duration=1s"},
    {"warm-copying",
     "heap=192m allocation-rate=600 op-size=100k min-size=20k max-size=40k "
     "live-size=20m mid-share=0.1 mid-lifetime=20ms guaranteed-interval=2ms"},
    {"warm-single",
     "heap=512m mode=single +quiet live-size=64k guaranteed-interval=1ms duration=1s"},
    {"warm-old",
     "heap=160m allocation-rate=300 op-size=60k min-size=90k max-size=110k garbage-size=2k "
     "live-size=30m mid-share=0.03 mid-lifetime=300ms long-share=0.005 +tenured "
     "guaranteed-interval=1ms"},
    {"mixed",
     "heap=448m min-size=200 max-size=1400 live-size=100m allocation-rate=420 mid-share=0.15 "
     "mid-lifetime=400ms long-share=0.1 +tenured guaranteed-interval=80ms duration=2500ms"},
    {"threads", "heap=256m threads=96 +quiet live-size=400k guaranteed-interval=15ms duration=1s"},
    {"clean-old",
     "heap=1500m +quiet +tenured min-size=8k max-size=24k live-size=700m long-share=0"},
    {"small-graph",
     "heap=128m mode=single +small shape=random live-size=3m allocation-rate=60 "
     "mid-share=0 long-share=0.1"},
    {"large-graph", "heap=640m mode=single shape=random live-size=160m allocation-rate=150"},
    {"huge-graph",
     "heap=2g mode=single shape=random min-size=2k max-size=6k live-size=1200m "
     "allocation-rate=200 long-share=0.2"},
    {"list",
     "heap=256m mode=single +small shape=list live-size=40m allocation-rate=80 "
     "mid-share=0 long-share=0.3"},
    {"single-table", "heap=384m mode=single workload=cache entries=350000 rate=60000"},
    {"single-tree", "heap=768m mode=single workload=trees long-lived-depth=19 max-depth=8 rate=3"},
    {"small-table", "heap=320m workload=cache entries=150000 rate=80000 guaranteed-interval=100ms"},
    {"old-table",
     "heap=1280m workload=cache entries=1500000 rate=20000 +tenured warmup=2s "
     "guaranteed-interval=100ms"},
    {"young-table", "heap=768m workload=cache entries=500000 rate=50000 +untenured"},
    {"young-trees", "heap=768m workload=trees long-lived-depth=16 max-depth=14 rate=2"},
    {"young-small",
     "heap=384m +small shape=tree live-size=30m allocation-rate=100 mid-share=0.3 "
     "mid-lifetime=300ms +untenured"},
    {"promoted-small",
     "heap=640m +small live-size=60m allocation-rate=80 mid-share=0.2 "
     "mid-lifetime=400ms +tenured guaranteed-interval=100ms"},
    {"middle",
     "heap=896m live-size=220m allocation-rate=350 mid-share=0.2 mid-lifetime=500ms "
     "guaranteed-interval=120ms"},
    {"large",
     "heap=768m min-size=6k max-size=48k live-size=200m allocation-rate=900 "
     "mid-share=0.2 mid-lifetime=300ms guaranteed-interval=60ms"},
    {"dirty-old",
     "heap=640m shape=random live-size=180m allocation-rate=100 mid-share=0.02 "
     "long-share=0.001 mutation-rate=400000 +tenured"},
    {"full",
     "heap=192m mode=single heuristic=passive degenerated-gc=off live-size=70m "
     "allocation-rate=500 guaranteed-interval="},
    {"full-small",
     "heap=96m mode=single heuristic=passive degenerated-gc=off +small "
     "live-size=25m allocation-rate=200 guaranteed-interval="},
});

constexpr const char* kMutatorProbe =
    "workload=churn mode=generational heap=512m rate=0 warmup=1s duration=500ms";
constexpr auto kMutatorProbes = std::to_array<ProbeRow>({
    {"small-garbage", "+small live-size=1m mid-share=0 long-share=0 mutation-rate=0"},
    {"large-garbage", "min-size=1k max-size=9k live-size=1m mid-share=0 mode=single"},
    {"hot-table", "workload=cache entries=1000 replace=0.05 batch=60"},
    {"cold-table", "workload=cache entries=500000 replace=0.01 temporaries=2 mode=single"},
    {"nodes", "workload=trees long-lived-depth=8 max-depth=6"},
    {"hot-paths", "+small shape=tree live-size=200k mid-share=0 op-size=4k mutation-rate=1e7"},
    {"cold-paths", "shape=tree live-size=150m mid-share=0 op-size=4k mutation-rate=1e7"},
    {"warm-paths", "+small shape=tree live-size=12m mid-share=0 op-size=4k mutation-rate=1e7"},
});

/// An empty value takes back an earlier one.
void choose_for_probe(const std::string& settings, Choices& choices) {
  for (const std::string& word : split(settings, ' ')) {
    if (word.starts_with('+')) {
      choose_for_probe(item_named(kShorthands, "shorthand", word).settings, choices);
      continue;
    }
    const auto [name, value] = split_assignment(word);
    if (const Option* const option = find_option(name)) {
      choices = value.empty() ? choices.without(*option) : choices.with(*option, value);
    } else {
      choices.parameters.set(name, {value, Source::CommandLine, name});
    }
  }
}

}  // namespace

std::vector<Probe> calibration_probes() {
  std::vector<Probe> probes;
  const auto add = [&](const ProbeRow& row, const char* usual, bool times_mutator) {
    Choices& choices = probes.emplace_back(Probe{std::string(row.name), {}, times_mutator}).choices;
    for (const char* settings : {"gc-threads=1 parallel-gc-threads=1", usual, row.settings})
      choose_for_probe(settings, choices);
  };
  for (const ProbeRow& row : kCollectorProbes) add(row, kCollectorProbe, false);
  for (const ProbeRow& row : kMutatorProbes) add(row, kMutatorProbe, true);
  return probes;
}

}  // namespace evaclab
