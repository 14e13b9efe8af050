#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "heap/api/mutator.hpp"
#include "mutators/containers/hash.hpp"

namespace evaclab {

/// Text in two objects, a holder and its bytes. Both are as large as in Java, and in our own layout
/// as large as with compact headers.
struct String : Record<1, 6> {
  String(Ptr<Array<char>> its_bytes, std::size_t its_length)
      : bytes(its_bytes), length(its_length) {}

  Field<Array<char>> bytes;
  std::uint64_t length;
};

/// A Java array keeps its length in its header, which is therefore longer than ours.
constexpr Bytes size_of_letters(std::uint64_t length, const ObjectLayout& layout) {
  return Bytes(length) +
         ObjectLayout::of(Headers::Compact).array_header.minus_or_zero(layout.array_header);
}

/// Of both objects together.
constexpr Bytes size_of_string(std::uint64_t length, const ObjectLayout& layout = {}) {
  return size_of_record<String>(layout) +
         to_bytes(layout.array_size(size_of_letters(length, layout)));
}

/// Valid until the next poll.
inline char* letters_of(Mutator& mutator, Ptr<String> string) {
  return mutator.load(string, &String::bytes)->values().data();
}

/// Valid until the next poll.
inline std::string_view text_of(Mutator& mutator, Ptr<String> string) {
  return {letters_of(mutator, string), string->length};
}

inline std::string_view key_of(Mutator& mutator, Ptr<String> string) {
  return text_of(mutator, string);
}

inline void copy_letters(char* to, const char* from, std::size_t length) {
  // Most of a short copy is guessing its length.
  Mutator::compute(10 + length / 32);
  std::string_view(from, length).copy(to, length);
}

/// Its letters are all zero.
inline Ptr<String> make_blank_string(Mutator& mutator, std::size_t length) {
  const Bytes letters = size_of_letters(length, mutator.layout());
  return mutator.make<String>(mutator.make_array<char>(letters.count()), length);
}

/// `text` must lie outside the heap.
inline Ptr<String> make_string(Mutator& mutator, std::string_view text) {
  const Ptr<String> string = make_blank_string(mutator, text.size());
  copy_letters(letters_of(mutator, string), text.data(), text.size());
  return string;
}

inline Ptr<String> substring(Mutator& mutator, const Rooted<String>& whole, std::size_t start,
                             std::size_t length) {
  check(start + length <= whole->length, "a substring is out of bounds");
  const Ptr<String> part = make_blank_string(mutator, length);
  copy_letters(letters_of(mutator, part), letters_of(mutator, whole) + start, length);
  return part;
}

/// A new holder of the same bytes, as Java's `new String(string)` is.
inline Ptr<String> sharing_letters(Mutator& mutator, Ptr<String> string) {
  return mutator.make<String>(mutator.load(string, &String::bytes), std::size_t{string->length});
}

/// `suffix` must lie outside the heap.
inline Ptr<String> concatenated(Mutator& mutator, const Rooted<String>& first,
                                std::string_view suffix) {
  const Ptr<String> joined = make_blank_string(mutator, first->length + suffix.size());
  char* const letters = letters_of(mutator, joined);
  copy_letters(letters, letters_of(mutator, first), first->length);
  copy_letters(letters + first->length, suffix.data(), suffix.size());
  return joined;
}

inline Ptr<String> concatenated(Mutator& mutator, const Rooted<String>& first,
                                const Rooted<String>& second) {
  const Ptr<String> joined = make_blank_string(mutator, first->length + second->length);
  char* const letters = letters_of(mutator, joined);
  copy_letters(letters, letters_of(mutator, first), first->length);
  copy_letters(letters + first->length, letters_of(mutator, second), second->length);
  return joined;
}

/// Gathers text in a managed buffer that doubles. It lives on the stack, like a `Rooted`.
class StringBuilder {
 public:
  explicit StringBuilder(Mutator& mutator)
      : mutator_(mutator), buffer_(mutator, make_blank_string(mutator, kFirstCapacity)) {}

  std::size_t length() const { return length_; }

  /// `text` must lie outside the heap.
  void append(std::string_view text) {
    copy_letters(extend(text.size()), text.data(), text.size());
  }

  void append(Ptr<String> string) {
    const Rooted source(mutator_, string);
    char* const end = extend(source->length);
    copy_letters(end, letters_of(mutator_, source), source->length);
  }

  Ptr<String> build() { return substring(mutator_, buffer_, 0, length_); }

 private:
  static constexpr std::size_t kFirstCapacity = 16;

  /// Returns where the new letters go.
  char* extend(std::size_t extra) {
    if (length_ + extra > buffer_->length) {
      const Ptr<String> larger =
          make_blank_string(mutator_, std::max(length_ + extra, 2 * buffer_->length + 2));
      copy_letters(letters_of(mutator_, larger), letters_of(mutator_, buffer_), length_);
      buffer_ = larger;
    }
    length_ += extra;
    return letters_of(mutator_, buffer_) + (length_ - extra);
  }

  Mutator& mutator_;
  Rooted<String> buffer_;
  std::size_t length_ = 0;
};

inline Ptr<String> make_decimal_string(Mutator& mutator, std::uint64_t number) {
  Mutator::compute(10);
  std::array<char, 20> digits{};
  const char* const end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  return make_string(mutator, {digits.data(), end});
}

}  // namespace evaclab
