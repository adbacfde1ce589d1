#pragma once

#include <span>
#include <string>
#include <vector>

#include "actionnet/internal/base/merged.hpp"
#include "actionnet/internal/world/delta/record_form.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "actionnet/world/difference.hpp"

namespace actionnet {

template <class T>
std::string text_of(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<T, std::string>) {
    return "\"" + value + "\"";
  } else if constexpr (std::is_same_v<T, Shape>) {
    return visit_shape(value, [](auto typed) {
      std::string text(typed.name);
      delta::for_each_number_in(typed,
                                [&](int32_t number) { text += " " + std::to_string(number); });
      return text;
    });
  } else if constexpr (std::is_same_v<T, const Solver*>) {
    return std::string(value->name);
  } else if constexpr (Optional<T>) {
    return value ? text_of(*value) : "none";
  } else if constexpr (Record<T>) {
    std::string text;
    for_each_field([&](auto /*name*/, const auto& field) { text += "," + text_of(field); }, value);
    return text.substr(1);
  } else if constexpr (std::is_same_v<T, Command>) {
    return std::visit([](const auto& chosen) { return std::string(chosen.name); }, value);
  } else if constexpr (NamedEnum<T>) {
    return std::string(name_of(value));
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(raw(value));
  } else {
    return std::to_string(value);
  }
}

/// An item that has the same name on both sides is shown by it.
template <class T>
std::string index_of(const T& left, const T& right, size_t index) {
  if constexpr (requires(T item) { item.name.clear(); }) {
    if (left.name == right.name) return "[" + text_of(left.name) + "]";
  }
  return "[" + std::to_string(index) + "]";
}

/// Walks two lists in step by the key that both are sorted on; an item that one lacks is null.
template <class T>
void walk_sorted(Merged<T> left, Merged<T> right, auto visit) {
  while (left.front() != nullptr || right.front() != nullptr) {
    const auto is_next = [](const T* item, const T* other) {
      return item != nullptr && (other == nullptr || !(key_of(*other) < key_of(*item)));
    };
    const bool in_left = is_next(left.front(), right.front());
    const bool in_right = is_next(right.front(), left.front());
    const T* x = in_left ? left.pop() : nullptr;
    const T* y = in_right ? right.pop() : nullptr;
    visit(key_of(in_left ? *x : *y), x, y);
  }
}

/// Collects the fields in which two values differ. It builds each difference in `current`, and
/// leaves the last one there.
class Comparison {
 public:
  /// What it is given must outlive it. `schema` names the variables.
  Comparison(const Schema& schema, Difference& current, size_t most,
             std::vector<Difference>* all = nullptr)
      : schema_(schema), current_(current), wanted_(most), all_(all) {
    current_.field.clear();
  }

  const Schema& schema() const { return schema_; }
  bool is_done() const { return wanted_ == 0; }

  /// Says what the next differences are in.
  void set_subject(StatePart part, Pair pair = {}, Seat seat = {}) {
    if (is_done()) return;
    current_.part = part;
    current_.seat = seat;
    current_.body = pair.b;
    current_.other = pair.a;
  }
  void set_subject(StatePart part, Seat seat) { set_subject(part, {}, seat); }
  void set_subject(StatePart part, BodyId id) { set_subject(part, {BodyId::none, id}); }

  template <class T>
  void compare(std::string_view name, const T& left, const T& right) {
    if (is_done() || left == right) return;
    within(name, [&] { compare_parts(left, right); });
  }

  /// Runs `compare_inside` with `name` added to the path of each field.
  void within(std::string_view name, auto compare_inside) {
    if (is_done()) return;
    std::string& path = current_.field;
    const size_t outer = path.size();
    if (outer > 0 && !name.empty() && !name.starts_with('[')) path += '.';
    path += name;
    compare_inside();
    if (!is_done()) path.resize(outer);
  }

  /// For the records that a StatePart names.
  template <class T>
  void compare_sorted(StatePart part, Merged<T> left, Merged<T> right) {
    walk_sorted(left, right, [&](auto subject, const T* x, const T* y) {
      set_subject(part, subject);
      compare_record(x, y);
    });
  }

  /// For any others. A field is called "name[key].field".
  template <class T>
  void compare_records(std::string_view name, std::span<const T> left, std::span<const T> right) {
    set_subject(StatePart::state);
    walk_sorted<T>({left}, {right}, [&](const auto& key, const T* x, const T* y) {
      if (x != nullptr && y != nullptr && *x == *y) return;
      within(name, [&] { within("[" + text_of(key) + "]", [&] { compare_record(x, y); }); });
    });
  }

 private:
  template <class T>
  void compare_record(const T* left, const T* right) {
    compare("exists", left != nullptr, right != nullptr);
    if (left != nullptr && right != nullptr) compare("", *left, *right);
  }

  template <class T>
  void compare_parts(const T& left, const T& right) {
    if constexpr (Record<T>) {
      const auto compare_field = [this](std::string_view name, const auto& x, const auto& y) {
        this->compare(name, x, y);
      };
      for_each_field(compare_field, left, right);
      for_each_later_field(compare_field, left, right);
    } else if constexpr ((List<T> || Array<T>)&&!std::is_same_v<T, std::string>) {
      for (size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
        compare(index_of(left[i], right[i], i), left[i], right[i]);
      }
      compare("count", left.size(), right.size());
    } else if (!compare_same_commands(left, right)) {
      current_.left = text_of(left);
      current_.right = text_of(right);
      if (all_ != nullptr) all_->push_back(current_);
      --wanted_;
    }
  }

  bool compare_same_commands(const auto& /*left*/, const auto& /*right*/) { return false; }
  bool compare_same_commands(const Command& left, const Command& right);

  const Schema& schema_;
  Difference& current_;
  size_t wanted_;
  std::vector<Difference>* all_;
};

}  // namespace actionnet
