#pragma once

// [wire.records] Each record as 32-bit words. One list of its fields serves for reading and
// writing.

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>

#include "actionnet/base/fields.hpp"
#include "actionnet/base/short_list.hpp"
#include "actionnet/world/features.hpp"

namespace actionnet::delta {

/// Calls `visit(number)` for each integer, flag and enumeration in a value, in the fields' order.
template <class T>
constexpr void for_each_number_in(T& value, const auto& visit) {
  if constexpr (Record<std::remove_const_t<T>>) {
    for_each_field([&](auto /*name*/, auto& field) { for_each_number_in(field, visit); }, value);
  } else if constexpr (Array<std::remove_const_t<T>>) {
    for (auto& item : value) for_each_number_in(item, visit);
  } else {
    visit(value);
  }
}

/// A 64-bit number is two words, the low one first.
template <class Number>
inline constexpr size_t words_in = sizeof(Number) > sizeof(uint32_t) ? 2 : 1;

template <class T>
constexpr size_t count_words() {
  size_t count = 0;
  const T value{};
  for_each_number_in(value, [&](auto number) { count += words_in<decltype(number)>; });
  return count;
}

/// Whether `key_of` returns the first of the record's fields.
template <class T>
constexpr bool is_key_first() {
  T record{};
  size_t left = count_words<decltype(key_of(record))>();
  for_each_number_in(record, [&]<class Number>(Number& number) {
    if (left > 0) number = static_cast<Number>(1);
    left -= std::min(left, words_in<Number>);
  });
  bool is_all_set = true;
  const auto key = key_of(record);
  for_each_number_in(key, [&]<class Number>(Number number) { is_all_set &= number != Number{}; });
  return is_all_set;
}

/// How a record is cut into words. They come in three groups: `keys` words that identify it,
/// `often` words that usually change, and the rest, which cost one bit if none of them has changed.
///
/// By default the words are the record's fields, of which the first is its key. Specialise it, with
/// a TiedForm, to choose the order and the groups.
template <class T>
struct Form {
  static_assert(is_key_first<T>(), "key_of must return the first of the record's fields");

  static constexpr size_t keys = count_words<decltype(key_of(T{}))>();
  static constexpr size_t often = count_words<T>() - keys;
  using Words = std::array<uint32_t, count_words<T>()>;

  static Words to_words(const T& record) {
    Words words;
    uint32_t* word = words.data();
    for_each_number_in(record, [&]<class Number>(Number number) {
      for (size_t i = 0; i < words_in<Number>; ++i) {
        *word++ = static_cast<uint32_t>(static_cast<uint64_t>(number) >> (32 * i));
      }
    });
    return words;
  }

  /// False if no record has those words.
  static bool from_words(const Words& words, const Features& /*features*/, T& record) {
    const uint32_t* word = words.data();
    bool has_names = true;
    for_each_number_in(record, [&]<class Number>(Number& number) {
      uint64_t bits = 0;
      for (size_t i = 0; i < words_in<Number>; ++i) bits |= uint64_t{*word++} << (32 * i);
      if constexpr (NamedEnum<Number>) has_names = has_names && bits < names_of(number).size();
      number = static_cast<Number>(bits);
    });
    return has_names && to_words(record) == words;
  }
};

/// The base of a Form whose `fields` ties the words in their order. Where the record has no such
/// members, that Form has a `Flat` to stand in for it, with its own `flatten` and `restore`.
template <class T>
struct TiedForm {
  using Flat = T;
  static T flatten(const T& record) { return record; }
  /// False if no record has those fields.
  static bool restore(const T& flat, const Features& /*features*/, T& record) {
    record = flat;
    return true;
  }

  static auto to_words(const T& record) {
    auto flat = Form<T>::flatten(record);
    return std::apply([](auto... field) { return std::array{static_cast<uint32_t>(field)...}; },
                      Form<T>::fields(flat));
  }

  static bool from_words(const auto& words, const Features& features, T& record) {
    typename Form<T>::Flat flat;
    const uint32_t* word = words.data();
    std::apply([&]<class... F>(F&... field) { ((field = static_cast<F>(*word++)), ...); },
               Form<T>::fields(flat));
    return Form<T>::restore(flat, features, record) && to_words(record) == words;
  }
};

template <class T>
auto words_of(const T& record) {
  return Form<T>::to_words(record);
}

template <class T>
using Words = decltype(words_of(std::declval<T>()));

}  // namespace actionnet::delta
