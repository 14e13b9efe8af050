#include <algorithm>

#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

struct Sized {
  std::string workload;
  /// Makes single requests small enough for a small heap.
  std::string options;
  /// Allocates the 8 MiB heap several times over.
  int ops;
  bool draws_random_numbers = true;

  std::string arguments() const {
    return fmt::format("--workload {} {} --ops {} --rate 0 --warmup 0s ", workload, options, ops);
  }
};

void PrintTo(const Sized& sized, std::ostream* out) { *out << sized.workload; }

class Workloads : public ::testing::TestWithParam<Sized> {};

double all_cycles(const Json& result) {
  return metric(result, "cycles.young") + metric(result, "cycles.mixed") +
         metric(result, "cycles.global") + metric(result, "cycles.full");
}

TEST_P(Workloads, PassVerificationInARoomyHeap) {
  for (const char* mode : {"generational", "single"}) {
    for (const int threads : {1, 4, 64}) {
      const std::string arguments = fmt::format(
          "{} --verify --heap 16m --region-size 32k --param live=10 --mode {} --threads {}",
          GetParam().arguments(), mode, threads);
      EXPECT_GT(all_cycles(run_result(arguments)), 0) << arguments;
    }
  }
}

// Whether a concurrent cycle loses its race depends on the machine, so none is started before
// memory runs out. Failures then alternate between degenerated and full cycles.
TEST_P(Workloads, PassVerificationThroughDegeneratedAndFullCycles) {
  for (const char* mode : {"generational", "single"}) {
    for (const int threads : {1, 4, 64}) {
      const std::string arguments = fmt::format(
          "{} --verify --heap 8m --region-size 16k --param live=50 --heuristic static "
          "--min-free-threshold 0 --full-gc-threshold 0 --mode {} --threads {}",
          GetParam().arguments(), mode, threads);
      const Json result = run_result(arguments);
      EXPECT_GT(metric(result, "cycles.degenerated"), 0) << arguments;
      EXPECT_GT(metric(result, "cycles.full"), 0) << arguments;
    }
  }
}

TEST_P(Workloads, PassVerificationWhileLosingTheRaceInATightHeap) {
  const Json result =
      run_result(GetParam().arguments() +
                 "--verify --heap 8m --region-size 16k --param live=70 --threads 4 --simulate");
  EXPECT_GT(metric(result, "failures.allocation"), 0);
}

/// The workload's resolved parameters as options, so that its sizes no longer follow the heap.
std::string fixed_sizes(const Json& result) {
  std::string options;
  for (const auto& [name, value] : result["config"]["params"].items()) {
    if (value.is_number_unsigned()) options += fmt::format(" --param {}={}", name, value.dump());
  }
  const Json& rate = result["config"]["params"].value("allocation-rate", Json());
  return rate.is_null() ? options : options + " --param allocation-rate=" + rate.dump();
}

TEST_P(Workloads, HaveAChecksumThatOnlyTheSeedChanges) {
  const Json first = run_result(GetParam().arguments() + "--heap 8m --param live=30");
  const std::string same_load = GetParam().arguments() + fixed_sizes(first);
  EXPECT_GT(all_cycles(first), 0);
  for (const char* collector : {" --heap 256m --mode none", " --heap 6m --mode single",
                                " --heap 20m --preset tuned", " --heap 8m --simulate"}) {
    const Json result = run_result(same_load + collector);
    EXPECT_EQ(text_at(result, "checksum"), text_at(first, "checksum")) << collector;
    EXPECT_EQ(metric(result, "bytes.allocated"), metric(first, "bytes.allocated")) << collector;
  }
  const Json reseeded = run_result(same_load + " --heap 8m --seed 2");
  EXPECT_EQ(reseeded["checksum"] != first["checksum"], GetParam().draws_random_numbers);
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Workloads,
                         ::testing::ValuesIn(std::vector<Sized>{
                             {"extremem", "--param keyword-search-count=1", 200},
                             {"warehouse", "", 6000},
                             {"churn", "--param op-size=8k", 4000},
                             {"cache", "", 20000},
                             {"trees", "--param max-depth=4", 4, false},
                         }));

}  // namespace
}  // namespace evaclab::testing
