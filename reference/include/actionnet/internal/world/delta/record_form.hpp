#pragma once

// [wire.records] Each record as 32-bit words. One list of its fields serves for reading and
// writing.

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
    static_assert(sizeof(T) <= sizeof(uint32_t), "a word has 32 bits; specialise Form to split it");
    visit(value);
  }
}

template <class T>
constexpr size_t count_words() {
  size_t count = 0;
  const T value{};
  for_each_number_in(value, [&](auto /*number*/) { ++count; });
  return count;
}

/// How a record is cut into words. They come in three groups: `keys` words that identify it,
/// `often` words that usually change, and the rest, which cost one bit if none of them has changed.
///
/// By default the words are the record's fields, of which the first is its key. Specialise it, with
/// a TiedForm, to choose the order and the groups.
template <class T>
struct Form {
  static constexpr size_t keys = count_words<decltype(key_of(T{}))>();
  static constexpr size_t often = count_words<T>() - keys;
  using Words = std::array<uint32_t, count_words<T>()>;

  static Words to_words(const T& record) {
    Words words;
    uint32_t* word = words.data();
    for_each_number_in(record, [&](auto number) { *word++ = static_cast<uint32_t>(number); });
    return words;
  }

  /// False if no record has those words.
  static bool from_words(const Words& words, const Features& /*features*/, T& record) {
    const uint32_t* word = words.data();
    bool has_names = true;
    for_each_number_in(record, [&]<class Number>(Number& number) {
      if constexpr (NamedEnum<Number>) has_names = has_names && *word < names_of(number).size();
      number = static_cast<Number>(*word++);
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
