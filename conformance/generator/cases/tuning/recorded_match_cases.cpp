// The tuning layer's cases that are one side of a whole match between reference ports.

#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_clients.hpp"
#include "generator/cases/tuning/recorded_match.hpp"

namespace actionnet::kit {
namespace {

const std::vector<std::string> client_clauses{"tuning.client", "tuning.steer", "tuning.redundancy"};

void add_rehearsed_links(Recorder& recorder) {
  Rng rng = recorder.begin_group("rehearsed/poor-link",
                                 "The client, and then the server, of a match on a link that "
                                 "loses, repeats and reorders, to the goodbye.",
                                 {"tuning.client", "tuning.server"});
  for (const Replication way : {Replication::state, Replication::inputs}) {
    RecordedMatch match(rng, {way, 3, challenge}, drill_at(Tick{UINT32_MAX - 100}));
    match.server().route = {40, 70, 20, 10};
    RecordedMatch::Side& client = match.add_client({60, 70, 20, 10});
    match.play(1800);
    client.spoils_a_hash = true;
    match.play(1400);
    if (way == Replication::state) client.ask("net.close");
    if (way == Replication::inputs) match.server().ask("net.kick", one, "");
    match.play(400);
    record_side(recorder, client);
    record_side(recorder, match.server());
  }
}

void add_rehearsed_stalls(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "rehearsed/stalls",
      "It jumps after a stall of its own, leaves ticks out after one of the server's, and stands "
      "still 150 ticks past its ghost.",
      client_clauses);
  RecordedMatch match(rng, {Replication::inputs, 6, challenge}, drill_at(Tick{1000}));
  RecordedMatch::Side& client = match.add_client({});
  client.every_us = 35'000;
  client.updates = 2;
  match.play(900);
  client.stall(700);
  match.play(1300);
  match.server().stall(900);
  match.play(2400);
  client.route.loss_percent = 100;
  match.play(1000);
  client.stall(2000);
  match.play(2200);
  client.route.loss_percent = 0;
  match.play(400);
  client.route.loss_percent = 100;
  match.play(2800);
  client.route.loss_percent = 0;
  match.play(600);
  record_side(recorder, client);

  rng = recorder.begin_group("rehearsed/quick-updates",
                             "With several updates to a tick, it keeps its packets apart.",
                             client_clauses);
  RecordedMatch quick(rng, {Replication::state, 4, challenge}, drill_at(Tick{1000}));
  quick.server().every_us = 5000;
  RecordedMatch::Side& eager = quick.add_client({});
  eager.every_us = 1000;
  eager.updates = 23;
  quick.play(900);
  record_side(recorder, eager);
}

void add_rehearsed_bursts(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "rehearsed/bursts", "Each tick that the server says was missed widens the margin once.",
      {"tuning.margin", "tuning.client"});
  RecordedMatch match(rng, {Replication::inputs, 30, challenge}, drill_at(Tick{1000}));
  RecordedMatch::Side& client = match.add_client({});
  match.play(2500);
  for (int burst = 0; burst < 2; ++burst) {
    match.server().route.loss_percent = 100;
    match.play(170);
    match.server().route.loss_percent = 0;
    match.play(600);
  }
  record_side(recorder, client);
}

void add_rehearsed_heaps(Recorder& recorder) {
  Rng rng = recorder.begin_group("rehearsed/several-pieces",
                                 "It gathers one snapshot after another, and says what it lacks.",
                                 {"tuning.client", "net.assembly"});
  RecordedMatch few(rng, {Replication::state, 8, challenge}, with_a_heap(rng, 130));
  RecordedMatch::Side& client = few.add_client({20, 90, 15});
  few.play(1100);
  record_side(recorder, client);

  rng = recorder.begin_group(
      "rehearsed/many-pieces",
      "A lost piece of a whole snapshot is sent again, and one of a delta is not.",
      {"tuning.pieces", "tuning.server"});
  RecordedMatch many(rng, {Replication::state, 4, challenge}, with_a_heap(rng, 285));
  many.add_client({20, 0, 25});
  many.play(900);
  record_side(recorder, many.server());
}

void add_recorded_matches(Recorder& recorder) {
  for (const auto add :
       {add_rehearsed_bursts, add_rehearsed_heaps, add_rehearsed_stalls, add_rehearsed_links}) {
    add(recorder);
  }
}

}  // namespace

void add_recorded_match_cases(VectorFiles& files) {
  add_files(files, "tuning", {{"rehearsed", add_recorded_matches}});
}

}  // namespace actionnet::kit
