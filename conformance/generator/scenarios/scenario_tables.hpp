#pragma once

// What the readers of a scenario's tables share. Each throws InputError.

#include <string_view>
#include <vector>

#include "actionnet/internal/physics/range_check.hpp"
#include "generator/scenarios/scenario.hpp"
#include "generator/scenarios/toml_table.hpp"

namespace actionnet::kit {

/// Says a broken limit again in the scenario's keys and units. `key` overrides the field's own
/// name.
void enforce(const RangeCheck& check, const TomlTable& table, std::string_view key = {});

/// The place of `wanted`, which `key` gave, among `names`. `noun` is what they name.
size_t index_among(const std::vector<std::string_view>& names, std::string_view wanted,
                   std::string_view noun, const TomlTable& table, std::string_view key);

/// Of one of a schema's lists.
std::vector<std::string_view> names_in(const auto& declarations) {
  std::vector<std::string_view> names;
  names.reserve(declarations.size());
  for (const auto& declaration : declarations) names.push_back(name_in(declaration));
  return names;
}

/// `tick`, and `until` if it is there.
TickSpan read_ticks(const TomlTable& table, const Scenario& scenario);
/// The seat that `player` gives, which some [[player]] must have.
Seat read_seat(const TomlTable& table, const Scenario& scenario);

/// [[player]] and [[input]].
void read_players(const TomlTable& root, Scenario& scenario);
/// [[command]] and [[rewind]], after the bodies and the players.
void read_timeline(const TomlTable& root, Scenario& scenario);

}  // namespace actionnet::kit
