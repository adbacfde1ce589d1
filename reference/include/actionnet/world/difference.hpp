#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "actionnet/world/state.hpp"

namespace actionnet {

enum class StatePart : uint8_t { state, settings, body, contact, overlap };

/// One field in which two states differ.
struct Difference {
  StatePart part{};
  BodyId body{};      ///< The body, or body b of a contact or an overlap.
  BodyId other{};     ///< Body a of a contact or an overlap.
  std::string field;  ///< Such as "velocity.x"; "exists" if only one state has the thing at all.
  std::string left;
  std::string right;

  friend bool operator==(const Difference&, const Difference&) = default;
};

/// The first `most` differences: counters, settings, bodies by id, contacts, then overlaps.
std::vector<Difference> differences(const State& left, const State& right, size_t most = SIZE_MAX);

/// What differs, without the values: "body 7 velocity.x" or "contact 4-7 exists".
std::string location_of(const Difference& difference);

}  // namespace actionnet
