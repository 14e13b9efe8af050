#pragma once

#include <atomic>
#include <cstring>
#include <functional>
#include <type_traits>
#include <utility>

#include "heap/platform/simulated/meter.hpp"

namespace evaclab::platform {

/// The members of `std::atomic`, but for waiting. Fibers share one OS thread, so an operation is a
/// plain access after a point at which the fiber may lose its turn. `Storage` is `T` or `T&`.
template <class T, class Storage>
class AtomicOperations {
  using Order = std::memory_order;
  using Difference = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;
  static constexpr Order kSequential = std::memory_order_seq_cst;

 public:
  T load(Order /*order*/ = kSequential) const {
    step();
    return value();
  }
  operator T() const { return load(); }

  void store(T desired, Order /*order*/ = kSequential) const {
    step();
    value() = desired;
  }

  T exchange(T desired, Order order = kSequential) const {
    contend(order);
    return std::exchange(value(), desired);
  }

  bool compare_exchange_strong(T& expected, T desired, Order order = kSequential,
                               Order /*on_failure*/ = kSequential) const {
    contend(order);
    // As std::atomic does, this compares representations.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,bugprone-sizeof-expression)
    const bool matches = std::memcmp(&value(), &expected, sizeof(T)) == 0;
    if (matches) {
      value() = desired;
    } else {
      expected = value();
    }
    return matches;
  }
  bool compare_exchange_weak(T& expected, T desired, Order order = kSequential,
                             Order /*on_failure*/ = kSequential) const {
    return compare_exchange_strong(expected, desired, order);
  }

  T fetch_add(Difference n, Order order = kSequential) const {
    return modify(std::plus(), n, order);
  }
  T fetch_sub(Difference n, Order order = kSequential) const {
    return modify(std::minus(), n, order);
  }
  T fetch_or(T bits, Order order = kSequential) const { return modify(std::bit_or(), bits, order); }
  T fetch_and(T bits, Order order = kSequential) const {
    return modify(std::bit_and(), bits, order);
  }

  T operator+=(Difference n) const { return static_cast<T>(fetch_add(n) + n); }
  T operator-=(Difference n) const { return static_cast<T>(fetch_sub(n) - n); }
  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }

 protected:
  constexpr explicit AtomicOperations(Storage value) : cell_{value} {}

 private:
  struct Cell {
    Storage value;
  };

  T& value() const { return cell_.value; }

  /// Claims and handshakes happen in order of simulated time. Heap words and statistics, which
  /// change far too often for that, are updated by whoever runs first.
  static void contend(Order order) {
    step(kContestedStep);
    if (!std::is_reference_v<Storage> && order != std::memory_order_relaxed) synchronize();
  }

  template <class Operation, class Operand>
  T modify(Operation operation, Operand operand, Order order) const {
    contend(order);
    return std::exchange(value(), static_cast<T>(operation(value(), operand)));
  }

  mutable Cell cell_;
};

template <class T>
class Atomic : public AtomicOperations<T, T> {
 public:
  constexpr Atomic() : Atomic(T()) {}
  constexpr Atomic(T value) : AtomicOperations<T, T>(value) {}
  Atomic(const Atomic&) = delete;
  Atomic& operator=(const Atomic&) = delete;

  T operator=(T desired) {
    this->store(desired);
    return desired;
  }
};

template <class T>
class AtomicRef : public AtomicOperations<T, T&> {
 public:
  explicit AtomicRef(T& value) : AtomicOperations<T, T&>(value) {}
};

}  // namespace evaclab::platform
