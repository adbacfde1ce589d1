#include "actionnet/internal/rollback/pending_effects.hpp"

#include <cstdlib>

namespace actionnet {

// What it returns has taken the tick and the fields of `wanted`, and is claimed.
PendingEffects::Place PendingEffects::match_or_play(const TimedEffect& wanted, bool claimed_too) {
  auto nearest = waiting_.end();
  int64_t least_apart = int64_t{slack_ticks_} + 1;
  for (auto waiting = waiting_.begin(); waiting != waiting_.end(); ++waiting) {
    const auto& [tick, effect] = waiting->latest;
    const int64_t apart = std::abs(int64_t{ticks_between(tick, wanted.tick)});
    if (effect.kind == wanted.effect.kind && effect.key == wanted.effect.key &&
        apart < least_apart && (claimed_too || !waiting->claimed)) {
      nearest = waiting;
      least_apart = apart;
    }
  }
  if (nearest != waiting_.end()) {
    *nearest = {nearest->serial, wanted, true};
    return nearest;
  }
  waiting_.push_back({++last_serial_, wanted, true});
  notify(EffectStatus::played, waiting_.back());
  return waiting_.end() - 1;
}

void PendingEffects::notify(EffectStatus status, const Waiting& waiting) const {
  if (listener_) listener_({status, waiting.serial, waiting.latest.tick, waiting.latest.effect});
}

void PendingEffects::add_predicted(const TimedEffect& predicted) {
  match_or_play(predicted, false);
}

void PendingEffects::unclaim_all() {
  for (Waiting& waiting : waiting_) waiting.claimed = false;
}

void PendingEffects::settle(const TimedEffect& confirmed) {
  const auto waiting = match_or_play(confirmed, true);
  notify(EffectStatus::confirmed, *waiting);
  waiting_.erase(waiting);
}

void PendingEffects::close(Tick tick) {
  const auto is_overdue = [&](const Waiting& waiting) {
    return ticks_between(waiting.latest.tick, tick) >= slack_ticks_;
  };
  for (const Waiting& waiting : waiting_) {
    if (is_overdue(waiting)) notify(EffectStatus::cancelled, waiting);
  }
  std::erase_if(waiting_, is_overdue);
}

}  // namespace actionnet
