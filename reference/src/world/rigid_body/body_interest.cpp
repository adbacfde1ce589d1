// [rooms.near]

#include <algorithm>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/bounds_tree.hpp"
#include "actionnet/internal/physics/shapes/piece_set.hpp"
#include "actionnet/internal/world/rigid_body/body_interest.hpp"
#include "rigid_body_solver.hpp"

namespace actionnet {
namespace {

// Finds the bodies near a viewer without asking about each body in the world.
class BodyInterest final : public InterestIndex {
 public:
  explicit BodyInterest(const Schema& schema) : schema_(schema) {}

  void index(const State& state) override;
  void select(StateView& view) override;

 private:
  void index_statics(const World& world);
  bool may_be_shown_from_afar(const Body& body) const;

  const Schema& schema_;
  std::vector<Bounds> mover_bounds_;  // Loose, and of those in `movers_`.
  std::vector<const Body*> movers_;
  std::vector<const Body*> far_movers_;
  SharedList<Body> statics_;
  BoundsTree static_tree_;
  std::vector<const Body*> far_statics_;
  std::vector<const Body*> chosen_;  // For the last view.
};

bool BodyInterest::may_be_shown_from_afar(const Body& body) const {
  const Audience audience = audience_of(schema_, Subject::blueprint, raw(body.blueprint));
  return schema_.room.radius == 0 || body.owner != Seat::none || audience == Audience::everyone ||
         audience == Audience::custom;
}

void BodyInterest::index_statics(const World& world) {
  statics_ = world.statics;
  static_tree_.clear();
  far_statics_.clear();
  for (const Body& body : statics_.all()) {
    if (may_be_shown_from_afar(body)) {
      far_statics_.push_back(&body);
    } else if (const Compound* compound = find_compound(world, body)) {
      // [shapes.view]
      static_tree_.add(resting_bounds(body, compound),
                       static_cast<uint32_t>(&body - statics_.all().data()));
    } else {
      static_tree_.add(grown({body.position, body.position}, upright_extents(place(body))),
                       static_cast<uint32_t>(&body - statics_.all().data()));
    }
  }
  static_tree_.build();
}

void BodyInterest::index(const State& state) {
  if (!statics_.shares_with(state.world.statics)) index_statics(state.world);
  mover_bounds_.clear();
  movers_.clear();
  far_movers_.clear();
  for (const std::span<const Body> list :
       {std::span(state.world.awake), state.world.sleepers.all()}) {
    for (const Body& body : list) {
      const bool is_far = may_be_shown_from_afar(body);
      (is_far ? far_movers_ : movers_).push_back(&body);
      if (!is_far) mover_bounds_.push_back(loose_bounds(body));
    }
  }
}

void BodyInterest::select(StateView& view) {
  const Visibility& visibility = view.visibility;
  std::vector<BodyId>& shown = view.shown;
  chosen_.clear();
  const auto consider = [&](const Body* body) {
    const bool was_shown = std::binary_search(shown.begin(), shown.end(), body->id);
    if (is_visible(*body, visibility, was_shown)) chosen_.push_back(body);
  };
  for (const Body* body : far_movers_) consider(body);
  for (const Body* body : far_statics_) consider(body);
  if (const std::optional<Vec2>& viewpoint = visibility.viewpoint()) {
    const int32_t furthest = schema_.room.radius + schema_.room.margin;
    const Bounds around = grown({*viewpoint, *viewpoint}, {furthest, furthest});
    // One test of x, which nearly all fail, so that the branch is well predicted.
    for (size_t i = 0; i < mover_bounds_.size(); ++i) {
      const Bounds& bounds = mover_bounds_[i];
      if (std::max(bounds.low.x, around.low.x) > std::min(bounds.high.x, around.high.x)) continue;
      if (overlap(bounds, around)) consider(movers_[i]);
    }
    static_tree_.each_overlapping(around, [&](uint32_t i) { consider(&statics_.all()[i]); });
  }
  // [rooms.view]
  std::sort(chosen_.begin(), chosen_.end(),
            [](const Body* a, const Body* b) { return a->id < b->id; });
  shown.clear();
  for (const Body* body : chosen_) shown.push_back(body->id);
  view.bodies = chosen_;
}

// For a game that hides no bodies. A removed body's pairs stay in the state until the next tick,
// and a view does not have them. [rooms.view]
class RemovedBodyIndex final : public InterestIndex {
 public:
  void index(const State& state) override {
    const World& world = state.world;
    const auto is_whole = [&](Pair pair) { return has_both_bodies(world, pair); };
    const auto is_whole_contact = [&](const CachedContact& cached) {
      return is_whole(cached.pair);
    };
    // The standard library for WebAssembly has no std::ranges.
    const auto all_of = [](const auto& items, auto test) {
      return std::all_of(items.begin(), items.end(), test);
    };
    is_any_removed_ = !all_of(world.contacts, is_whole_contact) ||
                      !all_of(world.sleeping_contacts.all(), is_whole_contact) ||
                      !all_of(world.overlaps, is_whole);
  }
  void select(StateView& view) override { view.has_pairs_of_removed_bodies = is_any_removed_; }

 private:
  bool is_any_removed_ = false;
};

}  // namespace

bool has_both_bodies(const World& world, Pair pair) {
  const auto exists = [&](BodyId id) { return is_wall(id) || find_body(world, id) != nullptr; };
  return exists(pair.a) && exists(pair.b);
}

bool is_within(const World& world, const Body& body, int32_t distance, Vec2 point) {
  // [shapes.view]
  if (const Compound* compound = find_compound(world, body)) {
    const Bounds bounds = resting_bounds(body, compound);
    const Vec2 nearest{std::clamp(point.x, bounds.low.x, bounds.high.x),
                       std::clamp(point.y, bounds.low.y, bounds.high.y)};
    return is_close(nearest, {}, distance, point);
  }

  return is_close(body.position, upright_extents(place(body)), distance, point);
}

bool is_visible(const Body& body, const Visibility& visibility, bool was_shown) {
  const Audience audience =
      audience_of(visibility.schema(), Subject::blueprint, raw(body.blueprint));
  if (audience == Audience::server) return false;
  if (audience == Audience::everyone || visibility.is_own(body.owner)) return true;
  if (audience == Audience::owner) return false;
  const RoomSettings& room = visibility.schema().room;
  const std::optional<Vec2>& viewpoint = visibility.viewpoint();
  const bool is_near =
      room.radius == 0 ||
      (viewpoint && is_within(visibility.world(), body, room.radius + (was_shown ? room.margin : 0),
                              *viewpoint));
  return audience == Audience::custom ? visibility.custom_shows(body, is_near) : is_near;
}

std::optional<Vec2> RigidBodySolver::viewpoint_of(const State& state, Seat seat) const {
  const Player* player = find_player(state, seat);
  const Body* body = player != nullptr ? find_body(state.world, player->body) : nullptr;
  return body != nullptr ? std::optional(body->position) : std::nullopt;
}

// [rooms.view]
std::unique_ptr<InterestIndex> RigidBodySolver::make_interest_index(const Schema& schema) const {
  if (hides_bodies(schema)) return std::make_unique<BodyInterest>(schema);
  return std::make_unique<RemovedBodyIndex>();
}

}  // namespace actionnet
