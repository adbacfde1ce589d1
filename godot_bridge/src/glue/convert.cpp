#include "glue/convert.hpp"

#include <algorithm>

namespace actionnet::godot {
namespace {

template <class T>
Variant packed(Type type, const std::vector<T>& items, T* (*item_at)(void*, GDExtensionInt)) {
  static const LastingName resize("resize");
  Variant array = Variant::constructed(type);
  if (items.empty()) return array;
  call(array, resize, items.size());
  std::copy(items.begin(), items.end(), item_at(array.content(type), 0));
  return array;
}

}  // namespace

ConversionError wrong_type(const Variant& variant, const std::string& wanted) {
  const Type type = variant.type();
  if (type == GDEXTENSION_VARIANT_TYPE_NIL) return " is null, and must be " + wanted;
  const bool is_inexact =
      type == GDEXTENSION_VARIANT_TYPE_FLOAT || type == GDEXTENSION_VARIANT_TYPE_VECTOR2;
  return " is of the type " + name_of_type(type) + ", and must be " + wanted +
         (is_inexact ? ", since floats differ between machines" : "");
}

ConversionError read_integer(const Variant& variant, int64_t low, int64_t high, int64_t& value) {
  if (variant.type() != GDEXTENSION_VARIANT_TYPE_INT) return wrong_type(variant, "an int");
  const int64_t given = *variant.content<int64_t>(GDEXTENSION_VARIANT_TYPE_INT);
  if (given < low || given > high) {
    return " is " + std::to_string(given) + ", and must be from " + std::to_string(low) + " to " +
           std::to_string(high);
  }
  value = given;
  return std::nullopt;
}

Variant array_of(const TypeInfo& array) {
  Variant made = Variant::constructed(array.type);
  if (array.name.empty()) return made;
  const Variant no_script;
  engine.array_set_typed(made.content(array.type), GDEXTENSION_VARIANT_TYPE_OBJECT,
                         Name(array.name).get(), &no_script);
  return made;
}

bool is_array(const Variant& variant) { return variant.type() >= GDEXTENSION_VARIANT_TYPE_ARRAY; }

Variant Convert<Variant>::to(const Value& value) { return value; }
ConversionError Convert<Variant>::from(const Variant& variant, Value& value) {
  value = variant;
  return std::nullopt;
}

Variant Convert<bool>::to(const Value& value) {
  const GDExtensionBool byte = value ? 1 : 0;
  return Variant::wrapping(info().type, &byte);
}
ConversionError Convert<bool>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type) return wrong_type(variant, "a bool");
  value = *variant.content<bool>(info().type);
  return std::nullopt;
}

Variant Convert<double>::to(const Value& value) { return Variant::wrapping(info().type, &value); }
ConversionError Convert<double>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type && variant.type() != GDEXTENSION_VARIANT_TYPE_INT) {
    return wrong_type(variant, "a float");
  }
  value = *Variant::constructed(info().type, {&variant, 1}).content<double>(info().type);
  return std::nullopt;
}

Variant Convert<std::string>::to(const Value& value) {
  return Variant::wrapping(info().type, Text(value).get());
}
ConversionError Convert<std::string>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type && variant.type() != GDEXTENSION_VARIANT_TYPE_STRING_NAME) {
    return wrong_type(variant, "a String");
  }
  value = variant.text();
  return std::nullopt;
}

Variant Convert<std::vector<uint8_t>>::to(const Value& value) {
  return packed(info().type, value, engine.packed_byte_array_operator_index);
}
ConversionError Convert<std::vector<uint8_t>>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type) return wrong_type(variant, "a PackedByteArray");
  const int64_t size = variant.size();
  const uint8_t* first =
      size > 0 ? engine.packed_byte_array_operator_index_const(variant.content(info().type), 0)
               : nullptr;
  value.assign(first, first + size);
  return std::nullopt;
}

Variant Convert<std::vector<int64_t>>::to(const Value& value) {
  return packed(info().type, value, engine.packed_int64_array_operator_index);
}

Variant Convert<Dictionary>::to(const Value& value) { return value.value; }
ConversionError Convert<Dictionary>::from(const Variant& variant, Value& value) {
  if (variant.type() != info().type) return wrong_type(variant, "a Dictionary");
  value.value = variant;
  return std::nullopt;
}

}  // namespace actionnet::godot
