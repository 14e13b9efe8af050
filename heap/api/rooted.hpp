#pragma once

#include "heap/api/ptr.hpp"
#include "heap/threads/fast_state.hpp"

namespace evaclab {

/// A reference on its mutator's shadow stack, which stays valid across polls. Roots must end in the
/// reverse order of their making, as local variables and members do.
template <class T>
class Rooted {
 public:
  using Target = T;

  template <std::derived_from<FastState> Owner>
  [[gnu::always_inline]] explicit Rooted(Owner& mutator, Ptr<T> value = nullptr)
      : state_(mutator), slot_(state_.roots_top) {
    check(slot_ != state_.roots_end, "a thread has more roots than its shadow stack holds");
    *slot_ = value.object();
    state_.roots_top = slot_ + 1;
  }
  Rooted(const Rooted&) = delete;
  Rooted& operator=(const Rooted&) = delete;
  ~Rooted() { state_.roots_top = slot_; }

  Rooted& operator=(Ptr<T> value) {
    *slot_ = value.object();
    return *this;
  }

  Ptr<T> get() const { return Ptr<T>(*slot_, EpochStamp(state_.epoch)); }
  operator Ptr<T>() const { return get(); }
  T* operator->() const { return static_cast<T*>(*slot_); }
  explicit operator bool() const { return static_cast<bool>(get()); }

 private:
  FastState& state_;
  Object** slot_;
};

template <class Owner, class T>
Rooted(Owner&, Ptr<T>) -> Rooted<T>;

}  // namespace evaclab
