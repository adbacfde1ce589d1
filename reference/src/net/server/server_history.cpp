#include "server_history.hpp"

namespace actionnet {

ServerHistory::ServerHistory(const WorldManager& world, const ServerOptions& options, Time now)
    : world_(world),
      options_(options),
      sections_(features_of(world.game().schema())),
      loading_(options.loading_bytes_per_s, now),
      encoding_(options.loading_bytes_per_s, now),
      snapshots_([&world](State& state) { world.save(state); }, sections_, encoding_) {
  const Schema& schema = world.game().schema();
  if (options.replication == Replication::inputs) {
    // Long enough for a player to catch up who has just loaded the largest world.
    frames_.emplace(schema, world.state(), 60 * schema.settings.tick_rate);
  } else if (options.checks_rules && hides_anything(schema)) {
    view_check_.emplace(world.game(), options.interval);
  } else if (options.checks_rules) {
    // A snapshot may be left out.
    frames_.emplace(schema, world.state(), 4 * options.interval);
  }
}

void ServerHistory::add(const Frame& frame, Time now) {
  snapshots_.begin_tick();  // [net.state]
  loading_.refill(now);     // [tuning.bucket]
  encoding_.refill(now);    // [tuning.server]
  if (frames_) frames_->add(frame, world_.state());
  if (view_check_) view_check_->begin_tick();
  if (options_.replication == Replication::inputs) {
    // [net.resync]
    if (is_checkpoint(tick())) checkpoints_.append() = snapshots_.current();
  } else {
    // [net.state]
    for (const Effect& effect : world_.effects()) snapshots_.add({tick(), effect});
  }
}

std::optional<packets::Frames> ServerHistory::frames_to_check(const State& start,
                                                              const State& end) {
  if (view_check_) return view_check_->packet_for(start, end);
  const std::optional<packets::Frames> frames = frames_->packet_after(start.tick);
  return frames && tick_after(start.tick, frames->count) == end.tick ? frames : std::nullopt;
}

SharedSnapshot ServerHistory::checkpoint(Tick tick) const {
  const SharedSnapshot* found =
      checkpoints_.find([tick](const SharedSnapshot& kept) { return kept->state.tick == tick; });
  return found != nullptr ? *found : nullptr;
}

}  // namespace actionnet
