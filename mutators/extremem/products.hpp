#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "mutators/containers/box.hpp"
#include "mutators/containers/hash_map.hpp"
#include "mutators/containers/tree_map.hpp"
#include "mutators/extremem/dictionary.hpp"
#include "mutators/extremem/objects.hpp"
#include "mutators/extremem/table.hpp"

namespace evaclab::extremem {

using IdSet = HashSet<Box>;
using WordIndex = TreeMap<String, IdSet>;
using ProductSet = HashSet<Product>;

/// One version of the table of products.
struct Catalogue : Record<4> {
  /// Zero in a slot that is still empty.
  Field<SplitArray<Array<std::uint64_t>>> ids;
  Field<TreeMap<Box, Product>> by_id;
  Field<WordIndex> by_name;
  Field<WordIndex> by_description;
};

class Products final : public Table {
 public:
  Products(Mutator& mutator, const Settings& settings, const Dictionary& dictionary,
           Random& random);

  Ptr<ProductSet> matching_all(Mutator& mutator, const Rooted<RefArray<String>>& keywords);
  Ptr<ProductSet> matching_any(Mutator& mutator, const Rooted<RefArray<String>>& keywords);

  std::uint64_t audit(Mutator& mutator);

 private:
  /// A text of every product, and the index of its words.
  struct IndexedText {
    Field<String> Product::* text;
    Field<WordIndex> Catalogue::* index;
    std::uint64_t words;
    platform::Mutex mutex;
  };

  Ptr<Object> make_version(Mutator& mutator) const override;
  Ptr<Object> make_entity(Mutator& mutator, Random& random) override;
  Ptr<Object> entity_at(Mutator& mutator, Ptr<Object> version, std::uint64_t slot) override;
  void put(Mutator& mutator, Ptr<Object> version, std::uint64_t slot, Ptr<Object> entity) override;
  Duration cost_of_put() const override;

  void stock(Mutator& mutator, const Rooted<Catalogue>& catalogue, Random& random);
  template <class Choose>
  Ptr<Product> make_product(Mutator& mutator, Choose choose);
  void add(Mutator& mutator, const Rooted<Catalogue>& catalogue, const Rooted<Product>& product);
  void remove(Mutator& mutator, const Rooted<Catalogue>& catalogue, std::uint64_t id);
  Ptr<Product> with_id(Mutator& mutator, const Rooted<Catalogue>& catalogue, std::uint64_t id);
  template <class Visit>
  void for_each_set_of(Mutator& mutator, const Rooted<Catalogue>& catalogue,
                       const Rooted<Product>& product, Visit visit);
  template <class Visit>
  void for_each_match(Mutator& mutator, const Rooted<Catalogue>& catalogue, Ptr<String> keyword,
                      Visit visit);
  platform::Lock lock_sets_of(Mutator& mutator, const Rooted<String>& word);

  const Dictionary& dictionary_;
  std::uint64_t piece_length_;
  std::array<IndexedText, 2> texts_;
  // The only nesting is `by_id_mutex_` inside one of `set_mutexes_`.
  platform::Mutex ids_mutex_;
  platform::Mutex by_id_mutex_;
  std::array<platform::Mutex, 256> set_mutexes_;
};

}  // namespace evaclab::extremem
