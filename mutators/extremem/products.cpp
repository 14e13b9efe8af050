#include "mutators/extremem/products.hpp"

#include <utility>
#include <vector>

namespace evaclab::extremem {
namespace {

using Access = ReadWriteLock::Access;

std::uint64_t hash_of_texts(Mutator& mutator, Ptr<String> name, Ptr<String> description) {
  return fold(hash_of(text_of(mutator, name)), hash_of(text_of(mutator, description)));
}

void check_texts(Mutator& mutator, Ptr<Product> product) {
  check(product->text_hash == hash_of_texts(mutator, mutator.load(product, &Product::name),
                                            mutator.load(product, &Product::description)),
        "extremem: a product's text has changed");
}

/// Valid until the next poll.
std::uint64_t& id_at(Mutator& mutator, Ptr<Catalogue> catalogue, std::uint64_t slot) {
  return split_array::at(mutator, mutator.load(catalogue, &Catalogue::ids), slot);
}

void index_by_id(Mutator& mutator, Ptr<Catalogue> catalogue, const Rooted<Product>& product) {
  const Rooted by_id(mutator, mutator.load(catalogue, &Catalogue::by_id));
  tree_map::insert(mutator, by_id, mutator.make<Box>(product->id), product);
}

/// The set for a word, which is made if need be. Sets stay when they become empty.
Ptr<IdSet> set_for(Mutator& mutator, Ptr<WordIndex> index, const Rooted<String>& word) {
  if (const Ptr<IdSet> found = tree_map::find(mutator, index, text_of(mutator, word))) return found;
  const Rooted words(mutator, index);
  const Rooted made(mutator, hash_map::make<Box>(mutator));
  tree_map::insert(mutator, words, word, made);
  return made;
}

/// For each word of the dictionary, the products that use it.
using Postings = std::vector<std::vector<std::uint32_t>>;

void fill_index(Mutator& mutator, const Rooted<WordIndex>& index, const Dictionary& dictionary,
                const Postings& postings) {
  for (std::uint64_t number = 0; number < postings.size(); ++number) {
    if (postings[number].empty()) continue;
    Rooted word(mutator, dictionary.word(mutator, number));
    word = substring(mutator, word, 0, word->length);
    const Rooted ids(mutator, hash_map::make<Box>(mutator, postings[number].size()));
    tree_map::insert(mutator, index, word, ids);
    for (const std::uint32_t id : postings[number]) {
      hash_map::insert(mutator, ids, mutator.make<Box>(id));
    }
  }
}

}  // namespace

Products::Products(Mutator& mutator, const Settings& settings, const Dictionary& dictionary,
                   Random& random)
    : Table(mutator, settings.locking, settings.products),
      dictionary_(dictionary),
      piece_length_(settings.piece_length),
      texts_{{{&Product::name, &Catalogue::by_name, settings.name_words},
              {&Product::description, &Catalogue::by_description, settings.description_words}}} {
  const Rooted catalogue(mutator, make_version(mutator).as<Catalogue>());
  stock(mutator, catalogue, random);
  publish(mutator, catalogue.get());
}

/// Builds what `put` would, but a word at a time, which spares a search for each word of each text.
void Products::stock(Mutator& mutator, const Rooted<Catalogue>& catalogue, Random& random) {
  std::array<Postings, 2> postings{Postings(dictionary_.size()), Postings(dictionary_.size())};
  for (std::uint64_t slot = 0; slot < size(); ++slot) {
    std::uint32_t posted = 0;
    const auto choose_and_post = [&](std::size_t text, std::uint64_t id) {
      const std::uint64_t word = random.below(dictionary_.size());
      std::vector<std::uint32_t>& users = postings[text][word];
      if (users.empty() || users.back() != id) {
        users.push_back(static_cast<std::uint32_t>(id));
        ++posted;
      }
      return word;
    };
    const Rooted product(mutator, make_product(mutator, choose_and_post));
    product->postings = posted;
    id_at(mutator, catalogue, slot) = product->id;
    index_by_id(mutator, catalogue, product);
  }
  for (std::size_t text = 0; text < texts_.size(); ++text) {
    const Rooted index(mutator, mutator.load(catalogue, texts_[text].index));
    fill_index(mutator, index, dictionary_, postings[text]);
  }
}

Ptr<Object> Products::make_version(Mutator& mutator) const {
  const Rooted catalogue(mutator, mutator.make<Catalogue>());
  mutator.store(catalogue, &Catalogue::ids,
                split_array::make<Array<std::uint64_t>>(mutator, size(), piece_length_));
  mutator.store(catalogue, &Catalogue::by_id, mutator.make<TreeMap<Box, Product>>());
  for (const IndexedText& text : texts_) {
    mutator.store(catalogue, text.index, mutator.make<WordIndex>());
  }
  return catalogue.get();
}

/// `choose(text, id)` returns the number of the next word for one of `texts_`.
template <class Choose>
Ptr<Product> Products::make_product(Mutator& mutator, Choose choose) {
  const std::uint64_t id = next_id();
  const auto make_text = [&](std::size_t text) {
    return dictionary_.text(mutator, texts_[text].words, [&] { return choose(text, id); });
  };
  const Rooted name(mutator, make_text(0));
  const Ptr<String> description = make_text(1);
  return mutator.make<Product>(name, description, id, hash_of_texts(mutator, name, description));
}

Ptr<Object> Products::make_entity(Mutator& mutator, Random& random) {
  return make_product(mutator, [&](std::size_t /*text*/, std::uint64_t /*id*/) {
    return random.below(dictionary_.size());
  });
}

Ptr<Object> Products::entity_at(Mutator& mutator, Ptr<Object> version, std::uint64_t slot) {
  const Rooted catalogue(mutator, version.as<Catalogue>());
  return with_id(mutator, catalogue, id_at(mutator, catalogue, slot));
}

Duration Products::cost_of_put() const {
  return std::chrono::microseconds(1 + texts_[0].words + texts_[1].words);
}

// A product is in its slot only once it is fully indexed, so whoever takes it out can remove it.
void Products::put(Mutator& mutator, Ptr<Object> version, std::uint64_t slot, Ptr<Object> entity) {
  const Rooted catalogue(mutator, version.as<Catalogue>());
  const Rooted product(mutator, entity.as<Product>());
  add(mutator, catalogue, product);
  std::uint64_t displaced = 0;
  {
    const platform::Lock lock = lock_part(mutator, ids_mutex_);
    displaced = std::exchange(id_at(mutator, catalogue, slot), product->id);
  }
  if (displaced != 0) remove(mutator, catalogue, displaced);
}

void Products::add(Mutator& mutator, const Rooted<Catalogue>& catalogue,
                   const Rooted<Product>& product) {
  {
    const platform::Lock lock = lock_part(mutator, by_id_mutex_);
    index_by_id(mutator, catalogue, product);
  }
  const std::uint64_t id = product->id;
  std::uint32_t posted = 0;
  for_each_set_of(mutator, catalogue, product, [&](const Rooted<IdSet>& ids) {
    posted += hash_map::insert(mutator, ids, mutator.make<Box>(id));
  });
  product->postings = posted;
}

void Products::remove(Mutator& mutator, const Rooted<Catalogue>& catalogue, std::uint64_t id) {
  const Rooted product(mutator, with_id(mutator, catalogue, id));
  check_texts(mutator, product);
  product->withdraw();
  std::uint32_t erased = 0;
  for_each_set_of(mutator, catalogue, product, [&](const Rooted<IdSet>& ids) {
    erased += hash_map::erase(mutator, ids.get(), id);
  });
  check(erased == product->postings, "extremem: a product was missing from a word index");
  const platform::Lock lock = lock_part(mutator, by_id_mutex_);
  tree_map::erase(mutator, mutator.load(catalogue, &Catalogue::by_id), id);
}

Ptr<Product> Products::with_id(Mutator& mutator, const Rooted<Catalogue>& catalogue,
                               std::uint64_t id) {
  const platform::Lock lock = lock_part(mutator, by_id_mutex_);
  const Ptr<Product> product =
      tree_map::find(mutator, mutator.load(catalogue, &Catalogue::by_id), id);
  check(product && product->id == id, "extremem: an id does not lead to its product");
  return product;
}

platform::Lock Products::lock_sets_of(Mutator& mutator, const Rooted<String>& word) {
  return lock_part(mutator, set_mutexes_[hash_of(text_of(mutator, word)) % set_mutexes_.size()]);
}

/// Visits, under its lock, the set of each word in the product's texts.
template <class Visit>
void Products::for_each_set_of(Mutator& mutator, const Rooted<Catalogue>& catalogue,
                               const Rooted<Product>& product, Visit visit) {
  Rooted<IdSet> ids(mutator);
  for (IndexedText& indexed : texts_) {
    const Rooted text(mutator, mutator.load(product, indexed.text));
    for (std::size_t start = 0; start < text->length;) {
      const std::size_t end = std::min(text_of(mutator, text).find(' ', start), text->length);
      const Rooted word(mutator, substring(mutator, text, start, end - start));
      start = end + 1;
      {
        const platform::Lock lock = lock_part(mutator, indexed.mutex);
        ids = set_for(mutator, mutator.load(catalogue, indexed.index), word);
      }
      const platform::Lock lock = lock_sets_of(mutator, word);
      visit(ids);
    }
  }
}

/// Visits the available products that have the keyword, some of them twice.
template <class Visit>
void Products::for_each_match(Mutator& mutator, const Rooted<Catalogue>& catalogue,
                              Ptr<String> keyword, Visit visit) {
  const Rooted word(mutator, keyword);
  Rooted<IdSet> ids(mutator);
  for (IndexedText& indexed : texts_) {
    {
      const platform::Lock lock = lock_part(mutator, indexed.mutex);
      ids = tree_map::find(mutator, mutator.load(catalogue, indexed.index), text_of(mutator, word));
    }
    if (!ids) continue;
    const platform::Lock lock = lock_sets_of(mutator, word);
    hash_map::for_each(mutator, ids.get(), [&](Ptr<Box> id, Ptr<Object> /*unused*/) {
      const Ptr<Product> product = with_id(mutator, catalogue, id->value);
      if (product->available()) visit(product);
    });
  }
}

Ptr<ProductSet> Products::matching_all(Mutator& mutator, const Rooted<RefArray<String>>& keywords) {
  const auto reading = lock_whole(mutator, Access::Read);
  const Rooted catalogue(mutator, current(mutator).as<Catalogue>());
  Rooted<ProductSet> so_far(mutator);
  for (std::size_t i = 0; i < keywords->length() && (i == 0 || so_far->size > 0); ++i) {
    const Rooted still(mutator, hash_map::make<Product>(mutator));
    for_each_match(mutator, catalogue, mutator.load(keywords, i), [&](Ptr<Product> product) {
      if (i == 0 || hash_map::contains(mutator, so_far.get(), product->id)) {
        hash_map::insert(mutator, still, product);
      }
    });
    so_far = still.get();
  }
  return so_far;
}

Ptr<ProductSet> Products::matching_any(Mutator& mutator, const Rooted<RefArray<String>>& keywords) {
  const auto reading = lock_whole(mutator, Access::Read);
  const Rooted catalogue(mutator, current(mutator).as<Catalogue>());
  const Rooted matches(mutator, hash_map::make<Product>(mutator));
  for (std::size_t i = 0; i < keywords->length(); ++i) {
    for_each_match(mutator, catalogue, mutator.load(keywords, i),
                   [&](Ptr<Product> product) { hash_map::insert(mutator, matches, product); });
  }
  return matches;
}

std::uint64_t Products::audit(Mutator& mutator) {
  const Rooted catalogue(mutator, current(mutator).as<Catalogue>());
  std::uint64_t digest = 0;
  std::uint64_t unslotted_ids = 0;
  std::uint64_t unmatched_postings = 0;
  tree_map::for_each(mutator, mutator.load(catalogue, &Catalogue::by_id),
                     [&](Ptr<Box> id, Ptr<Product> product) {
                       check(id->value == product->id, "extremem: a product has the wrong id");
                       check_texts(mutator, product);
                       digest = fold(digest, product->text_hash);
                       unslotted_ids += scramble(product->id);
                       unmatched_postings += product->postings;
                     });
  for (std::uint64_t slot = 0; slot < size(); ++slot) {
    mutator.poll();
    unslotted_ids -= scramble(id_at(mutator, catalogue, slot));
  }
  for (const IndexedText& text : texts_) {
    tree_map::for_each(
        mutator, mutator.load(catalogue, text.index),
        [&](Ptr<String> /*word*/, Ptr<IdSet> ids) { unmatched_postings -= ids->size; });
  }
  check(unslotted_ids == 0 && unmatched_postings == 0,
        "extremem: the indexes do not match the products");
  return digest;
}

}  // namespace evaclab::extremem
