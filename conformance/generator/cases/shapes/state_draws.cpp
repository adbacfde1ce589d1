#include "actionnet/physics/forces.hpp"
#include "actionnet/rollback/effect_notice.hpp"
#include "actionnet/world/encoding.hpp"
#include "actionnet/world/step.hpp"
#include "adapter/games.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "generator/cases/shapes/shape_draws.hpp"
#include "generator/random/checksummed_files.hpp"
#include "generator/random/random_frames.hpp"

namespace actionnet::kit {
namespace {

State busy_state(Rng& rng, Reach reach) {
  const World world = busy_world(rng, 3, reach);
  return {.world = after(world, rng.pick({0, 2, 8, 120}))};
}

void load(Recorder& recorder, const State& state) {
  recorder.begin_case("shapes.load", "w", Hex{encode_state(state)});
}

void run_ticks(Recorder& recorder, size_t count) {
  recorder.step("world.step", "w", std::vector<Frame>(count));
}

void apply_any(Recorder& recorder, Rng& rng, Reach reach) {
  recorder.step("world.apply", "w", random_command(rng, recorder.state_of("w").world, reach));
}

template <Reach Layer>
void draw_commands(Recorder& recorder, Rng& rng) {
  load(recorder, busy_state(rng, Layer));
  for (int turn = 0; turn < 5; ++turn) {
    apply_any(recorder, rng, Layer);
    if (rng.one_in(2)) run_ticks(recorder, 2);
  }
  recorder.step("world.hash", "w");
}

template <Reach Layer>
void draw_rollback(Recorder& recorder, Rng& rng) {
  load(recorder, busy_state(rng, Layer));
  recorder.step("world.save", "w", 0);
  apply_any(recorder, rng, Layer);
  run_ticks(recorder, 12);
  recorder.step("world.events", "w");
  recorder.step("world.restore", "w", 0);
  run_ticks(recorder, 3);
  if (rng.one_in(3)) recorder.step("world.encode", "w");
}

template <Reach Layer>
void draw_old_world(Recorder& recorder, Rng& rng) {
  const World later = busy_world(rng, 2, Layer);
  recorder.begin_case("shapes.create", "w", Settings{.solver = first_solver_revision}, Seed{1},
                      std::vector<Command>(3, Spawn{{.shape = ball(4)}}));
  for (int turn = 0; turn < 4; ++turn) {
    recorder.step("world.apply", "w", random_command(rng, later, Layer));
  }
  recorder.step("world.apply", "w", Command{Configure{later.settings}});
}

// A change to one byte, which leaves every tag as it is.
template <Reach Layer>
void draw_damaged_state(Recorder& recorder, Rng& rng) {
  const World world = busy_world(rng, 1, Layer);
  const Bytes bad = changed_state(rng, encode_state({.world = after(world, 2)}), [&](Bytes& bytes) {
    const auto at = static_cast<size_t>(rng.between(0, narrow(std::ssize(bytes)) - 1));
    bytes[at] = static_cast<uint8_t>(rng.pick({0, 1, 2, 6, 128, 255}));
    if (rng.one_in(9)) bytes.pop_back();
  });
  recorder.begin_case("shapes.load", "w", Hex{bad});
}

template <Reach Layer>
void draw_snapshot(Recorder& recorder, Rng& rng) {
  const State baseline = busy_state(rng, Layer);
  WorldManager world(baseline);
  for (int left = rng.between(1, 3); left > 0; --left) {
    world.step({.commands = {random_command(rng, world.state().world, Layer)}});
  }
  const Hex from{rng.one_in(3) ? Bytes{} : encode_state(baseline)};
  Hex content;
  from_json(recorder
                .begin_case("shapes.write_snapshot", from, Hex{encode_state(world.state())},
                            std::vector<TimedEffect>{})
                .ok,
            content);
  if (rng.one_in(2)) recorder.step("shapes.read_snapshot", from, world.state().tick, content);
}

template <Reach Layer>
void draw_view(Recorder& recorder, Rng& rng) {
  const World world = busy_state(rng, Layer).world;
  std::vector<BodyId> shown;
  for (const Body& body : all_bodies(world)) {
    if (!rng.one_in(3)) shown.push_back(body.id);
  }
  const Vec2 point = rng.within(px(60));
  recorder.begin_case("shapes.view", plain(world), shown, point, rng.between(0, px(50)));
}

template <Reach Layer>
void draw_blueprints(Recorder& recorder, Rng& rng) {
  const Collider any = random_collider(rng, px(12), false);
  Blueprint part{"part",
                 SpawnWhen::by_command,
                 {.type = rng.pick({BodyType::dynamic, BodyType::fixed}),
                  .shape = ball(4),
                  .max_speed = px(100)}};
  if (rng.one_in(2)) part.colliders = {any};
  Blueprint whole{"whole",
                  rng.pick({SpawnWhen::at_start, SpawnWhen::per_player}),
                  {.shape = Shape::capsule(px(3), px(5))}};
  if (rng.one_in(2)) whole.colliders = {any};
  for (int left = rng.between(Layer == Reach::joints ? 1 : 0, 2); left > 0; --left) {
    whole.parts.push_back({BlueprintId{1}, rng.within(px(40)), rng.angle()});
  }
  if (Layer == Reach::joints) {
    const Body second{
        .id = BodyId{1}, .position = whole.parts[0].offset, .angle = whole.parts[0].angle};
    whole.joints = {random_joint(rng, {}, second, static_cast<JointKind>(rng.between(0, 5)))};
  }
  if (Layer == Reach::character) whole.character = random_character_settings(rng);
  const SpawnBlueprint spawn{BlueprintId{2},
                             Seat{1},
                             {rng.pick({0, limits::position}), 0},
                             rng.angle(),
                             rng.within(px(200))};
  const World other = busy_world(rng, 2, Layer);
  const Frame any_commands{.commands = {random_command(rng, other, Layer),
                                        random_command(rng, other, Layer),
                                        random_command(rng, other, Layer)}};
  recorder.begin_case(
      "shapes.blueprints", Settings{.solver = second_solver_revision}, std::vector{part, whole},
      std::vector<Frame>{
          {.joins = {Seat{1}}}, {.commands = {spawn}}, any_commands, {.leaves = {Seat{1}}}});
}

void draw_shared_geometry(Recorder& recorder, Rng& rng) {
  const std::array lists{std::vector{slab(4, 4)}, std::vector{slab(4, 6)},
                         std::vector{slab(4, 4), slab(4, 6)}, std::vector{slab(2000, 4)}};
  recorder.begin_case("shapes.create", "w", Settings{.solver = second_solver_revision}, Seed{1},
                      std::vector<Command>{});
  for (int turn = 0; turn < 9; ++turn) {
    const BodyId id{static_cast<uint32_t>(rng.between(5, 7))};
    const std::vector<Collider>& colliders = lists[rng.between(0, 3)];
    const Body body{.id = id,
                    .shape = shapes::Compound{static_cast<uint16_t>(rng.between(1, 2))}.shape()};
    const Command spawn = SpawnCompound{{}, colliders};
    recorder.step("world.apply", "w",
                  turn < 3 ? spawn
                           : rng.pick<Command>({spawn, SetColliders{id, colliders}, Despawn{id},
                                                SetBody{body}, Spawn{body}}));
  }
}

void draw_load(Recorder& recorder, Rng& rng) {
  World world{{.solver = second_solver_revision}};
  const Body body{.mass = rng.pick({100, 2345, limits::mass})};
  const BodyId id = put_upright(rng, world, body, px(rng.pick({2, 30, 400})));
  load(recorder, {.world = world});
  const Load push{widen(rng.within(px(rng.pick({90, 2'000'000})))), rng.within(px(20)),
                  rng.pick<int64_t>({0, px(700), limits::torque})};
  recorder.step("world.apply", "w", rng.one_in(2) ? Command{Impulse{id, push}} : Force{id, push});
}

void draw_drop(Recorder& recorder, Rng& rng) {
  World world = later_world(rng);
  for (const int side : {-1, 1}) {
    Collider platform = slab(20, 4, 10 * side, rng.pick({2.0, 2.0, 1.5, 2.9, 3.1, 0.7}));
    platform.one_way = !rng.one_in(5);
    platform.angle = degrees(rng.pick({0, 0, 9}));
    put_level(world, {platform});
  }
  const BodyId id = put_upright(rng, world, {.position = px(0, -5)}, px(10));
  load(recorder, {.world = after(world, rng.pick({0, 0, 150}))});
  recorder.step("world.apply", "w", Command{DropThrough{id}});
  run_ticks(recorder, 3);
}

void draw_drill(Recorder& recorder, Rng& rng) {
  recorder.begin_case("shapes.start", "w", id_of(drill().schema()), Seed{next_random(rng.random)});
  recorder.step("world.step", "w", std::vector<Frame>{{.joins = {Seat{1}, Seat{2}}}});
  run_ticks(recorder, 60);
}

void draw_anchors(Recorder& recorder, Rng& rng) {
  const auto any_body = [&](uint32_t id) {
    return Body{.id = BodyId{id},
                .position = rng.within(px(rng.pick({50, 1'000'000}))),
                .angle = rng.angle()};
  };
  const std::array bodies{any_body(5), any_body(6)};
  const std::array points{rng.within(px(rng.pick({50, 1'000'000}))),
                          rng.within(px(rng.pick({50, 1'000'000})))};
  recorder.begin_case("joints.anchor", static_cast<JointKind>(rng.between(0, 5)), bodies[0],
                      bodies[1], points[0], points[1]);
}

void draw_readings(Recorder& recorder, Rng& rng) {
  const World world = rng.one_in(4) ? after(extreme_busy_world(rng, 2, Reach::joints), 1)
                                    : busy_state(rng, Reach::joints).world;
  load(recorder, {.world = world});
  for (const Joint& joint : world.joints.all()) recorder.step("joints.read", "w", joint.id);
  recorder.step("joints.read", "w", JointId{5});
}

void draw_explosion(Recorder& recorder, Rng& rng) {
  load(recorder, busy_state(rng, Reach::shapes));
  const Explosion explosion{rng.within(px(25)), rng.pick({1, px(15), px(60), px(5000)}),
                            rng.pick<int64_t>({px(300), -px(90), limits::force}),
                            rng.pick({0, px(100)}), rng.pick({all_layers, all_layers, 2U})};
  recorder.step("world.apply", "w", Command{Explode{explosion}});
}

void draw_illegal_joints(Recorder& recorder, Rng& rng) {
  const std::array bodies{Body{.id = BodyId{5}, .type = BodyType::fixed}, Body{.id = BodyId{6}}};
  recorder.begin_case("shapes.create", "w", Settings{.solver = second_solver_revision}, Seed{1},
                      std::vector<Command>{Spawn{bodies[0]}, Spawn{bodies[1]}});
  for (int turn = 0; turn < 6; ++turn) {
    Joint joint =
        random_joint(rng, bodies[0], bodies[1], static_cast<JointKind>(rng.between(0, 5)));
    const auto near_limit = [&](auto& field, int64_t limit) {
      field = static_cast<std::remove_reference_t<decltype(field)>>(
          rng.pick<int64_t>({-limit - 1, -1, 1, limit, limit + 1}));
    };
    switch (rng.between(0, 9)) {
      case 0:
        near_limit(joint.anchor_a.x, limits::outline_position);
        break;
      case 1:
        near_limit(joint.anchor_b.y, limits::anchor);
        break;
      case 2:
        near_limit(joint.*rng.pick({&Joint::lower, &Joint::upper, &Joint::rest}),
                   limits::joint_turn);
        break;
      case 3:
        near_limit(joint.*rng.pick({&Joint::lower, &Joint::upper, &Joint::rest}),
                   limits::joint_length);
        break;
      case 4:
        near_limit(joint.spring_hz, limits::spring_hz);
        break;
      case 5:
        near_limit(joint.motor_speed, limits::speed);
        break;
      case 6:
        near_limit(joint.*rng.pick({&Joint::motor_force, &Joint::break_force}), limits::force);
        break;
      case 7:
        near_limit(joint.*rng.pick({&Joint::motor_torque, &Joint::break_torque}), limits::torque);
        break;
      case 8:
        joint.axis = as_direction({q20_one + rng.pick({-17, -16, 16, 17}), 0});
        break;
      default:
        joint.a = BodyId{rng.pick({1U, 6U, 99U})};
    }
    recorder.step("world.apply", "w", Command{AddJoint{joint}});
  }
}

void draw_settings(Recorder& recorder, Rng& rng) {
  recorder.begin_case("shapes.create", "w", Settings{.solver = second_solver_revision}, Seed{1},
                      std::vector<Command>{Spawn{{.spin = 9}}});
  for (int turn = 0; turn < 4; ++turn) {
    CharacterSettings settings = random_character_settings(rng);
    const int32_t past = rng.between(0, 1);
    switch (rng.between(0, 4)) {
      case 0:
        settings.max_slope = turned(limits::max_slope, past);
        break;
      case 1:
        settings.snap_length = rng.pick({-past, limits::step_height + past});
        break;
      case 2:
        settings.step_height = rng.pick({-past, limits::step_height + past});
        break;
      case 3:
        settings.push_force = rng.pick<int64_t>({-past, limits::force + past});
        break;
      default:
        settings.up = as_direction({0, q20_one - 16 - past});
    }
    recorder.step("world.apply", "w", Command{SetCharacter{BodyId::first, settings}});
  }
}

// The clauses are those of the layer's commands, its encoding, its snapshots and its views.
template <Reach Layer>
std::vector<Draw> common_draws(const std::array<std::vector<std::string>, 4>& clauses,
                               std::vector<Draw> others) {
  const auto& [commands, encoding, snapshots, views] = clauses;
  others.insert(
      others.end(),
      {{"commands", "Any commands, with ticks between them.", commands, 24, draw_commands<Layer>},
       {"revision",
        "A world of revision 1 refuses what it does not have.",
        {commands[0], "shapes.revision"},
        6,
        draw_old_world<Layer>},
       {"rollback", "A state is saved, changed and restored.", encoding, 10, draw_rollback<Layer>},
       {"damaged", "One byte of a state is wrong.", encoding, 30, draw_damaged_state<Layer>},
       {"snapshots", "Full and delta snapshots.", snapshots, 12, draw_snapshot<Layer>},
       {"blueprints",
        "A blueprint with parts is spawned in each way.",
        {"shapes.blueprints", commands[0]},
        16,
        draw_blueprints<Layer>},
       {"views", "Some bodies are hidden.", views, 8, draw_view<Layer>}});
  return others;
}

}  // namespace

std::vector<Draw> state_draws(Reach reach) {
  switch (reach) {
    case Reach::shapes:
      return common_draws<Reach::shapes>(
          {{{"shapes.commands"},
            {"shapes.values", "shapes.sections", "shapes.world"},
            {"shapes.snapshot"},
            {"shapes.view"}}},
          {{"geometries",
            "Bodies share, change and give up their colliders.",
            {"shapes.geometry"},
            16,
            draw_shared_geometry},
           {"loads", "An impulse or a force on any shape.", {"shapes.load"}, 20, draw_load},
           {"drop", "A body is on, near or in two platforms.", {"shapes.drop"}, 20, draw_drop},
           {"drill",
            "A game of revision 1 is started in revision 2.",
            {"shapes.revision"},
            2,
            draw_drill}});
    case Reach::joints:
      return common_draws<Reach::joints>(
          {{{"joints.commands"},
            {"joints.state", "joints.joint"},
            {"joints.state"},
            {"joints.view"}}},
          {{"anchors",
            "Joints are made from points in the world.",
            {"joints.anchor"},
            24,
            draw_anchors},
           {"legal",
            "One field is at an end of its range, or past it.",
            {"joints.legal"},
            20,
            draw_illegal_joints},
           {"readings", "What each joint bears.", {"joints.reaction"}, 16, draw_readings},
           {"explosions",
            "An explosion is in, near or far from bodies.",
            {"joints.explode"},
            20,
            draw_explosion}});
    case Reach::character:
      break;
  }
  return common_draws<Reach::character>(
      {{{"character.commands"}, {"character.record"}, {"character.record"}, {"character.view"}}},
      {{"settings",
        "One setting is at an end of its range, or past it.",
        {"character.settings"},
        10,
        draw_settings}});
}

}  // namespace actionnet::kit
