#pragma once

#include <map>

#include "actionnet/rollback/predictor.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {

/// Begins a case in which the port is a client, and plays its server.
class ClientScript {
 public:
  explicit ClientScript(Recorder& recorder, const PredictionOptions& options = {one},
                        Tick start = Tick{1})
      : recorder_(recorder), seat_(options.seat), server_(drill(), two_players(start)) {
    begin_from(server_.state(), recorder);
    recorder.step("rollback.predictor", "p", "w", options);
  }

  const State& server() const { return server_.state(); }
  void ask(std::string_view op, const auto&... args) { recorder_.step(op, "p", args...); }

  void tap(Button button) {
    for (const bool down : {true, false}) ask("rollback.button", button, down);
  }

  void advance(int ticks) {
    for (; ticks > 0; --ticks) {
      std::vector<TimedInput> sampled;
      from_json(member(recorder_.step("rollback.advance", "p").ok, "inputs"), sampled);
      for (const TimedInput& timed : sampled) sent_[raw(timed.tick)] = timed.input;
    }
  }

  /// The server runs a tick, and tells nobody yet.
  Frame serve(Frame frame = {}, bool on_time = true) {
    const Tick tick = tick_after(server().tick);
    if (on_time && sent_.contains(raw(tick))) frame.inputs.push_back({seat_, sent_[raw(tick)]});
    for (const Effect& effect : server_.step(frame).effects) effects_.push_back({tick, effect});
    return frame;
  }

  void confirm(const Frame& frame = {}, bool on_time = true) {
    const Frame whole = serve(frame, on_time);
    ask("rollback.confirm", server().tick, whole);
  }

  /// With one effect that it has been told of already.
  void confirm_state() {
    ask("rollback.confirm_state", Hex{encode_state(server())}, effects_);
    if (!effects_.empty()) effects_ = {effects_.back()};
  }

  void correct(const Frame& frame, bool on_time = true) {
    confirm(frame, on_time);
    ask("rollback.reconcile");
  }

  void catch_up(int ticks) {
    for (; ticks > 0; --ticks) confirm();
    ask("rollback.reconcile");
  }

 private:
  Recorder& recorder_;
  Seat seat_;
  WorldManager server_;
  std::map<uint32_t, Input> sent_;
  std::vector<TimedEffect> effects_;
};

}  // namespace actionnet::kit
