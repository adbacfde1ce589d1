// The parts of the adaptive policy, each by itself.

#include "actionnet/net/client.hpp"
#include "fuzzer/families/families.hpp"
#include "generator/cases/links/link_scripts.hpp"

namespace actionnet::kit {
namespace {

Bottleneck any_bottleneck(Rng& rng) {
  return {rng.pick({1500, 8000, 30'000, 100'000, 1'000'000}),
          rng.pick({0, 30, 400, 4000}),
          rng.pick({0, 50, 50, 180, 700}),
          rng.pick({0, 50, 50, 400}),
          rng.pick({0, 0, 10, 90, 250}),
          rng.pick({0, 0, 0, 12, 25, 60}),
          rng.pick({0, 0, 0, 50, -50}),
          rng.pick({2000, 30'000, 300'000})};
}

int32_t any_most_rate(Rng& rng) {
  return rng.one_in(2) ? 256'000 : edgy32(rng, RateController::least_rate, 1'000'000'000);
}

void draw_controller(Draft& draft) {
  Rng& rng = draft.rng;
  const int32_t most = any_most_rate(rng);
  const int32_t tolerance_us = rng.one_in(4) ? edgy32(rng, 0, second_us) : 50'000;
  ControllerScript sender(draft.recorder, rng, most, tolerance_us, raw(any_time(rng)));
  for (int turn = rng.between(1, 3); turn > 0; --turn) {
    if (rng.one_in(6)) sender.stall(rng.between(300, 2000));
    const Bottleneck link = any_bottleneck(rng);
    const int32_t gap_ms = rng.pick({50, 50, 128, 250, 500});
    sender.play(rng.between(4, 40), link, gap_ms);
  }
}

void draw_pacer(Draft& draft) {
  Rng& rng = draft.rng;
  const PacerSide side = rng.pick({PacerSide::server, PacerSide::client});
  const int32_t most = rng.one_in(2) ? rng.pick({1000, 2048, 8000}) : any_most_rate(rng);
  PacerScript pacer(draft.recorder, rng, side, most, raw(any_time(rng)));
  for (int turn = rng.between(1, 3); turn > 0; --turn) {
    std::vector<PaceSend> wanted(rng.between(0, 3));
    for (PaceSend& packet : wanted) {
      packet.size = static_cast<uint16_t>(edgy(rng, 1, limits::packet_bytes));
      packet.priority = rng.pick({Priority::control, Priority::state, Priority::bulk});
    }
    const Bottleneck link = any_bottleneck(rng);
    const int32_t gap_us = rng.pick({10'000, 25'000, 50'000, 127'500, 450'000});
    pacer.play(rng.between(1, 20), gap_us, wanted, link);
  }
}

void draw_tracker(Draft& draft) {
  Rng& rng = draft.rng;
  const int32_t rate = edgy32(rng, limits::least_tick_rate, limits::tick_rate);
  TrackerScript server(draft.recorder, rng, rate, raw(any_time(rng)));
  for (int turn = rng.between(1, 4); turn > 0; --turn) {
    if (rng.one_in(4)) server.leap(edgy32(rng, -20'000, 20'000));
    const std::array numbers{rng.between(1, 30), edgy32(rng, -900, 900), rng.pick({0, 0, 5, 90}),
                             rng.pick({30'000, 60'000, 83'333, 83'333, 2'000'000})};
    server.play(numbers[0], numbers[1], numbers[2], numbers[3], rng.one_in(8));
  }
}

void draw_delay(Draft& draft) {
  Rng& rng = draft.rng;
  const int32_t rate = edgy32(rng, limits::least_tick_rate, limits::tick_rate);
  const int32_t most = edgy32(rng, 0, most_input_delay(rate));
  const DelayLimits delay{edgy32(rng, 0, most), most, rng.pick({0, 50'000})};
  draft.recorder.begin_case("links.input_delay", "d", delay, rate);
  std::vector<DelayUpdate> updates;
  Time now = any_time(rng);
  for (int left = 16; left > 0; --left) {
    now = time_from_us(raw(now) + rng.pick({0, 125'000, 249'999, 250'000}));
    updates.push_back({now, rng.between(0, 260'000), rng.pick({-5, 32, 33, 256})});
  }
  draft.recorder.step("links.adapt", "d", updates);
}

}  // namespace

Families link_families() {
  return {{"links", "controller", "links.rounds", draw_controller},
          {"links", "pacer", "links.pacing", draw_pacer},
          {"links", "tracker", "links.drift", draw_tracker},
          {"links", "delay", "links.input-delay", draw_delay}};
}

}  // namespace actionnet::kit
