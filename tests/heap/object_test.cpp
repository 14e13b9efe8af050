#include <gtest/gtest.h>

#include "tests/heap/stepped_heap.hpp"

namespace evaclab::test {
namespace {

TEST(Header, SizesEveryKindWithoutADescriptor) {
  EXPECT_EQ(Header::of(ObjectKind::Record, Bytes(20), 2).size(), Words(4));
  EXPECT_EQ(Header::of(ObjectKind::Record, Bytes(20), 2).reference_count(), 2U);
  EXPECT_EQ(Header::of(ObjectKind::RefArray, Bytes(12)).reference_count(), 3U);
  EXPECT_EQ(Header::of(ObjectKind::DataArray, 31_GiB).reference_count(), 0U);
  EXPECT_EQ(Header::of(ObjectKind::DataArray, 31_GiB).size(), to_words(31_GiB) + Words(1));
  EXPECT_EQ(Header::filler(Words(1)).size(), Words(1));
}

TEST(Header, SelfForwardingKeepsSizeAndAge) {
  const Header header = Header::of(ObjectKind::Record, Bytes(16), 1).with_age(kOldestAge);
  EXPECT_FALSE(header.self_forwarded().is_forwarded());
  EXPECT_EQ(header.self_forwarded().size(), Words(3));
  EXPECT_EQ(header.self_forwarded().age(), kOldestAge);
  EXPECT_EQ(header.self_forwarded().at_home().bits(), header.bits());
  EXPECT_EQ(Header::forwarding_to(Ref{0xfffffffe}).copy(), Ref{0xfffffffe});
}

TEST(Mutator, ArraysStartZeroedWithTheirExactLength) {
  SteppedHeap stepped;
  for (const std::size_t length : {0U, 1U, 7U, 3001U, 20001U, 200003U}) {
    std::ranges::fill(stepped.mutator.make_array<char>(length)->values(), 'x');
    stepped.collect();
    const Ptr<Array<char>> array = stepped.mutator.make_array<char>(length);
    EXPECT_EQ(array->length(), length);
    EXPECT_EQ(std::ranges::count(array->values(), 0), length);
    EXPECT_EQ(stepped.mutator.make_refs<Node>(length)->length(), length);
  }
}

TEST(Mutator, CountsTheBytesThatItAllocates) {
  SteppedHeap stepped;
  for (int i = 0; i < 10'000; ++i) stepped.mutator.make<Node>(0U);
  stepped.collect();
  stepped.mutator.make_array<char>(100'000);
  EXPECT_EQ(stepped.mutator.allocated(), Bytes(10'000 * sizeof(Node) + 100'008));
}

TEST(Mutator, RefusesAnIndexOutOfBounds) {
  SteppedHeap stepped;
  const Rooted array(stepped.mutator, stepped.mutator.make_refs<Node>(3));
  EXPECT_THROW(stepped.mutator.load(array, 3), Corruption);
  EXPECT_THROW(stepped.mutator.copy(array, 2, array, 0, 2), Corruption);
}

TEST(Mutator, RefusesAnArrayWhoseSizeWouldOverflow) {
  SteppedHeap stepped;
  EXPECT_THROW(stepped.mutator.make_array<std::uint64_t>(std::size_t{1} << 61U), OutOfMemory);
}

TEST(Mutator, CopiesOverlappingRangesInBothDirections) {
  SteppedHeap stepped;
  Mutator& mutator = stepped.mutator;
  const Rooted array(mutator, mutator.make_refs<Node>(3000));
  for (std::size_t i = 0; i < 3000; ++i) mutator.store(array, i, mutator.make<Node>(i));
  mutator.copy(array, 0, array, 5, 2995);
  for (std::size_t i = 5; i < 3000; ++i) ASSERT_EQ(mutator.load(array, i)->value, i - 5);
  mutator.copy(array, 5, array, 0, 2995);
  for (std::size_t i = 0; i < 2995; ++i) ASSERT_EQ(mutator.load(array, i)->value, i);
}

TEST(Heap, TwoHeapsAreIndependent) {
  SteppedHeap first;
  SteppedHeap second;
  const Rooted kept(first.mutator, first.mutator.make<Node>(1U));
  second.mutator.make<Node>(2U);
  EXPECT_EQ(second.collect().marked_objects, 0U);
  EXPECT_EQ(first.collect().marked_objects, 1U);
}

#ifdef EVACLAB_CHECKED
TEST(Mutator, CatchesAPtrHeldAcrossAPoll) {
  SteppedHeap stepped;
  const Ptr<Node> forgotten = stepped.mutator.make<Node>(1U);
  stepped.mutator.make<Node>(2U);
  EXPECT_THROW(stepped.mutator.load(forgotten, &Node::left), Corruption);
}
#endif

}  // namespace
}  // namespace evaclab::test
