#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "heap/base/check.hpp"
#include "heap/object/object.hpp"

namespace evaclab {

#ifdef EVACLAB_CHECKED
/// Remembers when a `Ptr` was made, so that a forgotten root fails the first time its line runs.
class EpochStamp {
 public:
  EpochStamp() = default;
  explicit EpochStamp(const std::uint64_t& epoch) : epoch_(&epoch), made_in_(epoch) {}

  static void advance(std::uint64_t& epoch) { ++epoch; }
  void verify() const {
    check(epoch_ == nullptr || *epoch_ == made_in_,
          "no-ptr-across-poll: a Ptr was used after a call that may collect; hold it in a Rooted");
  }

 private:
  const std::uint64_t* epoch_ = nullptr;
  std::uint64_t made_in_ = 0;
};
#else
struct EpochStamp {
  EpochStamp() = default;
  explicit EpochStamp(const std::uint64_t& /*epoch*/) {}

  static void advance(std::uint64_t& /*epoch*/) {}
  void verify() const {}
};
#endif

/// A managed object or null, valid until its mutator's next call that may poll: an allocation,
/// `poll`, `copy`, a lock or a `Parked` scope. The same holds for what `->` returns.
template <class T>
class Ptr {
 public:
  using Target = T;

  Ptr() = default;
  Ptr(std::nullptr_t) {}
  template <std::derived_from<T> Derived>
  Ptr(Ptr<Derived> other) : object_(other.object_), stamp_(other.stamp_) {}

  T* operator->() const { return static_cast<T*>(object()); }
  explicit operator bool() const { return ref() != Ref::Null; }
  bool operator==(const Ptr& other) const { return ref() == other.ref(); }
  Ptr get() const { return *this; }

  /// For a caller that knows the object's type.
  template <std::derived_from<T> Derived>
  Ptr<Derived> as() const {
    return Ptr<Derived>(object_, stamp_);
  }

 private:
  template <class>
  friend class Ptr;
  template <class>
  friend class Field;
  template <class>
  friend class Rooted;
  template <class>
  friend class Global;
  friend class Mutator;

  Ptr(Object* object, EpochStamp stamp) : object_(object), stamp_(stamp) {}

  Object* object() const {
    stamp_.verify();
    return object_;
  }
  Ref ref() const { return compress(object()); }

  Object* object_ = nullptr;
  [[no_unique_address]] EpochStamp stamp_;
};

/// A `Ptr` or a `Rooted`.
template <class T>
concept Handle = requires(const T& handle) {
  { handle.get() } -> std::same_as<Ptr<typename T::Target>>;
};

}  // namespace evaclab
