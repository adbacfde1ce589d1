#pragma once

// [rooms.blend] A world between two ticks, for drawing and for lag compensation.

#include "actionnet/world/state.hpp"

namespace actionnet {

namespace limits {
inline constexpr int32_t blended_ticks = 128;
}  // namespace limits

/// Names a picture, so that a server can make the same one.
struct Moment {
  Tick tick{};         ///< Of the earlier state.
  uint8_t span = 0;    ///< Ticks to the later.
  uint16_t parts = 0;  ///< 256ths of a tick after the earlier.

  friend bool operator==(const Moment&, const Moment&) = default;
  static constexpr auto fields() {
    return field_list(Field{"tick", &Moment::tick}, Field{"span", &Moment::span},
                      Field{"parts", &Moment::parts});
  }
};

struct Picture {
  /// Every mover is in `awake`, and there are no contacts. It can be drawn and queried, but not
  /// stepped.
  World world;
  Moment moment;
  SolverSections sections;
};

}  // namespace actionnet
