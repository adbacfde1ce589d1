#pragma once

// [world.values] Any record to and from bytes, driven by its list of fields.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "actionnet/base/error.hpp"
#include "actionnet/base/fields.hpp"
#include "actionnet/base/short_list.hpp"
#include "actionnet/physics/shape.hpp"

namespace actionnet {

using Bytes = std::vector<uint8_t>;

template <class T>
void write_value(Bytes& out, const T& value) {
  if constexpr (std::is_enum_v<T>) {
    write_value(out, raw(value));
  } else if constexpr (std::is_integral_v<T>) {
    for (size_t i = 0; i < sizeof(T); ++i) {
      out.push_back(static_cast<uint8_t>(static_cast<uint64_t>(value) >> (8 * i)));
    }
  } else if constexpr (std::is_same_v<T, Shape>) {
    write_value(out, value.kind);
    write_value<uint8_t>(out, value.is_circle() ? 4 : 8);
    write_value(out, value.half.x);
    if (!value.is_circle()) write_value(out, value.half.y);
  } else if constexpr (List<T>) {
    static_assert(T::max_size() <= UINT8_MAX);
    write_value(out, static_cast<uint8_t>(value.size()));
    for (const auto& item : value) write_value(out, item);
  } else {
    for_each_field([&](auto /*name*/, const auto& field) { write_value(out, field); }, value);
  }
}

/// Reads values until the first error, and only zeros after it, so callers check once at the end.
class ByteReader {
 public:
  explicit ByteReader(std::span<const uint8_t> bytes) : rest_(bytes) {}

  size_t remaining() const { return rest_.size(); }
  const Refusal& refusal() const { return refusal_; }

  void fail(ErrorCode code, const std::string& message) {
    if (!refusal_) refusal_ = Error{code, message};
    rest_ = {};
  }

  /// The next `count` bytes, or none if there are fewer.
  std::span<const uint8_t> take(size_t count) {
    if (count > rest_.size()) {
      fail(ErrorCode::malformed, "the data ends too soon");
      return {};
    }
    const std::span<const uint8_t> taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  template <class T>
  T read() {
    if constexpr (std::is_same_v<T, bool>) {
      return read_below(2, "a flag") == 1;
    } else if constexpr (NamedEnum<T>) {
      return T{read_below(names_of(T{}).size(), "a type")};
    } else if constexpr (std::is_enum_v<T>) {
      return T{read<std::underlying_type_t<T>>()};
    } else if constexpr (std::is_integral_v<T>) {
      uint64_t bits = 0;
      const std::span<const uint8_t> bytes = take(sizeof(T));
      for (size_t i = 0; i < bytes.size(); ++i) bits |= uint64_t{bytes[i]} << (8 * i);
      return static_cast<T>(bits);
    } else if constexpr (std::is_same_v<T, Shape>) {
      return read_shape();
    } else if constexpr (List<T>) {
      T list;
      for (int left = read_below(T::max_size() + 1, "a count"); left > 0; --left) {
        list.push_back(read<typename T::value_type>());
      }
      return list;
    } else {
      T record;
      for_each_field([this]<class F>(auto /*name*/, F& field) { field = this->read<F>(); }, record);
      return record;
    }
  }

 private:
  uint8_t read_below(size_t limit, const char* what);
  Shape read_shape();

  std::span<const uint8_t> rest_;
  Refusal refusal_;
};

}  // namespace actionnet
