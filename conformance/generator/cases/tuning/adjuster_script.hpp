#pragma once

#include "actionnet/internal/net/sequence_adjuster.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {

/// A client on a made-up link, which steers as the answers tell it to.
class AdjusterScript {
 public:
  struct Link {
    int32_t rtt_ms = 100;
    int32_t jitter_ms = 10;
    uint8_t loss = 5;
    int32_t missed = 0;
    int32_t drift = 0;  // In thousandths.
  };

  AdjusterScript(Recorder& recorder, Rng& rng, int32_t rate = 60, uint32_t origin = 1'000'000)
      : recorder_(recorder), rng_(rng), rate_(rate), now_{origin}, server_{origin}, own_{origin} {
    if (recorder.layer() == "links") {
      recorder.begin_case("links.adjuster", "a", rate);
    } else {
      recorder.begin_case("tuning.adjuster", "a", std::string(tuning_policy), rate);
    }
  }

  /// It steers after each few pongs.
  void play(int rounds, const Link& link, int pongs = 6) {
    for (; rounds > 0; --rounds) {
      std::vector<PongSample> pong_samples;
      for (int i = 0; i < pongs; ++i) {
        const int32_t delay_us =
            500 * link.rtt_ms + rng_.between(-1000 * link.jitter_ms, 1000 * link.jitter_ms);
        pong_samples.push_back({now_, subtick_after(server_, subticks_in(delay_us, rate_)),
                                1000 * link.rtt_ms + 1, link.loss, i == 0 ? link.missed : 0});
        pass(83'333, link.drift);
      }
      recorder_.step("tuning.hear", "a", pong_samples);
      steer();
    }
  }

  void steer() {
    Steering steering;
    from_json(recorder_.step("tuning.steer", "a", now_, own_).ok, steering);
    target_ = subtick_after(own_, steering.error);
    own_ = subtick_after(
        own_, steering.jump != 0 ? steering.jump * subticks_per_tick : steering.error / 2);
  }

  void steer_when_behind_by(int32_t parts) {
    own_ = subtick_after(target_, -parts);
    steer();
  }

  void space(const std::vector<int32_t>& gaps_us) { recorder_.step("tuning.space", "a", gaps_us); }

 private:
  void pass(int32_t duration_us, int32_t drift) {
    now_ = time_from_us(raw(now_) + duration_us);
    server_ = subtick_after(server_, subticks_in(duration_us + duration_us * drift / 1000, rate_));
    own_ = subtick_after(own_, subticks_in(duration_us, rate_));
  }

  Recorder& recorder_;
  Rng& rng_;
  int32_t rate_;
  Time now_;
  SubtickTime server_;
  SubtickTime own_;
  SubtickTime target_{};
};

}  // namespace actionnet::kit
