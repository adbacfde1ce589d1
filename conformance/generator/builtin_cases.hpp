#pragma once

// The suite's own cases, other than its scenarios.

#include "generator/generate.hpp"

namespace actionnet::kit {

void add_math_cases(VectorFiles& files);
void add_shape_cases(VectorFiles& files);
void add_stage_cases(VectorFiles& files);
void add_wide_product_cases(VectorFiles& files);
void add_world_cases(VectorFiles& files);
void add_game_cases(VectorFiles& files);
void add_registry_cases(VectorFiles& files);
void add_prediction_cases(VectorFiles& files);
void add_replay_cases(VectorFiles& files);
void add_soccer_cases(VectorFiles& files);
void add_packet_cases(VectorFiles& files);
void add_snapshot_cases(VectorFiles& files);
void add_server_cases(VectorFiles& files);
void add_server_corner_cases(VectorFiles& files);
void add_client_cases(VectorFiles& files);
void add_client_corner_cases(VectorFiles& files);
void add_view_cases(VectorFiles& files);
void add_drawing_cases(VectorFiles& files);
void add_inventory_cases(VectorFiles& files);
void add_letter_cases(VectorFiles& files);
void add_room_server_cases(VectorFiles& files);
void add_room_corner_cases(VectorFiles& files);
void add_room_client_cases(VectorFiles& files);
void add_room_detail_cases(VectorFiles& files);
void add_tuning_cases(VectorFiles& files);
void add_steady_cases(VectorFiles& files);
void add_recorded_match_cases(VectorFiles& files);
void add_organ_cases(VectorFiles& files);
void add_annexe_cases(VectorFiles& files);
void add_tie_cases(VectorFiles& files);
void add_capacity_cases(VectorFiles& files);

}  // namespace actionnet::kit
