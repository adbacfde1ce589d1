#pragma once

// [world.sections]

#include <span>
#include <vector>

#include "actionnet/internal/world/delta/list_edits.hpp"
#include "actionnet/internal/world/record_hash.hpp"
#include "actionnet/internal/world/section.hpp"

namespace actionnet {

// A section's list is a std::vector, or a SharedList if it seldom changes.

template <class T>
std::span<const T> records_of(const std::vector<T>& list) {
  return list;
}
template <class T>
std::span<const T> records_of(const SharedList<T>& list) {
  return list.all();
}

/// A section that is one list of records, in the order of `key_of(record)`. `Self` derives from it,
/// and has `list_in(state)` for a const and for a mutable state. It may also have its own
/// `extrapolation`.
template <class Self>
class ListSection : public Section {
 public:
  using Section::Section;

  delta::NoExtrapolation extrapolation(const DeltaBase& /*base*/) const { return {}; }

  bool is_empty(const State& state) const final {
    return records_of(self().list_in(state)).empty();
  }

  void encode(const State& state, Bytes& out) const final {
    // [shapes.values]
    if (has_later_fields(state.world.settings.solver)) {
      for (const auto& record : records_of(self().list_in(state))) write_extended(out, record);
      return;
    }

    write_all(out, records_of(self().list_in(state)));
  }
  void decode(ByteReader& in, State& state) const final {
    // [shapes.values]
    if (has_later_fields(std::min(in.revision(), state.world.settings.solver))) {
      auto& list = editable(self().list_in(state));
      while (in.remaining() > 0) list.push_back(in.read_extended<RecordOf<>>());
    }

    in.read_all(editable(self().list_in(state)));
  }
  uint32_t hash(const State& state) const final {
    // [shapes.values]
    if constexpr (ExtendedRecord<RecordOf<>>) {
      if (has_later_fields(state.world.settings.solver)) {
        return hash_all(self().list_in(state),
                        [](ByteCursor& out, const auto& record) { write_extended(out, record); });
      }
    }

    return hash_all(self().list_in(state));
  }

  // [wire.lists]
  void write_delta(const DeltaBase& base, const State& state, BitWriter& out) const final {
    const auto& old = self().list_in(base.state);
    const auto& list = self().list_in(state);
    if (is_unedited(base, old, list)) return out.write_flag(false);
    delta::write_edits(out, records_of(old), records_of(list), self().extrapolation(base),
                       omitted_words(base, state));
  }

  // [wire.lists]
  bool read_delta(const DeltaBase& base, BitReader& in, State& state) const final {
    const auto& old = self().list_in(base.state);
    auto& list = self().list_in(state);
    if constexpr (requires { list.shares_with(old); }) {
      // With no edits it stays shared with the baseline, hash and all.
      list = old;
      if (is_unedited(base, old, list) && !BitReader(in).read_flag()) return !in.read_flag();
    }
    return delta::read_edits(in, base.features, records_of(old), editable(list),
                             self().extrapolation(base), omitted_words(base, state));
  }

 protected:
  ~ListSection() = default;

  /// [rooms.view] Replaces `list` with the records that `for_each(visit)` visits.
  template <class T>
  static void set_records(std::vector<T>& list, const std::vector<T>& /*last*/, auto for_each) {
    list.clear();
    for_each([&](const T& record) { list.push_back(record); });
  }

  /// [rooms.view] A list that is still the last view's is neither encoded nor hashed again.
  template <class T>
  static void set_records(SharedList<T>& list, const SharedList<T>& last, auto for_each) {
    list = last;
    const std::span<const T> old = list.all();
    size_t count = 0;
    bool is_same = true;
    for_each([&](const T& record) {
      is_same = is_same && count < old.size() && old[count++] == record;
    });
    if (!is_same || count < old.size()) set_records(list.edit(), {}, for_each);
  }

 private:
  const Self& self() const { return static_cast<const Self&>(*this); }

  template <class Derived = Self>
  using RecordOf = typename decltype(records_of(
      std::declval<Derived>().list_in(std::declval<const State&>())))::value_type;

  // [shapes.values]
  static constexpr bool has_later_fields(uint8_t revision) {
    return ExtendedRecord<RecordOf<>> && revision > first_solver_revision;
  }

  // [shapes.snapshot] A record's later fields are its last words.
  static size_t omitted_words(const DeltaBase& base, const State& state) {
    size_t count = 0;
    if (has_later_fields(std::min(base.features.solver_revision, state.world.settings.solver))) {
      return count;
    }
    const RecordOf<> record{};
    for_each_later_value(record, [&](const auto& /*field*/) { ++count; });
    return count;
  }

  static auto& editable(auto& list) {
    if constexpr (requires { list.edit(); }) {
      return list.edit();
    } else {
      return list;
    }
  }

  // [wire.lists] Then the delta has no edits, and a large level is not even looked at.
  bool is_unedited(const DeltaBase& base, const auto& old, const auto& list) const {
    using Extrapolation = decltype(self().extrapolation(base));
    if constexpr (requires { list.shares_with(old); }) {
      return std::is_same_v<Extrapolation, delta::NoExtrapolation> && list.shares_with(old);
    }
    return false;
  }
};

}  // namespace actionnet
