#include "runner/judging/mismatch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "runner/judging/omitted_fields.hpp"

namespace actionnet::kit {
namespace {

std::string shown(const Json& json) { return printable(dump(json), 200); }

std::string shown(const Answer& answer) {
  if (answer.error.empty()) return shown(answer.ok);
  return printable("error " + answer.error +
                   (answer.message.empty() ? "" : " (" + answer.message + ")"));
}

// nlohmann's own == takes -1 for 2^64 - 1.
bool same_scalar(const Json& expected, const Json& actual) {
  if (expected.is_number() && actual.is_number()) {
    return expected.get<double>() == actual.get<double>();
  }
  return expected == actual;
}

// `omits` says that the expected answer may leave out a field that has its default.
std::optional<Mismatch> compare(const Json& expected, const Json& actual, bool omits);

std::optional<Mismatch> compare_objects(const Json& expected, const Json& actual, bool omits) {
  for (const auto& item : expected.items()) {
    std::optional<Mismatch> found = compare(item.value(), member(actual, item.key()), omits);
    if (!found) continue;
    if (actual.is_object() && !actual.contains(item.key())) found->actual = "no such key";
    found->path = "." + item.key() + found->path;
    if (found->body == BodyId::none && !from_json(member(expected, "id"), found->body)) {
      from_json(member(member(expected, "pair"), "b"), found->body);
    }
    return found;
  }
  for (const auto& item : actual.items()) {
    if (!omits || expected.contains(item.key())) continue;
    if (differs_from_omitted(item.key(), item.value())) {
      return Mismatch{"." + item.key(), "its default, or no such key", shown(item.value())};
    }
  }
  return std::nullopt;
}

bool is_reordered(const Json& expected, const Json& actual, bool omits) {
  constexpr size_t longest = 100;  // The test takes quadratic time.
  if (expected.size() > longest || !expected.front().is_object()) return false;
  // Not std::is_permutation, which may swap the two sides; an answer can have further keys.
  std::vector<Json> unmatched(actual.begin(), actual.end());
  for (const Json& wanted : expected) {
    const auto match = std::find_if(unmatched.begin(), unmatched.end(), [&](const Json& given) {
      return !compare(wanted, given, omits);
    });
    if (match == unmatched.end()) return false;
    unmatched.erase(match);
  }
  return true;
}

// Where a list has items missing, extra or out of order, whole items say more than a field of one.
Mismatch whole_items(const Json& expected, const Json& actual, size_t index, bool only_order) {
  const auto item = [&](const Json& list) {
    return (index < list.size() ? shown(list[index]) : "nothing") +
           (only_order ? "" : ", in a list of " + std::to_string(list.size()));
  };
  return {.expected = item(expected),
          .actual = item(actual) + (only_order ? " (the right items, in another order)" : ""),
          .only_order = only_order};
}

std::optional<Mismatch> compare_arrays(const Json& expected, const Json& actual, bool omits) {
  const size_t shared = std::min(expected.size(), actual.size());
  for (size_t i = 0; i < std::max(expected.size(), actual.size()); ++i) {
    std::optional<Mismatch> found =
        i < shared ? compare(expected[i], actual[i], omits) : Mismatch{};
    if (!found) continue;
    if (expected.size() != actual.size()) {
      found = whole_items(expected, actual, i, false);
    } else if (is_reordered(expected, actual, omits)) {
      found = whole_items(expected, actual, i, true);
    }
    found->path = fmt::format("[{}]{}", i, found->path);
    found->element = i;
    return found;
  }
  return std::nullopt;
}

std::optional<Mismatch> compare(const Json& expected, const Json& actual, bool omits) {
  if (expected.is_object() && actual.is_object()) return compare_objects(expected, actual, omits);
  if (expected.is_array() && actual.is_array()) return compare_arrays(expected, actual, omits);
  if (same_scalar(expected, actual)) return std::nullopt;
  const bool lacks_quotes = expected.is_string() && actual.is_number();
  return Mismatch{"", shown(expected),
                  shown(actual) + (lacks_quotes ? " (a number; it must be a string)" : "")};
}

}  // namespace

std::optional<Mismatch> first_mismatch(const Answer& expected, const Answer& actual,
                                       std::string_view op) {
  if (expected.error != actual.error) return Mismatch{"", shown(expected), shown(actual)};
  if (!expected.error.empty()) return std::nullopt;
  std::optional<Mismatch> found = compare(expected.ok, actual.ok, may_omit_fields(op));
  if (found && found->path.starts_with('.')) found->path.erase(0, 1);
  return found;
}

}  // namespace actionnet::kit
