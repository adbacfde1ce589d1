#include "actionnet/physics/level.hpp"

#include "actionnet/physics/constants.hpp"

namespace actionnet {

Fixture fixture_of(const Body& body) {
  const Moving still = at_rest(body.shape, body.position, body.angle);
  return {&body, still, grown(swept_bounds(still), stages::bounds_margin)};
}

void Level::update(const World& world) {
  if (edition_ == 0 || settings_ != world.settings || !statics_.shares_with(world.statics)) {
    index_fixtures(world);
  }
  if (!sleepers_.shares_with(world.sleepers)) index_sleepers(world);
}

// Most were asleep before, and keep their bounds.
void Level::index_sleepers(const World& world) {
  const std::span<const Body> older = sleepers_.all();
  older_bounds_.swap(sleeper_bounds_);
  sleeper_bounds_.reserve(older_bounds_.capacity());
  sleeper_bounds_.clear();
  sleeper_index_.clear();
  size_t at = 0;
  for (const Body& body : world.sleepers.all()) {
    while (at < older.size() && older[at].id < body.id) ++at;
    const bool is_known = at < older.size() && older[at].position == body.position &&
                          older[at].angle == body.angle && older[at].shape == body.shape;
    const Bounds bounds = is_known ? older_bounds_[at] : fixture_of(body).bounds;
    sleeper_index_.add(bounds, static_cast<uint32_t>(sleeper_bounds_.size()));
    sleeper_bounds_.push_back(bounds);
  }
  sleeper_index_.build();
  sleepers_ = world.sleepers;
}

void Level::index_fixtures(const World& world) {
  ++edition_;
  settings_ = world.settings;
  statics_ = world.statics;
  const auto walls = walls_of(settings_);
  walls_.assign(walls.begin(), walls.end());

  fixtures_.clear();
  for (const Body& wall : walls_) fixtures_.push_back(fixture_of(wall));
  for (const Body& body : statics_.all()) fixtures_.push_back(fixture_of(body));
  tree_.clear();
  for (uint32_t i = 0; i < fixtures_.size(); ++i) tree_.add(fixtures_[i].bounds, i);
  tree_.build();
}

}  // namespace actionnet
