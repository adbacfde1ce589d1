#include "generator/scenarios/scenario_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "generator/scenarios/scenario_units.hpp"
#include "io/text.hpp"

namespace actionnet::kit {

void enforce(const RangeCheck& check, const TomlTable& table, std::string_view key) {
  if (!check.violation()) return;
  const auto [field, value, low, high, reason] = *check.violation();
  double units = field == "spin" ? spin_per_degree : pixel;
  if (field == "shape") key = table.has("box") ? "box" : "circle";
  if (field == "offset") key = "at";
  if (key.empty()) key = field.starts_with("wall_") ? field.substr(5) : field;
  if (key == "box") units /= 2;
  const auto shown = [units](int64_t limit) {
    return fmt::format("{:.13g}", std::trunc(static_cast<double>(limit) / units * 1000) / 1000);
  };
  std::string allowed = low == high ? shown(low) : "from " + shown(low) + " to " + shown(high);
  if (!reason.empty()) allowed += " " + std::string(reason);
  if (field == "mass") allowed += ", or 0 for a static body";
  if (reason == "for a static body") {
    allowed += "; for one that moves and cannot be pushed, write kinematic = true";
  }
  table.complain(key, fmt::format("{} is past a limit; it must be {}", table.quote(key), allowed));
}

size_t index_among(const std::vector<std::string_view>& names, std::string_view wanted,
                   std::string_view noun, const TomlTable& table, std::string_view key) {
  const auto found = std::find(names.begin(), names.end(), wanted);
  if (found != names.end()) return found - names.begin();
  const std::string_view closest = closest_to(wanted, names);
  const std::string advice = !closest.empty() ? fmt::format("did you mean \"{}\"?", closest)
                             : names.empty()
                                 ? "there is none at all"
                                 : fmt::format("the names are {}", fmt::join(names, ", "));
  table.complain(key, fmt::format("no {} is called \"{}\"; {}", noun, wanted, advice));
}

TickSpan read_ticks(const TomlTable& table, const Scenario& scenario) {
  table.require("tick", "tick = TICK");
  const int64_t first = table.whole("tick", 1, scenario.ticks, 0);
  return {static_cast<uint32_t>(first),
          static_cast<uint32_t>(table.whole("until", first, scenario.ticks, first))};
}

}  // namespace actionnet::kit
