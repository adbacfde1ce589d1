#pragma once

#include <algorithm>
#include <memory>
#include <string>

#include "actionnet/internal/world/comparison.hpp"
#include "actionnet/internal/world/list_section.hpp"
#include "actionnet/internal/world/stored_sections.hpp"

namespace actionnet {

struct ChosenByIndex {};
inline constexpr ChosenByIndex chosen_by_index;

/// A list of records that a solver keeps in `State::sections`. Declare one constant for each list:
///
///     inline constexpr SolverSection<Token> tokens("TOKN", "tokens", visible_to_all);
///
/// `T` needs `fields()`, `==`, and a constexpr `key_of(T)` that returns its first field. From those
/// it gets its encoding, hash, deltas and differences. The solver keeps the list in the order of
/// the keys. Snapshots share the list until it is edited.
template <class T>
class SolverSection final : public ListSection<SolverSection<T>> {
 public:
  static_assert(std::is_trivially_copyable_v<T>, "a record has a fixed size, and owns no memory");

  /// Whether a viewer is sent the record. The view also has the whole state, and the viewer's last.
  using IsVisible = bool (*)(const T& record, const StateView& view);

  /// `name` is for differences, as in "tokens[3].position".
  constexpr SolverSection(std::string_view own_tag, std::string_view name, IsVisible is_visible)
      : ListSection<SolverSection>(own_tag, Section::last_rank),
        name_(name),
        is_visible_(is_visible) {}

  /// For a list that is too long to test for each viewer. The solver's InterestIndex fills each
  /// view's.
  constexpr SolverSection(std::string_view own_tag, std::string_view name, ChosenByIndex /*tag*/)
      : ListSection<SolverSection>(own_tag, Section::last_rank),
        name_(name),
        is_chosen_by_index_(true) {}

  // `holder` is a State or a Picture.
  std::span<const T> all(const auto& holder) const { return list_in(holder).all(); }
  std::vector<T>& edit(auto& holder) const { return list_in(holder).edit(); }

  template <class Holder>
  const SharedList<T>& list_in(const Holder& holder) const {
    static const SharedList<T> empty;
    const StoredSection* found = SolverSections::Impl::find(holder.sections, *this);
    return found != nullptr ? static_cast<const Stored*>(found)->list : empty;
  }
  template <class Holder>
  SharedList<T>& list_in(Holder& holder) const {
    StoredSection* found = SolverSections::Impl::find(holder.sections, *this);
    if (found == nullptr) {
      found = &SolverSections::Impl::add(holder.sections, std::make_unique<Stored>(*this));
    }
    return static_cast<Stored*>(found)->list;
  }

  void compare(ComparePass pass, const State& left, const State& right,
               Comparison& comparison) const override {
    if (pass == ComparePass::objects) comparison.compare_records(name_, all(left), all(right));
  }

  bool hides_records() const override { return is_visible_ != nullptr || is_chosen_by_index_; }

  void copy_visible(StateView& view) const override {
    if (is_chosen_by_index_) return;
    SharedList<T>& list = list_in(view.state);
    if (!hides_records()) {
      list = list_in(view.whole);
      return;
    }
    this->set_records(list, list_in(view.last), [&](auto visit) {
      for (const T& record : all(view.whole)) {
        if (is_visible_(record, view)) visit(record);
      }
    });
  }

 private:
  struct Stored final : StoredSection {
    using StoredSection::StoredSection;

    bool is_empty() const override { return list.all().empty(); }
    Refusal check() const override {
      const std::span<const T> records = list.all();
      const auto is_misplaced = [](const T& a, const T& b) { return !(key_of(a) < key_of(b)); };
      if (records.size() <= delta::most_records<T> &&
          std::adjacent_find(records.begin(), records.end(), is_misplaced) == records.end()) {
        return std::nullopt;
      }
      return Error{ErrorCode::out_of_range, "the records of the section \"" +
                                                std::string(section->tag) +
                                                "\" are repeated, out of order or too many"};
    }
    std::unique_ptr<StoredSection> clone() const override {
      return std::make_unique<Stored>(*this);
    }
    void assign(const StoredSection& other) override {
      list = static_cast<const Stored&>(other).list;
    }
    bool equals(const StoredSection& other) const override {
      return list == static_cast<const Stored&>(other).list;
    }

    SharedList<T> list;
  };

  std::string_view name_;
  IsVisible is_visible_ = nullptr;
  bool is_chosen_by_index_ = false;
};

/// For a SolverSection that has no secrets.
inline constexpr std::nullptr_t visible_to_all = nullptr;

}  // namespace actionnet
