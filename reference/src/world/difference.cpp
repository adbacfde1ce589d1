#include "actionnet/world/difference.hpp"

#include <algorithm>
#include <span>
#include <type_traits>

#include "actionnet/internal/world/comparison.hpp"
#include "actionnet/internal/world/section_table.hpp"

namespace actionnet {
namespace {

void compare_states(const State& left, const State& right, Comparison comparison) {
  for (int pass = 0; pass <= raw(ComparePass::counters) && !comparison.is_done(); ++pass) {
    const auto compare = [&](const Section& section) {
      section.compare(static_cast<ComparePass>(pass), left, right, comparison);
    };
    for_each_section(left, compare);
    for (const auto& stored : SolverSections::Impl::all_in(right.sections)) {
      if (SolverSections::Impl::find(left.sections, *stored->section) == nullptr) {
        compare(*stored->section);
      }
    }
  }
}

Difference first_field(std::string_view name, const auto& left, const auto& right) {
  Difference found;
  Comparison(no_game().schema(), found, 1).compare(name, left, right);
  return found;
}

}  // namespace

bool Comparison::compare_same_commands(const Command& left, const Command& right) {
  if (left.index() != right.index()) return false;
  std::visit(
      [&]<class T>(const T& chosen) { this->compare(T::name, chosen, *std::get_if<T>(&right)); },
      left);
  return true;
}

std::vector<Difference> differences(const State& left, const State& right, size_t most,
                                    const Schema& schema) {
  std::vector<Difference> all;
  Difference current;
  compare_states(left, right, Comparison(schema, current, most, &all));
  return all;
}

bool find_difference(const State& left, const State& right, const Schema& schema,
                     Difference& found) {
  if (left == right) return false;
  compare_states(left, right, Comparison(schema, found, 1));
  return true;
}

Difference first_difference(const Schema& left, const Schema& right) {
  return first_field("", left, right);
}

Difference first_difference(const Frame& left, const Frame& right) {
  return first_field("", left, right);
}

Difference first_difference(const std::vector<Effect>& left, const std::vector<Effect>& right) {
  return first_field("effects", left, right);
}

std::string location_of(const Difference& difference) {
  const std::string pair = text_of(difference.other) + "-" + text_of(difference.body) + " ";
  switch (difference.part) {
    case StatePart::state:
      break;
    case StatePart::settings:
      return "settings " + difference.field;
    case StatePart::player:
      return "player " + text_of(difference.seat) + " " + difference.field;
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
