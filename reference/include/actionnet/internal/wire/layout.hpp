#pragma once

#include <cstdint>

#include "actionnet/internal/physics/range_check.hpp"
#include "actionnet/world/schema.hpp"

namespace actionnet {

/// [wire.hello] As much of a schema as it takes to send inputs.
struct Layout {
  uint8_t tick_rate = 60;
  uint8_t max_players = 0;
  uint8_t buttons = 0;
  ShortList<int16_t, limits::axes> axes;  ///< The steps of each.

  static constexpr auto fields() {
    return field_list(Field{"tick_rate", &Layout::tick_rate},
                      Field{"max_players", &Layout::max_players},
                      Field{"buttons", &Layout::buttons}, Field{"axes", &Layout::axes});
  }
};

/// [wire.hello]
Layout layout_of(const Schema& schema);
/// [wire.inputs] One with that layout, and nothing else; its buttons and axes have no names.
Schema schema_with(const Layout& layout);

/// [wire.decoding]
[[nodiscard]] RangeCheck check_layout(const Layout& layout);

}  // namespace actionnet
