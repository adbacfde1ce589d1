#pragma once

// Each record type lists its fields once. Its encoding, decoding, hash, difference and JSON form
// all use that list, so they cannot disagree. To make a type a record, give it a static `fields()`
// that returns a `field_list`.

#include <array>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace actionnet {

template <class Owner, class Value>
struct Field {
  std::string_view name;
  Value Owner::*member;
};
template <class Owner, class Value>
Field(const char*, Value Owner::*) -> Field<Owner, Value>;

/// What a record's `fields()` returns: a function that calls its argument with each field. A
/// std::tuple would also work, but adds seconds to the compile time of every file.
template <class... Fields>
constexpr auto field_list(Fields... fields) {
  return [=](auto visit) { (visit(fields), ...); };
}

template <class T>
concept Record = requires {
  T::fields();
};

/// Calls `visit(name, member of each record...)` for every field, in the specified order.
template <class First, class... Rest>
constexpr void for_each_field(auto&& visit, First& first, Rest&... rest) {
  std::remove_const_t<First>::fields()(
      [&](auto field) { visit(field.name, first.*field.member, rest.*field.member...); });
}

/// A record that solver revision 2 extends. `later_fields()` lists the new fields, which the
/// formats of revision 1 leave out.
template <class T>
concept ExtendedRecord = requires {
  T::later_fields();
};

/// Like `for_each_field`, for the record's later fields, if it has any.
template <class First, class... Rest>
constexpr void for_each_later_field(auto&& visit, First& first, Rest&... rest) {
  if constexpr (ExtendedRecord<std::remove_const_t<First>>) {
    std::remove_const_t<First>::later_fields()(
        [&](auto field) { visit(field.name, first.*field.member, rest.*field.member...); });
  }
}

/// An enumeration whose values count from 0, and whose names a `names_of(T)` overload lists.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) {
  names_of(value);
};

/// The underlying integer of a strong type such as Angle, Q20, Tick or BodyId.
template <class T>
requires std::is_enum_v<T>
constexpr auto raw(T value) { return static_cast<std::underlying_type_t<T>>(value); }

template <NamedEnum T>
constexpr std::string_view name_of(T value) {
  return names_of(value)[raw(value)];
}

}  // namespace actionnet
