#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "heap/phases/work.hpp"

namespace evaclab {

/// One step for each item of a list.
template <class Item>
class EachWork final : public Work {
 public:
  EachWork(std::vector<Item*> items, std::function<void(Item&)> process)
      : items_(std::move(items)), process_(std::move(process)) {}

  std::optional<Bytes> step(CopyContext& /*context*/) override {
    const std::size_t index = claimed_.fetch_add(1);
    if (index >= items_.size()) return std::nullopt;
    platform::charge(Cost::RegionRecycled);
    process_(*items_[index]);
    return Bytes(0);
  }

  bool has_unclaimed() const override { return claimed_.load() < items_.size(); }

 private:
  std::vector<Item*> items_;
  std::function<void(Item&)> process_;
  platform::Atomic<std::size_t> claimed_{0};
};

}  // namespace evaclab
