#include "fuzzer/variation/operation_forms.hpp"

#include <map>

#include "adapter/layers/math/math_operations.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "fuzzer/variation/allowed_requests.hpp"

namespace actionnet::kit {
namespace {

using Forms = std::vector<OperationForm>;
constexpr bool with_errors = true;

Forms physics_forms() {
  using enum Form;
  Forms forms{
      {"math.xxhash32", {bytes, decimal}},
      {"math.random_seed", {decimal}},
      {"physics.body", {value}, nullptr, with_errors},
      {"physics.impulse", {value, value}, allowed::load, with_errors},
      {"physics.force", {value, value}, allowed::load, with_errors},
      {"physics.manifold", {value, value}, allowed::manifold},
      {"physics.sweep", {value, value, value, value, value}, allowed::sweep},
      {"physics.point_query", {world, value, value}, allowed::query, with_errors},
      {"physics.overlap_query", {world, value, value}, allowed::query, with_errors},
      {"physics.ray_query", {world, value, value, value}, allowed::query, with_errors},
      {"extremes.apply_normal", {fixed, value, value}},
      {"extremes.apply_tangent", {fixed, value, value}},
      {"extremes.normal_impulses", {fixed, value, value, value}},
      {"extremes.friction_impulse", {fixed, value, value, value}},
      {"extremes.impact", {fixed, value, value, value, value}},
      {"extremes.goal", {value}},
      {"extremes.until", {value, value}},
      {"world.create", {fixed, settings, decimal, value}, allowed::opening, with_errors},
      {"world.load", {fixed, any_state}, allowed::reload, with_errors},
      {"world.step", {fixed, frames}, allowed::frames},
      {"world.apply", {fixed, command}, allowed::command, with_errors},
      {"world.hash", {fixed}},
      {"world.events", {fixed}, allowed::events},
      {"world.encode", {fixed}},
      {"world.save", {fixed, value}, allowed::save},
      {"world.restore", {fixed, value}, allowed::restore},
  };
  for (const MathOperation& math : math_operations()) {
    forms.push_back({"math." + std::string(math.name), std::vector(math.domains.size(), decimal),
                     nullptr, with_errors});
  }
  for (const StageOperation& stage : stage_operations) {
    forms.push_back({std::string(stage.op), {world}, allowed::stage});
  }
  return forms;
}

Forms shape_forms() {
  using enum Form;
  Forms forms{
      {"shapes.pieces", {value}, nullptr, with_errors},
      {"shapes.mass", {value, value}, nullptr, with_errors},
      {"shapes.manifold", {figure, figure}, allowed::convex_manifold},
      {"shapes.sweep", {figure, figure, value, value, value}, allowed::convex_sweep},
      {"shapes.point_query", {world, value, value}, allowed::collider_query, with_errors},
      {"shapes.overlap_query", {world, figure, value}, allowed::collider_query, with_errors},
      {"shapes.ray_query", {world, value, value, value}, allowed::collider_query, with_errors},
      {"shapes.cast_query", {world, figure, value, value}, allowed::collider_query, with_errors},
      {"shapes.create", {fixed, settings, decimal, value}, allowed::creation, with_errors},
      {"shapes.load", {fixed, any_state}, allowed::reload, with_errors},
      {"shapes.start", {fixed, fixed, decimal}, allowed::opening},
      {"shapes.write_snapshot", {state, state, fixed}, allowed::later_states},
      {"shapes.read_snapshot", {state, ticks, bytes}, allowed::later_snapshot, with_errors},
      {"shapes.blueprints", {fixed, value, frames}, allowed::blueprints},
      {"shapes.view", {world, value, value, value}, allowed::later_stage},
      {"joints.anchor", {value, value, value, value, value}, allowed::anchors},
      {"joints.rows", {world}, allowed::later_stage},
      {"joints.read", {fixed, value}, nullptr, with_errors},
      {"character.move", {world}, allowed::later_stage},
  };
  for (const StageOperation& stage : stage_operations) {
    forms.push_back(
        {operation_for(second_solver_revision, stage.op), {world}, allowed::later_stage});
  }
  return forms;
}

Forms rollback_forms() {
  using enum Form;
  return {
      {"rollback.start", {fixed, fixed, decimal}, allowed::opening, with_errors},
      {"rollback.load", {fixed, game, any_state}, allowed::opening, with_errors},
      {"rollback.effects", {fixed}, allowed::events},
      {"rollback.write_frames", {fixed, frames}, allowed::frames},
      {"rollback.read_frames", {fixed, value, bytes}, allowed::frame_count, with_errors},
      {"rollback.replay", {fixed, replay}, allowed::replay, with_errors},
      {"rollback.clock", {fixed, value, value, value}, allowed::clock},
      {"rollback.pace", {fixed, value}},
      {"rollback.elapse", {fixed, value}},
      {"rollback.inputs", {fixed, ticks, value, value}, allowed::input_registry},
      {"rollback.store", {fixed, value, value}, allowed::store},
      {"rollback.seal", {fixed, ticks}, allowed::seal},
      {"rollback.forget", {fixed, value}, allowed::forget},
      {"rollback.look_up", {fixed, value, ticks}, allowed::look_up},
      {"rollback.states", {fixed, value}},
      {"rollback.play", {fixed, frames}, allowed::frames},
      {"rollback.restore", {fixed, ticks}, nullptr, with_errors},
      {"rollback.ledger", {fixed, value}, allowed::ledger},
      {"rollback.sight", {fixed, value}, allowed::sight},
      {"rollback.unclaim", {fixed}},
      {"rollback.settle", {fixed, value, ticks}, allowed::settle},
      {"rollback.predictor", {fixed, fixed, value}, allowed::predictor},
      {"rollback.button", {fixed, value, value}, allowed::button},
      {"rollback.axis", {fixed, value, value, value}, allowed::axis},
      {"rollback.delay", {fixed, value}, allowed::delay},
      {"rollback.advance", {fixed}},
      {"rollback.confirm", {fixed, ticks, frame}, allowed::confirm, with_errors},
      {"rollback.confirm_state", {fixed, state, value}, allowed::confirm_state, with_errors},
      {"rollback.reconcile", {fixed}},
      {"rollback.ghost", {fixed}},
      {"rollback.predicted", {fixed}},
      {"games.host", {fixed, decimal}, allowed::host},
      {"games.serve", {fixed, frames}, allowed::serve},
  };
}

Forms net_forms() {
  using enum Form;
  return {
      {"wire.encode", {value}},
      {"wire.decode", {packet}, nullptr, with_errors},
      {"wire.expand", {value, value}},
      {"wire.write_inputs", {value, value}, allowed::write_inputs},
      {"wire.read_inputs", {value, value, bytes}, nullptr, with_errors},
      {"wire.write_frames", {fixed, value, frames}, allowed::held_frames},
      {"wire.read_frames", {fixed, value, value, bytes}, allowed::held_frames, with_errors},
      {"wire.write_snapshot", {state, state, value}, allowed::write_snapshot},
      {"wire.read_snapshot", {state, ticks, bytes}, nullptr, with_errors},
      {"net.server", {fixed, fixed, state, value, value}, allowed::server},
      {"net.client", {fixed, fixed, value}, allowed::client},
      {"net.advance", {fixed, updates, datagrams}, allowed::advance},
      {"net.hold", {fixed, value}, allowed::hold},
      {"net.give", {fixed, command}, allowed::command},
      {"net.kick", {fixed, value, text}, allowed::kick},
      {"net.disconnect", {fixed, value}, allowed::disconnect},
      {"net.close", {fixed}},
      {"tuning.meter", {fixed, fixed}, allowed::opening},
      {"tuning.trips", {fixed, value}},
      {"tuning.arrivals", {fixed, value}},
      {"tuning.adjuster", {fixed, fixed, value}, allowed::tick_rate},
      {"tuning.hear", {fixed, value}, allowed::hear},
      {"tuning.space", {fixed, value}},
      {"tuning.lag", {fixed, value}},
      {"tuning.steer", {fixed, value, value}, allowed::steer},
      {"tuning.window", {fixed, fixed}, allowed::opening},
      {"tuning.sample", {fixed, ticks}, allowed::sample},
      {"tuning.acknowledge", {fixed, ticks}, allowed::acknowledge},
      {"tuning.send", {fixed, value}, allowed::later_time},
      {"tuning.transfer", {fixed, fixed, value, value, value}, allowed::transfer},
      {"tuning.progress", {fixed, value, bytes}, allowed::progress},
      {"tuning.pieces", {fixed, value, value}, allowed::pieces},
      {"tuning.server", {fixed, fixed, fixed, state, value, value}, allowed::server},
      {"tuning.client", {fixed, fixed, fixed, value}, allowed::client},
  };
}

Forms room_forms() {
  using enum Form;
  return {
      {"rooms.view", {game, state, value, value}, allowed::view},
      {"rooms.audible", {game, state, value, value}, allowed::audible},
      {"rooms.blend", {state, state, value}, allowed::two_states},
      {"rooms.playhead", {fixed, value}, allowed::tick_rate},
      {"rooms.advance_playhead", {fixed, value}, allowed::playhead},
      {"rooms.corrections", {fixed}, allowed::opening},
      {"rooms.correct", {fixed, state, state}, allowed::two_states},
      {"rooms.cut", {fixed, state, state}, allowed::two_states},
      {"rooms.fade", {fixed, value}, allowed::fade},
      {"rooms.rewind", {states, ticks, value, value, value}, allowed::rewind},
      {"rooms.request", {fixed, value, value}, allowed::steps},
      {"rooms.transact", {fixed, value}, allowed::steps},
      {"rooms.shut", {fixed}},
      {"rooms.turns", {ticks, value}, allowed::turns},
      {"rooms.write_vault", {fixed, value}, allowed::write_vault},
      {"rooms.read_vault", {fixed, vault}, nullptr, with_errors},
      {"rooms.encode", {value}, allowed::room_packet},
      {"rooms.decode", {packet}, allowed::room_bytes, with_errors},
      {"rooms.write_letter", {value}, allowed::letter},
      {"rooms.read_letter", {letter}, nullptr, with_errors},
      {"rooms.write_values", {fixed, value, value}, nullptr, with_errors},
      {"rooms.read_values", {fixed, value, bytes}, nullptr, with_errors},
      {"rooms.server", {fixed, game, state, value, value, value}, allowed::room_server},
      {"rooms.client", {fixed, fixed, value, value}, allowed::room_client},
      {"rooms.start_round", {fixed, value, value}, allowed::start_round},
      {"rooms.kick", {fixed, decimal}},
      {"rooms.watch", {fixed, decimal, value}, allowed::watch},
      {"rooms.seen", {fixed, decimal, value}},
      {"rooms.send", {fixed, decimal, value, value}, nullptr, with_errors},
      {"rooms.ask", {fixed, value}, nullptr, with_errors},
      {"rooms.news", {fixed}},
  };
}

Forms connection_forms() {
  using enum Form;
  return {
      {"links.controller", {fixed, value, value}, allowed::controller},
      {"links.confirm", {fixed, value}, allowed::confirmations},
      {"links.pacer", {fixed, fixed, value, value}, allowed::pacer},
      {"links.pace", {fixed, value}, allowed::pace},
      {"links.tracker", {fixed, value}, allowed::tick_rate},
      {"links.track", {fixed, value}, allowed::track},
      {"links.adjuster", {fixed, value}, allowed::tick_rate},
      {"links.input_delay", {fixed, value, value}, allowed::tick_rate},
      {"links.adapt", {fixed, value}, allowed::adapt},
      {"links.server", {fixed, fixed, state, value, value, value}, allowed::adaptive_server},
      {"links.client", {fixed, fixed, value, value, value}, allowed::adaptive_client},
      {"sealing.public_key", {bytes}},
      {"sealing.noise", {bytes, fixed, fixed, fixed}},
      {"sealing.channel", {fixed, value}, allowed::channel},
      {"sealing.seal", {fixed, value}},
      {"sealing.skip", {fixed, value}, allowed::skip},
      {"sealing.open", {fixed, value}},
      {"sealing.server", {fixed, value, value}, allowed::sealing_server},
      {"sealing.client", {fixed, fixed, value}, allowed::client},
      {"sealing.receive", {fixed, value, value}, allowed::later_time},
      {"sealing.update", {fixed, value}, allowed::later_time},
      {"sealing.send", {fixed, value, bytes}},
      {"sealing.close", {fixed, value}},
      {"identities.key", {fixed, value, fixed}, allowed::key},
      {"identities.load", {fixed, vault, value}, allowed::load_vault, with_errors},
      {"identities.owners", {fixed}},
      {"identities.write_vault", {fixed, value, value}, allowed::write_owned_vault},
      {"identities.read_vault", {fixed, vault}, nullptr, with_errors},
  };
}

}  // namespace

const OperationForm* form_of(std::string_view op) {
  static const auto table = [] {
    std::map<std::string, OperationForm, std::less<>> all;
    for (const auto forms :
         {physics_forms, shape_forms, rollback_forms, net_forms, room_forms, connection_forms}) {
      for (const OperationForm& form : forms()) all[form.op] = form;
    }
    return all;
  }();
  const auto found = table.find(op);
  return found == table.end() ? nullptr : &found->second;
}

Features features_for(std::string_view op) {
  const bool is_later =
      op.starts_with("shapes.") || op.starts_with("joints.") || op.starts_with("character.");
  return {is_later ? second_solver_revision : first_solver_revision};
}

const Game* game_in(const Json& args) {
  static const Games games = with_sample_games({});
  for (const Json& arg : args) {
    if (GameId id; arg.contains("schema") && from_json(arg, id)) return find_game(games, id.name);
  }
  return nullptr;
}

bool may_be_asked(const std::vector<Step>& requests, std::string_view layer) {
  Earlier earlier{layer};
  for (const Step& step : requests) {
    const OperationForm* form = form_of(step.op);
    if (form == nullptr || step.args.size() != form->arguments.size()) return false;
    if (!allowed::is_within_layer(step, layer)) return false;
    if (const Game* game = game_in(step.args)) earlier.schema = &game->schema();
    if (form->is_allowed != nullptr && !form->is_allowed(step.args, earlier)) return false;
    earlier.previous = &step;
  }
  return !requests.empty();
}

}  // namespace actionnet::kit
