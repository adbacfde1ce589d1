#include "archive.hpp"

namespace actionnet {

Archive::Archive(const WorldManager& world, const ServerOptions& options, Time now)
    : world_(world),
      options_(options),
      loading_(options.loading_bytes_per_s, now),
      encoding_(options.loading_bytes_per_s, now) {
  if (options.replication == Replication::inputs) {
    frames_.emplace(world.game().schema(), world.state());
  }
}

void Archive::add(const Frame& frame, Time now) {
  current_.reset();
  encoded_.clear();
  loading_.refill(now);
  encoding_.refill(now);
  if (frames_) {
    frames_->add(frame, world_.state());
    if (is_checkpoint(tick())) checkpoints_.append() = current();
  } else {
    for (const Effect& effect : world_.effects()) effects_.append() = {tick(), effect};
  }
}

Kept Archive::current() {
  if (current_) return current_;
  const std::shared_ptr<HashedState> kept = states_.unused();
  world_.save(kept->state);
  kept->hash = world_.hash();
  return current_ = kept;
}

Kept Archive::checkpoint(Tick tick) const {
  const Kept* found =
      checkpoints_.find([tick](const Kept& kept) { return kept->state.tick == tick; });
  return found != nullptr ? *found : nullptr;
}

Content Archive::find(const Kept& state, const Kept& baseline) const {
  for (const Encoded& one : encoded_) {
    if (one.state == state && one.baseline == baseline) return one.content;
  }
  return nullptr;
}

Content Archive::encode(const Kept& state, const Kept& baseline) {
  const std::shared_ptr<BitWriter> content = contents_.unused();
  write_snapshot(*content, baseline ? &baseline->state : nullptr, state->state, state->hash,
                 chosen_effects_);
  encoded_.push_back({state, baseline, content});
  return content;
}

Content Archive::delta_from(const Kept& baseline) {
  if (Content found = find(current(), baseline)) return found;
  const int32_t ticks = std::min(ticks_between(baseline->state.tick, tick()),
                                 world_.state().world.settings.tick_rate);
  const auto is_too_old = [&](const TimedEffect& timed) {
    return raw(tick()) - raw(timed.tick) >= static_cast<uint32_t>(ticks);
  };
  chosen_effects_.clear();
  for (size_t i = effects_.count_while(is_too_old); i < effects_.size(); ++i) {
    chosen_effects_.push_back(effects_[i]);
  }
  return encode(current(), baseline);
}

Content Archive::whole(const Kept& state) {
  if (Content found = find(state, nullptr)) return found;
  if (!encoding_.is_open()) return nullptr;
  chosen_effects_.clear();
  Content content = encode(state, nullptr);
  encoding_.take(content->bytes().size());
  return content;
}

}  // namespace actionnet
