#pragma once

// [world.values] Any record to and from bytes, driven by its list of fields.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "actionnet/base/bytes.hpp"
#include "actionnet/base/error.hpp"
#include "actionnet/base/fields.hpp"
#include "actionnet/base/short_list.hpp"
#include "actionnet/world/features.hpp"

namespace actionnet {

/// The complaint about any file whose format is not the one that this build knows.
std::string about_another_format(int64_t found, int64_t known);

/// `out` is Bytes, or anything else with a `push_back`.
template <class T>
void write_value(auto& out, const T& value);

/// One after another, with no count.
void write_all(auto& out, const auto& values) {
  for (const auto& value : values) write_value(out, value);
}

/// With no length.
void write_chars(auto& out, std::string_view text) { write_all(out, text); }

/// [world.encoding] The tag, the length and the content; or nothing, if there is no content.
void write_section(Bytes& out, std::string_view tag, std::span<const uint8_t> content);

/// Of a shape's own fields, which have one type and so no padding.
constexpr uint8_t encoded_size_of(auto typed_shape) { return sizeof(typed_shape); }

template <class T>
void write_value(auto& out, const T& value) {
  if constexpr (std::is_enum_v<T>) {
    write_value(out, raw(value));
  } else if constexpr (requires { out.put_integer(value); }) {
    out.put_integer(value);
  } else if constexpr (std::is_integral_v<T>) {
    for (size_t i = 0; i < sizeof(T); ++i) {
      out.push_back(static_cast<uint8_t>(static_cast<uint64_t>(value) >> (8 * i)));
    }
  } else if constexpr (std::is_same_v<T, Shape>) {
    write_value(out, value.kind);
    visit_shape(value, [&](auto typed) {
      write_value(out, encoded_size_of(typed));
      write_value(out, typed);
    });
  } else if constexpr (std::is_same_v<T, std::string>) {
    write_value(out, static_cast<uint8_t>(value.size()));
    write_chars(out, value);
  } else if constexpr (Array<T>) {
    write_all(out, value);
  } else if constexpr (Optional<T>) {
    // [shapes.values]
    write_value(out, value.has_value());
    if (value) write_value(out, *value);
  } else if constexpr (LongList<T>) {
    // [shapes.values]
    write_value(out, static_cast<uint16_t>(value.size()));
    write_all(out, value);
  } else if constexpr (List<T>) {
    static_assert(T::max_size() <= UINT8_MAX);
    write_value(out, static_cast<uint8_t>(value.size()));
    write_all(out, value);
  } else {
    for_each_field([&](auto /*name*/, const auto& field) { write_value(out, field); }, value);
  }
}

/// [shapes.values] Calls `visit(field)` for the later fields of a record's records, and then for
/// its own. Revision 2 writes them after all the others.
void for_each_later_value(auto& record, auto visit) {
  for_each_field(
      [&](auto /*name*/, auto& inner) {
        for_each_later_field([&](auto /*name*/, auto& field) { visit(field); }, inner);
      },
      record);
  for_each_later_field([&](auto /*name*/, auto& field) { visit(field); }, record);
}

/// [shapes.values]
void write_extended(auto& out, const auto& record) {
  write_value(out, record);
  for_each_later_value(record, [&](const auto& field) { write_value(out, field); });
}

/// The error for a tag or a kind, named by `what`, that this build does not know.
Error unknown_to_this_build(const std::string& what);

/// [world.decoding] Reads values until the first error, and only zeros after it, so callers check
/// once at the end.
class ByteReader {
 public:
  explicit ByteReader(std::span<const uint8_t> bytes) : rest_(bytes) {}
  /// It also reads the shapes of those features, which must outlive it.
  ByteReader(std::span<const uint8_t> bytes, const Features& features)
      : rest_(bytes), features_(&features) {}

  size_t remaining() const { return rest_.size(); }
  /// The newest solver revision that it reads.
  uint8_t revision() const {
    return features_ != nullptr ? features_->solver_revision : first_solver_revision;
  }
  const Refusal& refusal() const { return refusal_; }

  void fail(ErrorCode code, const std::string& message) {
    if (!refusal_) refusal_ = Error{code, message};
    rest_ = {};
  }

  void fail(const Error& error) { fail(error.code, error.message); }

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

  // [world.values]
  template <class T>
  T read() {
    if constexpr (std::is_same_v<T, bool>) {
      return read_below(2, "a flag") == 1;  // [world.decoding]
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
    } else if constexpr (std::is_same_v<T, std::string>) {
      const std::span<const uint8_t> letters = take(read<uint8_t>());
      return {letters.begin(), letters.end()};
    } else if constexpr (Array<T>) {
      T array;
      for (auto& item : array) item = read<typename T::value_type>();
      return array;
    } else if constexpr (Optional<T>) {
      return read<bool>() ? T{read<typename T::value_type>()} : T{};  // [shapes.values]
    } else if constexpr (LongList<T>) {
      T list;
      // [shapes.values]
      for (int left = read<uint16_t>(); left > 0 && !refusal_; --left) {
        list.push_back(read<typename T::value_type>());
      }
      return list;
    } else if constexpr (List<T>) {
      T list;
      // [world.decoding]
      for (int left = read_below(T::max_size() + 1, "a count"); left > 0; --left) {
        list.push_back(read<typename T::value_type>());
      }
      return list;
    } else {
      T record{};
      for_each_field([this]<class F>(auto /*name*/, F& field) { field = this->read<F>(); }, record);
      return record;
    }
  }

  /// [shapes.values]
  template <class T>
  T read_extended() {
    T record = read<T>();
    for_each_later_value(record, [this]<class F>(F& field) { field = this->read<F>(); });
    return record;
  }

  /// Reads values until no byte is left.
  template <class T>
  void read_all(std::vector<T>& values) {
    while (remaining() > 0) values.push_back(read<T>());
  }

  /// Four letters, printable whatever the bytes are, since they may end up in a message.
  std::string read_tag();

  /// Fails unless the four letters `magic` and the uint16 `format` come next. `what` has them: "a
  /// state".
  void expect_header(std::string_view magic, uint16_t format, std::string_view what);
  void expect_format(uint16_t format);

  /// Fails if any byte is left.
  void expect_end() {
    if (remaining() > 0) fail(ErrorCode::malformed, "it is too long");
  }

 private:
  uint8_t read_below(size_t limit, const char* what);
  Shape read_shape();

  std::span<const uint8_t> rest_;
  const Features* features_ = nullptr;
  Refusal refusal_;
};

}  // namespace actionnet
