// The rigid bodies in a tick, and in a change of level.

#include "rigid_body_solver.hpp"

#include <map>

namespace actionnet {
namespace {

// [rollback.start]
void spawn_blueprints(const SolverContext& context, SpawnWhen when, Seat owner) {
  const Schema& schema = context.game.schema();
  Simulation sim(context.game, context.state, context.workspace);
  for (size_t i = 0; i < schema.blueprints.size(); ++i) {
    if (schema.blueprints[i].when == when) sim.spawn(static_cast<BlueprintId>(i + 1), owner);
  }
}

}  // namespace

const Solver& rigid_body_solver() {
  static constexpr RigidBodySolver solver;
  return solver;
}

// [rollback.start]
void RigidBodySolver::on_start(const SolverContext& context) const {
  spawn_blueprints(context, SpawnWhen::at_start, Seat::none);
}

// [rollback.seats]
void RigidBodySolver::on_leave(const SolverContext& context, Seat seat) const {
  Simulation sim(context.game, context.state, context.workspace);
  for (const Body& body : all_bodies(context.state.world)) {
    if (body.owner == seat) sim.apply(Despawn{body.id});
  }
}

// [rollback.seats]
void RigidBodySolver::on_join(const SolverContext& context, Seat seat) const {
  spawn_blueprints(context, SpawnWhen::per_player, seat);
}

// [world.tick]
void RigidBodySolver::step(const SolverContext& context) const {
  context.workspace.events = context.workspace.collisions.step(context.state.world);
}

// [rooms.rounds]
void RigidBodySolver::clear_level(Authority& server) const {
  const std::vector<Body> bodies = all_bodies(server.state().world);
  // From the end of each list, so that nothing has to move up.
  for (auto body = bodies.rbegin(); body != bodies.rend(); ++body) {
    if (body->owner == Seat::none) server.apply(Despawn{body->id});
  }
}

void RigidBodySolver::restore_level(const Schema& schema, const State& first,
                                    Authority& server) const {
  std::map<BodyId, BodyId> new_ids;
  for (const Body& body : all_bodies(first.world)) {
    const BodyId id = server.state().world.next_id;
    const std::span<const Collider> colliders = colliders_of(first.world, body);
    const Command spawn = colliders.empty()
                              ? Command{Spawn{body}}
                              : SpawnCompound{body, {colliders.begin(), colliders.end()}};
    if (body.owner != Seat::none || server.apply(spawn)) continue;
    new_ids[body.id] = id;
    if (const Character* character = find_character(first.world, body.id)) {
      server.apply(SetCharacter{id, character->settings});
    }
    const auto count = static_cast<uint16_t>(schema.variables.size());
    for (uint16_t i = 0; i < count; ++i) {
      if (schema.variables[i].scope != Scope::body) continue;
      const int32_t value = read_variable(first.values, {Scope::body, raw(body.id), i});
      if (value != read_variable(server.state().values, {Scope::body, raw(id), i})) {
        server.apply(SetVariable{i, raw(id), value});
      }
    }
  }
  for (Joint joint : first.world.joints.all()) {
    joint.a = new_ids[joint.a];
    joint.b = new_ids[joint.b];
    server.add_joint(joint);
  }
}

}  // namespace actionnet
