#include "actionnet/world/difference.hpp"

#include <algorithm>
#include <type_traits>

namespace actionnet {
namespace {

template <class T>
std::string text_of(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<T, Shape>) {
    const std::string x = std::to_string(value.half.x);
    return value.is_circle() ? "circle " + x : "box " + x + " " + std::to_string(value.half.y);
  } else if constexpr (NamedEnum<T>) {
    return std::string(names_of(value)[raw(value)]);
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(raw(value));
  } else {
    return std::to_string(value);
  }
}

struct Comparison {
  template <class T>
  void compare(const std::string& field, const T& left, const T& right) {
    if (left == right || found.size() >= most) return;
    const std::string prefix = field.empty() ? "" : field + ".";
    if constexpr (Record<T>) {
      for_each_field([&](std::string_view name, const auto& x,
                         const auto& y) { compare(prefix + std::string(name), x, y); },
                     left, right);
    } else if constexpr (List<T>) {
      compare(prefix + "count", left.size(), right.size());
      for (size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
        compare(field + "[" + std::to_string(i) + "]", left[i], right[i]);
      }
    } else {
      found.push_back({part, subject.b, subject.a, field, text_of(left), text_of(right)});
    }
  }

  // Walks two lists in step by the key that both are sorted on.
  template <class T>
  void compare_sorted(StatePart of, const std::vector<T>& left, const std::vector<T>& right,
                      auto key) {
    part = of;
    for (size_t i = 0, k = 0; i < left.size() || k < right.size();) {
      const bool in_left =
          i < left.size() && (k == right.size() || !(key(right[k]) < key(left[i])));
      const bool in_right =
          k < right.size() && (i == left.size() || !(key(left[i]) < key(right[k])));
      subject = key(in_left ? left[i] : right[k]);
      compare("exists", in_left, in_right);
      if (in_left && in_right) compare("", left[i], right[k]);
      if (in_left) ++i;
      if (in_right) ++k;
    }
  }

  size_t most;
  StatePart part = StatePart::state;
  Pair subject;
  std::vector<Difference> found;
};

}  // namespace

std::vector<Difference> differences(const State& left, const State& right, size_t most) {
  Comparison comparison{most};
  comparison.compare("tick", left.tick, right.tick);
  comparison.compare("phase", left.world.phase, right.world.phase);
  comparison.compare("next_id", left.world.next_id, right.world.next_id);
  comparison.compare("random", left.random, right.random);
  comparison.part = StatePart::settings;
  comparison.compare("", left.world.settings, right.world.settings);
  comparison.compare_sorted(StatePart::body, all_bodies(left.world), all_bodies(right.world),
                            [](const Body& body) {
                              return Pair{BodyId::none, body.id};
                            });
  comparison.compare_sorted(StatePart::contact, left.world.contacts, right.world.contacts,
                            [](const CachedContact& contact) { return contact.pair; });
  comparison.compare_sorted(StatePart::overlap, left.world.overlaps, right.world.overlaps,
                            [](const Pair& pair) { return pair; });
  return comparison.found;
}

std::string location_of(const Difference& difference) {
  const std::string pair = text_of(difference.other) + "-" + text_of(difference.body) + " ";
  switch (difference.part) {
    case StatePart::state:
      break;
    case StatePart::settings:
      return "settings " + difference.field;
    case StatePart::body:
      return "body " + text_of(difference.body) + " " + difference.field;
    case StatePart::contact:
      return "contact " + pair + difference.field;
    case StatePart::overlap:
      return "overlap " + pair + difference.field;
  }
  return difference.field;
}

}  // namespace actionnet
