#include "actionnet/rollback/predictor.hpp"

#include "actionnet/internal/rollback/pending_effects.hpp"
#include "actionnet/internal/rollback/received_state_manager.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {
namespace {

PredictionOptions within_limits(PredictionOptions options) {
  options.input_delay = std::clamp(options.input_delay, 0, limits::input_delay);
  options.history = std::clamp(options.history, 1, limits::history);
  options.effect_slack = std::clamp(options.effect_slack, 0, limits::history);
  return options;
}

// [rollback.predict]
InputRegistry registry_for(Tick now, const PredictionOptions& options) {
  const int32_t ahead = options.history + limits::input_delay;
  return InputRegistry(now, std::max(ahead + 1, InputRegistry::default_capacity), ahead);
}

}  // namespace

struct Predictor::Impl {
  ReceivedStateManager ghost;
  PendingEffects effects;
};

Predictor::Predictor(const Game& game, const State& state, const PredictionOptions& options,
                     PredictionListeners listeners)
    : options_(within_limits(options)),
      impl_(new Impl{{game, state}, {options_.effect_slack, std::move(listeners.on_effect)}}),
      predicted_(game, state),
      snapshots_(options_.history + 1),
      sampler_(game.schema()),
      inputs_(registry_for(state.tick, options_)),
      last_input_tick_(state.tick),

      last_settled_(state.tick),
      on_rollback_(std::move(listeners.on_rollback)) {
  snapshots_.keep(state);
}

Predictor::Predictor(Predictor&& other) noexcept = default;
Predictor& Predictor::operator=(Predictor&& other) noexcept = default;
Predictor::~Predictor() = default;

const State& Predictor::ghost() const { return impl_->ghost.state(); }

const State& Predictor::previous() const {
  const State* snapshot = snapshots_.find(tick_after(predicted().tick, -1));
  return snapshot != nullptr ? *snapshot : predicted();
}

void Predictor::set_input_delay(int32_t ticks) {
  options_.input_delay = ticks;
  options_ = within_limits(options_);
}

bool Predictor::can_predict() {
  reconcile();
  return ticks_between(ghost().tick, predicted().tick) < options_.history;
}

bool Predictor::advance(InputSampler& sampler) {
  if (!can_predict()) return false;
  take_samples(sampler);
  predict_tick();
  return true;
}

bool Predictor::coast() {
  if (!can_predict()) return false;
  predict_tick();
  return true;
}

void Predictor::take_samples(InputSampler& sampler) {
  if (ticks_between(last_input_tick_, predicted().tick) > 0) last_input_tick_ = predicted().tick;
  inputs_.seal(ghost().tick);
  while (ticks_between(predicted().tick, last_input_tick_) <= options_.input_delay) {
    last_input_tick_ = tick_after(last_input_tick_);
    inputs_.store(own_inputs, last_input_tick_, sampler.sample());
  }
}

void Predictor::predict_tick() {
  const Tick tick = tick_after(predicted().tick);
  frame_.inputs.assign(1, {options_.seat, inputs_.fallback(own_inputs, tick)});
  const TickReport report = predicted_.step(frame_);
  snapshots_.keep(predicted());
  if (!is_unsettled(tick)) return;
  for (const Effect& effect : report.effects) impl_->effects.add_predicted({tick, effect});
}

Refusal Predictor::confirm(Tick tick, const Frame& frame) {
  if (Refusal refusal = impl_->ghost.receive(tick, frame)) return refusal;
  is_reconciled_ = false;
  if (!is_unsettled(tick)) return std::nullopt;  // [net.heal]
  for (const Effect& effect : impl_->ghost.effects()) impl_->effects.settle({tick, effect});
  close_effects();
  return std::nullopt;
}

Refusal Predictor::confirm(const State& state, std::span<const TimedEffect> effects) {
  if (Refusal refusal = impl_->ghost.receive(state)) return refusal;
  is_reconciled_ = false;
  for (const TimedEffect& timed : effects) {
    if (is_unsettled(timed.tick) && ticks_between(timed.tick, state.tick) >= 0) {
      impl_->effects.settle(timed);
    }
  }
  close_effects();
  return std::nullopt;
}

Refusal Predictor::replace_ghost(const State& state) {
  if (Refusal refusal = impl_->ghost.replace(state)) return refusal;
  is_reconciled_ = false;
  close_effects();
  return std::nullopt;
}

// [rollback.confirm]
void Predictor::close_effects() {
  if (is_unsettled(ghost().tick)) last_settled_ = ghost().tick;
  impl_->effects.close(last_settled_);
}

void Predictor::reconcile() {
  if (std::exchange(is_reconciled_, true)) return;
  // With no snapshot the ghost is ahead, or has gone back, and the two differ in their ticks.
  const State* snapshot = snapshots_.find(ghost().tick);
  const Schema& schema = predicted_.game().schema();
  if (!find_difference(ghost(), snapshot != nullptr ? *snapshot : predicted(), schema,
                       rollback_.first)) {
    return;
  }

  rollback_.tick = ghost().tick;
  rollback_.depth = std::max(ticks_between(ghost().tick, predicted().tick), 0);
  if (ticks_between(last_input_tick_, ghost().tick) > limits::leap) {
    last_input_tick_ = ghost().tick;
    inputs_.forget(own_inputs);
  }
  predicted_.restore(ghost());
  snapshots_.keep(predicted());
  impl_->effects.unclaim_all();
  for (int32_t i = 0; i < rollback_.depth; ++i) predict_tick();
  if (on_rollback_) on_rollback_(rollback_);
}

}  // namespace actionnet
