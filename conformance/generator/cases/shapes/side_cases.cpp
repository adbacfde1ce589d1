// The cases in which the port is a server or a client of revision 2.

#include "adapter/layers/shapes/side_operations.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_clients.hpp"
#include "generator/cases/net/scripted_server.hpp"

namespace actionnet::kit {
namespace {

// Two players, and a capsule that is about to land on a chain.
State match_with_terrain() {
  const Game& game = second_revision_drill();
  WorldManager world(game, *start_match(game, 1));
  world.step(
      {.joins = {one, two},
       .commands = {SpawnCompound{{.type = BodyType::fixed},
                                  {{Outline::chain({px(20, 60), px(200, 110), px(380, 60)})}}},
                    Spawn{{.shape = Shape::capsule(px(12), px(5)),
                           .position = px(120, 70),
                           .velocity = px(30, 120)}}}});
  return world.state();
}

Json refusal_with_version(uint32_t peer, const char* reason, int version) {
  return fact(peer, "refusal", {{"reason", reason}, {"lowest", version}, {"highest", version}});
}

void add_hellos(Recorder& recorder) {
  const Game& game = second_revision_drill();
  const uint32_t schema = hash_schema(game.schema());
  const uint32_t bit = second_revision_extension.bit;
  recorder.begin_group("server/hello",
                       "A hello without bit 3 is refused as too old, after the tests of its "
                       "version and its game, and before those of the seats and the address.",
                       {"shapes.revision"});
  ScriptedClients clients(recorder, Replication::state, 2, *start_match(game), game);
  clients.say(2, packets::Hello{1, 1, 0, schema});
  clients.say(3, packets::Hello{1, 9, ~bit, schema});
  clients.say(4, packets::Hello{1, 1, 0, schema + 1});
  clients.say(5, packets::Hello{2, 3, 0, schema});
  clients.greet(7);
  clients.wait(
      10, {{refusal_with_version(2, "other_version", 2),
            refusal_with_version(3, "other_version", 2), refusal_with_version(4, "other_game", 1),
            refusal_with_version(5, "other_version", 1), fact(7, "welcome", {{"features", 0}})}});
  const Origin crowded{0x7F000001};
  for (uint32_t peer = 20; peer < 36; ++peer) clients.greet(peer, crowded);
  clients.say(8, packets::Hello{1, 1, 0, schema}, crowded);
  clients.greet(9, crowded);
  clients.wait(10,
               {{refusal_with_version(8, "other_version", 2), refusal_with_version(9, "busy", 1)}});
  for (uint32_t peer = 10; peer < 14; ++peer) clients.ask_for_seat(peer);
  clients.say(14, packets::Hello{1, 1, 0, schema});
  clients.greet(15);
  clients.wait(
      10, {{refusal_with_version(14, "other_version", 2), refusal_with_version(15, "full", 1)}});
  clients.ask("net.close");
  clients.say(16, packets::Hello{1, 1, 0, schema});
  clients.wait(10, {{refusal_with_version(16, "closed", 1)}});

  recorder.begin_group("server/first-revision",
                       "A server whose world is of revision 1 ignores bit 3, whatever its game is.",
                       {"shapes.revision"});
  ScriptedClients older(recorder, Replication::state, 2, *start_match(drill()), game);
  older.say(2, packets::Hello{1, 1, 0, schema});
  older.greet(3);
  older.wait(10, {{fact(2, "welcome", {{"features", 0}}), fact(3, "welcome", {{"features", 0}})}});

  recorder.begin_group("client/hello", "A client sets bit 3, and ignores that bit in a welcome.",
                       {"shapes.revision"});
  ScriptedServer host(recorder, Replication::state, match_with_terrain());
  host.wait(10, {{sent("hello", {{"features", bit}, {"schema", schema}})}});
  host.tell(packets::Welcome{.features = bit, .challenge = 0xFEEDC0DE});
  host.reach_playing();
}

void add_matches(Recorder& recorder) {
  recorder.begin_group("server/match", "A server sends the snapshots or the frames of revision 2.",
                       {"shapes.revision", "shapes.snapshot"});
  for (const Replication replication : {Replication::state, Replication::inputs}) {
    ScriptedClients clients(recorder, replication, 2, match_with_terrain(),
                            second_revision_drill());
    clients.join(2);
    clients.wait(500, {{fact(2, replication == Replication::state ? "state" : "frame")}});
  }

  recorder.begin_group("server/commands",
                       "A frame has a command of revision 2 only if the world is of that revision.",
                       {"shapes.commands"});
  for (const auto& [start, kept] : {std::pair{match_with_terrain(), 1}, {two_players(), 0}}) {
    ScriptedClients clients(recorder, Replication::inputs, 2, start, second_revision_drill());
    clients.join(2);
    clients.ask("net.give", Command{DropThrough{first_pawn}});
    clients.wait(500, {{fact(2, "frame", {{"tick", raw(clients.tick(1))}, {"commands", kept}})}});
  }

  recorder.begin_group("client/match", "A client plays the revision that the state has.",
                       {"shapes.revision", "shapes.snapshot"});
  for (const State& first : {match_with_terrain(), two_players()}) {
    ScriptedServer states(recorder, Replication::state, first);
    states.reach_playing();
    states.tell_snapshot(12, 0);
    states.wait(50, {{sent_ack(states.at(12))}});

    ScriptedServer frames(recorder, Replication::inputs, first);
    frames.reach_playing();
    frames.tell_frames(0, 20);
    frames.tell_hash(20);
    frames.wait(50, {{sent_ack(frames.at(20))}});
  }
}

void add_all_to_sides(Recorder& recorder) {
  add_hellos(recorder);
  add_matches(recorder);
}

}  // namespace

void add_side_cases(VectorFiles& files) {
  add_files(files, "shapes", {{"sides", add_all_to_sides}});
}

}  // namespace actionnet::kit
