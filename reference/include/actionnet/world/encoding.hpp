#pragma once

#include <cstdint>
#include <span>

#include "actionnet/base/bytes.hpp"
#include "actionnet/physics/events.hpp"
#include "actionnet/world/effect.hpp"
#include "actionnet/world/solver_event.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

inline constexpr uint16_t state_format = 1;

/// [world.encoding] Equal states have equal bytes, on every platform.
Bytes encode_state(const State& state);

/// [world.decoding] Only a legal state with the right checksum decodes, and it encodes back to the
/// same bytes.
Result<State> decode_state(std::span<const uint8_t> bytes,
                           const Features& features = built_in_features());

/// [world.hash] Static bodies are hashed once, not at every call.
uint32_t hash_state(const State& state);

/// [world.event-hash]
uint32_t hash_events(std::span<const Event> events);

uint32_t hash_solver_events(std::span<const SolverEvent> events);
/// [rollback.effect]
uint32_t hash_effects(std::span<const Effect> effects);

}  // namespace actionnet
