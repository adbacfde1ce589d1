#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "actionnet/rollback/effect_notice.hpp"
#include "actionnet/rollback/input_registry.hpp"
#include "actionnet/rollback/input_sampler.hpp"
#include "actionnet/rollback/world_state_registry.hpp"
#include "actionnet/world/difference.hpp"
#include "actionnet/world/world_manager.hpp"

namespace actionnet {

namespace limits {
inline constexpr int32_t input_delay = 60;
inline constexpr int32_t history = 10'000;
/// [net.assembly] The most ticks that the ghost should advance at once. Ticks wrap around, so ticks
/// that are much further apart cannot be ordered.
inline constexpr int32_t leap = 1 << 20;
}  // namespace limits

/// Each number is in ticks, and is clamped to its range.
struct PredictionOptions {
  Seat seat{};              ///< None for a spectator.
  int32_t input_delay = 0;  ///< Up to 60. An input acts this much later, and is mispredicted less.
  /// How far the prediction may run ahead of the ghost.
  int32_t history = WorldStateRegistry::default_capacity;
  int32_t effect_slack = 6;  ///< How far a correction may shift an effect without playing it again.

  static constexpr auto fields() {
    return field_list(Field{"seat", &PredictionOptions::seat},
                      Field{"input_delay", &PredictionOptions::input_delay},
                      Field{"history", &PredictionOptions::history},
                      Field{"effect_slack", &PredictionOptions::effect_slack});
  }
};

struct Rollback {
  Tick tick{};        ///< The confirmed tick that had been mispredicted.
  int32_t depth = 0;  ///< How many ticks were run again.
  Difference first;   ///< `left` is the server's value, and `right` is the predicted value.
};

/// These are called while the predictor is working, and must not modify it.
struct PredictionListeners {
  EffectListener on_effect;
  std::function<void(const Rollback&)> on_rollback;
};

/// [rollback.predict] A client's two states. The ghost is the latest state that the server
/// confirmed. The predicted state runs ahead of the ghost and includes every player. Draw the
/// predicted state.
class Predictor {
 public:
  /// `state` is the first state that the server sent, and must fit the game. The game must outlive
  /// this object.
  Predictor(const Game& game, const State& state, const PredictionOptions& options = {},
            PredictionListeners listeners = {});
  Predictor(const Game&& game, const State& state, const PredictionOptions& options = {},
            PredictionListeners listeners = {}) = delete;
  Predictor(Predictor&& other) noexcept;
  Predictor& operator=(Predictor&& other) noexcept;
  ~Predictor();

  const Game& game() const { return predicted_.game(); }
  const State& ghost() const;
  const State& predicted() const { return predicted_.state(); }
  /// The predicted state of the previous tick, for interpolation. If there is none, returns
  /// `predicted()`.
  const State& previous() const;
  /// The predicted states from the ghost's tick onward.
  const WorldStateRegistry& snapshots() const { return snapshots_; }

  /// Report every change of a button or an axis to this sampler.
  InputSampler& sampler() { return sampler_; }
  void set_input_delay(int32_t ticks);
  /// The input to send for a tick after the ghost's. Null if there is none, for example if `tick`
  /// is after `last_input_tick` or was never predicted.
  const Input* input_for(Tick tick) const { return inputs_.exact(own_inputs, tick); }
  Tick last_input_tick() const { return last_input_tick_; }

  /// Reconciles, and predicts one tick. Returns false if the prediction is already `history` ticks
  /// ahead of the ghost.
  bool advance() { return advance(sampler_); }
  /// The same, with the samples from another sampler than its own.
  bool advance(InputSampler& sampler);
  /// [net.lead] Like `advance`, but samples no input. The player keeps the previous input, as on a
  /// server that has no input for the tick.
  bool coast();

  /// [rollback.confirm] Applies the server's frame for the tick after the ghost's.
  [[nodiscard]] Refusal confirm(Tick tick, const Frame& frame);
  /// [rollback.confirm] Applies a full state from the server, with the effects of the ticks up to
  /// that state.
  [[nodiscard]] Refusal confirm(const State& state, std::span<const TimedEffect> effects = {});

  /// [net.heal] For desync recovery. Like `confirm`, but `state` may be older than the ghost.
  /// Effects of ticks that were already confirmed are not played again.
  [[nodiscard]] Refusal replace_ghost(const State& state);

  /// [rollback.reconcile] Rolls back if the ghost differs from what was predicted for its tick.
  /// Call it before drawing.
  void reconcile();

 private:
  struct Impl;

  static constexpr Seat own_inputs{1};  // A spectator has no seat to file its inputs under.

  bool can_predict();
  // [rollback.confirm]
  bool is_unsettled(Tick tick) const { return ticks_between(last_settled_, tick) > 0; }
  void close_effects();
  void take_samples(InputSampler& sampler);
  void predict_tick();

  PredictionOptions options_;
  std::unique_ptr<Impl> impl_;
  WorldManager predicted_;
  WorldStateRegistry snapshots_;
  InputSampler sampler_;
  InputRegistry inputs_;
  Tick last_input_tick_;
  Tick last_settled_;
  std::function<void(const Rollback&)> on_rollback_;
  bool is_reconciled_ = true;
  // These are members so that their memory is reused.
  Frame frame_;
  Rollback rollback_;
};

}  // namespace actionnet
