#pragma once

// [wire.packet] A variant as a byte for its kind and then its fields: a packet, or a letter.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "actionnet/internal/world/codec.hpp"
#include "actionnet/internal/world/numbered.hpp"

namespace actionnet {

/// The rest of a packet. It only points to the bytes, which must outlast it.
struct Payload : std::span<const uint8_t> {
  Payload() = default;
  Payload(std::span<const uint8_t> bytes) : std::span<const uint8_t>(bytes) {}
};

/// The same, but it owns them.
struct Tail : Bytes {};

template <class T>
inline constexpr bool is_the_rest = std::is_same_v<T, Payload> || std::is_same_v<T, Tail>;

/// Without its kind.
template <class... Kinds>
void write_fields(Bytes& out, const std::variant<Kinds...>& tagged) {
  const auto write_field = [&]<class T>(auto /*name*/, const T& field) {
    if constexpr (is_the_rest<T>) {
      out.insert(out.end(), field.begin(), field.end());
    } else {
      write_value(out, field);
    }
  };
  std::visit([&](const auto& chosen) { for_each_field(write_field, chosen); }, tagged);
}

/// [wire.decoding] The fields of the alternative that has the number `kind`; nothing may follow
/// them. False if there is no such alternative.
template <class... Kinds>
bool read_fields(ByteReader& in, uint8_t kind, std::variant<Kinds...>& tagged) {
  const auto read_field = [&]<class T>(auto /*name*/, T& field) {
    if constexpr (std::is_same_v<T, Payload>) {
      field = in.take(in.remaining());
    } else if constexpr (std::is_same_v<T, Tail>) {
      const std::span<const uint8_t> rest = in.take(in.remaining());
      field.assign(rest.begin(), rest.end());
    } else {
      field = in.read<T>();
    }
  };
  return choose_numbered(kind, tagged, [&](auto& chosen) {
    for_each_field(read_field, chosen);
    in.expect_end();
  });
}

/// Such as "hello".
template <class... Kinds>
std::string_view kind_of(const std::variant<Kinds...>& tagged) {
  return std::visit([](const auto& chosen) { return chosen.name; }, tagged);
}

template <class... Wanted, class... Kinds>
bool is_one_of(const std::variant<Kinds...>& tagged) {
  return (std::holds_alternative<Wanted>(tagged) || ...);
}

}  // namespace actionnet
