// The net layer's cases for what a client meets only once in a long while.

#include "actionnet/rollback/predictor.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_server.hpp"

namespace actionnet::kit {
namespace {

void tell_first_fragment(ScriptedServer& host, int32_t index) {
  host.tell_fragment(index, index, host.content_of(index, index));
}

void add_gatherings(Recorder& recorder) {
  recorder.begin_group("client/last-seat", "The game's last seat is one like any other.",
                       {"net.ending"});
  ScriptedServer last(recorder);
  last.reach_spawning();
  last.tell(packets::Spawned{Seat{4}});
  last.wait(10, {{}, {sent("goodbye")}});

  recorder.begin_group("client/two-pieces",
                       "A snapshot of two pieces is not whole after one, is answered even if it "
                       "has a baseline, and leaves nothing behind for the next.",
                       {"net.assembly"});
  ScriptedServer host(recorder, Replication::state, with_level(two_players(Tick{1000}), 90));
  host.reach_spawning();
  host.tell(packets::Spawned{two});
  for (const int32_t index : {0, 2}) {
    tell_first_fragment(host, index);
    host.wait(10, {{sent_progress(host.at(index), 1)}});
    host.tell_fragment(index, index, host.content_of(index, index), 1);
    host.wait(10, {{sent_progress(host.at(index), 2)}});
  }
  const Bytes filler(limits::fragment_bytes);
  host.tell(packets::Snapshot{host.at(4), 2, 0, 2, {filler}});
  host.wait(10, {{sent_progress(host.at(4), 1)}});

  recorder.begin_group(
      "client/overtaken-pieces",
      "It makes room by dropping the earliest, even by one tick; a snapshot that it "
      "takes leaves it the later ones, and no use for the earlier.",
      {"net.assembly"});
  ScriptedServer crowded(recorder);
  crowded.reach_playing();
  const auto tell_part = [&](int32_t index, uint16_t fragment) {
    crowded.tell(packets::Snapshot{crowded.at(index), 0, fragment, 9, {filler}});
  };
  for (const int32_t index : {5, 4, 7, 8, 9}) tell_part(index, 0);
  tell_part(5, 1);
  crowded.wait(10, {{sent_progress(crowded.at(5), 2)}});
  crowded.tell_snapshot(6, 0);
  for (const auto& [index, have] : {std::pair{7, 2}, {5, 9}}) {
    tell_part(index, 1);
    crowded.wait(10, {{sent_progress(crowded.at(index), have)}});
  }
}

void add_memories(Recorder& recorder) {
  recorder.begin_group("client/baselines-end",
                       "The oldest of 64 baselines stays while it is used, and a whole snapshot "
                       "ends them all.",
                       {"net.assembly"});
  ScriptedServer host(recorder);
  host.reach_playing();
  for (int32_t index = 1; index <= 64; ++index) host.tell_snapshot(index, index - 1);
  for (const auto& [index, baseline] :
       {std::pair{65, 1}, {66, 1}, {67, 67}, {68, 1}, {69, 3}, {70, 66}, {71, 67}}) {
    host.tell_snapshot(index, baseline);
    host.wait(10);
  }

  // Ticks 1024 and 1056 have the indexes 24 and 56.
  recorder.begin_group("client/after-healing",
                       "A mismatch ends the wait of a hash, and no frames count from the tick "
                       "before the state that heals it.",
                       {"net.confirm", "net.heal"});
  ScriptedServer healed(recorder, Replication::inputs);
  healed.reach_playing();
  healed.tell_frames(0, 30);
  healed.tell_hash(56, 1);
  healed.tell_hash(24, 1);
  healed.tell_snapshot(30, 30);
  healed.tell_frames(29, 40);
  healed.tell_hash(24, 1);
  healed.wait(10);
  healed.tell_frames(30, 60);
  healed.wait(100, {{}, {sent("resync")}});
}

void add_far_ends(Recorder& recorder) {
  recorder.begin_group("client/after-the-end",
                       "Leaving, or losing the connection, changes nothing once it has ended.",
                       {"net.ending"});
  ScriptedServer ended(recorder);
  ended.reach_playing();
  ended.tell(packets::Goodbye{Reason::kicked});
  ended.wait(10);
  ended.ask("net.close");
  ended.wait(10, silence);
  ended.ask("net.disconnect", 1);
  ended.wait(10, silence);

  recorder.begin_group("client/pong-for-a-pong",
                       "A pong that names a pong does not match the ping of 256 packets before.",
                       {"net.sequence"});
  ScriptedServer chatty(recorder);
  chatty.wait_for_pings();
  chatty.welcome();
  // However many pings it has sent, its answers to these have the numbers 256 to 260 among them.
  for (uint16_t sequence = 0; sequence < 255; ++sequence) chatty.tell(packets::Ping{sequence});
  for (uint16_t heard = 256; heard <= 260; ++heard) chatty.answer(heard);
  chatty.wait(10, {{}, {sent("spawn")}});

  recorder.begin_group("client/longest-leap",
                       "It has a use for a snapshot 2^20 ticks after the ghost's next, and none "
                       "for a later one.",
                       {"net.assembly"});
  const Bytes filler(limits::fragment_bytes);
  ScriptedServer far(recorder);
  far.reach_playing();
  far.wait(200);
  for (const auto& [index, have] : {std::pair{limits::leap + 1, 1}, {limits::leap + 2, 9}}) {
    far.tell(packets::Snapshot{far.at(index), 0, 0, 9, {filler}});
    far.wait(10, {{sent_progress(far.at(index), have)}});
  }

  recorder.begin_group("client/leap-while-healing",
                       "A mismatch far ahead gives it no use for a snapshot that is further still.",
                       {"net.assembly"});
  ScriptedServer lured(recorder);
  lured.reach_playing();
  const Tick bait = lured.at(60'000);
  lured.tell(packets::Snapshot{bait, 60'000, 0, 1, {filler}});
  const Tick beyond = tick_after(bait, limits::leap);
  lured.tell(packets::Snapshot{beyond, 0, 0, 9, {filler}});
  lured.wait(10, {{sent_progress(beyond, 9)}});

  recorder.begin_group("client/one-piece", "A snapshot of one piece takes no room from the others.",
                       {"net.assembly"});
  ScriptedServer busy(recorder);
  busy.reach_playing();
  for (const int32_t index : {5, 6, 7, 8}) {
    busy.tell(packets::Snapshot{busy.at(index), 0, 0, 9, {filler}});
  }
  busy.tell_snapshot(2, 0);
  busy.tell(packets::Snapshot{busy.at(5), 0, 1, 9, {filler}});
  busy.wait(10, {{sent_progress(busy.at(5), 2)}});
}

void add_old_news(Recorder& recorder) {
  recorder.begin_group("client/same-piece", "A piece that it has already buys no time.",
                       {"net.stages"});
  ScriptedServer stuck(recorder);
  stuck.reach_spawning();
  stuck.tell(packets::Spawned{two});
  stuck.step_ms = 50;
  const Bytes filler(limits::fragment_bytes);
  for (int i = 0; i < 2; ++i) {
    stuck.tell(packets::Snapshot{stuck.at(0), 0, 0, 2, {filler}});
    stuck.wait(4900, {{}, {sent("goodbye")}});
  }
  stuck.wait(400, {{sent_goodbye("timed_out")}});

  recorder.begin_group("client/hash-before-a-whole",
                       "A whole snapshot puts an end to the hashes of the ticks before it.",
                       {"net.confirm"});
  ScriptedServer host(recorder, Replication::inputs);
  host.reach_playing();
  host.tell_frames(0, 26);
  host.tell_snapshot(30, 30);
  host.tell_hash(24, 1);
  host.wait(100, {{}, {sent("resync")}});
}

void add_narrow_cases(Recorder& recorder) {
  recorder.begin_group("client/barely-ahead", "One tick ahead is enough to play.", {"net.stages"});
  ScriptedServer barely(recorder);
  barely.reach_syncing();
  barely.answer(5, 1);
  barely.wait(10);

  recorder.begin_group("client/forgotten-baseline", "It keeps no 65th baseline.", {"net.assembly"});
  ScriptedServer host(recorder);
  host.reach_playing();
  for (int32_t index = 1; index <= 64; ++index) host.tell_snapshot(index, index - 1);
  host.tell_snapshot(65, 0);
  host.wait(10);
}

void add_client_corners(Recorder& recorder) {
  for (const auto add :
       {add_gatherings, add_memories, add_far_ends, add_old_news, add_narrow_cases}) {
    add(recorder);
  }
}

}  // namespace

void add_client_corner_cases(VectorFiles& files) {
  add_files(files, "net", {{"client-corners", add_client_corners}});
}

}  // namespace actionnet::kit
