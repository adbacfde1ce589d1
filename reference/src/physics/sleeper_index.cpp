#include "actionnet/internal/physics/sleeper_index.hpp"

#include "actionnet/internal/physics/level.hpp"

namespace actionnet {

std::shared_ptr<const Compound> SleeperIndex::compound_of(const Body& body) const {
  const Geometry* geometry = find_geometry(geometries_.all(), body.shape);
  return geometry != nullptr ? geometry->compound : nullptr;
}

// Finds each settled body's present place, and adds the other bodies to the recent index. False if
// they are too many.
bool SleeperIndex::match_settled() {
  const std::span<const Body> all = bodies();
  size_t allowed_changes = all.size() / 32 + 8;
  auto settled = settled_.begin();
  for (uint32_t place = 0; place < all.size(); ++place) {
    const Body& body = all[place];
    for (; settled != settled_.end() && settled->id < body.id; ++settled) settled->place = gone;
    if (settled != settled_.end() && settled->position == body.position &&
        settled->angle == body.angle && settled->shape == body.shape &&
        settled->type == body.type && settled->compound == compound_of(body)) {
      settled++->place = place;
    } else if (allowed_changes-- > 0) {
      recent_index_.add(resting_bounds(body, compound_of(body).get()), place);
    } else {
      return false;
    }
  }
  for (; settled != settled_.end(); ++settled) settled->place = gone;
  return settled_.size() <= 2 * all.size() + 8;
}

void SleeperIndex::settle_all() {
  settled_.clear();
  settled_index_.clear();
  recent_index_.clear();
  for (const Body& body : bodies()) {
    const auto place = static_cast<uint32_t>(settled_.size());
    settled_.push_back(
        {body.id, place, body.shape, body.position, body.angle, body.type, compound_of(body)});
    settled_index_.add(resting_bounds(body, compound_of(body).get()), place);
  }
  settled_index_.build();
}

void SleeperIndex::update(const SharedList<Body>& sleepers,
                          const SharedList<Geometry>& geometries) {
  if (sleepers_.shares_with(sleepers) && geometries_.shares_with(geometries)) return;
  geometries_ = geometries;
  sleepers_ = sleepers;
  recent_index_.clear();
  if (!match_settled()) settle_all();
  recent_index_.build();
}

}  // namespace actionnet
