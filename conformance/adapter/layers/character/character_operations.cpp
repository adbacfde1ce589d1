#include "actionnet/internal/base/sorted.hpp"
#include "actionnet/internal/physics/stages.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Answer moves_of_characters(const PlainWorld& given) {
  return with_world(given, second_solver_revision, [](World& world) {
    stages::Scene scene;
    stages::fly(world, scene);
    stages::find_pairs(scene);
    stages::find_contacts(world, scene);
    stages::bounce(scene);
    stages::solve(scene);
    stages::plan_paths(scene);
    stages::guard(scene);
    stages::move_characters(world, scene);
    Json moves = Json::array();
    for (const stages::Actor& actor : scene.movers()) {
      if (!actor.is_character) continue;
      moves.push_back({{"id", raw(actor.body->id)},
                       {"move", to_json(actor.moving.path.move)},
                       {"velocity", to_json(actor.own_velocity)},
                       {"record", to_json(*find_character(world, actor.body->id))}});
    }
    return Answer{moves};
  });
}

void add_character_operations(OperationTable& table) {
  table.operations["character.move"] = taking<PlainWorld>(moves_of_characters);
}

}  // namespace

Layer character_layer() {
  return {.name = "character", .order = 160, .add_operations = add_character_operations};
}

}  // namespace actionnet::kit
