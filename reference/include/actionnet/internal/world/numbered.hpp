#pragma once

// [rollback.command-bytes], [wire.packet] A variant whose alternatives each have their number on
// the wire as a `static constexpr uint8_t kind`.

#include <array>
#include <cstdint>
#include <variant>

namespace actionnet {

template <class T>
concept Numbered = requires {
  T::kind;
};

/// 0, which nothing is numbered, for a type that has no fixed number.
template <class T>
constexpr uint8_t number_of() {
  if constexpr (Numbered<T>) return T::kind;
  return 0;
}

template <class... Kinds>
constexpr bool has_distinct_numbers() {
  std::array<int, 256> uses{};
  return ((!Numbered<Kinds> || (number_of<Kinds>() != 0 && ++uses[number_of<Kinds>()] == 1)) &&
          ...);
}

template <class... Kinds>
uint8_t number_of(const std::variant<Kinds...>& chosen) {
  static_assert(has_distinct_numbers<Kinds...>(), "each alternative needs a number of its own");
  constexpr std::array<uint8_t, sizeof...(Kinds)> numbers{number_of<Kinds>()...};
  return numbers[chosen.index()];
}

/// Makes `chosen` the alternative that has that number, and calls `fill(alternative)`. False if
/// there is none.
template <class... Kinds>
bool choose_numbered(uint8_t number, std::variant<Kinds...>& chosen, auto fill) {
  const auto try_kind = [&]<class T>() {
    if constexpr (Numbered<T>) {
      if (number != T::kind) return false;
      fill(chosen.template emplace<T>());
    }
    return Numbered<T>;
  };
  return (try_kind.template operator()<Kinds>() || ...);
}

}  // namespace actionnet
