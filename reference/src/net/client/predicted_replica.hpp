#pragma once

#include <memory>
#include <optional>

#include "actionnet/internal/net/replica.hpp"
#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/net/client.hpp"
#include "ghost_history.hpp"
#include "net/baselines.hpp"
#include "rule_checker.hpp"

namespace actionnet {

/// [net.assembly] The match, for a client that has its rules: it confirms, checks, heals and
/// predicts.
class PredictedReplica : public Replica {
 public:
  /// `options` must be within their limits.
  PredictedReplica(const Game& game, const ClientOptions& options, ClientListeners listeners);

  InputSampler& sampler() { return sampler_; }
  const Predictor* predictor() const { return predictor_ ? &*predictor_ : nullptr; }
  PredictionStats stats() const;
  void corrupt(const std::function<void(State&)>& damage);

  void open(Seat seat, Replication replication) override;
  std::optional<Tick> ghost_tick() const override;
  std::optional<Tick> mismatch() const override;
  bool has_use_for(Tick tick, uint16_t age) const override;
  Refusal take_snapshot(Tick tick, uint16_t age, std::span<const uint8_t> content) override;
  void take(const packets::Frames& frames) override;
  void take(const packets::Hash& hash) override;
  Tick front() const override;
  bool jump_to(Tick tick) override;
  bool advance() override;
  void set_input_delay(int32_t ticks) override;
  const Input* input_for(Tick tick) const override;
  void finish_update() override;

 private:
  const State& ghost() const { return predictor_->ghost(); }
  // [net.confirm]
  bool follows_frames() const { return replication_ == Replication::inputs && !evidence_; }
  Refusal take_full_snapshot(Tick tick, std::span<const uint8_t> content);
  void take_delta(Tick tick, const State& baseline, std::span<const uint8_t> content);
  void begin_predicting(const State& first);
  void begin_resync(Evidence evidence);
  void announce_ghost() const;
  void check_rules();

  const Game& game_;
  PredictionOptions options_;
  ClientListeners listeners_;
  std::unique_ptr<LogicHandler> logic_;
  InputSampler sampler_;  // The predictor's own is not there until the first state.
  Replication replication_{};
  std::optional<Predictor> predictor_;
  Baselines baselines_;
  std::optional<RuleChecker> rule_checker_;  // Unless it is switched off.
  GhostHistory ghost_history_;
  std::optional<packets::Hash> awaited_;  // For a tick that the ghost has yet to reach.
  std::optional<Evidence> evidence_;      // While it is healing.
  PredictionStats stats_;
  StepTimer timer_;
  // Kept for their memory.
  SnapshotReader reader_;
  FrameChecker checker_;
  Frame frame_;
};

}  // namespace actionnet
