#include "harness/model/limit.hpp"

#include "tests/harness/refusals.hpp"

namespace evaclab {
namespace {

TEST(Limit, ReadsTheBoundInTheMetricsUnit) {
  EXPECT_EQ(Limit::parse("pause.max<10ms").bound, 0.01);
  EXPECT_EQ(Limit::parse(" Bytes.Live <= 1.5k ").bound, 1536);
  EXPECT_EQ(Limit::parse("bytes.allocated-per-second>1m/s").bound, 1 << 20);
  EXPECT_EQ(Limit::parse("mmu.10ms>=50%").bound, 0.5);
  EXPECT_THAT(refusal_of([] { Limit::parse("pause.max<10"); }), HasSubstr("not a time"));
  EXPECT_THAT(refusal_of([] { Limit::parse("mmu.10ms>50"); }), HasSubstr("0 to 1"));
}

TEST(Limit, EachRelationHoldsOnItsOwnSide) {
  for (const auto& [sign, expected] :
       {std::pair("<", "100"), {"<=", "110"}, {"==", "010"}, {">=", "011"}, {">", "001"}}) {
    const Limit limit = Limit::parse(std::string("cycles.full") + sign + "1");
    std::string found;
    for (const double value : {0, 1, 2}) found += limit.holds(value) ? '1' : '0';
    EXPECT_EQ(found, expected) << sign;
  }
}

}  // namespace
}  // namespace evaclab
