#pragma once

#include <cstdint>
#include <string>

#include "heap/api/global.hpp"
#include "heap/base/random.hpp"
#include "mutators/containers/split_array.hpp"
#include "mutators/containers/string.hpp"
#include "mutators/extremem/settings.hpp"

namespace evaclab::extremem {

/// That of an English word list.
inline constexpr double kMeanWordLength = 8.4;

/// The different words in a file; unlimited for an empty name. Throws `BadParameters`.
std::uint64_t words_available(const std::string& file);

/// Different words, numbered in alphabetical order. It never changes.
class Dictionary {
 public:
  Dictionary(Mutator& mutator, const Settings& settings, Random& random);

  std::uint64_t size() const { return size_; }

  Ptr<String> word(Mutator& mutator, std::uint64_t number) const {
    return split_array::at(mutator, words_.load(mutator), number);
  }

  /// The words whose numbers `choose()` returns, with spaces between them. As in the original, each
  /// space and each word copies the text so far.
  template <class Choose>
  Ptr<String> text(Mutator& mutator, std::uint64_t words, Choose choose) const {
    if (words == 0) return make_blank_string(mutator, 0);
    Rooted so_far(mutator, sharing_letters(mutator, word(mutator, choose())));
    for (std::uint64_t i = 1; i < words; ++i) {
      const Rooted next(mutator, word(mutator, choose()));
      so_far = concatenated(mutator, so_far, " ");
      so_far = concatenated(mutator, so_far, next);
    }
    return so_far;
  }

  Ptr<String> random_text(Mutator& mutator, std::uint64_t words, Random& random) const {
    return text(mutator, words, [&] { return random.below(size_); });
  }

  Ptr<RefArray<String>> random_words(Mutator& mutator, std::uint64_t count, Random& random) const;

  std::uint64_t audit(Mutator& mutator) const;

 private:
  std::uint64_t size_;
  std::uint64_t digest_ = 0;
  Global<SplitArray<RefArray<String>>> words_;
};

}  // namespace evaclab::extremem
