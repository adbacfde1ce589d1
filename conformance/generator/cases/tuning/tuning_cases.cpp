// The tuning layer's traces.

#include "generator/builtin_cases.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"
#include "generator/cases/tuning/adjuster_script.hpp"

namespace actionnet::kit {
namespace {

const std::string policy(tuning_policy);
using Numbers = std::vector<int32_t>;

void add_meter_traces(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "meter/trips",
      "The first trip is the mean, later ones move it by less, and absurd ones are clamped.",
      {"tuning.meter"});
  Numbers noisy;
  for (int i = 0; i < 40; ++i) {
    noisy.push_back((i < 25 ? 250'000 : 90'000) + rng.between(-60'000, 60'000));
  }
  for (const Numbers& trips : {noisy, Numbers{0, 0, 0, 1}, Numbers{-5, INT32_MAX, 7}}) {
    recorder.begin_case("tuning.meter", "m", policy);
    recorder.step("tuning.trips", "m", trips);
  }
  Rng losses = recorder.begin_group(
      "meter/loss",
      "Late packets count and repeated ones do not, an outage is not loss, and old counts fade.",
      {"tuning.meter"});
  Numbers lossy;
  for (int32_t sequence = 65'000; sequence < 66'300;
       sequence += losses.one_in(sequence < 66'000 ? 4 : 40) ? 2 : 1) {
    lossy.push_back(sequence % 65'536);
  }
  Numbers window;
  for (int32_t sequence = 0; sequence <= 70; sequence += 2) window.push_back(sequence);
  for (const int32_t sequence : {5, 7, 7, 6, 71, 7, 9}) window.push_back(sequence);
  for (const Numbers& sequences : {Numbers{500, 503, 501, 501, 503, 502, 499, 498},
                                   Numbers{0, 32, 65, 66, 200, 199, 32'968, 32'967}, window, lossy,
                                   Numbers{0, 30, 60, 65, 1, 2, 129, 66, 65, 128, 300, 299}}) {
    recorder.begin_case("tuning.meter", "m", policy);
    recorder.step("tuning.arrivals", "m", sequences);
  }
}

void add_adjuster_traces(Recorder& recorder) {
  using Link = AdjusterScript::Link;
  Rng rng = recorder.begin_group("adjuster/links",
                                 "From no delay at all to one that the limit of 60 ticks cuts "
                                 "short, at three tick rates, with drift, and across the wraps.",
                                 {"tuning.estimate", "tuning.margin", "tuning.steer"});
  for (const Link& link : {Link{0, 0, 0}, Link{}, Link{250, 30, 26}, Link{600, 50, 64},
                           Link{2400, 900, 250}, Link{.drift = 8}}) {
    AdjusterScript(recorder, rng).play(8, link);
  }
  AdjusterScript(recorder, rng, 20, UINT32_MAX - 9'000).play(6, {0, 0, 0});
  AdjusterScript(recorder, rng, 240, UINT32_MAX - 900'000).play(6, {250, 30, 26});

  rng = recorder.begin_group("adjuster/route",
                             "One stray pong moves nothing, and two in a row are a new route.",
                             {"tuning.estimate"});
  AdjusterScript route(recorder, rng);
  route.play(1, {50, 2});
  route.play(1, {300, 2}, 1);
  route.play(6, {50, 2});
  for (const int32_t rtt_ms : {400, 50, 0, 600, 900, 700, 300, 200}) route.play(1, {rtt_ms, 2}, 1);
  route.play(3, {300, 2});
  route.play(3, {50, 2});

  rng = recorder.begin_group("adjuster/cushion",
                             "Misses add to the margin, up to a limit, but not just after a jump, "
                             "nor when there are too many to be chance.",
                             {"tuning.margin"});
  AdjusterScript bursty(recorder, rng);
  bursty.play(30, {.jitter_ms = 0, .missed = 1}, 1);
  for (const int32_t missed : {0, 15, 16, 0}) bursty.play(1, {.jitter_ms = 0, .missed = missed}, 2);
  bursty.play(8, {.jitter_ms = 0, .missed = 3}, 1);
  bursty.play(1, {400, 0, 5, 1}, 1);
  bursty.steer_when_behind_by(9000);
  bursty.play(3, {.jitter_ms = 0, .missed = 1});

  rng = recorder.begin_group("adjuster/spacing",
                             "A client that samples late and sends seldom needs a wider margin.",
                             {"tuning.margin"});
  AdjusterScript slow(recorder, rng);
  for (const Numbers& gaps :
       {Numbers(12, 33'333), Numbers{-1, 5'000'000, 100'001}, Numbers(20, 8000)}) {
    slow.space(gaps);
    recorder.step("tuning.lag", "a", Numbers{gaps[0] / 100, 300, 9000, -7, 0, 255});
    slow.play(1, {250, 5, 26}, 2);
  }

  rng = recorder.begin_group("adjuster/stalls",
                             "It stretches ticks for an error of up to a quarter of a second "
                             "either way, and jumps for more.",
                             {"tuning.steer"});
  for (const int32_t parts : {100, -100, 600, 3840, 3841, -3840, -3841, 900'000}) {
    AdjusterScript stalled(recorder, rng);
    stalled.play(1, {0, 0, 0}, 1);
    stalled.steer_when_behind_by(parts);
  }
}

// With no jitter the gate is 192, and 100 ms are 1536 parts.
void add_adjuster_edges(Recorder& recorder) {
  const auto hear = [&](const Numbers& misses, int32_t missed) {
    std::vector<PongSample> pong_samples;
    for (const int32_t miss : misses) {
      const int64_t count = std::ssize(pong_samples);
      pong_samples.push_back({time_from_us(100'000 * count),
                              subtick_after(SubtickTime{}, 1536 * count + miss), 0, 0, missed});
    }
    recorder.begin_case("tuning.adjuster", "a", policy, 60);
    recorder.step("tuning.hear", "a", pong_samples);
  };
  recorder.begin_group("adjuster/gate", "A miss of exactly the gate is ordinary.",
                       {"tuning.estimate"});
  for (const int32_t miss : {192, -193}) hear({0, 0, 0, 0, 0, 0, 0, 0, miss}, 0);
  recorder.begin_group("adjuster/calm-again",
                       "After a new route, 24 pongs pass before misses count.", {"tuning.margin"});
  Numbers rerouted(10, 0);
  rerouted.resize(38, 900);
  hear(rerouted, 1);
}

void add_window_traces(Recorder& recorder) {
  recorder.begin_group("redundancy",
                       "Inputs are repeated until acknowledged, 48 at most and never across a gap, "
                       "and packets keep their distance.",
                       {"tuning.redundancy"});
  for (const Tick origin : origins) {
    uint32_t now = raw(origin);
    Tick last = origin;
    const auto send_after = [&](int32_t gap_us) {
      recorder.step("tuning.send", "w", now += gap_us);
    };
    const auto sample = [&](int count) {
      std::vector<Tick> ticks;
      for (; count > 0; --count) ticks.push_back(last = tick_after(last));
      recorder.step("tuning.sample", "w", ticks);
    };
    const auto acknowledge = [&](int32_t after_last) {
      recorder.step("tuning.acknowledge", "w", tick_after(last, after_last));
      send_after(25'000);
    };
    recorder.begin_case("tuning.window", "w", policy);
    for (const int32_t gap_us : {0, 24'999, 1}) send_after(gap_us);
    sample(5);
    for (const int32_t gap_us : {7'999, 1, 8'000}) send_after(gap_us);
    for (const int32_t after_last : {-9, -2, -4, 0, 2}) acknowledge(after_last);
    for (const int count : {3, 47, 1}) {
      sample(count);
      send_after(8'000);
    }
    last = tick_after(last);
    sample(2);
    send_after(8'000);
  }
}

void add_transfer_traces(Recorder& recorder) {
  uint32_t now = UINT32_MAX - 100'000;
  const auto begin = [&](int count, int32_t bytes_per_s) {
    recorder.begin_case("tuning.transfer", "t", policy, count, bytes_per_s, now);
  };
  const auto send_after = [&](const Numbers& gaps_us, int32_t rtt_us) {
    for (const int32_t gap_us : gaps_us) recorder.step("tuning.pieces", "t", now += gap_us, rtt_us);
  };
  recorder.begin_group(
      "bucket",
      "It holds 50 ms of sending, lets a piece through into debt, and is shut at exactly 0.",
      {"tuning.bucket"});
  begin(200, 256'000);
  send_after({0, 16'667, 16'667, 1, 16'666, 900'000}, 2'000'000);
  begin(9, 22'400);
  send_after({0, 0, 1, 49'999, 1}, 2'000'000);

  recorder.begin_group("pieces",
                       "Only what is missing is sent again, after a round trip unless there are "
                       "few, and within a window.",
                       {"tuning.pieces"});
  for (const int count : {2, 3}) {
    begin(count, 256'000);
    send_after({0, 29'999, 1, 124'999, 1}, 100'003);
    recorder.step("tuning.progress", "t", 0, Hex{{1}});
    send_after({200'000}, 100'003);
    recorder.step("tuning.progress", "t", 8000, Hex{});
    send_after({200'000}, 100'003);
  }
  begin(300, 10'000'000);
  send_after({0}, 80'000);
  recorder.step("tuning.progress", "t", 20, Hex{Bytes(29, 0xF7)});
  recorder.step("tuning.progress", "t", 10, Hex{{0, 0x20}});
  send_after({16'667, 130'000}, 80'000);

  Rng rng = recorder.begin_group(
      "pieces-far-on", "Each of a progress's 256 bits names its own piece.", {"tuning.pieces"});
  Bytes bits(limits::progress_bytes);
  for (uint8_t& byte : bits) byte = static_cast<uint8_t>(rng.between(0, 255));
  begin(300, 10'000'000);
  recorder.step("tuning.progress", "t", 3, Hex{bits});
  send_after({0}, 80'000);
}

}  // namespace

void add_tuning_cases(VectorFiles& files) {
  add_files(files, "tuning",
            {{"meter", add_meter_traces},
             {"adjuster", add_adjuster_traces},
             {"adjuster-edges", add_adjuster_edges},
             {"redundancy", add_window_traces},
             {"pacing", add_transfer_traces}});
}

}  // namespace actionnet::kit
