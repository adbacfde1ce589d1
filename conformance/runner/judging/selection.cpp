#include "runner/judging/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/diagnosis/signatures.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

using CaseTest = std::function<bool(const Case&)>;

bool uses_operation(const Case& tested, const std::string& op) {
  return std::any_of(tested.steps.begin(), tested.steps.end(),
                     [&](const Step& step) { return step.op == op; });
}

// Few cases cite a clause, though many depend on it. Those are the ones that its faults fail.
std::set<uint32_t> keys_of_cases_that_test(const std::string& clause) {
  const Signatures& signatures = fault_signatures();
  std::set<uint32_t> keys;
  for (const Signature& fault : signatures.faults) {
    if (fault.clause != clause) continue;
    for (const auto& [place, symptom] : fault.failures) keys.insert(signatures.cases.at(place));
  }
  return keys;
}

CaseTest test_for(const std::string& filter, const Suite& suite) {
  if (std::ranges::count(suite.cases, filter, &Case::id) > 0) {
    return [=](const Case& one) { return one.id == filter; };
  }
  const auto is_in_id = [=](const Case& one) { return matches("*" + filter + "*", one.id); };
  const size_t dot = filter.find('.');
  if (dot == std::string::npos || layer_rank(filter.substr(0, dot)) == known_layers().size()) {
    return is_in_id;
  }
  return [=, keys = keys_of_cases_that_test(filter)](const Case& one) {
    return is_in_id(one) || std::ranges::count(one.group->clauses, filter) > 0 ||
           keys.contains(key_of_case(one)) || uses_operation(one, filter);
  };
}

InputError no_match(const std::string& filter, const std::vector<const Case*>& cases,
                    const Selection& selection) {
  std::set<std::string_view> names;
  for (const Case* one : cases) {
    names.insert({one->id, one->group->id, one->group->clauses.front()});
  }
  const std::string_view closest = closest_to(filter, {names.begin(), names.end()});
  return InputError(
      fmt::format("--filter {}: it matches no case of {}{}", printable(filter),
                  fmt::join(selection.layers, ", "),
                  closest.empty() ? "" : "; did you mean " + printable(closest) + "?"));
}

}  // namespace

std::vector<const Case*> select_cases(const Suite& suite, const Selection& selection) {
  std::vector<const Case*> in_layers;
  for (const Case& one : suite.cases) {
    if (std::ranges::count(selection.layers, one.layer) > 0) in_layers.push_back(&one);
  }
  std::set<const Case*> admitted;
  for (const std::string& filter : selection.filters) {
    const CaseTest admits = test_for(filter, suite);
    bool has_matched = false;
    for (const Case* one : in_layers) {
      if (!admits(*one)) continue;
      admitted.insert(one);
      has_matched = true;
    }
    if (!has_matched) throw no_match(filter, in_layers, selection);
  }

  std::vector<const Case*> selected;
  size_t dealt = 0;
  for (const Case* one : in_layers) {
    if ((selection.filters.empty() || admitted.contains(one)) &&
        dealt++ % selection.shards + 1 == selection.shard) {
      selected.push_back(one);
    }
  }
  return selected;
}

}  // namespace actionnet::kit
