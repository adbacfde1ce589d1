#pragma once

// [rooms.blend] A picture is a world interpolated between two ticks, for drawing and for lag
// compensation.

#include "actionnet/world/state.hpp"

namespace actionnet {

namespace limits {
inline constexpr int32_t blended_ticks = 128;
}  // namespace limits

/// Identifies a picture, so that a server can reconstruct it.
struct Moment {
  Tick tick{};         ///< The tick of the earlier state.
  uint8_t span = 0;    ///< Ticks from the earlier state to the later state.
  uint16_t parts = 0;  ///< Time after the earlier state, in 1/256 of a tick.

  friend bool operator==(const Moment&, const Moment&) = default;
  static constexpr auto fields() {
    return field_list(Field{"tick", &Moment::tick}, Field{"span", &Moment::span},
                      Field{"parts", &Moment::parts});
  }
};

struct Picture {
  /// Every moving body is in `awake`, and there are no contacts. This world can be drawn and
  /// queried, but not stepped.
  World world;
  Moment moment;
  SolverSections sections;
};

}  // namespace actionnet
