// The rooms layer's cases for games that hide in other ways than the parlour, or not at all.

#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/scripted_room_clients.hpp"

namespace actionnet::kit {
namespace {

struct Annexes {
  Annexe porch{Annexe::Kind::porch};
  Annexe attic{Annexe::Kind::attic};
  Annexe landing{Annexe::Kind::landing};
  Annexe cellar{Annexe::Kind::cellar};

  std::array<const Annexe*, 4> all() const { return {&porch, &attic, &landing, &cellar}; }
};

ScriptedRoomClients visitors_to(const Annexe& game, Recorder& recorder, const RoomSetup& setup = {},
                                Replication replication = Replication::state) {
  return {recorder, game, replication, setup, *start_match(game)};
}

void add_annexe_views(Recorder& recorder, const Annexes& games) {
  recorder.begin_group("annexes/schemas", "An empty section is left out.",
                       {"rooms.annexes", "rooms.schema"});
  for (const Annexe* game : games.all()) {
    recorder.begin_case("rollback.schema", game->schema().name);
  }

  const Parlour& props = parlour();
  ParlourScene scene;
  std::vector<Effect> effects;
  for (const Vec2 spot : {px(80, 127), px(390, 20)}) {
    for (const BlueprintId blueprint : {props.trap, props.mine, props.spy}) {
      scene.add(blueprint, spot);
    }
    scene.add_crate(spot, {coins(2)});
    for (const EffectKind kind : {props.drill.fired, props.whisper, props.rustle}) {
      effects.push_back({kind, 2, spot});
    }
  }
  scene.controls.set(props.hat.variable, one, 1);
  scene.controls.set(props.code, 9);
  scene.hold(first_pawn, {a_sword()});

  recorder.begin_group("annexes/views",
                       "With no radius everything is near, even to one who has no eye; and only a "
                       "game that hides bodies changes `next_id`.",
                       {"rooms.near", "rooms.view", "rooms.annexes"});
  const BodyId gone = scene.add(props.crate, {});
  scene.controls.apply(Despawn{gone});
  for (const Annexe* game : {&games.attic, &games.landing, &games.cellar}) {
    for (const Seat seat : {one, Seat::none}) {
      const GameId id = id_of(game->schema());
      recorder.begin_case("rooms.view", id, hex_of(scene.state), Viewer{seat}, std::vector{gone});
      recorder.begin_case("rooms.audible", id, hex_of(scene.state), Viewer{seat}, effects);
    }
  }
}

void add_annexe_requests(Recorder& recorder, const Annexes& games) {
  recorder.begin_group("annexes/requests",
                       "A body has no more slots than the game, and is out of reach where it is "
                       "out of sight.",
                       {"rooms.requests", "rooms.slots", "rooms.annexes"});
  ParlourScene scene;
  const BodyId close = scene.add_crate(px(80, 125), {coins(2), a_sword()});
  const BodyId dim = scene.add_crate(px(80, 176), {coins(3)});
  for (const Annexe* game : games.all()) {
    recorder.begin_case("rollback.load", "w", id_of(game->schema()), hex_of(scene.state));
    for (const Transaction& steps : {Transaction{ItemStep::open(dim)},
                                     {ItemStep::open(close)},
                                     {ItemStep::transfer(close, first_pawn, a_sword())},
                                     {ItemStep::transfer(close, first_pawn, coins(1))}}) {
      recorder.step("rooms.request", "w", one, steps);
    }
    recorder.step("world.apply", "w", Command{Teleport{first_pawn, px(300, 20)}});
    recorder.step("rooms.shut", "w");
  }
}

void add_annexe_servers(Recorder& recorder, const Annexes& games) {
  recorder.begin_group("annexes/replication",
                       "Only a game that hides nothing may be replicated by its inputs.",
                       {"rooms.schema"});
  for (const Annexe* game : games.all()) {
    recorder.begin_case("rooms.server", "n", id_of(game->schema()), hex_of(*start_match(*game)),
                        ServerSetup{Replication::inputs, 1, 1}, RoomSetup{}, 0);
  }

  recorder.begin_group("annexes/nothing-hidden",
                       "A room's commands are in the frames, and the server can draw again any "
                       "tick's state, sent or not.",
                       {"rooms.rewind", "rooms.rounds", "rooms.annexes"});
  for (const Replication way : {Replication::state, Replication::inputs}) {
    ScriptedRoomClients open = visitors_to(games.porch, recorder, {}, way);
    load_and_hold(open, 2, enter_at(open, 2, ann), {0, {100}});
    open.enter(3, bob);
    open.wait(1100);
    const Tick now =
        tick_in(open.wait(50, {{fact(2, way == Replication::state ? "state" : "frame")}}));
    for (const auto& [back, span] :
         {std::pair{1, 1}, {4, 1}, {30, 3}, {31, 1}, {60, 40}, {61, 40}}) {
      open.ask("rooms.seen", bob,
               Moment{tick_after(now, -back), static_cast<uint8_t>(span),
                      static_cast<uint16_t>(250 * span)});
    }
  }

  recorder.begin_group("annexes/order",
                       "The game is told of a level, entrants, a round, messages, the tick and "
                       "those who go, in that order.",
                       {"rooms.rounds", "rooms.annexes"});
  ScriptedRoomClients told = visitors_to(games.attic, recorder, {.lobby = true});
  told.enter_both();
  told.enter(4, cat, {.is_spectator = true});
  for (const int32_t level : {1, 1, -1}) {
    told.ask("rooms.start_round", level, 2);
    for (const int32_t duration_ms : {20, 20, 1000}) {
      told.post(2, {saying(Identity::everyone, "go")});
      told.wait(duration_ms);
    }
    told.ask("rooms.kick", level == 1 ? bob : cat);
    told.wait(50);
  }

  recorder.begin_group("annexes/put-off",
                       "A join that is put off gets no answer, and takes no seat from the next.",
                       {"rooms.join", "rooms.annexes"});
  ScriptedRoomClients queue = visitors_to(games.landing, recorder);
  const Bytes ticket{1};
  queue.knock(2, ann, {.ticket = {ticket}});
  queue.wait(50, {{}, {fact(2, "spawned"), fact(2, "goodbye")}});
  queue.knock(3, bob);
  queue.knock(2, ann);
  queue.wait(50, {{seated_in(3, 1), seated_in(2, 2)}});
}

void add_annexes(Recorder& recorder) {
  const Annexes games;
  for (const auto add : {add_annexe_views, add_annexe_requests, add_annexe_servers}) {
    add(recorder, games);
  }
}

}  // namespace

void add_annexe_cases(VectorFiles& files) { add_files(files, "rooms", {{"annexes", add_annexes}}); }

}  // namespace actionnet::kit
