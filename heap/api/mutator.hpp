#pragma once

#include <cstring>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>

#include "heap/api/moulds.hpp"
#include "heap/api/rooted.hpp"
#include "heap/threads/fast_state.hpp"

namespace evaclab {

class Heap;
class MutatorThread;
enum class MutatorId : std::uint32_t;

/// The heap cannot hold a new object even after a full collection. It remains usable.
class OutOfMemory : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A thread's only way into the heap. Pauses wait for it, so it must allocate or `poll` often and
/// be `Parked` whenever it blocks. Loads and stores never poll.
class Mutator : public FastState {
  template <class T>
  using Value = std::type_identity_t<Ptr<T>>;
  template <class H>
  using ElementOf = typename H::Target::Element;

 public:
  Mutator(Heap& heap, std::string name);
  ~Mutator();

  /// May poll. Arguments that are handles stay valid until the constructor gets them as `Ptr`s.
  template <class T, class... Args>
  [[gnu::always_inline]] Ptr<T> make(const Args&... args) {
    static_assert(sizeof(T) <= kLargestRecord.count() && alignof(T) == alignof(Object));
    static_assert(sizeof(Object) + T::kReferences * sizeof(Slot) <= sizeof(T));
    static_assert(T::kDataBytes == kUndeclared || T::kDataBytes <= kLargestRecord.count());
    static_assert(std::is_trivially_destructible_v<T> && !std::is_polymorphic_v<T>);
    const Mould mould = moulds_.record<T>();
    const Ptr<T> made =
        has_room(mould.size)
            ? construct<T>(mould, resolved(args)...)
            : make_slowly<T, std::decay_t<decltype(resolved(args))>...>(resolved(args)...);
    EpochStamp::advance(epoch);
    return stamped<T>(made.object_);
  }

  /// May poll. Every element is null.
  template <class T>
  Ptr<RefArray<T>> make_refs(std::size_t length) {
    return stamped<RefArray<T>>(
        make_zeroed(moulds_.references(length), length, layout().reference));
  }

  /// May poll. Every element is zero.
  template <class V>
  Ptr<Array<V>> make_array(std::size_t length) {
    constexpr Bytes kElement(sizeof(V));
    return stamped<Array<V>>(make_zeroed(moulds_.data(kElement * length), length, kElement));
  }

  template <Handle H, class Holder, class T>
  [[gnu::always_inline]] Ptr<T> load(const H& holder, Field<T> Holder::* field) {
    return stamped<T>(read(slot_of(holder, field)));
  }
  template <Handle H>
  [[gnu::always_inline]] Ptr<ElementOf<H>> load(const H& array, std::size_t index) {
    return stamped<ElementOf<H>>(read(slot_of(array, index)));
  }

  /// A `Rooted` holder is resolved last, so `value` may be a call that allocates.
  template <Handle H, class Holder, class T>
  [[gnu::always_inline]] void store(const H& holder, Field<T> Holder::* field, Value<T> value) {
    write(slot_of(holder, field), value.object());
  }
  template <Handle H>
  [[gnu::always_inline]] void store(const H& array, std::size_t index, Ptr<ElementOf<H>> value) {
    write(slot_of(array, index), value.object());
  }

  template <Handle H, class Holder, class T>
  bool compare_and_set(const H& holder, Field<T> Holder::* field, Value<T> expected,
                       Value<T> value) {
    return replace(slot_of(holder, field), expected.ref(), value.ref());
  }
  template <Handle H>
  bool compare_and_set(const H& array, std::size_t index, Ptr<ElementOf<H>> expected,
                       Ptr<ElementOf<H>> value) {
    return replace(slot_of(array, index), expected.ref(), value.ref());
  }

  /// Copies elements between reference arrays; the ranges may overlap. Polls between slices.
  template <Handle From, Handle To>
    requires std::same_as<ElementOf<From>, ElementOf<To>>
  void copy(const From& from, std::size_t from_index, const To& to, std::size_t to_index,
            std::size_t count) {
    copy_slots(from.get(), from_index, to.get(), to_index, count);
  }

  /// Lets a pause begin.
  [[gnu::always_inline]] void poll() {
    EpochStamp::advance(epoch);
    // Relaxed: the slow path synchronises.
    if (limit.load(std::memory_order_relaxed) == nullptr) [[unlikely]] {
      poll_slowly();
    }
  }

  /// Tells the simulator of about this many nanoseconds of work outside the heap.
  static void compute(std::uint64_t nanoseconds) { platform::charge(Cost::Compute, nanoseconds); }

  /// Waits, parked, for a whole concurrent global cycle.
  void collect();

  Heap& heap() const { return heap_; }
  const ObjectLayout& layout() const { return moulds_.layout(); }
  MutatorId id() const;
  /// The exact size of all objects that this mutator has made.
  Bytes allocated() const;

 private:
  template <class>
  friend class Global;
  friend class Parked;

  template <class T>
  Ptr<T> stamped(Object* object) const {
    return Ptr<T>(object, EpochStamp(epoch));
  }

  template <class Arg>
  static decltype(auto) resolved(const Arg& arg) {
    if constexpr (Handle<Arg>) {
      return arg.get();
    } else {
      return (arg);
    }
  }

  template <class Arg>
  auto preserved(const Arg& arg) {
    if constexpr (Handle<Arg>) {
      return Rooted(*this, arg);
    } else {
      return arg;
    }
  }

  [[gnu::always_inline]] bool has_room(Bytes size) const {
    // Relaxed: the slow path synchronises.
    return __builtin_expect(
        reinterpret_cast<std::uintptr_t>(top) + size.count() <=
            reinterpret_cast<std::uintptr_t>(limit.load(std::memory_order_relaxed)),
        1);
  }

  [[gnu::always_inline]] void claim(HeapWord* start, Bytes size) {
    platform::touch_new(start, size);
    platform::charge(Cost::Allocation);
    platform::charge(Cost::WordAllocated, to_words(size).count());
    top = reinterpret_cast<HeapWord*>(reinterpret_cast<std::byte*>(start) + size.count());
  }

  template <class T, class... Args>
  [[gnu::always_inline]] Ptr<T> construct(Mould mould, const Args&... args) {
    HeapWord* const start = top;
    // Claimed afterwards, so that a constructor that throws leaves no hole.
    T* const object = new (start) T(args...);
    claim(start, mould.size);
    object->set_header(mould.header);
    return stamped<T>(object);
  }

  template <class T, class... Args>
  [[gnu::noinline, gnu::cold]] Ptr<T> make_slowly(Args... args) {
    return refill_and_construct<T>(preserved(args)...);
  }

  template <class T, class... Args>
  Ptr<T> refill_and_construct(const Args&... args) {
    const Mould mould = moulds_.record<T>();
    make_room(to_words(mould.size));
    return construct<T>(mould, resolved(args)...);
  }

  [[gnu::always_inline]] Object* make_zeroed(Mould mould, std::size_t length, Bytes element) {
    EpochStamp::advance(epoch);
    platform::charge(Cost::ArrayMade);
    if (length > kLongestInlineArray || !has_room(mould.size)) [[unlikely]] {
      return make_zeroed_slowly(mould, length, element);
    }
    return bump_zeroed(mould);
  }

  [[gnu::always_inline]] static void clear(HeapWord* start, Words size) {
    std::size_t words = size.count();
    if (words == 1 || words == 2) {
      start[0] = start[words - 1] = 0;
      return;
    }
    // Hides the bound on the length, with which GCC would pick a slow string instruction.
    asm("" : "+r"(words));
    std::memset(start, 0, words * sizeof(HeapWord));
  }

  [[gnu::always_inline]] Object* bump_zeroed(Mould mould) {
    HeapWord* const start = top;
    claim(start, mould.size);
    clear(start + 1, Words(mould.size.count() / kWordSize.count() - 1));
    Object::at(start)->set_header(mould.header);
    return Object::at(start);
  }

  template <Handle H, class Holder, class T>
  [[gnu::always_inline]] static Slot& slot_of(const H& holder, Field<T> Holder::* field) {
    Holder* const object = holder.operator->();
    Slot& slot = (object->*field).slot_;
    // Folds to nothing where the field is known at compile time.
    check(reinterpret_cast<std::byte*>(&slot) - reinterpret_cast<std::byte*>(object) <
              static_cast<std::ptrdiff_t>(sizeof(Object) + H::Target::kReferences * sizeof(Slot)),
          "references-first: a Field lies beyond the references that its Record declares");
    return slot;
  }

  template <Handle H>
  [[gnu::always_inline]] static Slot& slot_of(const H& array, std::size_t index) {
    auto* const object = array.operator->();
    check(index < object->length(), "an array index is out of bounds");
    platform::note_indexing();
    return reinterpret_cast<Slot*>(object->address() + 1)[index];
  }

  [[gnu::always_inline]] Object* read(Slot& slot) {
    platform::charge(Cost::Load);
    Ref value = slot.load();
    if (barriers.forwarding && regions.flags(value).in_collection_set) [[unlikely]] {
      value = heal(slot, value);
    }
    platform::touch_loaded(&slot);
    platform::touch_loaded(regions.object(value));
    return regions.object(value);
  }

  [[gnu::always_inline]] void write(Slot& slot, Object* value) {
    platform::charge(Cost::Store);
    platform::touch_stored(&slot);
    if (barriers.marking) [[unlikely]] {
      return write_while_marking(slot, value);
    }
    slot.store(compress(value));
    remember_if_old_to_young(slot, value);
  }

  [[gnu::always_inline]] void remember_if_old_to_young(Slot& slot, Object* value) {
    if (platform::has_cards() && regions.flags(compress(&slot)).old) {
      platform::dirty_cards(&slot, Bytes(sizeof(Slot)));
    }
    if (regions.flags(compress(&slot)).old && !is_remembered(slot) &&
        regions.flags(compress(value)).young) [[unlikely]] {
      remember(slot);
    }
  }

  /// `remembered.test(slot_index(&slot))`, from the compressed address that is at hand.
  [[gnu::always_inline]] bool is_remembered(const Slot& slot) const {
    constexpr std::uint64_t kWordsPerEntry =
        BitView::kBitsPerWord * sizeof(Slot) / sizeof(HeapWord);
    const std::uint64_t bit =
        reinterpret_cast<std::uintptr_t>(&slot) / sizeof(Slot) % BitView::kBitsPerWord;
    return (remembered.word(index_of(compress(&slot)) / kWordsPerEntry) >> bit & 1U) != 0;
  }

  bool replace(Slot& slot, Ref expected, Ref value);
  void copy_slots(Ptr<Object> from, std::size_t from_index, Ptr<Object> to, std::size_t to_index,
                  std::size_t count);
  Object* make_zeroed_slowly(Mould mould, std::size_t length, Bytes element);
  void make_room(Words size);
  void poll_slowly();
  Ref heal(Slot& slot, Ref value);
  void write_while_marking(Slot& slot, Object* value);
  void log_overwritten(Ref value);
  void remember(Slot& slot);

  /// Keeps the size arithmetic of the inline path from overflowing.
  static constexpr std::size_t kLongestInlineArray = std::size_t{1} << 16U;

  Heap& heap_;
  std::unique_ptr<MutatorThread> thread_;
  Moulds moulds_;
};

}  // namespace evaclab
