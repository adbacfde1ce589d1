#pragma once

// [wire.lists], [wire.records] A list as edits to another, and a record against a reference.

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "actionnet/internal/world/delta/numbers.hpp"
#include "actionnet/internal/world/delta/record_form.hpp"

namespace actionnet::delta {

/// In one list. A record can take a dozen bits, so the size of a snapshot is no bound on memory.
template <class T>
inline constexpr size_t most_records = size_t{1} << 20;

/// [wire.coasting] An extrapolation says what a baseline's record is expected to have become, so
/// that only the difference from that is sent. This one expects no change.
struct NoExtrapolation {
  /// The words from here on may be predicted from the new values of those before.
  static constexpr size_t first_derived = SIZE_MAX;

  template <class T>
  const T& expected(const T& record) const {
    return record;
  }
  /// Puts those predictions into `reference`.
  void derive(const auto& /*old*/, const auto& /*words*/, auto& /*reference*/) const {}
};

enum class Edit : uint8_t { changed, removed, added };

/// [wire.records] The last `omitted` words, which revision 1 lacks, are 0 and are not sent.
template <class T>
void write_record(BitWriter& out, Edit edit, const T& old, const T& record, const auto& motion,
                  size_t omitted = 0) {
  constexpr size_t seldom = Form<T>::keys + Form<T>::often;
  const Words<T> words = words_of(record);
  Words<T> reference = words_of(old);
  motion.derive(old, words, reference);  // [wire.coasting]
  for (size_t i = edit == Edit::added ? 0 : Form<T>::keys; i < words.size() - omitted; ++i) {
    if (i == seldom) {
      const bool differs = !std::equal(words.begin() + i, words.end(), reference.begin() + i);
      out.write_flag(differs);
      if (!differs) return;
    }
    write_change(out, reference[i], words[i]);
  }
}

/// [wire.records]
template <class T>
bool read_record(BitReader& in, const Features& features, Edit edit, const T& old, T& record,
                 const auto& motion, size_t omitted = 0) {
  constexpr size_t seldom = Form<T>::keys + Form<T>::often;
  Words<T> words = words_of(old);
  for (size_t i = edit == Edit::added ? 0 : Form<T>::keys; i < words.size() - omitted; ++i) {
    if (i == motion.first_derived) motion.derive(old, words, words);  // [wire.coasting]
    if (i == seldom && !in.read_flag()) break;
    words[i] = read_change(in, words[i]);
  }
  return !in.has_overrun() && Form<T>::from_words(words, features, record);
}

inline void write_edit(BitWriter& out, uint32_t& skipped, Edit edit) {
  out.write_flag(true);
  write_skip(out, std::exchange(skipped, 0));
  out.write_flag(edit == Edit::changed);
  if (edit != Edit::changed) out.write_flag(edit == Edit::added);
}

inline Edit read_edit(BitReader& in) {
  if (in.read_flag()) return Edit::changed;
  return in.read_flag() ? Edit::added : Edit::removed;
}

template <class T>
void write_edits(BitWriter& out, std::span<const T> old, std::span<const T> list,
                 const auto& motion, size_t omitted = 0) {
  uint32_t skipped = 0;
  for (size_t was = 0, is = 0; was < old.size() || is < list.size();) {
    if (is == list.size() || (was < old.size() && key_of(old[was]) < key_of(list[is]))) {
      write_edit(out, skipped, Edit::removed);
      ++was;
    } else if (was == old.size() || key_of(list[is]) < key_of(old[was])) {
      write_edit(out, skipped, Edit::added);
      write_record(out, Edit::added, is > 0 ? list[is - 1] : T{}, list[is], NoExtrapolation{},
                   omitted);
      ++is;
    } else if (list[is++] == motion.expected(old[was++])) {
      ++skipped;
    } else {
      write_edit(out, skipped, Edit::changed);
      write_record(out, Edit::changed, old[was - 1], list[is - 1], motion, omitted);
    }
  }
  out.write_flag(false);
}

/// False if they are malformed. Every record that it adds has taken bits that were there.
template <class T>
bool read_edits(BitReader& in, const Features& features, std::span<const T> old,
                std::vector<T>& list, const auto& motion, size_t omitted = 0) {
  const auto keep = [&](size_t count) {
    for (const T& record : old.first(count)) list.push_back(motion.expected(record));
    old = old.subspan(count);
  };
  list.clear();
  while (in.read_flag()) {
    const std::optional<uint32_t> skipped = read_skip(in);
    const Edit edit = read_edit(in);
    if (!skipped || *skipped + (edit == Edit::added ? 0 : 1) > old.size()) return false;
    keep(*skipped);
    T record;
    if (edit == Edit::added) {
      const T before = list.empty() ? T{} : list.back();
      if (list.size() >= most_records<T> ||
          !read_record(in, features, edit, before, record, NoExtrapolation{}, omitted)) {
        return false;
      }
    } else {
      if (edit == Edit::changed &&
          !read_record(in, features, edit, old.front(), record, motion, omitted)) {
        return false;
      }
      old = old.subspan(1);
    }
    if (edit != Edit::removed) list.push_back(record);
  }
  keep(old.size());
  return true;
}

}  // namespace actionnet::delta
