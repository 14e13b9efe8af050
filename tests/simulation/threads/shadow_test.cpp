#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

const std::string kCommonFaults =
    " --fault young-copy=0.002 --fault alloc-idle=0.02 --fault alloc-roots=0.03"
    " --fault alloc-mark=0.03 --fault alloc-evacuation=0.03 --fault alloc-update-refs=0.03"
    " --fault stalled-worker=0.02 --fault slow-safepoint=0.05";
const std::string kGenerational =
    " --max-tenuring-age 2 --fault promotion=0.05 --fault old-copy=0.002";

class ShadowOnThreads : public ::testing::TestWithParam<std::string> {};

TEST_P(ShadowOnThreads, AgreesWithItsMirrorUnderFaults) {
  const Json result = run_result(
      "--workload shadow --heap 1m --region-size 8k --threads 4 --gc-threads 2 --rate 0 "
      "--parallel-gc-threads 4 "
      "--warmup 0s --ops 4000 --param collections=0.002 --verify " +
      GetParam() + kCommonFaults);
  EXPECT_EQ(result.at("metrics").at("ops.count"), 4000);
  EXPECT_GT(result.at("cycles").size(), 10U);
}

INSTANTIATE_TEST_SUITE_P(Collectors, ShadowOnThreads,
                         ::testing::Values("--preset genshen" + kGenerational,
                                           "--preset jdk25" + kGenerational,
                                           "--preset tuned" + kGenerational,
                                           "--preset tuned --heuristic aggressive" + kGenerational,
                                           "--mode single --heuristic aggressive"));

}  // namespace
}  // namespace evaclab::testing
