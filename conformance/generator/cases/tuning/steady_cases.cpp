// The tuning layer's cases that script a server or a client, whose every packet the policy settles.

#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_clients.hpp"
#include "generator/cases/net/scripted_server.hpp"

namespace actionnet::kit {
namespace {

void add_first_steerings(Recorder& recorder) {
  recorder.begin_group("steady/first-jump",
                       "The first state may leave it a tick to jump, none, or one to leave out.",
                       {"tuning.client", "tuning.steer"});
  for (const int32_t index : {18, 19, 20, 21, 22, 17}) {
    ScriptedServer host(recorder);
    host.wait(70);
    host.welcome();
    for (uint16_t heard = 0; heard < 4; ++heard) host.answer(heard);
    host.wait(200);
    host.answer(4);
    host.wait(10);
    host.tell(packets::Spawned{one});
    host.tell_snapshot(index, index);
    host.wait(10);
    host.wait(60);
  }

  recorder.begin_group("steady/old-pong", "A pong matches 256 packets later, and not 257.",
                       {"net.sequence"});
  ScriptedServer slow(recorder);
  slow.reach_syncing();
  slow.wait(3500);
  const int latest = slow.packets_sent().back().back()["sequence"];
  slow.step_ms = 1;
  for (const int heard : {latest + 9, latest - 256, latest - 255}) {
    slow.answer(static_cast<uint16_t>(heard), 9);
    slow.wait(1);
  }
}

void add_scripted_client(Recorder& recorder) {
  recorder.begin_group("steady/requests", "To the millisecond, when each request is repeated.",
                       {"tuning.client"});
  ScriptedServer host(recorder, Replication::inputs);
  host.step_ms = 1;
  host.wait(80);
  host.welcome();
  host.wait(35);
  for (uint16_t heard = 0; heard < 5; ++heard) host.answer(heard);
  host.wait(35);
  host.tell(packets::Spawned{two});
  host.wait(61);
  host.tell_snapshot(0, 0);
  host.wait(61);
  host.tell_frames(0, 24);
  host.tell_hash(24, 1);
  for (const int32_t duration_ms : {30, 1, 10}) host.wait(duration_ms);
  host.tell_snapshot(24, 24);
  host.tell_frames(24, 56);
  host.tell_hash(56, 1);
  for (const int32_t duration_ms : {19, 1}) host.wait(duration_ms);

  recorder.begin_group("steady/progress", "A progress tells of 256 pieces, in as few bytes as can.",
                       {"tuning.client"});
  ScriptedServer vast(recorder);
  vast.reach_spawning();
  vast.tell(packets::Spawned{two});
  const Bytes filler(limits::fragment_bytes);
  for (const int index : {8, 9, 257, 256, 0}) {
    vast.tell(packets::Snapshot{vast.at(0), 0, static_cast<uint16_t>(index), 300, {filler}});
    vast.wait(10);
  }
}

void add_scripted_mishaps(Recorder& recorder) {
  recorder.begin_group(
      "steady/healing-backward",
      "When healing takes the ghost back, it predicts with the inputs that it had.",
      {"net.heal", "tuning.client"});
  ScriptedServer healer(recorder, Replication::inputs);
  healer.reach_playing();
  for (const int16_t x : std::initializer_list<int16_t>{90, -40, 7}) {
    healer.ask("net.hold", Input{0, {x, 1}});
    healer.wait(150);
  }
  healer.tell_frames(0, 44);
  healer.wait(100);
  healer.tell_hash(24, 1);
  healer.wait(20);
  healer.tell_snapshot(24, 24);
  healer.wait(20);

  recorder.begin_group("steady/coasting",
                       "It jumps with its own last sample, even if the server never had that.",
                       {"tuning.steer", "tuning.client"});
  ScriptedServer coaster(recorder, Replication::inputs);
  coaster.reach_playing();
  coaster.ask("net.hold", Input{0, {90, 1}});
  coaster.wait(50);
  coaster.tell_frames(0, 60);
  coaster.freeze(1500);
  coaster.wait(20);
  coaster.tell_frames(60, 64);
  coaster.wait(20);

  recorder.begin_group("steady/other-count",
                       "A piece that is ignored for its count still gets a progress.",
                       {"net.assembly", "tuning.client"});
  ScriptedServer odd(recorder);
  odd.reach_spawning();
  odd.tell(packets::Spawned{two});
  const Bytes filler(limits::fragment_bytes);
  for (const auto& [index, count] : {std::pair<uint16_t, uint16_t>{2, 5}, {0, 6}, {0, 5}}) {
    odd.tell(packets::Snapshot{odd.at(0), 0, index, count, {filler}});
    odd.wait(10);
  }
}

void add_scripted_timers(Recorder& recorder) {
  recorder.begin_group("steady/pings-and-goodbyes",
                       "To the millisecond, when they are repeated, and how many go at once.",
                       {"tuning.server"});
  ScriptedClients clients(recorder, Replication::state, 200);
  clients.join(3);
  clients.join(2);
  clients.greet(4);
  clients.greet(5);
  clients.step_ms = 1;
  for (const int32_t duration_ms : {409, 1, 49, 1, 30}) clients.wait(duration_ms);
  clients.ask("net.kick", two, "");
  clients.say(4, packets::Spawned{});
  for (const int32_t duration_ms : {69, 1, 99, 1, 829, 1, 100}) clients.wait(duration_ms);
  clients.ask("net.close");
  clients.wait(150);

  recorder.begin_group("steady/late-update",
                       "Of the ticks of one update it sends only the last that is due, but every "
                       "hash.",
                       {"tuning.server"});
  for (const Replication way : {Replication::state, Replication::inputs}) {
    ScriptedClients late(recorder, way, 3, drill_at(Tick{20}));
    late.join(2);
    for (const int32_t stall_ms : {200, 60, 90, 100, 110, 900}) {
      late.freeze(stall_ms);
      late.wait(10);
    }
  }
}

void add_scripted_transfers(Recorder& recorder) {
  recorder.begin_group("steady/turns",
                       "Peers take turns to be first at the bucket that they share, and what one "
                       "has is not sent to it again.",
                       {"tuning.server", "tuning.bucket", "tuning.pieces"});
  ScriptedClients crowd(recorder, Replication::state, 2, with_level(*start_match(drill()), 900));
  for (const uint32_t peer : {5, 3, 4, 2}) crowd.ask_for_seat(peer);
  crowd.wait(70);
  const Bytes bits{0x55};
  crowd.say(3, packets::Progress{Tick{1}, 0, 4, {bits}});
  for (const uint32_t peer : {2, 4, 5}) crowd.say(peer, packets::Progress{Tick{1}, 0, 99});
  crowd.say(3, packets::Pong{.heard = 0});
  crowd.wait(150);
  // Three whole snapshots of different ticks use up what a tick may encode.
  crowd.say(3, packets::Progress{Tick{1}, 0, 99});
  crowd.wait(150);
  for (const int32_t peer : {2, 3, 4, 5}) {
    crowd.say(peer, packets::Resync{Tick{(raw(crowd.tick()) & ~1U) - 2 * (peer - 2)}});
  }
  crowd.wait(100);

  recorder.begin_group("steady/full-packet", "A packet has as many frames as fit, to the bit.",
                       {"tuning.server"});
  for (const int commands : {12, 12 + 1}) {
    ScriptedClients busy(recorder, Replication::inputs, 250);
    busy.join(2);
    for (int i = 0; i < commands; ++i) {
      busy.ask("net.give", Command{Spawn{{.type = BodyType::fixed, .position = px(-50, i)}}});
    }
    busy.step_ms = 200;
    busy.wait(4200);
  }

  recorder.begin_group("steady/long-unacknowledged",
                       "255 frames to a packet, 4 packets to a tick, and 60 s of them.",
                       {"tuning.server"});
  ScriptedClients deaf(recorder, Replication::inputs, 240);
  deaf.step_ms = 250;
  deaf.ask_for_seat(2);
  deaf.wait(250);
  deaf.say(2, packets::Progress{Tick{1}, 0, 1});
  for (uint16_t sequence = 0; sequence < 8; ++sequence) {
    deaf.say(2, packets::Ping{sequence});
    deaf.wait(8250);
  }

  recorder.begin_group("steady/resync",
                       "It has the last 8 hashed ticks, and for an earlier one sends the current.",
                       {"tuning.server", "net.resync"});
  for (const Tick asked : {Tick{32}, Tick{64}}) {
    ScriptedClients healed(recorder, Replication::inputs, 200);
    healed.join(2);
    healed.wait_for(Tick{290});
    healed.say(2, packets::Resync{asked});
    healed.wait(20);
  }
}

void add_steady_sides(Recorder& recorder) {
  for (const auto add : {add_first_steerings, add_scripted_client, add_scripted_mishaps,
                         add_scripted_timers, add_scripted_transfers}) {
    add(recorder);
  }
}

}  // namespace

void add_steady_cases(VectorFiles& files) {
  add_files(files, "tuning", {{"steady", add_steady_sides}});
}

}  // namespace actionnet::kit
