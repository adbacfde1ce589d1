// The rooms layer's cases on what a client is sent.

#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/internal/rooms/inventory_variables.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/parlour_helpers.hpp"

namespace actionnet::kit {
namespace {

void ask_for_view(Recorder& recorder, const ParlourScene& scene, Viewer viewer,
                  const std::vector<BodyId>& shown = {}) {
  recorder.begin_case("rooms.view", parlour_id(), hex_of(scene.state), viewer, shown);
}

void add_declarations(Recorder& recorder) {
  recorder.begin_group("schema", "A room's declarations are part of the schema.",
                       {"rooms.schema", "rooms.parlour"});
  recorder.begin_case("rollback.schema", "parlour");

  recorder.begin_group("no-inputs", "A game that hides cannot be replicated by its inputs.",
                       {"rooms.schema"});
  recorder.begin_case("rooms.server", "n", parlour_id(), hex_of(*start_match(parlour())),
                      Json{{"replication", "inputs"}, {"interval", 1}, {"challenge", 1}},
                      RoomSetup{}, 0);
}

void add_distances(Recorder& recorder) {
  const Vec2 eye = px(80, 150);
  recorder.begin_group("radius",
                       "A body is shown when its bounds are exactly at the radius, along an axis "
                       "or at a corner, and not one further.",
                       {"rooms.near"});
  for (const Vec2 way : {px(105, 0), px(0, -105), px(65, 85), px(-85, -65)}) {
    ParlourScene scene;
    scene.add(parlour().crate, eye + way);
    scene.add(parlour().crate, eye + way + Vec2{way.x > 0 ? 1 : -1, way.y > 0 ? 1 : -1});
    ask_for_view(recorder, scene, {one});
  }

  recorder.begin_group("margin", "One that was shown stays so until it is past the margin too.",
                       {"rooms.near"});
  ParlourScene edge;
  std::vector<BodyId> shown;
  for (const int32_t x : {px(105) + 1, px(125), px(125) + 1}) {
    shown.push_back(edge.add(parlour().drill.shot, eye + Vec2{x, 0}));
  }
  ask_for_view(recorder, edge, {one});
  ask_for_view(recorder, edge, {one}, shown);

  Rng rng = recorder.begin_group(
      "bounds", "A turned box counts by its upright bounds, and a far one overflows nothing.",
      {"rooms.near"});
  for (int i = 0; i < 4; ++i) {
    ParlourScene scene;
    for (int j = 0; j < 10; ++j) {
      scene.controls.apply(Spawn{{.type = rng.pick({BodyType::dynamic, BodyType::fixed}),
                                  .shape = crate(120, 4),
                                  .position = eye + rng.within(px(190)),
                                  .angle = rng.angle()}});
    }
    scene.add(parlour().crate, {limits::position, -limits::position});
    ask_for_view(recorder, scene, {one});
  }
}

void add_audiences(Recorder& recorder) {
  const Parlour& game = parlour();
  recorder.begin_group("audiences",
                       "Each audience, near and far, for its owner, another player, a spectator "
                       "and one who watches another seat.",
                       {"rooms.near", "rooms.parlour"});
  ParlourScene scene;
  for (const BlueprintId blueprint :
       {game.crate, game.drill.post, game.trap, game.mine, game.spy}) {
    for (const Vec2 spot : {px(100, 100), px(390, 20), px(-300, 20)}) {
      scene.add(blueprint, spot, spot.x == px(390) ? one : Seat::none);
    }
  }
  scene.controls.set(game.hat.variable, two, 1);
  const std::vector<Viewer> viewers{{one}, {two}, {}, {Seat::none, two}, {one, two}, {Seat{3}}};
  for (const Viewer viewer : viewers) ask_for_view(recorder, scene, viewer);

  recorder.begin_group("effects",
                       "An effect has no margin, and its key is its owner only if its "
                       "audience is the owner.",
                       {"rooms.near", "rooms.parlour"});
  std::vector<Effect> effects;
  for (const EffectKind kind : {game.drill.fired, game.bell, game.whisper, game.rustle}) {
    for (const Vec2 spot : {px(180, 150), px(180, 150) + Vec2{1, 0}, Vec2{-1, 0}, Vec2{}}) {
      for (const uint32_t key : {0, 1, 257}) effects.push_back({kind, key, spot});
    }
  }
  for (const Viewer viewer : viewers) {
    recorder.begin_case("rooms.audible", parlour_id(), hex_of(scene.state), viewer, effects);
  }
}

void add_traces(Recorder& recorder) {
  const Parlour& game = parlour();
  recorder.begin_group("hidden-player",
                       "A player out of sight keeps its public variables, and loses its body, its "
                       "input and what is its owner's.",
                       {"rooms.view"});
  ParlourScene apart;
  apart.controls.apply(Teleport{second_pawn, px(330, 150)});
  apart.controls.set(game.code, 1234);
  apart.controls.set(game.drill.hits, two, 7);
  apart.play({.inputs = {{one, {1, {50}}}, {two, {3, {-50}}}}}, 2);
  for (const Seat seat : {one, two}) ask_for_view(recorder, apart, {seat});

  recorder.begin_group("no-body", "A viewer whose body is gone keeps its input, and has no eye.",
                       {"rooms.view", "rooms.near"});
  apart.controls.apply(Despawn{first_pawn});
  ask_for_view(recorder, apart, {one});

  recorder.begin_group("contacts",
                       "A contact or an overlap with a hidden body goes with it, asleep or awake, "
                       "and the next id does not count it.",
                       {"rooms.view"});
  ParlourScene touching;
  touching.controls.apply(
      Configure{{.solver = first_solver_revision, .gravity = px(0, 400), .size = px(400, 300)}});
  touching.controls.apply(Teleport{first_pawn, px(170, 285)});
  touching.controls.apply(Teleport{second_pawn, px(202, 285)});
  touching.add(game.trap, px(170, 264));
  touching.add(game.mine, px(202, 264), two);
  for (const int32_t ticks : {10, 120}) {
    touching.play({}, ticks);
    for (const Seat seat : {one, two}) ask_for_view(recorder, touching, {seat});
  }

  recorder.begin_group("sleeper", "A sleeper stays one in a view, with its contact with a wall.",
                       {"rooms.view"});
  ParlourScene resting;
  resting.controls.apply(
      Configure{{.solver = first_solver_revision, .gravity = px(0, 400), .size = px(400, 300)}});
  resting.controls.apply(Spawn{{.shape = crate(10, 10), .position = px(120, 295)}});
  resting.play({}, 150);
  ask_for_view(recorder, resting, {one});

  recorder.begin_group("hidden-support", "The same when the hidden body is the first of the pair.",
                       {"rooms.view"});
  ParlourScene propped;
  const BodyId trap = propped.add(game.trap, px(-80, 109));
  const BodyId spy = propped.add(game.spy, px(-80, 100));
  propped.state.world.contacts = {{{trap, spy}, {CachedPoint{}}}};
  ask_for_view(recorder, propped, {one});
  recorder.begin_group("once-shown", "Having been shown keeps no contact in a view.",
                       {"rooms.view"});
  ask_for_view(recorder, propped, {one}, {first_pawn, trap, spy});

  recorder.begin_group("inventories",
                       "Slots are shown to their own player, and to one who has them open.",
                       {"rooms.view", "rooms.slots"});
  ParlourScene stocked;
  stocked.hold(second_pawn, {a_sword(), {}, coins(2)});
  const BodyId chest = stocked.add_crate(px(110, 150), {coins(5), {}});
  stocked.add_crate(px(110, 160), {a_sword()});
  write_open_bodies(game.inventories(), stocked.controls, one, {BodyId::none, chest});
  for (const Viewer viewer : {Viewer{one}, {two}, {two, one}}) {
    ask_for_view(recorder, stocked, viewer);
  }
}

void add_interest(Recorder& recorder) {
  for (const auto add : {add_declarations, add_distances, add_audiences, add_traces}) add(recorder);
}

}  // namespace

void add_view_cases(VectorFiles& files) { add_files(files, "rooms", {{"interest", add_interest}}); }

}  // namespace actionnet::kit
