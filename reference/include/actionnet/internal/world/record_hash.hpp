#pragma once

// [world.hash]

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstring>

#include "actionnet/base/shared_list.hpp"
#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/world/codec.hpp"

namespace actionnet {

/// [world.values] Writes with no check of capacity.
struct ByteCursor {
  void push_back(uint8_t byte) { *at++ = byte; }
  /// The same bytes in one store, where memory has the encoding's byte order.
  template <std::integral T>
  requires(std::endian::native == std::endian::little) void put_integer(T value) {
    std::memcpy(at, &value, sizeof value);
    at += sizeof value;
  }
  uint8_t* at;
};

/// The hash of the records' encodings, through a small buffer and so with no allocation. Flattening
/// keeps the cursor in a register.
[[gnu::flatten]] uint32_t hash_all(const auto& records, auto write) {
  // No record's encoding is twice its size in memory.
  constexpr size_t batch_bytes = 1024;
  std::array<uint8_t, batch_bytes + 2 * sizeof(records[0])> buffer;
  Hasher hasher;
  ByteCursor out{buffer.data()};
  for (const auto& record : records) {
    const auto copy = record;  // Which the stores cannot alias.
    write(out, copy);
    if (out.at < buffer.data() + batch_bytes) continue;
    const std::span<const uint8_t> left = hasher.take_stripes({buffer.data(), out.at});
    out.at = std::copy(left.begin(), left.end(), buffer.data());
  }
  return hasher.finish({buffer.data(), out.at});
}

template <class T>
uint32_t hash_all(const SharedList<T>& list, auto write) {
  return list.cached_hash([&] { return hash_all(list.all(), write); });
}

uint32_t hash_all(const auto& records) {
  return hash_all(records, [](ByteCursor& out, const auto& record) { write_value(out, record); });
}

}  // namespace actionnet
