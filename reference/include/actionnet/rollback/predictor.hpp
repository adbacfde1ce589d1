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
/// [net.assembly] The most ticks that a ghost should move at once. Far beyond it, ticks have no
/// order.
inline constexpr int32_t leap = 1 << 20;
}  // namespace limits

/// Each number is in ticks, and is clamped to its range.
struct PredictionOptions {
  Seat seat{};              ///< None for a spectator.
  int32_t input_delay = 0;  ///< To 60. An input acts this much later, and is mispredicted less.
  int32_t history = WorldStateRegistry::default_capacity;  ///< The most to run ahead of the ghost.
  int32_t effect_slack = 6;  ///< How far a correction may move an effect without replaying it.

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
  Difference first;   ///< `left` is the server's value, and `right` the predicted one.
};

/// They are called in the middle of the predictor's work, and must not change it.
struct PredictionListeners {
  EffectListener on_effect;
  std::function<void(const Rollback&)> on_rollback;
};

/// [rollback.predict] A client's two worlds: the ghost, which the server has confirmed, and the
/// predicted one, which runs ahead of it with every player in it and is the one to draw.
class Predictor {
 public:
  /// `state` is the first that the server sent. It must fit the game, which must outlive this.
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
  /// The predicted state a tick earlier, for drawing between the two; or the same one, if there was
  /// none.
  const State& previous() const;
  /// The predicted states from the ghost's tick on.
  const WorldStateRegistry& snapshots() const { return snapshots_; }

  /// Tell it of every key and stick.
  InputSampler& sampler() { return sampler_; }
  void set_input_delay(int32_t ticks);
  /// The input to send for a tick after the ghost's; null if it has none, as for one after
  /// `last_input_tick` or one that it never predicted.
  const Input* input_for(Tick tick) const { return inputs_.exact(own_inputs, tick); }
  Tick last_input_tick() const { return last_input_tick_; }

  /// Reconciles, and predicts one tick. False if it is already `history` ticks ahead of the ghost.
  bool advance();
  /// [net.lead] The same with no sample: the player keeps its last input, as it does on a server
  /// that has none for the tick.
  bool coast();

  /// [rollback.confirm] The server's frame for the tick after the ghost's.
  [[nodiscard]] Refusal confirm(Tick tick, const Frame& frame);
  /// [rollback.confirm] A whole state from the server, and the effects of the ticks up to it.
  [[nodiscard]] Refusal confirm(const State& state, std::span<const TimedEffect> effects = {});

  /// [net.heal] Like `confirm`, but the state may be before the ghost. No effect of a tick that was
  /// already confirmed is played again.
  [[nodiscard]] Refusal replace_ghost(const State& state);

  /// [rollback.reconcile] Rolls back if the ghost is not what was predicted. Call it before
  /// drawing.
  void reconcile();

 private:
  struct Impl;

  static constexpr Seat own_inputs{1};  // A spectator has no seat to file its inputs under.

  bool can_predict();
  bool is_unsettled(Tick tick) const { return ticks_between(last_settled_, tick) > 0; }
  void close_effects();
  void take_samples();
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
  // Kept for their memory.
  Frame frame_;
  Rollback rollback_;
};

}  // namespace actionnet
