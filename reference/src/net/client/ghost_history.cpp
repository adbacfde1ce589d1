#include "ghost_history.hpp"

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/world/encoding.hpp"

namespace actionnet {

void GhostHistory::begin_with(const State& whole) {
  steps_.truncate(0);
  add({}, whole);
  checkpoints_.truncate(0);
  copy_state(agreed_, whole);
}

void GhostHistory::add(const Frame& frame, const State& ghost) {
  last_ = ghost.tick;
  Step& step = steps_.append();
  step.frame = frame;
  held_inputs(ghost, step.held);
  step.hash = hash_state(ghost);
  if (is_checkpoint(last_)) copy_state(checkpoints_.append(), ghost);
}

const GhostHistory::Step* GhostHistory::step_at(Tick tick) const {
  const int32_t age = ticks_between(tick, last_);
  return age >= 0 && static_cast<size_t>(age) < steps_.size() ? &steps_[steps_.size() - 1 - age]
                                                              : nullptr;
}

const std::vector<SeatInput>* GhostHistory::held_at(Tick tick) const {
  const Step* step = step_at(tick);
  return step != nullptr && ticks_between(tick, last_) <= 256 ? &step->held : nullptr;
}

std::optional<Evidence> GhostHistory::check(Tick tick, uint32_t hash) {
  const State* own = checkpoints_.find([tick](const State& kept) { return kept.tick == tick; });
  if (own == nullptr) return std::nullopt;
  if (step_at(tick)->hash != hash) return evidence_for(*own);
  if (ticks_between(agreed_.tick, tick) > 0) copy_state(agreed_, *own);
  return std::nullopt;
}

Evidence GhostHistory::evidence_for(const State& own) const {
  const Tick tick = own.tick;
  const int32_t unchecked = ticks_between(agreed_.tick, tick);
  if (unchecked <= 0 || step_at(agreed_.tick) == nullptr) return {tick, own, {}, own};
  Evidence evidence{tick, agreed_, {}, own};
  for (int32_t i = 1; i <= unchecked; ++i) {
    const Step& step = *step_at(tick_after(agreed_.tick, i));
    evidence.steps.push_back({step.frame, step.hash});
  }
  return evidence;
}

}  // namespace actionnet
