#include "obligations/tool/faults.hpp"

#include <fmt/format.h>

#include "adapter/json.hpp"
#include "io/files.hpp"

namespace actionnet::kit {
namespace {

// By the start of a situation's name.
constexpr std::array<std::pair<std::string_view, std::string_view>, 34> situations{{
    {"true", "A condition holds, and that decides the answer."},
    {"false", "A condition does not hold, and that decides the answer."},
    {"equal", "Two values that are compared are equal."},
    {"one less", "Two values that are compared differ by 1."},
    {"one more", "Two values that are compared differ by 1."},
    {"less", "Two values that are tested for equality differ."},
    {"greater", "Two values that are tested for equality differ."},
    {"across", "An unsigned number is past 2^31, or has wrapped around."},
    {"the first is", "The choice of a minimum or a maximum decides the answer."},
    {"the second is", "The choice of a minimum or a maximum decides the answer."},
    {"below", "A value is below the range that it is clamped to."},
    {"above", "A value is above the range that it is clamped to."},
    {"beyond 32", "A product has more than 32 bits."},
    {"beyond 53", "A product has more bits than a double holds."},
    {"negative", "A negative value is rounded, or its magnitude is taken."},
    {"positive", "A positive quotient is rounded."},
    {"exact", "A quotient is exact."},
    {"a ", "A quotient is halfway between two integers."},
    {"none", "A list is empty."},
    {"one", "A list has one item."},
    {"the first of", "The first of several items decides the answer."},
    {"the last of", "The last of several items decides the answer."},
    {"their order", "The order of several items decides the answer."},
    {"together", "Two errors apply together."},
    {"the state", "A refusal leaves the state unchanged."},
    {"before ", "The order of two steps decides the answer."},
    {"outside ", "A step does not depend on a condition that is next to it."},
    {"with", "A step does not depend on a condition that is next to it."},
    {"where ", "A step applies to an unusual body, member, peer or value too."},
    {"holds 0", "A value of 0 is not the same as no value."},
    {"the same low", "Two values that are tested for equality differ only in their high bits."},
    {"over 2^31", "Two values that are compared are more than 2^31 apart."},
    {"more than", "A list has more than 16 items."},
    {"after the", "The order of two steps decides the answer."},
}};

std::string_view in_words(std::string_view situation) {
  for (const auto& [start, sentence] : situations) {
    if (situation.starts_with(start)) return sentence;
  }
  return situation == "its effect" ? "One step of the clause decides the answer."
                                   : "A value is at a limit, or just past it.";
}

}  // namespace

Faults read_faults(const std::filesystem::path& path) {
  const Json listed = Json::parse(read_text(path));
  Faults faults;
  for (const Json& one : listed["faults"]) {
    const Json& then = one["then_probe"];
    faults.push_back({one["key"], one["clause"], one["place"], one["probe"], one["is_obligation"],
                      then.is_null() ? probe::no_probe : then.get<probe::Number>(),
                      one["shows_state"], one["is_choice"]});
  }
  probe::prepare(listed["probes"]);
  return faults;
}

Faults choices_among(const Faults& faults) {
  Faults choices = faults;
  std::erase_if(choices, [](const Fault& fault) { return !fault.is_choice; });
  return choices;
}

std::string purpose_of(const Fault& fault) {
  const size_t first = fault.key.find(" | ");
  const size_t last = fault.key.rfind(" | ");
  if (fault.is_misreading()) return fault.key.substr(first + 3);
  return fmt::format("{} In the reference, that is `{}`.", in_words(fault.key.substr(last + 3)),
                     fault.key.substr(first + 3, last - first - 3));
}

}  // namespace actionnet::kit
