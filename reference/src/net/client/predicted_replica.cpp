#include "predicted_replica.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {
namespace {

// [tuning.steer]
Tick later_of(Tick a, Tick b) { return ticks_between(a, b) > 0 ? b : a; }

// [net.assembly]
bool is_within_a_leap(Tick from, Tick tick) { return raw(tick) - raw(from) <= limits::leap; }

// [net.assembly]
bool are_declared(std::span<const TimedEffect> effects, const Schema& schema) {
  return std::all_of(effects.begin(), effects.end(), [&](const TimedEffect& timed) {
    return raw(timed.effect.kind) < schema.effects.size();
  });
}

}  // namespace

PredictedReplica::PredictedReplica(const Game& game, const ClientOptions& options,
                                   ClientListeners listeners)
    : game_(game),
      options_{Seat::none, options.input_delay, options.history, options.effect_slack},
      listeners_(std::move(listeners)),
      logic_(game.make_logic()),
      sampler_(game.schema()),
      timer_(options.stopwatch),
      reader_(features_of(game.schema())) {
  if (options.checks_rules) rule_checker_.emplace(game);
}

PredictionStats PredictedReplica::stats() const {
  PredictionStats stats = stats_;
  stats.step_ns = timer_.mean_ns();
  if (rule_checker_) stats.checked_ticks += rule_checker_->checked_ticks();
  return stats;
}

void PredictedReplica::corrupt(const std::function<void(State&)>& damage) {
  if (!predictor_) return;
  if (rule_checker_) rule_checker_->pass_over(ghost().tick);
  State damaged = ghost();
  damage(damaged);
  if (!predictor_->replace_ghost(damaged)) baselines_.change_each(damage);
}

// [net.stages]
void PredictedReplica::open(Seat seat, Replication replication) {
  options_.seat = seat;
  replication_ = replication;
}

std::optional<Tick> PredictedReplica::ghost_tick() const {
  return predictor_ ? std::optional(ghost().tick) : std::nullopt;
}

// [net.heal]
std::optional<Tick> PredictedReplica::mismatch() const {
  return evidence_ ? std::optional(evidence_->tick) : std::nullopt;
}

bool PredictedReplica::has_use_for(Tick tick, uint16_t age) const {
  if (!predictor_) return age == 0;
  if (ticks_between(predictor_->predicted().tick, tick) > limits::leap) return false;
  if (evidence_) return age == 0 && is_within_a_leap(evidence_->tick, tick);
  return is_within_a_leap(tick_after(ghost().tick), tick) &&
         (age == 0 || baselines_.find(tick_after(tick, -age)) != nullptr);
}

Refusal PredictedReplica::take_snapshot(Tick tick, uint16_t age, std::span<const uint8_t> content) {
  if (age == 0) return take_full_snapshot(tick, content);
  take_delta(tick, *baselines_.find(tick_after(tick, -age)), content);
  return std::nullopt;
}

Refusal PredictedReplica::take_full_snapshot(Tick tick, std::span<const uint8_t> content) {
  if (Refusal refusal = reader_.read(content, nullptr, tick)) return refusal;
  const State& whole = reader_.state();
  if (Refusal refusal =
          predictor_ ? predictor_->replace_ghost(whole) : check_fit(game_.schema(), whole)) {
    return refusal;
  }
  if (!predictor_) begin_predicting(whole);
  if (replication_ == Replication::state) baselines_.begin_with(whole);
  if (replication_ == Replication::inputs) ghost_history_.begin_with(whole);  // [net.confirm]
  announce_ghost();
  // [net.heal]
  if (const auto evidence = std::exchange(evidence_, {}); evidence && listeners_.on_desync) {
    listeners_.on_desync({evidence->tick, report_file(game_.schema(), *evidence, whole)});
  }
  return std::nullopt;
}

void PredictedReplica::take_delta(Tick tick, const State& baseline,
                                  std::span<const uint8_t> content) {
  const Refusal unread = reader_.read(content, &baseline, tick);
  const State& state = reader_.state();
  if (!unread && are_declared(reader_.effects(), game_.schema()) &&
      !predictor_->confirm(state, reader_.effects())) {
    baselines_.add(state, baseline.tick);
    return announce_ghost();
  }
  // [net.report]
  const bool can_show =
      unread && unread->code == ErrorCode::desync && !check_fit(game_.schema(), state);
  const State& own = can_show ? state : ghost();
  begin_resync({tick, own, {}, own});  // [net.heal]
}

// [net.lead]
void PredictedReplica::begin_predicting(const State& first) {
  const auto count_rollback = [this](const Rollback& rollback) {
    ++stats_.rollbacks;
    stats_.resimulated_ticks += rollback.depth;
    if (listeners_.on_rollback) listeners_.on_rollback(rollback);
  };
  predictor_.emplace(game_, first, options_,
                     PredictionListeners{listeners_.on_effect, count_rollback});
}

// [net.heal]
void PredictedReplica::begin_resync(Evidence evidence) {
  ++stats_.desyncs;
  evidence_ = std::move(evidence);
  awaited_.reset();  // [net.confirm]
}

void PredictedReplica::announce_ghost() const {
  if (listeners_.on_confirmed) listeners_.on_confirmed(ghost());
}

// The snapshot has healed it already.
void PredictedReplica::check_rules() {
  if (!rule_checker_ || evidence_) return;
  const std::optional<RuleChecker::Mismatch> mismatch = rule_checker_->check(baselines_);
  if (!mismatch) return;
  ++stats_.desyncs;
  if (!listeners_.on_desync) return;
  const auto& [evidence, servers] = *mismatch;
  listeners_.on_desync({evidence.tick, report_file(game_.schema(), evidence, *servers)});
}

// [net.confirm]
void PredictedReplica::take(const packets::Frames& frames) {
  if (rule_checker_ && replication_ == Replication::state) {
    return rule_checker_->take(frames, ghost().tick);
  }
  Tick tick = expand(frames.base, ghost().tick);
  const std::vector<SeatInput>* held = follows_frames() ? ghost_history_.held_at(tick) : nullptr;
  if (held == nullptr || ticks_between(tick, ghost().tick) >= frames.count) return;
  frame_.inputs = *held;
  if (checker_.check(frames.bytes, frames.count, game_.schema(), frame_)) {
    // [net.heal] They are written against the players' inputs, so ours may be wrong, and no hash
    // would be reached.
    Evidence evidence = ghost_history_.evidence_for(ghost());
    evidence.tick = tick_after(evidence.tick);
    return begin_resync(std::move(evidence));
  }

  frame_.inputs = *held;
  BitReader bits(frames.bytes);
  for (int left = frames.count; left > 0 && follows_frames(); --left) {
    static_cast<void>(read_frame(bits, game_.schema(), frame_));
    tick = tick_after(tick);
    if (ticks_between(ghost().tick, tick) <= 0 || predictor_->confirm(tick, frame_)) continue;
    ghost_history_.add(frame_, ghost());
    ++stats_.checked_ticks;
    announce_ghost();
    if (awaited_ && awaited_->tick == tick) take(*std::exchange(awaited_, {}));
  }
}

// [net.confirm]
void PredictedReplica::take(const packets::Hash& hash) {
  if (!follows_frames() || !is_checkpoint(hash.tick)) return;
  if (ticks_between(ghost().tick, hash.tick) > 0) {
    awaited_ = hash;
  } else if (std::optional<Evidence> evidence = ghost_history_.check(hash.tick, hash.hash)) {
    begin_resync(std::move(*evidence));  // [net.heal]
  }
}

// [tuning.steer]
Tick PredictedReplica::front() const {
  return later_of(predictor_->last_input_tick(),
                  later_of(predictor_->predicted().tick, ghost().tick));
}

// [tuning.steer]
bool PredictedReplica::jump_to(Tick tick) {
  const Tick goal = tick_after(tick, -options_.input_delay);
  if (ticks_between(ghost().tick, goal) >= options_.history) return false;
  predictor_->reconcile();
  for (int32_t left = ticks_between(predictor_->predicted().tick, goal);
       left > 0 && predictor_->coast();) {
    --left;
  }
  return true;
}

// [tuning.steer]
bool PredictedReplica::advance() {
  bool has_advanced = false;
  timer_.time([&] {
    predictor_->reconcile();
    if (ticks_between(ghost().tick, predictor_->predicted().tick) >= options_.history) return;
    if (listeners_.before_tick) {
      listeners_.before_tick(predictor_->predicted(), options_.seat, sampler_);
    }
    has_advanced = predictor_->advance(sampler_);
  });
  return has_advanced;
}

// [links.input-delay]
void PredictedReplica::set_input_delay(int32_t ticks) {
  options_.input_delay = ticks;
  predictor_->set_input_delay(ticks);
}

// [net.lead]
const Input* PredictedReplica::input_for(Tick tick) const { return predictor_->input_for(tick); }

// [tuning.client]
void PredictedReplica::finish_update() {
  timer_.add([this] {
    check_rules();
    predictor_->reconcile();
  });
  if (logic_) logic_->client_update(predictor_->predicted(), ghost(), options_.seat);
}

}  // namespace actionnet
