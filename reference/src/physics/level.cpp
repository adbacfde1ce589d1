#include "actionnet/internal/physics/level.hpp"

#include <algorithm>

#include "actionnet/internal/physics/constants.hpp"

namespace actionnet {

Fixture fixture_of(const Body& body) {
  const Moving still = at_rest(body.shape, body.position, body.angle);
  return {&body, still, grown(swept_bounds(still), stages::bounds_margin)};
}

void Level::update(const World& world) {
  const bool has_other_geometries = !geometries_.shares_with(world.geometries);
  if (has_other_geometries) geometries_ = world.geometries;
  if (edition_ == 0 || settings_ != world.settings || !statics_.shares_with(world.statics) ||
      (has_other_geometries && !keeps_static_geometries(world))) {
    index_fixtures(world);
  }
  sleepers_.update(world.sleepers, world.geometries);
  joints_.update(world.joints);
}

// So a moving body with new colliders does not rebuild the level.
bool Level::keeps_static_geometries(const World& world) const {
  return std::all_of(
      static_geometries_.begin(), static_geometries_.end(), [&](const Geometry& one) {
        return find_compound(world.geometries.all(), shapes::Compound{one.number}.shape()) ==
               one.compound.get();
      });
}

void Level::index_fixtures(const World& world) {
  ++edition_;
  settings_ = world.settings;
  statics_ = world.statics;
  const auto walls = walls_of(settings_);
  walls_.assign(walls.begin(), walls.end());

  fixtures_.clear();
  for (const Body& wall : walls_) fixtures_.push_back(fixture_of(wall));
  piece_sets_.clear();
  static_geometries_.clear();
  for (const Body& body : statics_.all()) {
    Fixture& fixture = fixtures_.emplace_back(fixture_of(body));
    const Geometry* geometry = find_geometry(geometries_.all(), body.shape);
    if (geometry == nullptr) continue;
    static_geometries_.push_back(*geometry);
    fixture.pieces = &piece_sets_.add();
    fixture.bounds = fixture.pieces->place(body, *geometry->compound, fixture.still);
  }
  tree_.clear();
  for (uint32_t i = 0; i < fixtures_.size(); ++i) tree_.add(fixtures_[i].bounds, i);
  tree_.build();
}

}  // namespace actionnet
