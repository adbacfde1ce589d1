#pragma once

#include <map>

#include "actionnet/rollback/predictor.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {

/// A predictor of the drill, and all that it has reported.
struct Client {
  explicit Client(const State& start = two_players(), const PredictionOptions& options = {one})
      : predictor(drill(), start, options,
                  {[this](const EffectNotice& notice) { notices.push_back(notice); },
                   [this](const Rollback& rollback) { rollbacks.push_back(rollback); }}) {}

  void advance(int ticks) {
    for (; ticks > 0; --ticks) ASSERT_TRUE(predictor.advance());
  }
  void tap(Button button) {
    predictor.sampler().set_button(button, true);
    predictor.sampler().set_button(button, false);
  }
  /// The server's next frame is `frame`, with this client's input if it came on time.
  void confirm(Frame frame = {}, bool on_time = true) {
    const Tick tick = tick_after(predictor.ghost().tick);
    const Input* own = predictor.input_for(tick);
    if (on_time && own != nullptr) frame.inputs.push_back({one, *own});
    ASSERT_EQ(message_of(predictor.confirm(tick, frame)), "");
    predictor.reconcile();
  }
  void confirm_quiet(int ticks) {
    for (; ticks > 0; --ticks) confirm();
  }

  /// What it has been told of one kind of effect, in order.
  std::vector<std::string_view> heard(EffectKind kind) const {
    std::vector<std::string_view> statuses;
    for (const EffectNotice& notice : notices) {
      if (notice.effect.kind == kind) statuses.push_back(name_of(notice.status));
    }
    return statuses;
  }

  std::vector<EffectNotice> notices;
  std::vector<Rollback> rollbacks;
  Predictor predictor;
};

}  // namespace actionnet::testing
