#pragma once

// The probes that `derive` puts into its copy of the reference. A probe watches for one situation,
// such as the tie of a comparison. It records how far the code was from that situation. If it is
// switched on, it also gives the wrong result there, as a port might.
//
// Each function takes the number of its first probe. `derive/expressions.py` names the others.

#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

#include "subjects.hpp"

namespace probe {

using Number = uint32_t;
__extension__ using Wide = __int128;

/// By the number of a site's first probe: whether its probes have anything to do in this run.
extern const uint8_t* is_live;

[[gnu::always_inline]] constexpr bool is_idle(Number first) {
  return std::is_constant_evaluated() || __builtin_expect(is_live[first] == 0, 1);
}

enum class Order : uint8_t { less, at_most, greater, at_least };

// These have the work of the templates below, so that it is compiled once.
namespace on {
bool reached(Number probe);
bool is_switched_on(Number probe);
bool condition(Number first, bool value);
bool is_of_a_kind(Number first, const Distances& distances, size_t kinds);
bool equal(Number first, Wide a, Wide b, bool wants_equal);
bool compare(Order order, Number first, Wide a, Wide b);
int64_t product(Number first, int64_t a, int64_t b);
int64_t sum_of_products(Number first, int64_t a, int64_t b, int64_t c, int64_t d);
int64_t quotient(Number first, int64_t right, Wide dividend, Wide divisor);
int32_t wrapping(Number first, int32_t right, uint32_t from, uint32_t to);
/// Whether a bound that `value` exceeds is to be ignored.
bool excess(Number probe, Wide value, Wide bound);
/// The value that the range check is given in place of this one.
int64_t limits(Number first, int64_t value, int64_t low, int64_t high);
struct Iteration {
  size_t skipped = 0;
  size_t count = 0;
  bool is_reversed = false;
};
Iteration loop(Number first, size_t count);
}  // namespace on

template <class T>
concept Integer = std::is_integral_v<T> || std::is_enum_v<T>;

[[gnu::always_inline]] constexpr bool reached(Number probe) {
  return !is_idle(probe) && on::reached(probe);
}
[[gnu::always_inline]] constexpr bool is_on(Number probe) {
  return !is_idle(probe) && on::is_switched_on(probe);
}
[[gnu::always_inline]] constexpr bool condition(Number first, bool value) {
  return is_idle(first) ? value : on::condition(first, value);
}
/// The same, for an optional number.
constexpr bool has_value(Number first, const auto& number) {
  const bool value = condition(first, number.has_value());
  return value && (is_idle(first) || !number || !on::is_of_a_kind(first + 2, kinds_of(*number), 1));
}
/// Whether a statement is to be left out, for what it acts on.
[[gnu::always_inline]] constexpr bool omits(Number first, size_t kinds, const auto& subject) {
  return !is_idle(first) && on::is_of_a_kind(first, kinds_of(subject), kinds);
}
/// When it is switched on, the refusal is not made.
constexpr bool refuses(Number probe, bool value) { return value && !reached(probe); }

// An operand, after the conversions that the comparison itself would make.
template <class A, class B>
constexpr Wide operand(A value) {
  if constexpr (std::is_enum_v<A> || std::is_enum_v<B>) {
    return static_cast<Wide>(value);
  } else {
    return static_cast<std::common_type_t<A, B, int>>(value);
  }
}

template <class A, class B>
constexpr bool equal(Number first, A a, B b) {
  return is_idle(first) ? a == b : on::equal(first, operand<A, B>(a), operand<B, A>(b), true);
}
template <class A, class B>
constexpr bool unequal(Number first, A a, B b) {
  return is_idle(first) ? a != b : on::equal(first, operand<A, B>(a), operand<B, A>(b), false);
}

constexpr bool holds(Order order, Wide a, Wide b) {
  if (a == b) return order == Order::at_most || order == Order::at_least;
  return (a < b) == (order == Order::less || order == Order::at_most);
}

template <class A, class B>
constexpr bool compare(Order order, Number first, const A& a, const B& b) {
  Wide left = 0;
  Wide right = 0;
  if constexpr (Integer<A> && Integer<B>) {
    left = operand<A, B>(a);
    right = operand<B, A>(b);
  } else {
    left = b < a ? 2 : 0;
    right = a < b ? 2 : 0;
  }
  return is_idle(first) ? holds(order, left, right) : on::compare(order, first, left, right);
}

template <class T>
constexpr bool ignores(Number probe, const T& value, const T& bound) {
  if (is_idle(probe)) return false;
  if constexpr (Integer<T>) {
    return on::excess(probe, static_cast<Wide>(value), static_cast<Wide>(bound));
  } else {
    return on::excess(probe, bound < value ? 1 : 0, 0);
  }
}

template <class T>
constexpr T min(Number first, const T& a, const T& b) {
  const bool takes_b = ignores(first, b, a);
  const bool takes_a = ignores(first + 1, a, b);
  return takes_b || (b < a && !takes_a) ? b : a;
}
template <class T>
constexpr T max(Number first, const T& a, const T& b) {
  const bool takes_b = ignores(first, a, b);
  const bool takes_a = ignores(first + 1, b, a);
  return takes_b || (a < b && !takes_a) ? b : a;
}
template <class T>
constexpr T clamp(Number first, const T& value, const T& low, const T& high) {
  const bool ignores_low = ignores(first, low, value);
  if (ignores(first + 1, value, high) || ignores_low) return value;
  if (value < low) return low;
  return high < value ? high : value;
}
constexpr int32_t clamp_to(Number first, int64_t value, int32_t limit) {
  return static_cast<int32_t>(clamp<int64_t>(first, value, -limit, limit));
}
template <class T>
constexpr auto abs(Number probe, T value) {
  return ignores(probe, T{}, value) || value >= 0 ? +value : -value;
}

constexpr int64_t product(Number first, int64_t a, int64_t b) {
  return is_idle(first) ? a * b : on::product(first, a, b);
}
constexpr int64_t dot(Number first, auto a, auto b) {
  if (is_idle(first)) return int64_t{a.x} * b.x + int64_t{a.y} * b.y;
  return on::sum_of_products(first, a.x, b.x, a.y, b.y);
}
constexpr int64_t cross(Number first, auto a, auto b) {
  return dot(first, a, decltype(b){b.y, -b.x});
}

constexpr int64_t rounded(Number first, int64_t right, Wide dividend, Wide divisor) {
  return is_idle(first) ? right : on::quotient(first, right, dividend, divisor);
}
constexpr int64_t divide(Number first, int64_t (*right)(int64_t, int64_t), int64_t a, int64_t b) {
  return rounded(first, right(a, b), a, b);
}
constexpr int64_t shift(Number first, int64_t (*right)(int64_t, int), int64_t a, int bits) {
  return rounded(first, right(a, bits), a, Wide{1} << bits);
}
template <class Q20>
constexpr Q20 ratio(Number first, Q20 (*right)(int64_t, int64_t), int64_t a, int64_t b) {
  return static_cast<Q20>(rounded(first, static_cast<int64_t>(right(a, b)), Wide{a} << 20, b));
}
constexpr int64_t scale(Number first, int64_t value, auto factor) {
  const int64_t whole = product(first, value, static_cast<int64_t>(factor));
  return rounded(first + 2, ((whole >> 19) + 1) >> 1, whole, 1 << 20);
}

template <class T>
constexpr int32_t wrapping(Number first, int32_t (*right)(T, T), T from, T to) {
  if (is_idle(first)) return right(from, to);
  return on::wrapping(first, right(from, to), static_cast<uint32_t>(from),
                      static_cast<uint32_t>(to));
}

/// Stands between the code and its RangeCheck.
template <class Check>
struct Limits {
  Number first;
  Check& check;

  void between(auto field, int64_t value, int64_t low, int64_t high, auto... reason) {
    check.between(field, is_idle(first) ? value : on::limits(first, value, low, high), low, high,
                  reason...);
  }
  void within(auto field, auto value, int64_t limit, auto... reason) {
    if constexpr (Integer<decltype(value)>) {
      between(field, value, -limit, limit, reason...);
    } else {
      between(field, value.x, -limit, limit, reason...);
      Limits{first + 4, check}.between(field, value.y, -limit, limit, reason...);
    }
  }
};
template <class Check>
Limits<Check> limits(Number first, Check& check) {
  return {first, check};
}

/// The items of a loop. `Range` is a reference unless the loop was given a temporary.
template <class Range>
struct Each {
  using Position = decltype(std::begin(std::declval<Range&>()));

  struct Iterator {
    Position position;
    size_t left = 0;
    bool is_reversed = false;

    constexpr decltype(auto) operator*() const {
      Position at = position;
      for (size_t i = 1; is_reversed && i < left; ++i) ++at;
      return *at;
    }
    constexpr void operator++() {
      if (--left > 0 && !is_reversed) ++position;
    }
    constexpr bool operator!=(std::nullptr_t) const { return left > 0; }
  };

  Number first;
  Range range;

  constexpr Iterator begin() {
    on::Iteration iteration;
    for (auto at = std::begin(range); at != std::end(range); ++at) ++iteration.count;
    if (!is_idle(first)) iteration = on::loop(first, iteration.count);
    Iterator start{std::begin(range), iteration.count, iteration.is_reversed};
    if (iteration.skipped > 0) ++start.position;
    return start;
  }
  constexpr std::nullptr_t end() const { return nullptr; }
};
template <class Range>
constexpr Each<Range> each(Number first, Range&& range) {
  return {first, std::forward<Range>(range)};
}
template <class T>
constexpr Each<std::vector<T>> each_listed(Number first, std::initializer_list<T> items) {
  return {first, items};
}

}  // namespace probe
