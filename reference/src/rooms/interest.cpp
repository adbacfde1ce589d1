// [rooms.view]

#include "actionnet/internal/rooms/interest.hpp"

#include <algorithm>

namespace actionnet {
namespace {

bool has_id(const std::vector<BodyId>& ids, BodyId id) {
  return std::binary_search(ids.begin(), ids.end(), id);
}

// Those whose two bodies are walls or are shown. The list is in the order of `b`.
template <class T>
void copy_pairs(std::span<const T> all, const std::vector<BodyId>& shown, std::vector<T>& out) {
  out.clear();
  auto next = all.begin();
  const auto copy_while = [&](auto is_wanted) {
    for (; next != all.end() && is_wanted(key_of(*next).b); ++next) {
      if (is_wall(key_of(*next).a) || has_id(shown, key_of(*next).a)) out.push_back(*next);
    }
  };
  copy_while(is_wall);
  for (const BodyId id : shown) {
    next = std::partition_point(next, all.end(), [id](const T& one) { return key_of(one).b < id; });
    copy_while([id](BodyId b) { return b == id; });
  }
}

// A list that is still the last view's is neither encoded nor hashed again.
template <class T>
void share_or_set(SharedList<T>& list, const SharedList<T>& last, const std::vector<T>& items) {
  list = last;
  if (!std::equal(items.begin(), items.end(), last.all().begin(), last.all().end())) {
    list.edit() = items;
  }
}

}  // namespace

bool Interest::may_be_shown_from_afar(const Body& body) const {
  const Audience audience = audience_of(game_.schema(), Subject::blueprint, raw(body.blueprint));
  return game_.schema().room.radius == 0 || body.owner != Seat::none ||
         audience == Audience::everyone || audience == Audience::custom;
}

void Interest::index_statics(const SharedList<Body>& statics) {
  statics_ = statics;
  static_tree_.clear();
  far_statics_.clear();
  for (const Body& body : statics_.all()) {
    if (may_be_shown_from_afar(body)) {
      far_statics_.push_back(&body);
    } else {
      static_tree_.add(grown({body.position, body.position}, upright_extents(place(body))),
                       static_cast<uint32_t>(&body - statics_.all().data()));
    }
  }
  static_tree_.build();
}

void Interest::index(const State& state) {
  state_ = &state;
  if (!hides_bodies(game_.schema())) return;
  if (!statics_.shares_with(state.world.statics)) index_statics(state.world.statics);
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

void Interest::choose_bodies(const Visibility& visibility, std::vector<BodyId>& shown) {
  chosen_.clear();
  const auto consider = [&](const Body* body) {
    if (visibility.shows(*body, has_id(shown, body->id))) chosen_.push_back(body);
  };
  for (const Body* body : far_movers_) consider(body);
  for (const Body* body : far_statics_) consider(body);
  if (const std::optional<Vec2>& viewpoint = visibility.viewpoint()) {
    const int32_t furthest = game_.schema().room.radius + game_.schema().room.margin;
    const Bounds around = grown({*viewpoint, *viewpoint}, {furthest, furthest});
    // One test of x, which nearly all fail, so that the branch is well predicted.
    for (size_t i = 0; i < mover_bounds_.size(); ++i) {
      const Bounds& bounds = mover_bounds_[i];
      if (std::max(bounds.low.x, around.low.x) > std::min(bounds.high.x, around.high.x)) continue;
      if (overlap(bounds, around)) consider(movers_[i]);
    }
    static_tree_.each_overlapping(around, [&](uint32_t i) { consider(&statics_.all()[i]); });
  }
  std::sort(chosen_.begin(), chosen_.end(),
            [](const Body* a, const Body* b) { return a->id < b->id; });
  shown.clear();
  for (const Body* body : chosen_) shown.push_back(body->id);
}

void Interest::copy_bodies(const std::vector<BodyId>& shown, World& world, const World& last) {
  const World& whole = state_->world;
  world.settings = whole.settings;
  world.phase = whole.phase;
  // The true one would count every hidden spawn.
  world.next_id = shown.empty() ? BodyId::first : BodyId{raw(shown.back()) + 1};
  world.awake.clear();
  chosen_statics_.clear();
  chosen_sleepers_.clear();
  for (const Body* body : chosen_) {
    (is_static(*body) ? chosen_statics_
     : body->asleep   ? chosen_sleepers_
                      : world.awake)
        .push_back(*body);
  }
  copy_pairs<CachedContact>(whole.contacts, shown, world.contacts);
  copy_pairs<Pair>(whole.overlaps, shown, world.overlaps);
  copy_pairs(whole.sleeping_contacts.all(), shown, chosen_contacts_);
  share_or_set(world.statics, last.statics, chosen_statics_);
  share_or_set(world.sleepers, last.sleepers, chosen_sleepers_);
  share_or_set(world.sleeping_contacts, last.sleeping_contacts, chosen_contacts_);
}

void Interest::copy_players(const Visibility& visibility, State& view) const {
  view.players = state_->players;
  for (Player& player : view.players) {
    if (find_body(view.world, player.body) != nullptr) continue;
    player.body = BodyId::none;
    if (!visibility.is_own(player.seat)) player = {player.seat};
  }
}

void Interest::copy_values(const Visibility& visibility, Seat seat, State& view) const {
  const Inventories::OpenBodies open = game_.inventories().open_by(*state_, seat);
  const Player* own = find_player(*state_, seat);
  const auto is_shown = [&](const ValueKey& key, Seat owner) {
    const Audience audience = audience_of(game_.schema(), Subject::variable, key.variable);
    if (audience != Audience::opener) {
      return audience == Audience::nearby ||
             (audience == Audience::owner && visibility.is_own(owner));
    }
    const BodyId body{key.holder};
    return own != nullptr &&
           (own->body == body || std::find(open.begin(), open.end(), body) != open.end());
  };
  const Values& all = state_->values;
  view.values.clear();
  for (auto next = all.begin(); next != all.end();) {
    const ValueKey& key = next->key;
    const Body* body =
        key.scope == Scope::body ? find_body(view.world, BodyId{key.holder}) : nullptr;
    if (key.scope == Scope::body && body == nullptr) {
      // On to the next body that is shown.
      const auto later = std::partition_point(chosen_.begin(), chosen_.end(), [&](const Body* one) {
        return raw(one->id) < key.holder;
      });
      if (later == chosen_.end()) return;
      next = std::partition_point(next, all.end(), [&](const Value& value) {
        return value.key.holder < raw((*later)->id);
      });
      continue;
    }
    if (is_shown(key, body != nullptr ? body->owner : seat_numbered(key.holder))) {
      view.values.push_back(*next);
    }
    ++next;
  }
}

void Interest::make_view(Viewer viewer, std::vector<BodyId>& shown, State& view,
                         const State* last) {
  const Visibility visibility(game_, *state_, viewer);
  view.tick = state_->tick;
  view.random = state_->random;
  if (hides_bodies(game_.schema())) {
    choose_bodies(visibility, shown);
    copy_bodies(shown, view.world, last != nullptr ? last->world : view.world);
  } else {
    view.world = state_->world;
  }
  copy_players(visibility, view);
  copy_values(visibility, viewer.seat, view);
}

}  // namespace actionnet
