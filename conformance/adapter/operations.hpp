#pragma once

// Each adds the operations of one part of the specification.

#include "adapter/layers/net/net_sides.hpp"

namespace actionnet::kit {

void add_math_operations(Operations& operations);
void add_physics_operations(Operations& operations);
void add_world_operations(Operations& operations, const Worlds& worlds);
void add_game_operations(Operations& operations, const Worlds& worlds, const Games& games);
void add_prediction_operations(Operations& operations, const Worlds& worlds);
void add_wire_operations(Operations& operations, const Games& games);
void add_view_operations(Operations& operations, const Games& games);
void add_room_operations(Operations& operations, const Worlds& worlds, const Games& games);
void add_net_operations(Operations& operations, const Sides& sides, const Games& games);
void add_member_operations(Operations& operations, const Sides& sides, const Games& games);
/// After those of `net`.
void add_tuning_operations(Operations& operations);

}  // namespace actionnet::kit
