// The links layer's cases for a whole server or client.

#include "actionnet/internal/games/organ.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_clients.hpp"
#include "generator/cases/net/scripted_server.hpp"
#include "generator/cases/tuning/recorded_match.hpp"

namespace actionnet::kit {
namespace {

ScriptedClients adaptive_server(Recorder& recorder, Replication replication, uint8_t interval,
                                const AdaptiveSetup& setup,
                                const State& start = drill_at(Tick{1000})) {
  return ScriptedClients(recorder, replication, interval, start, drill(), setup);
}

void add_neutral_inputs(Recorder& recorder) {
  recorder.begin_group(
      "server/neutral",
      "A held input is released after the timeout, once, and never with a timeout of 0.",
      {"links.neutral"});
  for (const int32_t timeout_ms : {250, 101, 1, 0}) {
    ScriptedClients clients =
        adaptive_server(recorder, Replication::inputs, 30, {.server = {timeout_ms}, .features = 0});
    const Tick loaded = clients.join(2);
    for (uint16_t sequence = 1; sequence <= 2; ++sequence) {
      clients.send_inputs(2, sequence, loaded, clients.tick(3), {firing, firing});
      for (const int32_t duration_ms : {60, 100, 130, 20, 100}) clients.wait(duration_ms);
    }
  }
}

void add_early_inputs(Recorder& recorder) {
  static const Organ game;
  recorder.begin_group("server/early", "An input may be 2 s early, which is 100 ticks at 50 Hz.",
                       {"links.bounds"});
  ScriptedClients clients(recorder, Replication::inputs, 30, *start_match(game), game, {});
  const Tick loaded = clients.join(2);
  clients.step_ms = 1;
  clients.send_inputs(2, 5, loaded, clients.tick(101), {Input{}});
  clients.send_inputs(2, 10, loaded, clients.tick(100), {Input{}});
  clients.wait(1);
}

void add_stamped_servers(Recorder& recorder) {
  recorder.begin_group("server/stamps",
                       "Only a peer with the feature may send stamps, or is sent any, and a stamp "
                       "cannot hold another.",
                       {"links.policy", "links.stamps"});
  Bytes inner;
  insert_stamp(inner, 0, {});
  for (const uint32_t features : {links_extension.bit, 0U}) {
    for (const Bytes& last : {inner, Bytes{0}}) {
      ScriptedClients clients =
          adaptive_server(recorder, Replication::state, 30, {.features = features});
      clients.greet(3);
      clients.say(3, Stamp{7}, encode_packet(packets::Ping{1}));
      clients.join(2);
      clients.say(2, Stamp{9, 0, 20, 77, 62});
      clients.wait(120);
      clients.say(2, Stamp{10}, last);
      clients.wait(220);
    }
  }

  recorder.begin_group("server/silent",
                       "A peer that confirms nothing is sent little, and its transfer waits.",
                       {"links.pacing", "links.sending"});
  ScriptedClients clients = adaptive_server(recorder, Replication::inputs, 4, {});
  clients.join(2);
  clients.say(2, Stamp{0, 0, 0, 5, 62});
  clients.wait(1500);
  ScriptedClients loading =
      adaptive_server(recorder, Replication::state, 4, {.server = {250, 9000}},
                      with_four_fragments(drill_at(Tick{1000})));
  loading.ask_for_seat(2);
  loading.wait(900);
}

void add_adaptive_clients(Recorder& recorder) {
  recorder.begin_group("client/handshake", "It repeats a stage's packets quickly only five times.",
                       {"links.sending", "links.policy"});
  for (const uint32_t features : {links_extension.bit, 0U}) {
    ScriptedServer host(recorder, Replication::state, two_players(Tick{1000}),
                        {.features = features});
    host.step_ms = 5;
    host.reach_spawning();
    host.wait(200);
    host.say(1, Stamp{3}, encode_packet(packets::Spawned{two}));
    host.wait(300);
  }

  recorder.begin_group("client/long-trip",
                       "It ends once the round trip has been above 2 s for 5 s.", {"links.bounds"});
  for (const int32_t rtt_ms : {2010, 2000}) {
    ScriptedServer host(recorder, Replication::state, two_players(Tick{1000}), {.features = 0});
    host.step_ms = rtt_ms == 2010 ? 670 : 500;
    const int32_t trip_steps = rtt_ms / host.step_ms;
    for (int32_t step = 0; step < trip_steps + 12; ++step) {
      if (step == trip_steps) host.welcome();
      if (step >= trip_steps) host.answer(static_cast<uint16_t>(step - trip_steps));
      if (step == trip_steps + 6) host.tell(packets::Spawned{two});
      host.wait(host.step_ms);
    }
  }
}

void add_adaptive_matches(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "rehearsed/narrow",
      "The client, and then the server, of a match whose link is too narrow each way, and stalls.",
      {"links.sending", "links.policy", "links.pacing"});
  for (const Replication way : {Replication::state, Replication::inputs}) {
    RecordedMatch match(rng, {way, 2, challenge}, drill_at(Tick{UINT32_MAX - 100}), drill_id(),
                        AdaptiveSetup{});
    match.server().route = {20, 20, 5, 5};
    RecordedMatch::Side& client = match.add_client({20, 20, 5, 5, 3000});
    match.play(1500);
    match.server().route.bytes_per_s = 2500;
    match.play(1500);
    client.route.loss_percent = 100;
    match.play(900);
    client.route.loss_percent = 0;
    match.play(500);
    record_side(recorder, client);
    record_side(recorder, match.server());
  }

  rng = recorder.begin_group("rehearsed/delay",
                             "Its input delay grows with the round trip, and shrinks again.",
                             {"links.input-delay"});
  RecordedMatch delayed(rng, {Replication::inputs, 10, challenge}, drill_at(Tick{1000}), drill_id(),
                        AdaptiveSetup{.delay = {1, 5, 90'000}});
  RecordedMatch::Side& player = delayed.add_client({0});
  delayed.play(900);
  player.route.delay_ms = 130;
  delayed.play(1300);
  player.route.delay_ms = 0;
  delayed.play(2200);
  record_side(recorder, player);

  rng = recorder.begin_group("rehearsed/held-back",
                             "It ends after 10 s in which its history has made its inputs late.",
                             {"links.bounds"});
  RecordedMatch starved(rng, {Replication::inputs, 20, challenge}, drill_at(Tick{1000}), drill_id(),
                        AdaptiveSetup{.history = 30});
  RecordedMatch::Side& waiting = starved.add_client({});
  starved.play(900);
  waiting.route.delay_ms = 400;
  waiting.every_us = 150'000;
  waiting.updates = 1;
  starved.play(12'500);
  record_side(recorder, waiting);
}

void add_adaptive_servers(Recorder& recorder) {
  for (const auto add : {add_neutral_inputs, add_early_inputs, add_stamped_servers}) add(recorder);
}

}  // namespace

void add_link_side_cases(VectorFiles& files) {
  add_files(files, "links",
            {{"server", add_adaptive_servers},
             {"client", add_adaptive_clients},
             {"rehearsed", add_adaptive_matches}});
}

}  // namespace actionnet::kit
