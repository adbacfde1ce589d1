#pragma once

// Between C++ values and Godot's. Nothing is converted loosely: a float is never an integer.

#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/base/fields.hpp"
#include "actionnet/base/short_list.hpp"
#include "glue/native.hpp"

namespace actionnet::godot {

/// What is wrong with a value, to follow its name: " is a float, ...", or ".x is ...".
using ConversionError = std::optional<std::string>;

/// How a script sees a type.
struct TypeInfo {
  Type type = GDEXTENSION_VARIANT_TYPE_NIL;
  std::string name;  ///< An object's class, an integer's enumeration, or an array's elements.
};

/// Each has `info()`, and one or both of `to(value)` and `from(variant, value)`.
template <class T>
struct Convert;

template <class T>
Variant to_variant(const T& value) {
  return Convert<T>::to(value);
}
template <class T>
ConversionError from_variant(const Variant& variant, T& value) {
  return Convert<T>::from(variant, value);
}

/// Calls a method of a script or of the engine.
template <class... Args>
Variant call(const Variant& object, const LastingName& method, const Args&... args) {
  const std::array<Variant, sizeof...(Args)> arguments{to_variant(args)...};
  return object.call(method, arguments);
}

ConversionError wrong_type(const Variant& variant, const std::string& wanted);
ConversionError read_integer(const Variant& variant, int64_t low, int64_t high, int64_t& value);
Variant array_of(const TypeInfo& array);
bool is_array(const Variant& variant);

/// For a type that needs no template.
#define ACTIONNET_CONVERT(T, TYPE)                                       \
  template <>                                                            \
  struct Convert<T> {                                                    \
    using Value = T;                                                     \
    static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_##TYPE}; } \
    static Variant to(const Value& value);                               \
    static ConversionError from(const Variant& variant, Value& value);   \
  }
ACTIONNET_CONVERT(Variant, NIL);
ACTIONNET_CONVERT(bool, BOOL);
ACTIONNET_CONVERT(double, FLOAT);
ACTIONNET_CONVERT(std::string, STRING);
ACTIONNET_CONVERT(std::vector<uint8_t>, PACKED_BYTE_ARRAY);
ACTIONNET_CONVERT(std::vector<int64_t>, PACKED_INT64_ARRAY);

/// A uint64 has the bits of a script's int.
template <std::integral T>
struct Convert<T> {
  static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_INT}; }
  static Variant to(T value) {
    const auto wide = static_cast<int64_t>(value);
    return Variant::wrapping(GDEXTENSION_VARIANT_TYPE_INT, &wide);
  }
  static ConversionError from(const Variant& variant, T& value) {
    using Range = std::numeric_limits<std::conditional_t<sizeof(T) == 8, int64_t, T>>;
    int64_t wide = 0;
    ConversionError complaint = read_integer(variant, Range::min(), Range::max(), wide);
    value = static_cast<T>(wide);
    return complaint;
  }
};

/// "Class.Enumeration", for each that scripts see by name.
template <class T>
inline constexpr const char* enum_name = "";

template <class T>
requires std::is_enum_v<T>
struct Convert<T> {
  static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_INT, enum_name<T>}; }
  static Variant to(T value) { return to_variant(raw(value)); }
  static ConversionError from(const Variant& variant, T& value) {
    std::underlying_type_t<T> number{};
    if (ConversionError complaint = from_variant(variant, number)) return complaint;
    if constexpr (NamedEnum<T>) {
      if (number >= names_of(T{}).size()) return " is none of its enumeration's values";
    }
    value = T{number};
    return std::nullopt;
  }
};

template <class T>
struct Convert<Ref<T>> {
  static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_OBJECT, T::class_name}; }
  static Variant to(const Ref<T>& ref) { return ref.value(); }
  static ConversionError from(const Variant& variant, Ref<T>& ref) {
    T* native = dynamic_cast<T*>(Native::inside(variant));
    if (native == nullptr) return wrong_type(variant, std::string("an ") + T::class_name);
    if (const char* why = native->why_unusable()) return std::string(" cannot be used: ") + why;
    ref = Ref<T>(*native);
    return std::nullopt;
  }
};

/// An Array. Only one of objects is typed, since `[1.5]` would become an Array[int] in silence.
template <class T>
requires(List<T> && !std::is_same_v<T, std::string>) struct Convert<T> {
  using Item = typename T::value_type;

  static TypeInfo info() {
    const TypeInfo item = Convert<Item>::info();
    return {GDEXTENSION_VARIANT_TYPE_ARRAY,
            item.type == GDEXTENSION_VARIANT_TYPE_OBJECT ? item.name : ""};
  }
  static Variant to(const T& list) {
    Variant array = array_of(info());
    for (const Item& item : list) array.append(to_variant(item));
    return array;
  }
  static ConversionError from(const Variant& variant, T& list) {
    if (!is_array(variant)) return wrong_type(variant, "an Array");
    const int64_t size = variant.size();
    if (static_cast<size_t>(size) > list.max_size()) {
      return " has more than " + std::to_string(list.max_size()) + " items";
    }
    list.clear();
    for (int64_t index = 0; index < size; ++index) {
      Item item{};
      if (const ConversionError complaint = from_variant(variant.at(index), item)) {
        return "[" + std::to_string(index) + "]" + *complaint;
      }
      list.push_back(item);
    }
    return std::nullopt;
  }
};

/// The value, or null. Only an object's type allows null, so any other is a Variant.
template <class T>
struct Convert<std::optional<T>> {
  static TypeInfo info() {
    const TypeInfo own = Convert<T>::info();
    return own.type == GDEXTENSION_VARIANT_TYPE_OBJECT ? own : TypeInfo{};
  }
  static Variant to(const std::optional<T>& value) {
    return value ? to_variant(*value) : Variant{};
  }
  static ConversionError from(const Variant& variant, std::optional<T>& value) {
    value.reset();
    if (variant.type() == GDEXTENSION_VARIANT_TYPE_NIL) return std::nullopt;
    return from_variant(variant, value.emplace());
  }
};

/// A Dictionary with a key for each field. A key that is left out leaves its field as it was.
template <class T>
struct ConvertFields {
  static TypeInfo info() { return {GDEXTENSION_VARIANT_TYPE_DICTIONARY}; }
  static Variant to(const T& record) {
    Variant dictionary = Variant::constructed(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    const auto put = [&](std::string_view name, const auto& field) {
      dictionary.put(to_variant(std::string(name)), to_variant(field));
    };
    for_each_field(put, record);
    for_each_later_field(put, record);
    return dictionary;
  }
  static ConversionError from(const Variant& variant, T& record) {
    static const LastingName keys_method("keys");
    if (variant.type() != info().type) return wrong_type(variant, "a Dictionary");
    const Variant keys = variant.call(keys_method);
    for (int64_t index = 0, size = keys.size(); index < size; ++index) {
      const std::string key = keys.at(index).text();
      ConversionError complaint = " is no field of it";
      for_each_field(
          [&](std::string_view name, auto& field) {
            if (name == key) complaint = from_variant(variant.find(keys.at(index)), field);
          },
          record);
      if (complaint) return "." + key + *complaint;
    }
    return std::nullopt;
  }
};
template <Record T>
struct Convert<T> : ConvertFields<T> {};

/// Builds a Dictionary.
class Dictionary {
 public:
  Dictionary& with(const char* key, const auto& item) {
    value.put(to_variant(std::string(key)), to_variant(item));
    return *this;
  }

  Variant value = Variant::constructed(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
};
ACTIONNET_CONVERT(Dictionary, DICTIONARY);

}  // namespace actionnet::godot
