#include "actionnet/internal/physics/sleeper_index.hpp"

#include "actionnet/internal/physics/level.hpp"

namespace actionnet {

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
        settled->angle == body.angle && settled->shape == body.shape) {
      settled++->place = place;
    } else if (allowed_changes-- > 0) {
      recent_index_.add(fixture_of(body).bounds, place);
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
    settled_.push_back({body.id, place, body.shape, body.position, body.angle});
    settled_index_.add(fixture_of(body).bounds, place);
  }
  settled_index_.build();
}

void SleeperIndex::update(const SharedList<Body>& sleepers) {
  if (sleepers_.shares_with(sleepers)) return;
  sleepers_ = sleepers;
  recent_index_.clear();
  if (!match_settled()) settle_all();
  recent_index_.build();
}

}  // namespace actionnet
