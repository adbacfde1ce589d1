#pragma once

// The kinds of body, member, peer and value that derive/subjects.py names, in its order.

#include <array>
#include <cstdint>
#include <type_traits>

namespace probe {

/// How far something is from each kind. 0 if it is of that kind.
using Distances = std::array<uint64_t, 7>;

constexpr uint64_t unless(bool is_of_the_kind) { return is_of_the_kind ? 0 : 1; }

template <class T>
constexpr Distances kinds_of_integer(T value) {
  constexpr int bits = 8 * sizeof(T);
  const auto word = static_cast<uint64_t>(value);
  const uint64_t size = value < 0 ? 0 - word : word;
  const auto short_of = [size](int power) {
    const uint64_t least = uint64_t{1} << power;
    return size >= least ? 0 : least - size;
  };
  const uint64_t to_negative = value < 0 ? 0 : size + 1;
  return {size, std::is_signed_v<T> ? to_negative : short_of(bits - 1), short_of(bits / 2)};
}

template <class T>
constexpr Distances kinds_of(const T& subject) {
  if constexpr (std::is_enum_v<T>) {
    return kinds_of_integer(static_cast<std::underlying_type_t<T>>(subject));
  } else if constexpr (std::is_integral_v<T>) {
    return kinds_of_integer(subject);
  } else if constexpr (requires { subject.body->sensor; }) {
    return subject.body != nullptr ? kinds_of(*subject.body) : Distances{1, 1, 1, 1, 1, 1, 1};
  } else if constexpr (requires { subject.sensor; }) {
    using Type = decltype(subject.type);
    return {unless(subject.type == Type::kinematic),
            unless(subject.type == Type::fixed),
            unless(subject.asleep),
            unless(subject.sensor),
            unless(subject.lock_rotation),
            unless(kinds_of(subject.owner)[0] != 0),
            kinds_of(subject.id)[1]};
  } else if constexpr (requires { subject.is_away; }) {
    return {kinds_of(subject.seat)[0], unless(!subject.is_playing), unless(subject.is_away),
            unless(subject.is_bot)};
  } else if constexpr (requires { subject.final_goodbye; }) {
    return {unless(!subject.seated && !subject.final_goodbye),
            unless(subject.final_goodbye.has_value())};
  } else {
    return {kinds_of(subject.x)[0] + kinds_of(subject.y)[0]};
  }
}

}  // namespace probe
