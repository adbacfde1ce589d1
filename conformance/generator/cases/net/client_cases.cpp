// The net layer's cases in which the port is the client.

#include "actionnet/rollback/predictor.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_server.hpp"

namespace actionnet::kit {
namespace {

void add_handshakes(Recorder& recorder) {
  recorder.begin_group("client/handshake",
                       "Each stage repeats its request until it is answered, and what comes out of "
                       "turn, twice, or for no ping moves nothing.",
                       {"net.stages", "net.sequence"});
  ScriptedServer host(recorder);
  const Json hello =
      sent("hello", {{"lowest", 1}, {"highest", 1}, {"schema", hash_schema(drill().schema())}});
  host.wait(10, {{hello, sent("ping", {{"sequence", 0}})}});
  host.tell(packets::Ping{});
  host.tell(packets::Spawned{one});
  host.tell_snapshot(0, 0);
  host.wait(50, {{hello, sent("ping")}, {sent("pong"), sent("progress")}});
  host.wait_for_pings();
  for (const int heard : {3, 1, 3, 2, 0, 900, 0xFFFF}) host.answer(static_cast<uint16_t>(heard));
  host.welcome();
  host.wait(50, {{sent("ping")}, {sent("hello"), sent("spawn")}});
  host.tell(packets::Welcome{.version = 2});
  host.tell(packets::Refusal{Reason::full});
  host.answer(4, 9);
  host.tell(packets::Ping{77});
  const Json spawn = sent("spawn", {{"challenge", 0xFEEDC0DE}});
  host.wait(
      10, {{spawn,
            sent("pong", {{"heard", 77}, {"tick", 0}, {"part", 0}, {"ahead", 0}, {"missed", 0}})}});
  host.tell_snapshot(0, 0);
  host.wait(50, {{spawn, sent("ping")}, {sent("progress")}});
  host.tell(packets::Spawned{two});
  host.tell(packets::Spawned{one});
  host.tell_snapshot(2, 0);
  host.wait(10, {{}, {spawn, sent("inputs")}});
  host.tell_snapshot(0, 0);
  host.wait(10, {{sent_progress(host.at(0), 1)}});
  host.answer(4, 9);
  host.answer(5);
  host.wait(50, {{sent_ack(host.at(0)), sent("ping")}});

  recorder.begin_group("client/no-delay", "A round trip of 0 is one like any other.",
                       {"net.sequence", "net.stages"});
  ScriptedServer near(recorder);
  near.wait(10);
  near.answer_at_once();
  near.answer(0);
  near.wait(10);
  near.reach_playing();
  near.wait(100, {{sent("input")}});

  recorder.begin_group(
      "client/pong-between",
      "A pong of its own takes a number, and leaves the pings before it to be answered.",
      {"net.sequence"});
  ScriptedServer asking(recorder);
  asking.wait_for_pings();
  asking.welcome();
  asking.wait(10);
  asking.tell(packets::Ping{});
  for (uint16_t heard = 0; heard < 5; ++heard) asking.answer(heard);
  asking.wait(10, {{sent("pong"), sent("spawn")}});

  recorder.begin_group("client/deadlines",
                       "Each stage has its own time limit, which other packets do not extend, and "
                       "the client says goodbye when it passes.",
                       {"net.stages", "net.silence"});
  for (const auto& [stage, limit_ms] :
       {std::pair{0, 10'000}, {1, 5000}, {2, 5000}, {3, 10'000}, {4, 30'000}}) {
    ScriptedServer late(recorder);
    if (stage == 1) late.welcome();
    if (stage == 2 || stage == 3) late.reach_spawning();
    if (stage == 3) late.tell(packets::Spawned{two});
    if (stage == 4) late.reach_syncing();
    if (stage == 1 || stage == 3) late.wait(10);
    for (int32_t left_ms = limit_ms - (stage == 0 ? 0 : 10); left_ms > 0; left_ms -= 8000) {
      late.tell(packets::Hash{});
      late.wait(std::min(left_ms, 8000), {{}, {sent("goodbye")}});
    }
    late.wait(10, {{sent_goodbye("timed_out")}});
    late.wait(200, silence);
  }

  recorder.begin_group("client/silence",
                       "It keeps talking through a silence, which packets that do not decode do "
                       "not end, and gives up after 10 s.",
                       {"net.silence"});
  ScriptedServer silent(recorder);
  silent.reach_playing();
  silent.wait(9890);
  silent.say(1, Bytes{12, 0});
  silent.wait(100, {{sent_ack(silent.at(0))}, {sent("goodbye")}});
  silent.wait(10, {{sent_goodbye("timed_out")}});
}

void add_impossible_words(Recorder& recorder) {
  recorder.begin_group("client/no-such-seat", "A seat that the game lacks ends the connection.",
                       {"net.ending"});
  ScriptedServer host(recorder);
  host.reach_spawning();
  host.tell(packets::Spawned{Seat{5}});
  host.wait(10, {{sent_goodbye("misbehaved")}});

  recorder.begin_group("client/far-and-undeclared",
                       "A snapshot from the far future is of no use, and one with an undeclared "
                       "effect is a mismatch.",
                       {"net.assembly"});
  ScriptedServer wild(recorder);
  wild.reach_playing();
  const auto tell_state = [&](Tick tick, const State* baseline, std::vector<TimedEffect> effects) {
    const State state = two_players(tick);
    BitWriter bits;
    write_snapshot(bits, baseline, state, hash_state(state), effects);
    wild.tell(packets::Snapshot{
        tick, static_cast<uint16_t>(baseline != nullptr ? 1 : 0), 0, 1, {bits.bytes()}});
    wild.wait(10);
  };
  for (const int32_t later : {limits::leap + 1000, INT32_MAX}) {
    tell_state(wild.at(later), nullptr, {});
  }
  const State first = two_players(wild.at(0));
  tell_state(wild.at(1), &first, {{wild.at(1), {EffectKind{2}}}});
}

void add_client_endings(Recorder& recorder) {
  recorder.begin_group("client/refused",
                       "A refusal or a goodbye ends it with that reason, and it says no more.",
                       {"net.ending"});
  for (const Packet& packet : {Packet{packets::Refusal{Reason::other_game, 1, 1, "golf"}},
                               {packets::Refusal{Reason::other_version, 2, 5}},
                               {packets::Goodbye{Reason::busy}}}) {
    ScriptedServer host(recorder);
    host.wait(10);
    host.tell(packet);
    host.welcome();
    host.wait(100, silence);
  }
  recorder.begin_group("client/disconnected",
                       "It ends with `closed` when its transport loses the connection.",
                       {"net.ending"});
  ScriptedServer cut(recorder);
  cut.reach_playing();
  cut.ask("net.disconnect", 1);
  cut.wait(100, {{}, {sent("inputs")}});

  recorder.begin_group("client/other-version",
                       "A welcome for a version or a feature that it did not offer.",
                       {"net.ending"});
  for (const packets::Welcome& welcome : {packets::Welcome{2}, packets::Welcome{1, 0x80000000}}) {
    ScriptedServer host(recorder);
    host.wait(10);
    host.tell(welcome);
    host.wait(100, {{sent_goodbye("other_version")}, {sent("ping")}});
  }
  recorder.begin_group(
      "client/goodbye",
      "Junk and a client's packets do not end it; a kick does, and so does leaving.",
      {"net.ending"});
  for (const bool is_kicked : {true, false}) {
    ScriptedServer host(recorder);
    host.reach_playing();
    host.say(1, Bytes{200, 1});
    host.tell(packets::Resync{});
    host.wait(10);
    if (is_kicked) host.tell(packets::Goodbye{Reason::kicked, "Spam"});
    if (!is_kicked) host.ask("net.close");
    host.tell_snapshot(2, 0);
    host.wait(100, is_kicked ? silence : Rules{{sent_goodbye("left")}, {sent("inputs")}});
  }
}

void add_leads(Recorder& recorder) {
  recorder.begin_group("client/inputs",
                       "It sends what its player holds, for ticks that the server has yet to "
                       "reach, and never changes one that it has sent.",
                       {"net.lead"});
  for (const Tick origin : {Tick{1000}, Tick{0xFFFF0000 + 1000}}) {
    ScriptedServer host(recorder, Replication::state, two_players(origin));
    host.ask("net.hold", Input{2, {-100, 3}});
    host.reach_playing();
    host.wait(170,
              {{sent("input")}, {}, {sent("input", {{"input", to_json(Input{2, {-100, 3}})}})}});
    host.ask("net.hold", Input{1, {7}});
    host.tell_snapshot(20, 0);
    host.wait(400, {{sent("input", {{"input", to_json(Input{1, {7}})}})}});
    // The server was at tick 1000 at some moment in the first 0.31 s, and this is from 0.9 to 1 s.
    host.wait(
        100, {{sent("inputs")},
              {},
              {sent("inputs", {{"ack", 1020}, {"last", between(1000 + 35, 1000 + 60 + 60 + 1)}})}});
    host.tell(packets::Ping{9});
    host.wait(10,
              {{sent("pong", {{"heard", 9},
                              {"tick", between(raw(origin) + 41, raw(origin) + 60 + 60 + 1)}})}});
  }
}

void add_assembly(Recorder& recorder) {
  recorder.begin_group("client/pieces",
                       "Pieces come in any order and twice, each new one buys 10 s, and one that "
                       "claims another count is not believed.",
                       {"net.assembly", "net.stages"});
  ScriptedServer loading(recorder, Replication::state,
                         with_four_fragments(two_players(Tick{1000})));
  const Bytes content = loading.content_of(0, 0);
  loading.reach_spawning();
  loading.tell(packets::Spawned{two});
  loading.tell_fragment(0, 0, content, 3);
  loading.wait(9000, {{sent_progress(loading.at(0), 0, "04")}});
  for (const int fragment : {0, 2, 0}) {
    loading.tell_fragment(0, 0, content, static_cast<uint16_t>(fragment));
  }
  loading.tell(packets::Snapshot{loading.at(0), 0, 1, 8192,
                                 std::span(content).first(limits::fragment_bytes)});
  loading.wait(9000, {{sent_progress(loading.at(0), 1, "03")}});
  loading.tell_fragment(0, 0, content, 1);
  loading.wait(10, {{sent_progress(loading.at(0), 4)}});
  loading.tell_fragment(0, 0, content, 2);
  loading.wait(10, {{sent_progress(loading.at(0), 4)}});

  recorder.begin_group(
      "client/five-at-once",
      "To gather a fifth snapshot it drops the one with the earliest tick, whenever that began.",
      {"net.assembly"});
  ScriptedServer crowded(recorder, Replication::state,
                         with_four_fragments(two_players(Tick{1000})));
  crowded.reach_spawning();
  crowded.tell(packets::Spawned{two});
  for (const int32_t index : {3, 1, 2, 4, 5}) {
    crowded.tell_fragment(index, index, crowded.content_of(index, index));
  }
  for (const int32_t index : {2, 3, 1}) {
    crowded.tell_fragment(index, index, crowded.content_of(index, index), 1);
    crowded.wait(10, {{index == 1 ? sent_progress(crowded.at(1), 0, "01")
                                  : sent_progress(crowded.at(index), 2)}});
  }

  recorder.begin_group("client/deltas",
                       "A delta that is stale, or whose baseline it never had, is passed over; "
                       "each effect is confirmed once, though several snapshots have it.",
                       {"net.assembly"});
  for (const Tick origin : origins) {
    ScriptedServer host(recorder, Replication::state, two_players(origin));
    host.reach_playing();
    for (const auto& [index, baseline] :
         {std::pair{4, 0}, {2, 0}, {6, 2}, {8, 0}, {8, 4}, {14, 4}, {0, 0}}) {
      host.tell_snapshot(index, baseline);
      host.wait(10);
    }
    host.tell_frames(14, 16);
    host.wait(100, {{sent_ack(host.at(14))}, {sent("resync")}});
  }

  recorder.begin_group(
      "client/effects-behind-a-whole",
      "The effects of the ticks that a whole snapshot passed over are never confirmed.",
      {"net.assembly", "rollback.confirm"});
  ScriptedServer skipped(recorder);
  skipped.reach_playing();
  const State whole = two_players(skipped.at(20));
  const State next = two_players(skipped.at(21));
  BitWriter bits;
  write_snapshot(bits, nullptr, whole, hash_state(whole), {});
  skipped.tell_fragment(20, 20, bits.bytes());
  write_snapshot(bits, &whole, next, hash_state(next),
                 std::vector<TimedEffect>{{skipped.at(20)}, {skipped.at(21), {drill().hit}}});
  skipped.tell_fragment(21, 20, bits.bytes());
  skipped.wait(10);

  recorder.begin_group("client/old-baseline",
                       "It keeps 64 snapshots, and the baseline that a server goes on using when "
                       "no acknowledgement gets through.",
                       {"net.assembly"});
  ScriptedServer deaf(recorder);
  deaf.reach_playing();
  for (int32_t index = 1; index <= 70; ++index) deaf.tell_snapshot(index, 0);
  deaf.wait(10);
  deaf.tell_snapshot(71, 7);
  deaf.wait(10);

  recorder.begin_group("client/bad-world",
                       "A whole snapshot that is damaged, or of another game, cannot be healed.",
                       {"net.assembly", "net.ending"});
  for (const bool is_damaged : {true, false}) {
    ScriptedServer host(recorder, Replication::state,
                        is_damaged
                            ? two_players()
                            : *make_state({.solver = first_solver_revision, .tick_rate = 30}));
    host.reach_spawning();
    host.tell(packets::Spawned{two});
    host.tell_snapshot(0, 0, is_damaged ? 1 : 0);
    host.wait(50, {{sent_goodbye("misbehaved")}});
  }
}

void add_frame_taking(Recorder& recorder) {
  recorder.begin_group("client/frames",
                       "Runs overlap and come out of order; one after a gap, or that does not "
                       "decode to its end, confirms nothing.",
                       {"net.confirm"});
  for (const Tick origin : origins) {
    ScriptedServer host(recorder, Replication::inputs, two_players(origin));
    host.reach_playing();
    for (const auto& [base, last] :
         {std::pair{0, 4}, {5, 9}, {0, 2}, {2, 9}, {9, 200}, {200, 300}, {44, 299}, {47, 302}}) {
      host.tell_frames(base, last);
      host.wait(10);
    }
    host.tell_frames(299, 302, {0});
    host.tell_snapshot(304, 0);
    host.wait(100, {{sent_ack(host.at(302))}, {sent("resync")}});
  }

  recorder.begin_group(
      "client/unreadable-frames",
      "Frames that cannot be read are a mismatch, or the ghost would never reach a hash.",
      {"net.heal", "net.confirm"});
  ScriptedServer stuck(recorder, Replication::inputs);
  stuck.reach_playing();
  stuck.tell_frames(0, 4);
  stuck.tell_frames(2, 9, {0});
  stuck.wait(100, {{sent("resync", {{"tick", raw(stuck.at(5))}})}});
  stuck.tell_snapshot(12, 12);
  stuck.wait(10);

  // Tick 1024 has the index 24.
  recorder.begin_group(
      "client/hashes",
      "A hash may come before its frames or after them; one that it cannot check is no mismatch.",
      {"net.confirm"});
  ScriptedServer host(recorder, Replication::inputs);
  host.reach_playing();
  host.tell_hash(24);
  host.tell_frames(0, 100);
  host.tell_hash(56);
  host.tell_hash(57, 1);
  host.tell(packets::Hash{Tick{992}});
  host.tell_frames(100, 280);
  host.tell_hash(24, 1);
  host.wait(100, {{}, {sent("resync")}});
  host.tell_hash(56, 1);
  host.wait(100, {{sent("resync", {{"tick", 1056}})}});

  recorder.begin_group("client/hash-one-ahead",
                       "A hash waits even for the very next frame; and however often it is "
                       "updated, a client that heals keeps to its rate.",
                       {"net.confirm", "net.silence"});
  ScriptedServer eager(recorder, Replication::inputs);
  eager.reach_playing();
  eager.tell_frames(0, 23);
  eager.tell_hash(24, 1);
  eager.tell_frames(23, 24);
  eager.step_ms = 1;
  eager.wait(1000,
             {.some = {sent("resync", {{"tick", 1024}})}, .few = {at_most(500, sent("packet"))}});
}

void add_healing(Recorder& recorder) {
  const Rules asks{{sent("resync", {{"tick", 1024}})}, {}, {sent("resync", {{"tick", 1024}})}};
  recorder.begin_group(
      "client/heal-state",
      "After a mismatch it takes no delta and no older state, and asks until it has a whole one.",
      {"net.heal", "net.report"});
  for (const bool is_unreadable : {false, true}) {
    ScriptedServer host(recorder);
    host.reach_playing();
    host.tell_snapshot(20, 0);
    host.tell_fragment(24, 20, is_unreadable ? Bytes(9, 0xFF) : host.content_of(24, 20, 1));
    host.wait(100, asks);
    host.tell_snapshot(26, 20, 1);
    host.tell_snapshot(28, 20);
    host.tell_snapshot(22, 22);
    host.wait(100, asks);
    host.tell_snapshot(24, 24);
    host.tell_snapshot(30, 20);
    host.wait(100, {{sent_progress(host.at(24), 1), sent_ack(host.at(24))}, {sent("resync")}});
    host.tell_snapshot(50, 24);
    host.wait(10);
  }

  recorder.begin_group("client/heal-inputs",
                       "The ghost goes back to the state that heals it, and the effects of the "
                       "frames that come again are not heard twice.",
                       {"net.heal", "net.confirm"});
  for (const bool hash_comes_first : {false, true}) {
    ScriptedServer host(recorder, Replication::inputs);
    host.reach_playing();
    if (hash_comes_first) host.tell_hash(24, 1);
    host.tell_frames(0, 45);
    host.tell_hash(24, 1);
    host.wait(100, asks);
    host.tell_frames(24, 60);
    host.tell_hash(56, 1);
    host.wait(100, asks);
    host.tell_snapshot(24, 24);
    host.tell_frames(20, 50);
    host.tell_hash(24, 1);
    host.wait(100, {{sent_ack(host.at(24))}, {sent("resync")}});
    host.tell_frames(24, 80);
    host.tell_hash(56);
    host.wait(100, {{sent_ack(host.at(80))}, {sent("resync")}});
  }
}

void add_all_to_client(Recorder& recorder) {
  for (const auto add : {add_handshakes, add_client_endings, add_impossible_words, add_leads,
                         add_assembly, add_frame_taking, add_healing}) {
    add(recorder);
  }
}

}  // namespace

void add_client_cases(VectorFiles& files) {
  add_files(files, "net", {{"client", add_all_to_client}});
}

}  // namespace actionnet::kit
