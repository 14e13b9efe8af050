#include <gtest/gtest.h>

#include "tests/heap/stepped_heap.hpp"

namespace evaclab::test {
namespace {

/// Java's `class { Object next; long number; }`.
struct Declared : Record<1, 8> {
  Field<Declared> next;
  std::uint64_t number = 0;
};

struct Undeclared : Record<1> {
  Field<Undeclared> next;
  std::uint64_t number = 0;
};

/// Its gaps make it as large as any layout would.
struct Gappy : Record<1, 12> {
  Field<Gappy> next;
  std::uint64_t number = 0;
  std::uint32_t small = 0;
};

/// In bytes. Those of the JVM's layouts are JDK 25's.
struct Sizes {
  ObjectLayout layout;
  std::uint64_t declared;
  std::uint64_t undeclared;
  std::uint64_t five_bytes;
  std::uint64_t one_long;
  std::uint64_t three_references;
  std::uint64_t many_references;
};

class Layouts : public testing::TestWithParam<Sizes> {
 protected:
  static HeapSettings settings() {
    HeapSettings settings = small_verified_heap();
    settings.layout = GetParam().layout;
    return settings;
  }

  SteppedHeap stepped{settings(), eager_policies(Age(1))};
  Mutator& mutator = stepped.mutator;
};

TEST_P(Layouts, GiveObjectsTheirSizes) {
  Bytes total;
  const auto size_of = [&](auto object) {
    total += to_bytes(object->header().size());
    return to_bytes(object->header().size()).count();
  };
  EXPECT_EQ(size_of(mutator.make<Declared>()), GetParam().declared);
  EXPECT_EQ(size_of(mutator.make<Undeclared>()), GetParam().undeclared);
  EXPECT_EQ(size_of(mutator.make<Gappy>()), sizeof(Gappy));
  EXPECT_EQ(size_of(mutator.make_array<char>(5)), GetParam().five_bytes);
  EXPECT_EQ(size_of(mutator.make_array<std::uint64_t>(1)), GetParam().one_long);
  EXPECT_EQ(size_of(mutator.make_refs<Node>(3)), GetParam().three_references);
  EXPECT_EQ(size_of(mutator.make_refs<Node>(100'000)), GetParam().many_references);
  EXPECT_EQ(mutator.allocated(), total);
}

TEST_P(Layouts, KeepLengthsAndContentsThroughEveryKindOfCycle) {
  for (const std::size_t length : {1U, 2U, 7U, 3001U, 20001U}) {
    const Rooted array(mutator, mutator.make_refs<Node>(length));
    const Rooted letters(mutator, mutator.make_array<char>(length));
    std::ranges::fill(letters->values(), 'x');
    for (std::size_t i = 0; i < length; ++i) {
      mutator.make<Declared>();
      mutator.store(array, i, mutator.make<Node>(i));
    }
    EXPECT_EQ(stepped.collect().marked_objects, length + 2);
    stepped.collect();
    stepped.collect(CycleKind::Global);
    stepped.compact();
    ASSERT_EQ(array->length(), length);
    EXPECT_EQ(std::ranges::count(letters->values(), 'x'), length);
    for (std::size_t i = 0; i < length; ++i) ASSERT_EQ(mutator.load(array, i)->value, i);
    EXPECT_THROW(mutator.load(array, length), Corruption);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Each, Layouts,
    testing::Values(Sizes{ObjectLayout::of(Headers::Native), 24, 24, 16, 16, 24, 400'008},
                    Sizes{ObjectLayout::of(Headers::Standard), 24, 32, 24, 24, 32, 400'016},
                    Sizes{ObjectLayout::of(Headers::Compact), 24, 24, 24, 24, 24, 400'016},
                    Sizes{ObjectLayout::of(Headers::Standard, false), 32, 32, 24, 24, 40, 800'016},
                    Sizes{ObjectLayout::of(Headers::Compact, false), 24, 32, 24, 24, 40, 800'016}));

}  // namespace
}  // namespace evaclab::test
