#include "obligations/tool/faults.hpp"

#include <fmt/format.h>

#include "adapter/json.hpp"
#include "io/files.hpp"

namespace actionnet::kit {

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
  return fmt::format("A corner of the reference's `{}`: {}.",
                     fault.key.substr(first + 3, last - first - 3), fault.key.substr(last + 3));
}

}  // namespace actionnet::kit
