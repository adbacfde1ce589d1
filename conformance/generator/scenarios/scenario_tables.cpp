#include "generator/scenarios/scenario_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "generator/scenarios/scenario_units.hpp"
#include "runner/diagnosis/body_names.hpp"

namespace actionnet::kit {

void enforce(const RangeCheck& check, const TomlTable& table, std::string_view key, double units) {
  if (!check.violation()) return;
  const auto [field, value, low, high, reason] = *check.violation();
  if (field == "spin") units = spin_per_degree;
  if (field == "the number of chains") {
    table.complain(
        outline_key_of(table),
        "a chain has no mass, so its body cannot be dynamic; write mass = 0 or kinematic = true");
  }
  // These fields are named in words, and have no key of their own.
  if (field.starts_with("the ") || field == "a point") {
    const double divisor = field.starts_with("the number") ? 1 : pixel;
    const auto in_file = [&](int64_t amount) { return static_cast<double>(amount) / divisor; };
    table.complain(
        outline_key_of(table),
        fmt::format("{} is {:.13g}, but must be from {:.13g} to {:.13g}{}{}", field, in_file(value),
                    in_file(low), in_file(high), reason.empty() ? "" : " ", reason));
  }
  if (field == "shape" || field == "half") key = outline_key_of(table);
  if (field == "offset" && key != "offset") key = "at";
  if (key.empty()) key = field.starts_with("wall_") ? field.substr(5) : field;
  if (key == "box") units /= 2;
  const auto shown = [units](int64_t limit) {
    return fmt::format("{:.13g}", std::trunc(static_cast<double>(limit) / units * 1000) / 1000);
  };
  std::string allowed = low == high ? shown(low) : "from " + shown(low) + " to " + shown(high);
  if (!reason.empty()) allowed += " " + std::string(reason);
  if (key == "capsule") allowed += ", for the radius and for half the length with the radius";
  if (field == "mass") allowed += ", or 0 for a static body";
  if (reason == "for a static body") {
    allowed += "; for one that moves and cannot be pushed, write kinematic = true";
  }
  table.complain(key, fmt::format("{} is past a limit; it must be {}", table.quote(key), allowed));
}

void refuse_keys(const TomlTable& table, std::initializer_list<std::string_view> keys,
                 const std::string& why) {
  for (const std::string_view key : keys) {
    if (table.has(key)) table.complain(key, why + "; remove this line");
  }
}

void require_second_revision(const TomlTable& table, std::string_view key,
                             const Scenario& scenario) {
  if (scenario.revision() > first_solver_revision) return;
  throw NeedsSecondRevision(fmt::format(
      "{}: {}: this needs solver revision 2, and {}", table.source_of(key), key,
      scenario.schema().settings.solver == first_solver_revision ? "the game has revision 1"
                                                                 : "the file has solver = 1"));
}

BodyLookup::BodyLookup(const Scenario& scenario) {
  for (const auto& [id, name] :
       with_blueprint_names(scenario.names, scenario.start, scenario.schema())) {
    ids_.emplace(name, id);
  }
}

BodyId BodyLookup::find(const std::string& name, const TomlTable& table,
                        std::string_view key) const {
  const auto [first, end] = ids_.equal_range(name);
  if (first == end) {
    if (ids_.contains(name + ".1")) {
      table.complain(key, fmt::format(R"("{0}" is a grid; name one of it, such as "{0}.1")", name));
    }
    std::vector<std::string_view> names;
    for (const auto& [known, id] : ids_) names.push_back(known);
    index_among(names, name, "body", table, key);
  }
  if (std::next(first) != end) {
    table.complain(key, "several bodies have this name; give each its own, or write the id of one");
  }
  return first->second;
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
