#pragma once

// [rollback.frame-bits] Streams of bits, which fill each byte from its lowest.

#include <cstddef>
#include <cstdint>
#include <span>

#include "actionnet/world/codec.hpp"

namespace actionnet {

class BitWriter {
 public:
  /// The lowest `width` bits of `value`, at most 32.
  void write(uint32_t value, int width) {
    for (int i = 0; i < width; ++i, ++count_) {
      if (count_ % 8 == 0) bytes_.push_back(0);
      bytes_.back() |= static_cast<uint8_t>((value >> i & 1) << count_ % 8);
    }
  }
  void write_flag(bool flag) { write(flag ? 1 : 0, 1); }

  /// Padded with 0 bits.
  const Bytes& bytes() const { return bytes_; }
  void clear() {
    bytes_.clear();
    count_ = 0;
  }

 private:
  Bytes bytes_;
  size_t count_ = 0;
};

/// Reads only zeros past the end, so callers check once.
class BitReader {
 public:
  explicit BitReader(std::span<const uint8_t> bytes = {}) : bytes_(bytes) {}

  uint32_t read(int width) {
    uint32_t value = 0;
    for (int i = 0; i < width; ++i, ++count_) {
      if (count_ / 8 < bytes_.size()) {
        value |= (uint32_t{bytes_[count_ / 8]} >> count_ % 8 & 1) << i;
      }
    }
    return value;
  }
  bool read_flag() { return read(1) == 1; }

  bool has_overrun() const { return count_ > 8 * bytes_.size(); }

 private:
  std::span<const uint8_t> bytes_;
  size_t count_ = 0;
};

}  // namespace actionnet
