#pragma once

// The limits that the specification puts on each operation's arguments. Each function is an
// `OperationForm::is_allowed`.

#include "fuzzer/variation/operation_forms.hpp"

namespace actionnet::kit::allowed {

using Check = bool(const Json& args, Earlier& earlier);

Check load, manifold, sweep, query, stage;
Check opening, reload, frames, command, events, save, restore;
Check frame_count, replay, clock, input_registry, store, seal, forget, look_up, ledger, sight,
    settle;
Check predictor, button, axis, delay, confirm, confirm_state;
Check write_inputs, held_frames, write_snapshot;
Check host, serve;
Check server, client, advance, hold, kick, disconnect;
Check view, audible, two_states, rewind, tick_rate, playhead, fade, steps, turns, write_vault;
Check room_packet, room_bytes, letter, room_server, room_client, start_round, watch;
Check hear, steer, sample, acknowledge, later_time, transfer, progress, pieces;
Check controller, confirmations, pacer, pace, track, adapt, adaptive_server, adaptive_client;
Check channel, skip, sealing_server, key, load_vault, write_owned_vault;
Check convex_manifold, convex_sweep, collider_query, later_stage, creation, later_states,
    later_snapshot, blueprints, anchors;

/// Whether it has none of the shapes, joints or characters that a port of `layer` need not know.
bool is_within_layer(const Step& step, std::string_view layer);

}  // namespace actionnet::kit::allowed
