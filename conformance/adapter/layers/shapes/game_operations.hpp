#pragma once

#include "adapter/adapter.hpp"

namespace actionnet::kit {

/// `shapes.blueprints` and `shapes.view`: what revision 2 adds to games and to rooms.
void add_shape_game_operations(Operations& operations);

}  // namespace actionnet::kit
