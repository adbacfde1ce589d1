// The net layer's cases for what a server meets only once in a long while.

#include "actionnet/games/soccer.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_clients.hpp"

namespace actionnet::kit {
namespace {

Json pong_with(uint32_t peer, uint16_t heard, int missed) {
  return fact(peer, "pong", {{"heard", heard}, {"missed", missed}});
}

void add_acknowledgements(Recorder& recorder) {
  recorder.begin_group("server/ack-goes-back",
                       "A later packet's acknowledgement stands even if it is of an earlier tick.",
                       {"net.inputs", "net.state", "net.frames"});
  for (const Replication way : {Replication::state, Replication::inputs}) {
    ScriptedClients clients(recorder, way);
    clients.join(2);
    clients.wait(200);
    const auto from = way == Replication::state ? baseline_of : base_of;
    for (const auto& [sequence, ack] : {std::pair{1, Tick{12}}, {2, Tick{8}}}) {
      clients.send_inputs(2, static_cast<uint16_t>(sequence), ack);
      clients.wait(50, {{from(2, ack)}});
    }
    if (way == Replication::state) continue;
    clients.send_inputs(2, 3, Tick{1});
    clients.wait(50, {{base_of(2, Tick{1})}});
  }

  recorder.begin_group("server/ack-from-before-a-heal",
                       "A snapshot that was sent before a whole one is no baseline after it.",
                       {"net.state", "net.resync"});
  ScriptedClients healed(recorder);
  healed.join(2);
  healed.wait(200);
  healed.say(2, packets::Resync{Tick{8}});
  healed.wait(50, {{whole_for(2)}});
  healed.say(2, packets::Progress{Tick{8}, 0, 1});
  healed.send_inputs(2, 1, Tick{12});
  healed.wait(50, {{baseline_of(2, Tick{8})}, {baseline_of(2, Tick{12})}});

  recorder.begin_group("server/first-input",
                       "Misses count from the first input's tick: at once if that has been run, "
                       "and not before it is.",
                       {"net.sequence"});
  ScriptedClients clients(recorder);
  const Tick early = clients.join(2);
  const Tick late = clients.join(3);
  clients.send_inputs(2, 1, early);
  clients.send_inputs(2, 2, early, clients.tick(20), {firing});
  clients.send_inputs(3, 5, late, clients.tick(-548), {firing});
  clients.wait(200, {{pong_with(3, 5, 549)}});
  clients.say(2, packets::Ping{3});
  clients.wait(300, {{pong_with(2, 3, 0)}});
  clients.say(2, packets::Ping{4});
  clients.wait(10, {{pong_with(2, 4, 10)}});
}

void add_server_ticks(Recorder& recorder) {
  recorder.begin_group("server/refused-command",
                       "A command that is given stays in its frame even if it is refused.",
                       {"net.tick"});
  ScriptedClients given(recorder, Replication::inputs, 1);
  given.join(2);
  given.ask("net.give", Command{Despawn{BodyId{999}}});
  given.wait(50, {{fact(2, "frame", {{"tick", raw(given.tick(1))}, {"commands", 1}})}});

  recorder.begin_group("server/origin-of-the-dropped",
                       "One who is still being told why it was dropped counts toward its address.",
                       {"net.hello"});
  ScriptedClients crowd(recorder);
  for (uint32_t peer = 10; peer < 26; ++peer) crowd.greet(peer, Origin{5});
  crowd.say(10, packets::Spawn{challenge}, Origin{5});
  crowd.wait(10);
  crowd.ask("net.kick", one, "");
  crowd.greet(26, Origin{5});
  crowd.wait(1100, {{refusal_for(26, "busy")}});
  crowd.greet(26, Origin{5});
  crowd.wait(10, {{fact(26, "welcome")}});
}

void add_losses(Recorder& recorder) {
  recorder.begin_group(
      "server/late-kick",
      "The second of goodbyes counts from the drop, and a kick of a free seat does nothing.",
      {"net.goodbye"});
  ScriptedClients kicked(recorder);
  kicked.join(2);
  kicked.wait(2000);
  for (const Seat seat : {Seat::none, two, Seat{200}}) kicked.ask("net.kick", seat, "");
  kicked.wait(50, {{}, {fact(2, "goodbye")}});
  kicked.ask("net.kick", one, "");
  kicked.wait(700);
  kicked.wait(260, {{goodbye_for(2, "kicked")}});

  recorder.begin_group("server/words-of-the-dropped",
                       "All that it sends is ignored, even a goodbye.", {"net.goodbye"});
  ScriptedClients unheard(recorder);
  unheard.join(2);
  unheard.ask("net.kick", one, "");
  unheard.say(2, packets::Ping{});
  unheard.ask_for_seat(2);
  unheard.say(2, packets::Goodbye{});
  unheard.wait(300, {{}, {fact(2, "pong"), fact(2, "welcome"), fact(2, "spawned")}});
  unheard.wait(300, {{goodbye_for(2, "kicked")}});

  recorder.begin_group("server/kick-before-joining",
                       "A seat that is lost before its first tick neither joins nor leaves, and "
                       "nor does a free one that is kicked.",
                       {"net.tick", "net.goodbye"});
  ScriptedClients brief(recorder, Replication::inputs, 1);
  brief.join(2);
  brief.answer_at_once();
  brief.ask_for_seat(3);
  brief.wait(10, {{fact(3, "spawned")}});
  for (const Seat seat : {two, Seat{3}}) brief.ask("net.kick", seat, "");
  brief.wait(50, {{goodbye_for(3, "kicked")},
                  {fact(2, "frame", {{"joins", {2}}}), fact(2, "frame", {{"leaves", {2}}}),
                   fact(2, "frame", {{"leaves", {3}}})}});

  recorder.begin_group("server/disconnected",
                       "A peer whose connection is gone has left, and is sent nothing.",
                       {"net.goodbye"});
  ScriptedClients cut(recorder);
  cut.join(2);
  cut.join(3);
  for (const uint32_t peer : {2, 99}) cut.ask("net.disconnect", peer);
  cut.wait(50, {{fact(3, "state")}, {anything_to(2), anything_to(99)}});
  cut.ask("net.kick", two, "");
  cut.wait(10);
  cut.ask("net.disconnect", 3);
  cut.wait(500, {{}, {anything_to(3)}});
}

void add_narrow_misses(Recorder& recorder) {
  recorder.begin_group(
      "server/same-sequence",
      "A packet with the same sequence is not an earlier one, and an input that is "
      "too early is not ahead.",
      {"net.inputs", "net.sequence"});
  ScriptedClients twice(recorder);
  twice.join(2);
  twice.wait(200);
  twice.send_inputs(2, 4, Tick{8});
  twice.send_inputs(2, 4, Tick{12}, twice.tick(200), {firing});
  twice.say(2, packets::Ping{});
  twice.wait(50, {{baseline_of(2, Tick{12}), fact(2, "pong", {{"ahead", 0}})}});

  recorder.begin_group("server/resync-at-once",
                       "The tick after a whole snapshot may be a mismatch.", {"net.resync"});
  ScriptedClients wrong(recorder);
  wrong.say(2, packets::Resync{tick_after(wrong.join(2))});
  wrong.wait(50, {{whole_for(2)}});

  recorder.begin_group("server/progress-past-the-end",
                       "Bits for pieces that the snapshot does not have are passed over.",
                       {"net.whole"});
  ScriptedClients loading(recorder, Replication::state, 2,
                          with_four_fragments(*start_match(drill())));
  loading.ask_for_seat(2);
  loading.wait(500);
  loading.say(2, packets::Progress{Tick{1}, 0, 1, {std::array<uint8_t, 1>{0b1111'1101}}});
  loading.wait(2000,
               {{fact(2, "snapshot", {{"index", 3}})}, {fact(2, "snapshot", {{"index", 2}})}});

  recorder.begin_group("server/no-features", "It shares no feature that it lacks.", {"net.hello"});
  ScriptedClients plain(recorder);
  plain.say(2, packets::Hello{.features = UINT32_MAX, .schema = hash_schema(drill().schema())});
  plain.wait(10, {{fact(2, "welcome", {{"features", 0}})}});

  recorder.begin_group("server/oldest-baseline",
                       "When an age would not fit 16 bits, the snapshot is whole.", {"net.state"});
  ScriptedClients deaf(recorder, Replication::state, 255, drill_at(Tick{254}));
  deaf.join(2);
  deaf.step_ms = 250;
  for (uint16_t sequence = 0; sequence < 114; ++sequence) {
    deaf.say(2, packets::Ping{sequence});
    deaf.wait(9500);
  }
  deaf.say(2, packets::Ping{});
  deaf.wait(9500, {{baseline_of(2, Tick{255})}, {whole_for(2)}});
  deaf.say(2, packets::Ping{});
  deaf.wait(5000, {{whole_for(2)}});
}

void add_stale_news(Recorder& recorder) {
  recorder.begin_group("server/same-progress", "A progress that tells of nothing new buys no time.",
                       {"net.whole"});
  ScriptedClients stuck(recorder, Replication::state, 2,
                        with_four_fragments(*start_match(drill())));
  stuck.ask_for_seat(2);
  stuck.wait(500);
  stuck.step_ms = 250;
  for (int i = 0; i < 2; ++i) {
    stuck.say(2, packets::Progress{Tick{1}, 0, 1});
    stuck.wait(4750, {{}, {fact(2, "goodbye")}});
  }
  stuck.wait(1000, {{goodbye_for(2, "timed_out")}});

  recorder.begin_group("server/early-ack", "An ack that comes before any snapshot is ignored.",
                       {"net.inputs", "net.whole"});
  for (const Replication way : {Replication::state, Replication::inputs}) {
    ScriptedClients eager(recorder, way, 2, drill_at(Tick{1000}));
    eager.ask_for_seat(2);
    eager.send_inputs(2, 1, Tick{1000});
    eager.wait(100, {{whole_for(2)}, {fact(2, "frames")}, {whole_for(2)}});
  }

  recorder.begin_group("server/seated-are-not-pending",
                       "The 129th handshake pushes out one that is pending, and never a player.",
                       {"net.hello"});
  ScriptedClients flooded(recorder);
  flooded.join(2);
  for (uint32_t peer = 3; peer < 3 + 129; ++peer) flooded.greet(peer);
  flooded.wait(10, {{goodbye_for(3, "busy")}, {fact(2, "goodbye")}});
}

void add_gaps_in_inputs(Recorder& recorder) {
  recorder.begin_group("server/first-frame",
                       "A packet's first frame is written against the held inputs, and each later "
                       "one against the frame before.",
                       {"net.frames", "wire.frames"});
  ScriptedClients gappy(recorder, Replication::inputs, 1);
  const Tick loaded = gappy.join(2);
  const Tick first = gappy.tick(2);
  for (const int32_t later : {0, 2, 4}) {
    gappy.send_inputs(2, static_cast<uint16_t>(1 + later), loaded, tick_after(first, later),
                      {firing});
  }
  gappy.wait(150);
  for (const int32_t later : {0, 1}) {
    gappy.send_inputs(2, static_cast<uint16_t>(6 + later), tick_after(first, later));
    gappy.wait(20, {{base_of(2, tick_after(first, later))}});
  }

  recorder.begin_group("server/whole-has-no-effects",
                       "One who joins while another is told of a shot is not told of it.",
                       {"net.whole"});
  ScriptedClients late(recorder, Replication::state, 1);
  const Tick shooters = late.join(2);
  late.send_inputs(2, 1, shooters, late.tick(2), {firing});
  late.wait(100);
  late.ask_for_seat(3);
  late.wait(50, {{whole_for(3)}, {}, {fact(3, "state", {{"effects", Json::array()}})}});
}

void add_server_corners(Recorder& recorder) {
  for (const auto add : {add_acknowledgements, add_server_ticks, add_losses, add_narrow_misses,
                         add_stale_news, add_gaps_in_inputs}) {
    add(recorder);
  }
}

void add_paced_server(Recorder& recorder) {
  recorder.begin_group("served/unmeasured",
                       "With no round trip yet, a server repeats a piece after 342.5 ms.",
                       {"tuning.pieces"});
  ScriptedClients slow(recorder, Replication::state, 2, with_four_fragments(*start_match(drill())));
  slow.ask_for_seat(2);
  slow.wait(360, {.some = {whole_for(2)}, .few = {at_most(4, whole_for(2))}});
  slow.wait(20, {{whole_for(2)}});

  recorder.begin_group(
      "served/buckets",
      "On one tick a peer's bucket lets 12 pieces through, and the one that all share 45.",
      {"tuning.bucket", "tuning.pieces"});
  ScriptedClients crowd(recorder, Replication::state, 2, with_level(*start_match(drill()), 900));
  for (const uint32_t peer : {2, 3, 4, 5}) crowd.ask_for_seat(peer);
  const Json fragment{{"snapshot", Json::object()}};
  crowd.wait(20, {.some = {{{"snapshot", {{"index", 11}}}}},
                  .none = {{{"snapshot", {{"index", 12}}}}},
                  .few = {at_most(45, fragment)}});
}

void add_soccer_server(Recorder& recorder) {
  recorder.begin_group("soccer/served",
                       "A server runs the game's logic, and sorts seats as numbers, 2 before 10.",
                       {"games.logic", "net.tick"});
  const Soccer game;
  ScriptedClients clients(recorder, Replication::inputs, 1, *start_match(game), game);
  clients.join(2);
  for (uint32_t peer = 3; peer <= 12; ++peer) clients.ask_for_seat(peer);
  clients.wait(
      50, {{fact(2, "frame", {{"joins", {2, 3, 4, 5, 6, 7, 8, 9, 10, 11}}, {"commands", 10}})}});
  for (const uint32_t peer : {11, 3}) clients.say(peer, packets::Goodbye{});
  clients.wait(50, {{fact(2, "frame", {{"leaves", {2, 10}}})}});
}

}  // namespace

void add_server_corner_cases(VectorFiles& files) {
  add_files(files, "net", {{"server-corners", add_server_corners}});
  add_files(files, "tuning", {{"served", add_paced_server}});
  add_files(files, "games", {{"soccer-served", add_soccer_server}});
}

}  // namespace actionnet::kit
