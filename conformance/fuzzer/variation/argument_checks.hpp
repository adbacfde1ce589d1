#pragma once

// What the checks of allowed_requests.hpp are made of.

#include <algorithm>

#include "fuzzer/variation/operation_forms.hpp"

namespace actionnet::kit::allowed {

// Ticks and times have an order only while they are much less than 2^31 apart.
inline constexpr int64_t most_ticks_apart = 1 << 22;
inline constexpr int64_t most_us_apart = 1 << 28;

// As the adapter reads it. The adapter refuses one of the wrong form.
template <class T>
T read(const Json& json) {
  T value{};
  from_json(json, value);
  return value;
}

inline bool is_between(const Json& number, int64_t low, int64_t high) {
  return number.is_number() && number >= low && number <= high;
}

bool each_of(const Json& list, auto test) { return std::all_of(list.begin(), list.end(), test); }

bool is_rising(const Json& list, auto key) {
  const auto is_out_of_order = [&](const Json& a, const Json& b) { return !(key(a) < key(b)); };
  return std::adjacent_find(list.begin(), list.end(), is_out_of_order) == list.end();
}

inline int64_t distance(uint32_t from, const Json& to) {
  return static_cast<int32_t>(read<uint32_t>(to) - from);
}

inline bool is_near(const Json& tick, Earlier& earlier) {
  if (!earlier.first_tick) earlier.first_tick = read<uint32_t>(tick);
  return std::abs(distance(*earlier.first_tick, tick)) <= most_ticks_apart;
}

inline bool are_near(const Json& timed, Earlier& earlier) {
  return each_of(timed, [&](const Json& one) { return is_near(member(one, "tick"), earlier); });
}

inline bool is_later(const Json& number, std::optional<uint32_t>& last, int64_t least,
                     int64_t most) {
  const int64_t gap = last ? distance(*last, number) : least;
  last = read<uint32_t>(number);
  return gap >= least && gap <= most;
}

inline bool moves_on(const Json& time, Earlier& earlier) {
  return is_later(time, earlier.last_time, 0, most_us_apart);
}

}  // namespace actionnet::kit::allowed
