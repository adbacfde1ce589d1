#pragma once

// [rollback.frame-bits] Streams of bits, which fill each byte from its lowest.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "actionnet/base/bytes.hpp"

namespace actionnet {

class BitWriter {
 public:
  /// The lowest `width` bits of `value`, at most 32.
  void write(uint32_t value, int width) {
    const int used = static_cast<int>(count_ % 8);
    uint64_t bits = (value & ((uint64_t{1} << width) - 1)) << used;
    count_ += width;
    if (used > 0) {
      bytes_.back() |= static_cast<uint8_t>(bits);
      bits >>= 8;
    }
    for (; 8 * bytes_.size() < count_; bits >>= 8) bytes_.push_back(static_cast<uint8_t>(bits));
  }
  void write_flag(bool flag) { write(flag ? 1 : 0, 1); }
  void append(const BitWriter& other) {
    for (size_t i = 0; i < other.bytes_.size(); ++i) {
      write(other.bytes_[i], static_cast<int>(std::min<size_t>(8, other.count_ - 8 * i)));
    }
  }

  size_t bit_count() const { return count_; }
  /// Whether they are exactly what has been written.
  bool matches(std::span<const uint8_t> bytes) const {
    return std::equal(bytes.begin(), bytes.end(), bytes_.begin(), bytes_.end());
  }

  /// Padded with 0 bits.
  const Bytes& bytes() const { return bytes_; }
  void reserve(size_t bytes) { bytes_.reserve(bytes); }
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
  explicit BitReader(std::span<const uint8_t> bytes = {}, size_t first_bit = 0)
      : bytes_(bytes), count_(first_bit) {}

  size_t bit_position() const { return count_; }

  uint32_t read(int width) {
    const size_t first = count_ / 8;
    const size_t used = count_ % 8;
    count_ += width;
    uint64_t bits = 0;
    for (size_t i = first; i < bytes_.size() && 8 * i < count_; ++i) {
      bits |= uint64_t{bytes_[i]} << 8 * (i - first);
    }
    return static_cast<uint32_t>(bits >> used & ((uint64_t{1} << width) - 1));
  }
  bool read_flag() { return read(1) == 1; }

  bool has_overrun() const { return count_ > 8 * bytes_.size(); }

 private:
  std::span<const uint8_t> bytes_;
  size_t count_ = 0;
};

}  // namespace actionnet
