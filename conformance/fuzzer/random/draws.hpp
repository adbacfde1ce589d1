#pragma once

// Seeded values that lean toward the edges. The rule on the order of draws in random_worlds.hpp
// holds for all of this folder, so that a seed gives the same cases in every build.

#include <limits>
#include <string>
#include <variant>

#include "actionnet/internal/wire/tagged.hpp"
#include "actionnet/rollback/clock.hpp"
#include "actionnet/world/tick.hpp"
#include "generator/random/random_worlds.hpp"

namespace actionnet::kit {

uint64_t any_bits(Rng& rng);

/// As often at an end, near 0, beside a power of two or of any width as it is just anywhere.
int64_t edgy(Rng& rng, int64_t low, int64_t high);
inline int32_t edgy32(Rng& rng, int32_t low, int32_t high) { return narrow(edgy(rng, low, high)); }

/// Mostly shortly before a counter of 16, 31 or 32 bits wraps.
Tick any_tick(Rng& rng);
Time any_time(Rng& rng);

Bytes any_bytes(Rng& rng, size_t count);
/// Well-formed UTF-8, now and then with a control character.
std::string any_text(Rng& rng);

/// With a bit flipped, a number at an edge, or bytes cut, added or repeated; sometimes several.
Bytes mangled(Rng& rng, Bytes bytes);
inline auto mangling(Rng& rng) {
  return [&rng](Bytes& bytes) { bytes = mangled(rng, std::move(bytes)); };
}

const auto& any_of(Rng& rng, const auto& items) {
  return items[rng.between(1, narrow(std::ssize(items))) - 1];
}

/// Makes any record from its list of fields, with no regard to their ranges. A `Payload` points
/// into this.
class RandomRecords {
 public:
  explicit RandomRecords(Rng& rng) : rng_(rng), pool_(any_bytes(rng, 1200)) {}

  template <class T>
  void fill(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = rng_.one_in(2);
    } else if constexpr (NamedEnum<T>) {
      value = static_cast<T>(rng_.between(1, narrow(std::ssize(names_of(value)))) - 1);
    } else if constexpr (std::is_enum_v<T>) {
      value = T{make<std::underlying_type_t<T>>()};
    } else if constexpr (std::is_same_v<T, uint64_t>) {
      value = static_cast<uint64_t>(edgy(rng_, INT64_MIN, INT64_MAX));
    } else if constexpr (std::is_integral_v<T>) {
      using Range = std::numeric_limits<T>;
      value = static_cast<T>(edgy(rng_, Range::min(), Range::max()));
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = any_text(rng_);
    } else if constexpr (std::is_same_v<T, Payload>) {
      value = rest();
    } else if constexpr (std::is_same_v<T, Tail>) {
      const std::span<const uint8_t> bytes = rest();
      value.assign(bytes.begin(), bytes.end());
    } else if constexpr (List<T>) {
      value.clear();
      for (int64_t left = edgy(rng_, 0, T::max_size()); left > 0; --left) {
        value.push_back(make<typename T::value_type>());
      }
    } else {
      for_each_field([this](auto /*name*/, auto& field) { this->fill(field); }, value);
    }
  }

  template <class... Kinds>
  void fill(std::variant<Kinds...>& value) {
    int left = rng_.between(1, sizeof...(Kinds));
    ((--left == 0 ? fill(value.template emplace<Kinds>()) : void()), ...);
  }

  template <class T>
  T make() {
    T value{};
    fill(value);
    return value;
  }

 private:
  std::span<const uint8_t> rest();

  Rng& rng_;
  Bytes pool_;
};

}  // namespace actionnet::kit
