#pragma once

// What the readers of a scenario's tables share. Each throws InputError.

#include <map>
#include <string_view>
#include <vector>

#include "actionnet/internal/physics/range_check.hpp"
#include "generator/scenarios/scenario.hpp"
#include "generator/scenarios/toml_table.hpp"
#include "io/text.hpp"

namespace actionnet::kit {

/// Says a broken limit again in the scenario's keys and units. `key` overrides the field's own
/// name, and `units` are the specification's units in one of the scenario's.
void enforce(const RangeCheck& check, const TomlTable& table, std::string_view key = {},
             double units = pixel);
void refuse_keys(const TomlTable& table, std::initializer_list<std::string_view> keys,
                 const std::string& why);

/// For a scenario that was read with revision 1, and has something that only revision 2 has.
struct NeedsSecondRevision : InputError {
  using InputError::InputError;
};
void require_second_revision(const TomlTable& table, std::string_view key,
                             const Scenario& scenario);

/// Finds the bodies that are there from the start, or that the file spawns, by name.
class BodyLookup {
 public:
  explicit BodyLookup(const Scenario& scenario);
  /// `key` gave the name.
  BodyId find(const std::string& name, const TomlTable& table, std::string_view key) const;

 private:
  std::multimap<std::string, BodyId> ids_;
};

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

/// If there are colliders, the shape is a compound that has no number yet.
struct BodyShape {
  Shape shape;
  std::vector<Collider> colliders;
};
/// The key that gives the table's outline, such as "box", or "shape" if it has several.
std::string_view outline_key_of(const TomlTable& table);
BodyShape read_shape(const TomlTable& body);
std::optional<CharacterSettings> read_character(const TomlTable& body);

/// [[joint]]. `start` has the bodies, and gets the joints too.
void read_joints(const TomlTable& root, WorldManager& start, Scenario& scenario);
/// The specification's units in one of `motor_speed`.
double motor_units_of(JointKind kind);

/// [[player]] and [[input]].
void read_players(const TomlTable& root, Scenario& scenario);
/// [[command]] and [[rewind]], after the bodies and the players.
void read_timeline(const TomlTable& root, Scenario& scenario);

}  // namespace actionnet::kit
