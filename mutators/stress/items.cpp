#include <algorithm>

#include "mutators/stress/patterns.hpp"

namespace evaclab::stress {
namespace {

using DataItem = Array<std::uint64_t>;
using ReferenceItem = RefArray<DataItem>;

}  // namespace

Ptr<Object> Items::make(Mutator& mutator, Bytes size, std::uint64_t tag) const {
  // The smallest needs room for a tag, which a JVM's header does not leave.
  const auto length = [&](Bytes element) {
    return std::max<std::size_t>(mutator.layout().length_within(size, element), 1);
  };
  const Ptr<DataItem> tagged =
      mutator.make_array<std::uint64_t>(kind == ItemKind::Data ? length(kWordSize) : 1);
  tagged->values().front() = tagged->values().back() = tag;
  if (kind == ItemKind::Data) return tagged;

  const Rooted kept(mutator, tagged);
  const Ptr<ReferenceItem> item = mutator.make_refs<DataItem>(length(mutator.layout().reference));
  mutator.store(item, 0, kept.get());
  mutator.store(item, item->length() - 1, kept.get());
  return item;
}

void Items::verify(Mutator& mutator, Ptr<Object> item, std::uint64_t tag) const {
  check(static_cast<bool>(item), "stress: an item has vanished");
  Ptr<DataItem> tagged = item.as<DataItem>();
  if (kind == ItemKind::References) {
    const Ptr<ReferenceItem> array = item.as<ReferenceItem>();
    tagged = mutator.load(array, 0);
    check(tagged && tagged == mutator.load(array, array->length() - 1),
          "stress: the two ends of a reference array differ");
  }
  check(tagged->length() > 0 && tagged->values().front() == tag && tagged->values().back() == tag,
        "stress: an item has lost its tag");
}

}  // namespace evaclab::stress
