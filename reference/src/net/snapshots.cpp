#include "snapshots.hpp"

#include "actionnet/world/encoding.hpp"

namespace actionnet {

void Snapshots::begin_tick() {
  current_.reset();
  encoded_.clear();
}

Kept Snapshots::current() {
  if (current_) return current_;
  const std::shared_ptr<HashedState> kept = states_.unused();
  capture_(kept->state);
  kept->hash = hash_state(kept->state);
  return current_ = kept;
}

Content Snapshots::find(const Kept& state, const Kept& baseline) const {
  for (const Encoded& one : encoded_) {
    if (one.state == state && one.baseline == baseline) return one.content;
  }
  return nullptr;
}

Content Snapshots::encode(const Kept& state, const Kept& baseline) {
  const std::shared_ptr<BitWriter> content = contents_.unused();
  write_snapshot(*content, baseline ? &baseline->state : nullptr, state->state, state->hash,
                 chosen_effects_);
  encoded_.push_back({state, baseline, content});
  return content;
}

Content Snapshots::delta_from(const Kept& baseline) {
  if (Content found = find(current(), baseline)) return found;
  const State& state = current_->state;
  const int32_t ticks =
      std::min(ticks_between(baseline->state.tick, state.tick), state.world.settings.tick_rate);
  const auto is_too_old = [&](const TimedEffect& timed) {
    return raw(state.tick) - raw(timed.tick) >= static_cast<uint32_t>(ticks);
  };
  chosen_effects_.clear();
  for (size_t i = effects_.count_while(is_too_old); i < effects_.size(); ++i) {
    chosen_effects_.push_back(effects_[i]);
  }
  return encode(current_, baseline);
}

Content Snapshots::whole(const Kept& state) {
  if (Content found = find(state, nullptr)) return found;
  if (!encoding_.is_open()) return nullptr;
  chosen_effects_.clear();
  Content content = encode(state, nullptr);
  encoding_.take(content->bytes().size());
  return content;
}

}  // namespace actionnet
