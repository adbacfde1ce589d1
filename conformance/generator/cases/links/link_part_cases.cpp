// The links layer's cases for each part of the policy by itself.

#include "generator/builtin_cases.hpp"
#include "generator/cases/links/link_scripts.hpp"
#include "generator/cases/tuning/adjuster_script.hpp"

namespace actionnet::kit {
namespace {

void add_controller_traces(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "controller/narrow", "It doubles, meets a queue, drains it, and nears the ceiling slowly.",
      {"links.queues", "links.growth", "links.rounds"});
  ControllerScript narrow_link(recorder, rng);
  narrow_link.play(90, {.bytes_per_s = 60'000});
  narrow_link.play(70, {.demand = 200'000});
  ControllerScript(recorder, rng, 20'000).play(70, {.bytes_per_s = 4000});

  rng = recorder.begin_group("controller/route",
                             "A delay that slowing down does not shorten is a longer route. A "
                             "queue on the way back is not this side's, until it has lasted.",
                             {"links.queues", "links.delay"});
  ControllerScript rerouted(recorder, rng);
  rerouted.play(12, {.demand = 8000});
  rerouted.play(45, {.delay_ms = 175, .return_delay_ms = 175, .demand = 8000});
  ControllerScript returning(recorder, rng, 256'000, 150'000);
  returning.play(6, {.demand = 3000}, 100);
  returning.play(70, {.return_delay_ms = 600, .demand = 3000}, 100);

  rng = recorder.begin_group("controller/jitter",
                             "Jitter raises the threshold, and a drifting clock is no queue.",
                             {"links.delay"});
  for (const int32_t drift : {0, 50, -50}) {
    ControllerScript(recorder, rng).play(40, {.jitter_ms = 45, .drift = drift, .demand = 9000});
  }

  rng = recorder.begin_group("controller/stall", "An outage starts a new round.", {"links.rounds"});
  ControllerScript stalled(recorder, rng);
  stalled.play(10, {.bytes_per_s = 8000, .demand = 4000});
  stalled.stall(1500);
  stalled.play(70, {.bytes_per_s = 8000, .demand = 4000});

  rng = recorder.begin_group(
      "controller/loss", "Loss that slowing down lessens is congestion, and other loss is usual.",
      {"links.loss"});
  ControllerScript(recorder, rng).play(90, {.bytes_per_s = 25'000, .queue_ms = 30}, 60);
  ControllerScript(recorder, rng).play(90, {.loss_percent = 25, .demand = 30'000}, 60);
}

void add_pacer_traces(Recorder& recorder) {
  using enum Priority;
  Rng rng =
      recorder.begin_group("pacer/stamps",
                           "A stamp goes on a packet that has room for it, or else alone, and "
                           "reports on the newest that has arrived.",
                           {"links.stamps", "links.reports"});
  PacerScript stamping(recorder, rng, PacerSide::client);
  stamping.play(16, 25'000, {{.size = 20, .priority = state}}, {.jitter_ms = 120});
  stamping.play(8, 50'000, {{.size = 1149, .priority = control}}, {});
  stamping.play(3, 50'000, {{.size = 1148, .priority = control}}, {});
  stamping.play(10, 60'000, {}, {.return_delay_ms = 500});

  rng = recorder.begin_group(
      "pacer/shares", "State goes first, bulk gets a quarter, and a stalled link is only probed.",
      {"links.pacing"});
  for (const PacerSide side : {PacerSide::server, PacerSide::client}) {
    PacerScript sharing(recorder, rng, side, 6000);
    const std::vector<PaceSend> both{{.size = 300, .priority = state},
                                     {.size = 375, .priority = bulk}};
    sharing.play(22, 40'000, both, {});
    sharing.play(20, 70'000, both, {.loss_percent = 100});
    sharing.play(10, 40'000, both, {});
  }
}

void add_time_traces(Recorder& recorder) {
  Rng rng =
      recorder.begin_group("drift",
                           "A clear trend is found within a second, and jitter, one step or a "
                           "queue is not taken for one.",
                           {"links.drift"});
  for (const auto& [rate, drift] : {std::pair{60, -48}, {240, 50}, {20, 600}}) {
    TrackerScript drifting(recorder, rng, rate);
    drifting.play(20, drift, 4);
    drifting.play(4, 300, 0, 83'333, true);
    drifting.play(36, 0, 4);
  }
  TrackerScript noisy(recorder, rng, 60);
  noisy.play(30, 0, 90);
  noisy.leap(9000);
  noisy.play(12, 0, 90, 30'000);
  noisy.play(2, 0, 0, 2'000'001);

  rng = recorder.begin_group(
      "adjuster", "The estimate and the pace follow the drift, and the lead may be 1.5 s.",
      {"links.drift", "links.bounds"});
  AdjusterScript(recorder, rng).play(7, {.jitter_ms = 2, .missed = 1, .drift = -50});
  AdjusterScript(recorder, rng, 240).play(5, {2900, 300, 64});

  recorder.begin_group(
      "input-delay",
      "It moves a tick at a time, and shortens only once the client is a tick further ahead.",
      {"links.input-delay"});
  std::vector<DelayUpdate> updates;
  for (const auto& [rtt_ms, error] : {std::pair{110, 0},
                                      {200, 0},
                                      {200, 0},
                                      {200, 0},
                                      {200, 0},
                                      {200, 0},
                                      {200, 0},
                                      {0, 0},
                                      {0, 256},
                                      {300, 33},
                                      {300, 32},
                                      {121, 0},
                                      {121, 0},
                                      {120, 0},
                                      {120, 0},
                                      {0, 0}}) {
    updates.push_back(
        {time_from_us(UINT32_MAX - 500'000 + 125'000 * updates.size()), 1000 * rtt_ms, error});
  }
  for (const DelayLimits& limits : {DelayLimits{0, 6, 50'000}, DelayLimits{5, 12, 0}}) {
    recorder.begin_case("links.input_delay", "d", limits, 60);
    recorder.step("links.adapt", "d", updates);
  }
}

}  // namespace

void add_link_part_cases(VectorFiles& files) {
  add_files(files, "links",
            {{"controller", add_controller_traces},
             {"pacer", add_pacer_traces},
             {"time", add_time_traces}});
}

}  // namespace actionnet::kit
