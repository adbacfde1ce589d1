// The tuning layer's cases that fill a packet, a log or a bucket exactly, and go one past.

#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/rollback/predictor.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_clients.hpp"
#include "generator/cases/net/scripted_server.hpp"

namespace actionnet::kit {
namespace {

// One whose whole snapshot has so many bytes, on the tick when the first player joins.
State level_of_size(size_t bytes) {
  for (Rng rng(1);;) {
    State state = with_level(*start_match(drill()), rng.between(40, 60));
    for (int left = rng.between(1, 4); left > 0; --left) {
      put_static(state.world, {.position = rng.within(1 << rng.between(1, 29))});
    }
    WorldManager match(drill(), state);
    match.step({.joins = {one}});
    BitWriter bits;
    write_snapshot(bits, nullptr, match.state(), 0, {});
    if (bits.bytes().size() == bytes) return state;
  }
}

void add_full_fragments(Recorder& recorder) {
  recorder.begin_group("capacity/piece", "1120 bytes are one piece, and one more makes two.",
                       {"tuning.pieces", "wire.snapshot"});
  for (const size_t bytes : {limits::fragment_bytes, limits::fragment_bytes + 1}) {
    ScriptedClients clients(recorder, Replication::state, 2, level_of_size(bytes));
    clients.ask_for_seat(2);
    clients.wait(20);
  }

  Rng rng = recorder.begin_group(
      "capacity/delta",
      "A delta of 8 pieces is sent once, and one of 9 again, until it is acknowledged.",
      {"tuning.pieces", "net.state"});
  State swirl = drill_at(Tick{1000});
  for (int i = 0; i < 330; ++i) {
    put(swirl.world, {.shape = rng.shape(4000, 8000),
                      .position = {(10 + i % 22 * 18) * pixel, (10 + i / 22 * 20) * pixel},
                      .velocity = rng.within(px(40)),
                      .friction = 500});
  }
  swirl.world.settings.gravity = px(0, 900);
  ScriptedClients deaf(recorder, Replication::state, 3, swirl);
  const Tick loaded = deaf.join(2);
  deaf.say(2, packets::Progress{loaded, 0, 99});
  Json largest;
  for (int turn = 0; turn < 30 && member(largest, "count") != 9; ++turn) {
    deaf.wait(50);
    for (const Json& packet : deaf.packets_sent()) {
      if (packet.contains("snapshot") && packet["snapshot"]["age"] != 0) {
        largest = packet["snapshot"];
      }
    }
  }
  deaf.wait(400);
  deaf.send_inputs(2, 1, Tick{largest["tick"].get<uint32_t>()});
  deaf.wait(100);
}

void add_full_logs(Recorder& recorder) {
  recorder.begin_group("capacity/frames", "A frame that ends on a packet's last bit is in it.",
                       {"tuning.server"});
  ScriptedClients busy(recorder, Replication::inputs, 250);
  busy.join(2);
  for (int i = 0; i < 12; ++i) {
    busy.ask("net.give", Command{Spawn{{.type = BodyType::fixed, .position = px(-50, i)}}});
  }
  busy.ask("net.give", Command{Despawn{}});  // It has an odd number of bits, and an empty frame 2.
  busy.step_ms = 200;
  busy.wait(4200);

  recorder.begin_group("capacity/log",
                       "It has the frames after a tick 60 s ago, and not one more; and they stay "
                       "right as the oldest are forgotten.",
                       {"tuning.server", "net.frames"});
  for (const Tick start : {Tick{239}, Tick{238}}) {
    ScriptedClients deaf(recorder, Replication::inputs, 240, drill_at(start));
    deaf.join(2);
    deaf.step_ms = 250;
    for (uint16_t sequence = 0; sequence < 7; ++sequence) {
      deaf.say(2, packets::Ping{sequence});
      deaf.wait(8750);
    }
    deaf.step_ms = 10;
    deaf.join(3);
    deaf.wait(3000);
  }
}

void add_full_bucket(Recorder& recorder) {
  recorder.begin_group("capacity/encoding",
                       "Whole snapshots of many different ticks wait for their bucket, and only "
                       "one that begins starts its peer's second.",
                       {"tuning.server", "net.resync"});
  constexpr uint32_t peers = 16;
  ScriptedClients crowd(recorder, Replication::state, 1, with_level(*start_match(organ()), 200),
                        organ());
  for (uint32_t peer = 2; peer < 2 + peers; ++peer) crowd.ask_for_seat(peer);
  crowd.wait(60);
  for (uint32_t peer = 2; peer < 2 + peers; ++peer) {
    crowd.say(peer, packets::Progress{Tick{1}, 0, 9});
  }
  crowd.wait_for(Tick{3 + peers});
  for (uint32_t peer = 2; peer < 2 + peers; ++peer) {
    crowd.say(peer, packets::Resync{Tick{2 + peer}});
  }
  crowd.wait(70);
}

void add_full_histories(Recorder& recorder) {
  recorder.begin_group("capacity/history", "It jumps to 149 ticks past its ghost, and not to 150.",
                       {"tuning.steer"});
  for (const int32_t stall_ms : {2364, 2380}) {
    ScriptedServer host(recorder);
    host.reach_playing();
    host.freeze(stall_ms);
    host.wait(10);
  }

  recorder.begin_group("capacity/leap",
                       "It takes a snapshot 2^20 ticks after the one that it has predicted, and no "
                       "later one.",
                       {"net.assembly"});
  for (const int32_t ticks : {limits::leap, limits::leap + 1}) {
    ScriptedServer host(recorder);
    host.reach_spawning();
    host.tell(packets::Spawned{two});
    host.tell_snapshot(0, 0);
    const State far = two_players(host.at(ticks));
    BitWriter bits;
    write_snapshot(bits, nullptr, far, hash_state(far), {});
    host.tell_fragment(ticks, ticks, bits.bytes());
    host.wait(10);
  }
}

void add_capacities(Recorder& recorder) {
  for (const auto add : {add_full_fragments, add_full_logs, add_full_bucket, add_full_histories}) {
    add(recorder);
  }
}

}  // namespace

void add_capacity_cases(VectorFiles& files) {
  add_files(files, "tuning", {{"capacity", add_capacities}});
}

}  // namespace actionnet::kit
