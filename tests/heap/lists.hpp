#pragma once

#include <gtest/gtest.h>

#include "tests/heap/stepped_heap.hpp"

namespace evaclab::test {

/// A list along `left`, numbered down to 1, with as much garbage between its nodes.
inline Ptr<Node> make_list(Mutator& mutator, std::uint64_t length) {
  Rooted<Node> head(mutator);
  for (std::uint64_t number = 1; number <= length; ++number) {
    mutator.make<Node>(0U);
    head = mutator.make<Node>(number, head);
  }
  return head;
}

inline testing::AssertionResult is_list(Mutator& mutator, Ptr<Node> node, std::uint64_t length) {
  for (; node && node->value == length; --length) node = mutator.load(node, &Node::left);
  if (!node && length == 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the list breaks at " << length;
}

inline Bytes list_size(std::uint64_t length) { return Bytes(sizeof(Node)) * length; }

/// With a tenuring age of 1, this makes every live object old.
inline void tenure_all(SteppedHeap& stepped) {
  stepped.collect();
  stepped.collect();
}

}  // namespace evaclab::test
