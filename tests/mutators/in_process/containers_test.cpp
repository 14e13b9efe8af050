#include <gmock/gmock.h>

#include <cmath>
#include <deque>
#include <map>
#include <set>

#include "mutators/containers/box.hpp"
#include "mutators/containers/hash_map.hpp"
#include "mutators/containers/queue.hpp"
#include "mutators/containers/split_array.hpp"
#include "mutators/containers/string.hpp"
#include "mutators/containers/tree_map.hpp"
#include "mutators/containers/vector.hpp"
#include "tests/mutators/in_process/bench.hpp"

// Each container takes random steps beside a standard one, in a heap that keeps moving its objects.

namespace evaclab::testing {
namespace {

constexpr std::uint64_t kSteps = 20'000;
constexpr std::uint64_t kKeys = 1000;

class Containers : public ::testing::Test {
 protected:
  Bench bench{{.heap = 2_MiB}};
  Mutator& mutator = bench.mutator();
  Random random{1};
};

TEST_F(Containers, HashMapAgreesWithStdMap) {
  const Rooted map(mutator, hash_map::make<String, Box>(mutator));
  std::map<std::string, std::uint64_t> model;
  for (std::uint64_t step = 0; step < kSteps; ++step) {
    const std::string key = std::to_string(random.below(kKeys));
    const Rooted value(mutator, mutator.make<Box>(step));
    if (random.chance(0.3)) {
      ASSERT_EQ(hash_map::erase(mutator, map.get(), std::string_view(key)), model.erase(key) == 1);
    } else if (!hash_map::insert(mutator, map, make_string(mutator, key), value)) {
      ASSERT_EQ(hash_map::find(mutator, map.get(), std::string_view(key))->value, model.at(key));
      hash_map::replace(mutator, map.get(), std::string_view(key), value);
      model[key] = step;
    } else {
      ASSERT_TRUE(model.emplace(key, step).second);
    }
  }
  std::map<std::string, std::uint64_t> found;
  hash_map::for_each(mutator, map.get(), [&](Ptr<String> key, Ptr<Box> value) {
    found.emplace(text_of(mutator, key), value->value);
  });
  EXPECT_EQ(found, model);
  EXPECT_EQ(map->size, model.size());
}

TEST_F(Containers, TreeMapAgreesWithStdSetAndStaysBalanced) {
  using Map = TreeMap<Box, Box>;
  const Rooted map(mutator, mutator.make<Map>());
  std::set<std::uint64_t> model;
  for (std::uint64_t step = 0; step < kSteps; ++step) {
    const std::uint64_t key = random.chance(0.5) ? random.below(kKeys) : kKeys + step;
    ASSERT_EQ(static_cast<bool>(tree_map::find(mutator, map.get(), key)), model.contains(key));
    if (model.erase(key) == 1) {
      ASSERT_EQ(tree_map::erase(mutator, map.get(), key)->value, key);
    } else if (model.size() > kKeys && random.chance(0.3)) {
      ASSERT_EQ(tree_map::pop_first(mutator, map.get())->value,
                model.extract(model.begin()).value());
    } else {
      const Ptr<Box> box = mutator.make<Box>(key);
      tree_map::insert(mutator, map, box, box);
      model.insert(key);
    }
  }
  std::vector<std::uint64_t> found;
  tree_map::for_each(mutator, map.get(),
                     [&](Ptr<Box> key, Ptr<Box> /*value*/) { found.push_back(key->value); });
  EXPECT_EQ(found, std::vector(model.begin(), model.end()));
  EXPECT_EQ(map->size, model.size());
  EXPECT_LE(mutator.load(map, &Map::root)->height, 1.45 * std::log2(model.size() + 2));
}

TEST_F(Containers, VectorAgreesWithStdDeque) {
  const Rooted items(mutator, vector::make<Box>(mutator));
  std::deque<std::uint64_t> model;
  for (std::uint64_t step = 0; step < kSteps; ++step) {
    if (model.empty() || random.chance(0.52)) {
      vector::push_back(mutator, items, mutator.make<Box>(step));
      model.push_back(step);
      continue;
    }
    const std::size_t index = random.below(std::min<std::size_t>(model.size(), 4));
    const Ptr<Box> item = vector::at(mutator, items.get(), index);
    ASSERT_EQ(item->value, model[index]);
    ASSERT_TRUE(vector::erase(mutator, items.get(), item));
    model[index] = model.front();
    model.pop_front();
  }
  std::deque<std::uint64_t> found;
  vector::for_each(mutator, items.get(), [&](Ptr<Box> item) { found.push_back(item->value); });
  EXPECT_EQ(found, model);
  EXPECT_THROW(vector::at(mutator, items.get(), model.size()), Corruption);
}

struct Link : Record<2> {
  explicit Link(std::uint64_t number) : value(number) {}

  Field<Link> next;
  Field<Link> previous;
  std::uint64_t value;
};

TEST_F(Containers, QueueAgreesWithStdDeque) {
  const Rooted items(mutator, mutator.make<Queue<Link>>());
  std::deque<std::uint64_t> model;
  for (std::uint64_t step = 0; step < kSteps; ++step) {
    if (model.empty() || (model.size() < 6 && random.chance(0.5))) {
      const Ptr<Link> link = mutator.make<Link>(step);
      queue::push(mutator, items.get(), link);
      model.push_back(step);
      continue;
    }
    const auto index = static_cast<std::ptrdiff_t>(random.below(model.size()));
    Ptr<Link> link = queue::front(mutator, items.get());
    for (std::ptrdiff_t i = 0; i < index; ++i) link = mutator.load(link, &Link::next);
    ASSERT_EQ(link->value, model.begin()[index]);
    queue::erase(mutator, items.get(), link);
    queue::erase(mutator, items.get(), link);
    model.erase(model.begin() + index);
    ASSERT_EQ(items->size, model.size());
    ASSERT_FALSE(mutator.load(link, &Link::next) || mutator.load(link, &Link::previous));
  }
  for (const std::uint64_t value : model) EXPECT_EQ(queue::pop(mutator, items.get())->value, value);
  EXPECT_FALSE(queue::pop(mutator, items.get()));
}

TEST_F(Containers, SplitArrayKeepsEveryElementApart) {
  for (const std::size_t piece : {0U, 2U, 7U, 64U}) {
    for (const std::size_t length : {1U, 7U, 49U, 50U, 1000U}) {
      const Rooted array(mutator, split_array::make<Array<std::uint64_t>>(mutator, length, piece));
      for (std::size_t i = 0; i < length; ++i) split_array::at(mutator, array.get(), i) = i + 1;
      for (std::size_t i = 0; i < length; ++i)
        ASSERT_EQ(split_array::at(mutator, array.get(), i), i + 1);
      EXPECT_THROW(split_array::at(mutator, array.get(), length), Corruption);
    }
  }
}

TEST_F(Containers, StringBuilderAgreesWithStdString) {
  StringBuilder builder(mutator);
  std::string model;
  for (std::uint64_t step = 0; step < kKeys; ++step) {
    const std::uint64_t number = random.next() >> random.below(64);
    builder.append(make_decimal_string(mutator, number));
    builder.append(" ");
    model += std::to_string(number) + " ";
  }
  const Rooted text(mutator, builder.build());
  EXPECT_EQ(text_of(mutator, text), model);
  EXPECT_EQ(text_of(mutator, substring(mutator, text, 5, 100)), model.substr(5, 100));
  EXPECT_THROW(substring(mutator, text, model.size(), 1), Corruption);
}

}  // namespace
}  // namespace evaclab::testing
