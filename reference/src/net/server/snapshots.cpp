#include "snapshots.hpp"

#include "actionnet/world/encoding.hpp"

namespace actionnet {

void Snapshots::begin_tick() {
  current_.reset();
  encoded_.clear();
}

SharedSnapshot Snapshots::current() {
  if (current_) return current_;
  const std::shared_ptr<HashedState> kept = states_.unused();
  capture_(kept->state);
  kept->hash = hash_state(kept->state);
  return current_ = kept;
}

EncodedSnapshot Snapshots::find(const SharedSnapshot& state, const SharedSnapshot& baseline) const {
  for (const Encoded& one : encoded_) {
    if (one.state == state && one.baseline == baseline) return one.content;
  }
  return nullptr;
}

EncodedSnapshot Snapshots::encode(const SharedSnapshot& state, const SharedSnapshot& baseline) {
  const std::shared_ptr<BitWriter> content = contents_.unused();
  write_snapshot(*content, baseline ? &baseline->state : nullptr, state->state, state->hash,
                 chosen_effects_, sections_);
  encoded_.push_back({state, baseline, content});
  return content;
}

EncodedSnapshot Snapshots::delta_from(const SharedSnapshot& baseline) {
  if (EncodedSnapshot found = find(current(), baseline)) return found;
  const State& state = current_->state;
  const int32_t ticks =
      std::min(ticks_between(baseline->state.tick, state.tick), tick_rate_of(state));
  const auto is_too_old = [&](const TimedEffect& timed) {
    return raw(state.tick) - raw(timed.tick) >= static_cast<uint32_t>(ticks);
  };
  chosen_effects_.clear();
  for (size_t i = effects_.count_while(is_too_old); i < effects_.size(); ++i) {
    chosen_effects_.push_back(effects_[i]);
  }
  return encode(current_, baseline);
}

EncodedSnapshot Snapshots::whole(const SharedSnapshot& state) {
  if (EncodedSnapshot found = find(state, nullptr)) return found;
  if (!encoding_.is_open()) return nullptr;
  chosen_effects_.clear();  // [net.whole]
  EncodedSnapshot content = encode(state, nullptr);
  encoding_.take(content->bytes().size());
  return content;
}

}  // namespace actionnet
