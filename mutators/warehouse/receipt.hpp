#pragma once

#include <cstdint>
#include <string_view>

#include "mutators/containers/string.hpp"

namespace evaclab::warehouse {

/// Text put together as business code does it: a string for each number and for each line.
class Receipt {
 public:
  Receipt(Mutator& mutator, std::string_view title) : mutator_(mutator), text_(mutator) {
    text_.append(title);
  }

  /// `label` must lie outside the heap.
  template <std::convertible_to<std::uint64_t>... Numbers>
  void line(std::string_view label, Ptr<String> words, Numbers... numbers) {
    const Rooted detail(mutator_, words);
    StringBuilder columns(mutator_);
    columns.append("\n");
    columns.append(label);
    if (detail) columns.append(detail);
    (add_column(columns, numbers), ...);
    text_.append(columns.build());
  }

  /// Returns a digest of the text.
  std::uint64_t print() {
    const std::string_view text = text_of(mutator_, text_.build());
    Mutator::compute(text.size());
    return hash_of(text);
  }

 private:
  void add_column(StringBuilder& columns, std::uint64_t number) {
    constexpr std::string_view kPadding = "          ";
    const Rooted digits(mutator_, make_decimal_string(mutator_, number));
    columns.append(kPadding.substr(std::min(digits->length, kPadding.size() - 1)));
    columns.append(digits);
  }

  Mutator& mutator_;
  StringBuilder text_;
};

}  // namespace evaclab::warehouse
