#pragma once

#include <array>
#include <cstdint>

#include "heap/api/layouts.hpp"

namespace evaclab {

/// The size and the header of a new object.
struct Mould {
  Bytes size;
  Header header;
};

/// Those of one layout, worked out beforehand so that allocation hardly pays for having a choice.
class Moulds {
 public:
  explicit Moulds(const ObjectLayout& layout)
      : layout_(layout),
        array_padding_(static_cast<std::uint8_t>((layout.array_header - kWordSize).count())),
        data_(Header::of_array(ObjectKind::DataArray, layout)),
        references_(Header::of_array(ObjectKind::RefArray, layout)) {
    for (std::size_t references = 0; references < paddings_.size(); ++references) {
      for (const Bytes data : {Bytes(), kHalfWord}) {
        const Bytes padding = to_bytes(layout.record_size(references, data) -
                                       ObjectLayout().record_size(references, data));
        paddings_[references][half_words(data) % 2] = {padding,
                                                       Header(0).with_payload(padding).bits()};
      }
    }
  }

  const ObjectLayout& layout() const { return layout_; }

  template <class T>
  [[gnu::always_inline]] Mould record() const {
    constexpr Bytes kData = data_of_record<T>();
    constexpr Mould kBare = of_record<T>(Bytes(sizeof(T)));
    if constexpr (size_of_record<T>(ObjectLayout::of(Headers::Standard, false)) == kBare.size) {
      return kBare;
    } else if constexpr (T::kReferences <= kMostTabulated &&
                         to_bytes(ObjectLayout().record_size(T::kReferences, kData)) ==
                             kBare.size) {
      const Padding& padding = paddings_[T::kReferences][half_words(kData) % 2];
      return {kBare.size + padding.size, Header(kBare.header.bits() + padding.in_header)};
    } else {
      return of_record<T>(size_of_record<T>(layout_));
    }
  }
  [[gnu::always_inline]] Mould data(Bytes elements) const {
    return {array_size(elements), data_.with_payload(elements)};
  }
  [[gnu::always_inline]] Mould references(std::size_t length) const {
    return {array_size(layout_.reference * length),
            references_.with_payload(Bytes(sizeof(Slot)) * length)};
  }

 private:
  static constexpr std::size_t kMostTabulated = 15;
  static constexpr Bytes kHalfWord{4};

  struct Padding {
    Bytes size;
    HeapWord in_header = 0;
  };

  static constexpr std::size_t half_words(Bytes data) {
    return (data + kHalfWord - Bytes(1)).count() / kHalfWord.count();
  }

  template <class T>
  static constexpr Mould of_record(Bytes size) {
    return {size, Header::of(ObjectKind::Record, size - kWordSize, T::kReferences)};
  }

  [[gnu::always_inline]] Bytes array_size(Bytes elements) const {
    return to_bytes(to_words(kWordSize + Bytes(array_padding_) + elements));
  }

  ObjectLayout layout_;
  /// Narrow, so that the compiler still knows an array's size to within a little.
  std::uint8_t array_padding_;
  Header data_;
  Header references_;
  /// A record's depends only on its references, and on whether its data ends in mid-word.
  std::array<std::array<Padding, 2>, kMostTabulated + 1> paddings_;
};

}  // namespace evaclab
