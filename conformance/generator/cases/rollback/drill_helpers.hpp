#pragma once

// What the cases that play the drill or the organ share.

#include <array>
#include <initializer_list>
#include <string>
#include <utility>

#include "actionnet/internal/games/organ.hpp"
#include "actionnet/world/world_manager.hpp"
#include "generator/generate.hpp"
#include "generator/random/random_frames.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {

using Frames = std::vector<Frame>;

inline GameId drill_id() { return id_of(drill().schema()); }

inline const Organ& organ() {
  static const Organ game;
  return game;
}

inline void begin_from(const State& state, Recorder& recorder) {
  recorder.begin_case("rollback.load", "w", drill_id(), Hex{encode_state(state)});
}

inline Frame commanding(std::vector<Command> commands) { return {.commands = std::move(commands)}; }

/// Where a case may begin: far from the wrap, just before it, and just before an int32's.
inline constexpr std::array origins{Tick{100'000}, Tick{UINT32_MAX - 2}, Tick{INT32_MAX - 2}};

}  // namespace actionnet::kit
