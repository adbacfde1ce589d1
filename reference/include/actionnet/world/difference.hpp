#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "actionnet/world/commands.hpp"
#include "actionnet/world/effect.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

enum class StatePart : uint8_t { state, settings, player, body, contact, overlap };

/// One field in which two states differ.
struct Difference {
  StatePart part{};
  Seat seat{};     ///< The player.
  BodyId body{};   ///< The body, or body b of a contact or an overlap.
  BodyId other{};  ///< Body a of a contact or an overlap.
  /// For example "velocity.x" or "variables.cooldown". It is "exists" if the object is in only one
  /// of the states.
  std::string field;
  std::string left;
  std::string right;

  friend bool operator==(const Difference&, const Difference&) = default;
};

/// Returns the first `most` differences. Causes come before their usual effects: the tick,
/// settings, players, variables, bodies by id, contacts, overlaps, then counters. `schema` supplies
/// the names of the variables.
std::vector<Difference> differences(const State& left, const State& right, size_t most = SIZE_MAX,
                                    const Schema& schema = {});

/// Writes the first difference to `found`, reusing its memory. Returns false if there is none.
bool find_difference(const State& left, const State& right, const Schema& schema,
                     Difference& found);

/// What differs, without the values: "body 7 velocity.x" or "contact 4-7 exists".
std::string location_of(const Difference& difference);

/// The first field in which two schemas, frames or lists of effects differ. They must differ.
Difference first_difference(const Schema& left, const Schema& right);
Difference first_difference(const Frame& left, const Frame& right);
Difference first_difference(const std::vector<Effect>& left, const std::vector<Effect>& right);

}  // namespace actionnet
