#include "mutators/extremem/dictionary.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <limits>
#include <vector>

#include "heap/api/heap.hpp"
#include "heap/api/parked.hpp"

namespace evaclab::extremem {
namespace {

using WordList = std::vector<std::string>;

/// Ranking allocates every substring of a word, so its cost grows with the cube of the length.
constexpr int kLongestWord = 100;

void sort_without_repeats(WordList& words) {
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
}

WordList read_words(const std::string& path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::ifstream file(path);
  require(file.is_open(), "dictionary-file: cannot open " + path);
  WordList words;
  for (std::string word; file >> std::setw(kLongestWord + 1) >> word;) {
    if (word.starts_with(kByteOrderMark)) word.erase(0, kByteOrderMark.size());
    if (word.size() > kLongestWord || word.find('\0') != std::string::npos) {
      throw BadParameters("dictionary-file: " + path + " is not UTF-8 text with words of at most " +
                          std::to_string(kLongestWord) + " bytes");
    }
    if (!word.empty()) words.push_back(word);
  }
  require(!words.empty(), "dictionary-file: found no words in " + path);
  sort_without_repeats(words);
  return words;
}

/// Spread over the whole file, since neighbours in a word list are much alike.
WordList sample_words(const WordList& all, std::uint64_t count) {
  require(count <= all.size(), "dictionary-file has lost words since the run began");
  WordList sample;
  for (std::uint64_t i = 0; i < count; ++i) sample.push_back(all[i * all.size() / count]);
  return sample;
}

/// Lengths are binomial, with the mean and nearly the spread of English.
std::string generate_word(Random& random) {
  constexpr int kTrials = 64;
  constexpr std::size_t kShortest = 2;
  std::size_t length = kShortest;
  for (int i = 0; i < kTrials; ++i)
    length += random.chance((kMeanWordLength - kShortest) / kTrials);
  std::string word(length, 'a');
  for (char& letter : word) letter = static_cast<char>(random.between('a', 'z'));
  return word;
}

WordList generate_words(std::uint64_t count, Random& random) {
  WordList words;
  while (words.size() < count) {
    const auto sorted = static_cast<std::ptrdiff_t>(words.size());
    while (words.size() < count) words.push_back(generate_word(random));
    std::sort(words.begin() + sorted, words.end());
    std::inplace_merge(words.begin(), words.begin() + sorted, words.end());
    words.erase(std::unique(words.begin(), words.end()), words.end());
  }
  return words;
}

WordList choose_words(Mutator& mutator, const Settings& settings, Random& random) {
  if (size_of_string(1) * settings.words > mutator.heap().settings().size) {
    throw OutOfMemory("the dictionary alone is larger than the heap");
  }
  const Parked parked(mutator);
  return settings.dictionary_file.empty()
             ? generate_words(settings.words, random)
             : sample_words(read_words(settings.dictionary_file), settings.words);
}

}  // namespace

std::uint64_t words_available(const std::string& file) {
  return file.empty() ? std::numeric_limits<std::uint64_t>::max() : read_words(file).size();
}

Dictionary::Dictionary(Mutator& mutator, const Settings& settings, Random& random)
    : size_(settings.words), words_(mutator.heap()) {
  words_.store(mutator, split_array::make<RefArray<String>>(mutator, size_, settings.piece_length));
  std::size_t number = 0;
  for (const std::string& text : choose_words(mutator, settings, random)) {
    const Ptr<String> string = make_string(mutator, text);
    split_array::set(mutator, words_.load(mutator), number++, string);
    digest_ = fold(digest_, hash_of(text));
  }
}

Ptr<RefArray<String>> Dictionary::random_words(Mutator& mutator, std::uint64_t count,
                                               Random& random) const {
  const Ptr<RefArray<String>> chosen = mutator.make_refs<String>(count);
  for (std::uint64_t i = 0; i < count; ++i) {
    mutator.store(chosen, i, word(mutator, random.below(size_)));
  }
  return chosen;
}

std::uint64_t Dictionary::audit(Mutator& mutator) const {
  std::uint64_t digest = 0;
  for (std::uint64_t number = 0; number < size_; ++number) {
    mutator.poll();
    digest = fold(digest, hash_of(text_of(mutator, word(mutator, number))));
  }
  check(digest == digest_, "extremem: the dictionary has changed");
  return digest;
}

}  // namespace evaclab::extremem
