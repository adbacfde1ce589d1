// For any inputs, delays, joins, leaves and commands, prediction ends where a straight run does.

#include "support/client.hpp"

namespace actionnet::testing {
namespace {

// A server and one client, with no network but the lag between them.
class LaggedMatch {
 public:
  explicit LaggedMatch(uint64_t seed)
      : rng_(seed),
        states_{two_players(Tick{rng_.pick<uint32_t>({0, 100'000, UINT32_MAX - 40})})},
        server_(drill(), states_[0]),
        client_(states_[0], {one, rng_.between(0, 4), rng_.between(8, 40), rng_.between(0, 8)}) {}

  /// Any side may do anything, or nothing for a while.
  void take_a_turn() {
    if (rng_.one_in(3)) client_.predictor.sampler().set(kit::random_input(rng_));
    if (rng_.one_in(20)) client_.predictor.set_input_delay(rng_.between(0, 6));
    for (int i = rng_.between(0, 2); i > 0; --i) client_.predictor.advance();
    for (int i = rng_.one_in(60) ? 50 : rng_.pick({0, 1, 1, 1}); i > 0; --i) {
      serve(random_frame(rng_, server_.state()), !rng_.one_in(10));
    }
    if (rng_.one_in(3)) {
      deliver(rng_.between(0, static_cast<int32_t>(frames_.size() - delivered_)));
    }
  }

  /// The client's own inputs, run straight on from the server's state at the ghost's tick.
  void expect_prediction_to_follow_from_the_ghost() {
    client_.predictor.reconcile();
    WorldManager straight(drill(), states_[delivered_]);
    while (straight.state().tick != client_.predictor.predicted().tick) {
      straight.step(
          {.inputs = {{one, *client_.predictor.input_for(tick_after(straight.state().tick))}}});
    }
    RC_ASSERT(straight.state() == client_.predictor.predicted());
  }

  /// The client runs ahead, and from then on the server has nothing that it could not know.
  void expect_to_end_as_a_straight_run() {
    deliver(frames_.size() - delivered_);
    while (client_.predictor.advance()) client_.predictor.sampler().set(kit::random_input(rng_));
    const Bytes predicted = encode_state(client_.predictor.predicted());
    RC_ASSERT(client_.predictor.predicted().tick != server_.state().tick);
    while (server_.state().tick != client_.predictor.predicted().tick) serve({}, true);
    WorldManager straight(drill(), states_[0]);
    for (const Frame& frame : frames_) straight.step(frame);
    RC_ASSERT(encode_state(straight.state()) == predicted);
  }

  void expect_each_effect_once() {
    for (int i = 0; i < 9; ++i) serve({}, true);
    deliver(frames_.size() - delivered_);
    std::map<uint32_t, std::vector<EffectStatus>> lives;
    std::vector<Effect> confirmed;
    for (const EffectNotice& notice : client_.notices) {
      lives[notice.serial].push_back(notice.status);
      if (notice.status == EffectStatus::confirmed) confirmed.push_back(notice.effect);
    }
    RC_ASSERT(confirmed.size() == effects_.size());
    for (size_t i = 0; i < confirmed.size(); ++i) RC_ASSERT(confirmed[i] == effects_[i].effect);
    for (const auto& [serial, life] : lives) {
      RC_ASSERT(life.size() == 2U);
      RC_ASSERT(life[0] == EffectStatus::played && life[1] != EffectStatus::played);
    }
  }

 private:
  void serve(Frame frame, bool on_time) {
    const Tick tick = tick_after(server_.state().tick);
    const Input* own = client_.predictor.input_for(tick);
    if (on_time && own != nullptr) frame.inputs.push_back({one, *own});
    for (const Effect& effect : server_.step(frame).effects) effects_.push_back({tick, effect});
    frames_.push_back(frame);
    states_.push_back(server_.state());
  }

  // As frames, or as the state that they lead to.
  void deliver(size_t count) {
    const bool as_state = rng_.one_in(3);
    for (; count > 0; --count) {
      ++delivered_;
      if (as_state) continue;
      RC_ASSERT(!client_.predictor.confirm(states_[delivered_].tick, frames_[delivered_ - 1]));
    }
    if (as_state) RC_ASSERT(!client_.predictor.confirm(states_[delivered_], effects_));
  }

  Rng rng_;
  std::vector<State> states_;
  std::vector<Frame> frames_;
  std::vector<TimedEffect> effects_;
  size_t delivered_ = 0;
  WorldManager server_;
  Client client_;
};

RC_GTEST_PROP(Convergence, ThePredictedWorldEndsBitIdenticalToAStraightRun, (uint64_t seed)) {
  LaggedMatch match(seed);
  for (int turn = 1; turn <= 100; ++turn) {
    match.take_a_turn();
    if (turn % 5 == 0) match.expect_prediction_to_follow_from_the_ghost();
  }
  match.expect_to_end_as_a_straight_run();
  match.expect_each_effect_once();
}

}  // namespace
}  // namespace actionnet::testing
