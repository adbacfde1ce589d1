// The policy's parts, each by itself.

#include "fuzzer/families/families.hpp"
#include "generator/cases/tuning/adjuster_script.hpp"

namespace actionnet::kit {
namespace {

const std::string steady(tuning_policy);

void draw_meter(Draft& draft) {
  Rng& rng = draft.rng;
  std::vector<int32_t> trips_us;
  std::vector<uint16_t> sequences{static_cast<uint16_t>(raw(any_tick(rng)))};
  for (int i = 0; i < 80; ++i) {
    trips_us.push_back(rng.one_in(20) ? edgy32(rng, INT32_MIN, INT32_MAX)
                                      : rng.between(0, 300'000));
    const int32_t gap = rng.one_in(20) ? edgy32(rng, INT16_MIN, INT16_MAX) : rng.between(-2, 6);
    sequences.push_back(static_cast<uint16_t>(sequences.back() + gap));
  }
  draft.recorder.begin_case("tuning.meter", "m", steady);
  draft.recorder.step("tuning.trips", "m", trips_us);
  draft.recorder.step("tuning.arrivals", "m", sequences);
}

AdjusterScript::Link any_link(Rng& rng) {
  return {edgy32(rng, 0, 2500), edgy32(rng, 0, 400), static_cast<uint8_t>(edgy(rng, 0, 255)),
          rng.pick({0, 0, 1, 15, 16}), rng.between(-9, 9)};
}

void draw_adjuster(Draft& draft) {
  Rng& rng = draft.rng;
  const int32_t rate = edgy32(rng, limits::least_tick_rate, limits::tick_rate);
  AdjusterScript client(draft.recorder, rng, rate, raw(any_time(rng)));
  client.play(1, {}, 1);
  draft.fix_steps_so_far();
  for (int turn = 0; turn < 4; ++turn) {
    AdjusterScript::Link link = any_link(rng);
    if (draft.recorder.layer() == "links") link.drift *= 10;
    client.play(rng.between(1, 4), link);
    if (rng.one_in(3)) client.space({edgy32(rng, -1, 200'000), edgy32(rng, 0, 40'000)});
    if (rng.one_in(3)) draft.recorder.step("tuning.lag", "a", std::vector{edgy32(rng, -1, 9000)});
    if (rng.one_in(3)) client.steer_when_behind_by(edgy32(rng, -20'000, 20'000));
  }
}

void draw_window(Draft& draft) {
  Rng& rng = draft.rng;
  Tick last = any_tick(rng);
  Time now = any_time(rng);
  draft.recorder.begin_case("tuning.window", "w", steady);
  for (int turn = 0; turn < 12; ++turn) {
    if (rng.one_in(8)) last = tick_after(last, rng.between(1, 9));
    std::vector<Tick> ticks(rng.pick({0, 1, 1, 3, 47}));
    for (Tick& tick : ticks) tick = last = tick_after(last);
    draft.recorder.step("tuning.sample", "w", ticks);
    if (rng.one_in(3)) {
      draft.recorder.step("tuning.acknowledge", "w", tick_after(last, rng.between(-9, 2)));
    }
    now = time_from_us(raw(now) + rng.pick({0, 1, 7999, 8000, 16'667, 24'999}));
    draft.recorder.step("tuning.send", "w", now);
  }
}

void draw_transfer(Draft& draft) {
  Rng& rng = draft.rng;
  const int32_t count = edgy32(rng, 1, 400);
  const int32_t bytes_per_s = rng.pick({22'400, 256'000, 1'000'000});
  Time now = any_time(rng);
  draft.recorder.begin_case("tuning.transfer", "t", steady, count, bytes_per_s, now);
  for (int turn = 0; turn < 12; ++turn) {
    now = time_from_us(raw(now) + edgy(rng, 0, 200'000));
    draft.recorder.step("tuning.pieces", "t", now, edgy32(rng, 0, 300'000));
    if (!rng.one_in(3)) continue;
    const Hex bits{any_bytes(rng, edgy(rng, 0, limits::progress_bytes))};
    draft.recorder.step("tuning.progress", "t", rng.between(0, count * turn / 10), bits);
  }
}

}  // namespace

Families tuning_families() {
  return {{"tuning", "meter", "tuning.meter", draw_meter},
          {"tuning", "adjuster", "tuning.estimate", draw_adjuster},
          {"tuning", "window", "tuning.redundancy", draw_window},
          {"tuning", "transfer", "tuning.pieces", draw_transfer},
          {"links", "adjuster", "links.drift", draw_adjuster}};
}

}  // namespace actionnet::kit
