#pragma once

// What the cases that play the parlour share.

#include "adapter/layers/rooms/room_operations.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"
#include "generator/scenes/parlour_scenes.hpp"

namespace actionnet::kit {

inline GameId parlour_id() { return id_of(parlour().schema()); }
inline Hex hex_of(const State& state) { return {encode_state(state)}; }

inline constexpr Identity ann{0x8000'0000'0000'0007};  // Past a double, and past an int64.
inline constexpr Identity bob{12};
inline constexpr Identity cat{13};

}  // namespace actionnet::kit
