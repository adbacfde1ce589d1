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

/// [world.decoding] Accepts only a legal state with a correct checksum. Encoding the result gives
/// the same bytes again.
Result<State> decode_state(std::span<const uint8_t> bytes,
                           const Features& features = built_in_features());

/// [world.hash] The hash of the static bodies is cached between calls.
uint32_t hash_state(const State& state);

/// [world.event-hash]
uint32_t hash_events(std::span<const Event> events);

uint32_t hash_solver_events(std::span<const SolverEvent> events);
/// [rollback.effect]
uint32_t hash_effects(std::span<const Effect> effects);

}  // namespace actionnet
