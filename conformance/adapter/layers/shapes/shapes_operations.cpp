#include "adapter/layers/shapes/shapes_operations.hpp"

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/piece_set.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/game_operations.hpp"
#include "adapter/layers/shapes/side_operations.hpp"
#include "adapter/layers/wire/wire_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

constexpr std::array<std::string_view, 6> other_twins{"world.create",       "world.load",
                                                      "rollback.start",     "wire.write_snapshot",
                                                      "wire.read_snapshot", "physics.ray_query"};

std::string twin_of(std::string_view released) {
  return "shapes" + std::string(released.substr(released.find('.')));
}

Answer pieces_of_colliders(const std::vector<Collider>& colliders) {
  const Result<std::shared_ptr<const Compound>> compound = make_compound(colliders);
  if (!compound) return answer_of(compound.error());
  return {list_of((*compound)->pieces, [](const Piece& piece) {
    Json shown = to_json(piece.convex);
    shown.update({{"collider", piece.collider},
                  {"number", piece.number},
                  {"inner_faces", piece.inner_faces},
                  {"inner_radius", piece.inner_radius}});
    return shown;
  })};
}

Answer mass_of_body(const Body& body, const std::vector<Collider>& colliders) {
  World world{{.solver = second_solver_revision}};
  const Result<BodyId> id =
      colliders.empty() ? add_body(world, body) : add_body(world, body, colliders);
  return id ? Answer{to_json(mass_data_of(world, *find_body(world, *id)))} : answer_of(id.error());
}

// A figure as the one piece of a body in a world of its own.
class PlacedFigure {
 public:
  Refusal place(const ColliderFigure& figure, bool moves) {
    const Body body{.type = moves ? BodyType::kinematic : BodyType::fixed,
                    .shape = figure.shape.value_or(Shape{}),
                    .position = figure.position,
                    .angle = figure.angle};
    const Result<BodyId> id = figure.collider ? add_body(world_, body, std::array{*figure.collider})
                                              : add_body(world_, body);
    if (!id) return id.error();
    const Body& added = *find_body(world_, *id);
    const MassData mass = mass_data_of(world_, added);
    moving = at_rest(added, mass);
    RangeCheck check;
    check.within("move", figure.path.move, 1 << 21);
    check.within("turn", figure.path.turn, (1 << 21) * angle_per_radian / mass.radius);
    if (Refusal refusal = check.refusal()) return refusal;
    moving.path = figure.path;
    if (const Compound* compound = find_compound(world_, added)) {
      check.between("the number of pieces", std::ssize(compound->pieces), 1, 1);
      check.within("the collider's reach", compound->radius, 1 << 23);
      moving.start.piece = compound->pieces.data();
      moving.radius = moving.start.piece->core_radius;
    }
    return check.refusal();
  }

  Moving moving;

 private:
  World world_{{.solver = second_solver_revision}};
};

// Two figures that a tick could bring together.
Answer with_figures(const ColliderFigure& a, const ColliderFigure& b, auto use) {
  PlacedFigure first;
  PlacedFigure second;
  if (const Refusal refusal = first.place(a, a.path != Path{})) return answer_of(*refusal);
  if (const Refusal refusal = second.place(b, true)) return answer_of(*refusal);
  RangeCheck check;
  check.within("the distance between them",
               widen(b.position) - widen(cropped(first.moving.start, b.position).centre), 1 << 24);
  if (const Refusal refusal = check.refusal()) return answer_of(*refusal);
  return use(first.moving, second.moving);
}

Answer collide_figures(const ColliderFigure& a, const ColliderFigure& b) {
  return with_figures(a, b, [](const Moving& x, const Moving& y) {
    return Answer{to_json(collide(x.start, y.start))};
  });
}

Answer sweep_figures(const ColliderFigure& a, const ColliderFigure& b, int32_t target_depth,
                     int32_t min_advance, int32_t limit) {
  if (target_depth < 0 || min_advance < 1 || limit < 0) {
    return bad_request("the target depth and the limit start from 0, and the advance from 1");
  }
  return with_figures(a, b, [&](const Moving& x, const Moving& y) {
    return Answer{to_json(sweep(x, y, {target_depth, min_advance, limit}))};
  });
}

Answer with_probe(const PlainWorld& given, const ColliderFigure& probe, auto use) {
  return with_world(given, second_solver_revision, [&](World& world) {
    const Result<QueryShape> shape = probe.collider ? QueryShape::of(*probe.collider)
                                                    : QueryShape(probe.shape.value_or(Shape{}));
    return shape ? use(world, *shape) : answer_of(shape.error());
  });
}

void add_queries(Operations& operations) {
  operations["shapes.point_query"] = taking<PlainWorld, Vec2, QueryFilter>(
      [](const PlainWorld& given, Vec2 point, QueryFilter filter) {
        return with_world(given, second_solver_revision, [&](World& world) {
          return answer_from(CollisionManager().colliders_at(world, point, filter));
        });
      });
  operations["shapes.ray_query"] = taking<PlainWorld, Vec2, Vec2, QueryFilter>(
      [](const PlainWorld& given, Vec2 from, Vec2 to, QueryFilter filter) {
        return with_world(given, second_solver_revision, [&](World& world) {
          return answer_from(CollisionManager().cast_ray(world, from, to, filter));
        });
      });
  operations["shapes.overlap_query"] = taking<PlainWorld, ColliderFigure, QueryFilter>(
      [](const PlainWorld& given, const ColliderFigure& probe, QueryFilter filter) {
        return with_probe(given, probe, [&](World& world, const QueryShape& shape) {
          return answer_from(CollisionManager().colliders_overlapping(world, shape, probe.position,
                                                                      probe.angle, filter));
        });
      });
  operations["shapes.cast_query"] = taking<PlainWorld, ColliderFigure, Vec2, QueryFilter>(
      [](const PlainWorld& given, const ColliderFigure& probe, Vec2 to, QueryFilter filter) {
        return with_probe(given, probe, [&](World& world, const QueryShape& shape) {
          return answer_from(
              CollisionManager().cast_shape(world, shape, probe.position, to, probe.angle, filter));
        });
      });
}

Answer create_with_commands(const Worlds& worlds, const std::string& handle,
                            const Settings& settings, Seed seed,
                            const std::vector<Command>& commands) {
  const Result<State> state = make_state(settings, seed.value, {second_solver_revision});
  if (!state) return answer_of(state.error());
  WorldManager manager(*state);
  for (const Command& command : commands) {
    if (const Refusal refusal = manager.apply(command)) return answer_of(*refusal);
  }
  return hash_of(worlds.open(handle, std::move(manager)));
}

void add_worlds(Operations& operations, const Worlds& worlds, const Games& games) {
  operations["shapes.create"] = taking<std::string, Settings, Seed, std::vector<Command>>(
      [worlds](const auto&... args) { return create_with_commands(worlds, args...); });
  operations["shapes.load"] =
      taking<std::string, Hex>([worlds](const std::string& handle, const Hex& state) {
        return load_world(worlds, handle, no_game(), state, {second_solver_revision});
      });
  operations["shapes.start"] = taking<std::string, GameId, Seed>(
      [worlds, games](const std::string& handle, const GameId& id, Seed seed) {
        return with_game(games, id, [&](const Game& game) {
          const Result<State> state = start_match(game, seed.value, second_solver_revision);
          return state ? hash_of(worlds.open(handle, WorldManager(game, *state)))
                       : answer_of(state.error());
        });
      });
}

void add_shapes_operations(OperationTable& table) {
  Operations& operations = table.operations;
  operations["shapes.pieces"] = taking<std::vector<Collider>>(pieces_of_colliders);
  operations["shapes.mass"] = taking<Body, std::vector<Collider>>(mass_of_body);
  operations["shapes.manifold"] = taking<ColliderFigure, ColliderFigure>(collide_figures);
  operations["shapes.sweep"] =
      taking<ColliderFigure, ColliderFigure, int32_t, int32_t, int32_t>(sweep_figures);
  add_queries(operations);
  add_shape_game_operations(operations);
  add_shape_side_operations(table);
  add_stage_operations(operations, second_solver_revision);
  add_worlds(operations, table.handles<OpenWorld>(), table.games);
  add_snapshot_operations(operations, second_solver_revision);
}

}  // namespace

std::string operation_for(uint8_t revision, std::string_view released) {
  return revision == first_solver_revision ? std::string(released) : twin_of(released);
}

std::string_view released_operation(std::string_view op) {
  if (!op.starts_with("shapes.")) return op;
  for (const StageOperation& stage : stage_operations) {
    if (twin_of(stage.op) == op) return stage.op;
  }
  for (const std::string_view released : other_twins) {
    if (twin_of(released) == op) return released;
  }
  return op;
}

Layer shapes_layer() {
  return {.name = "shapes", .order = 140, .add_operations = add_shapes_operations};
}

}  // namespace actionnet::kit
