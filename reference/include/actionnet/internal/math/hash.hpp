#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace actionnet {

/// [math.hash] xxHash32. It finds accidents; it is no defence against forgery.
uint32_t xxhash32(std::span<const uint8_t> bytes, uint32_t seed = 0);

/// [math.hash] The same, for bytes that come a part at a time.
class Hasher {
 public:
  explicit Hasher(uint32_t seed = 0);

  /// Takes as many whole stripes of 16 bytes as there are, and returns the bytes that are left.
  std::span<const uint8_t> take_stripes(std::span<const uint8_t> bytes);
  /// The hash of all that it has taken, and then of `last`.
  uint32_t finish(std::span<const uint8_t> last);

 private:
  uint32_t seed_;
  std::array<uint32_t, 4> lanes_;
  size_t taken_ = 0;
};

}  // namespace actionnet
