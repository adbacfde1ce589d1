// [physics.sleep]

#include "actionnet/internal/physics/sleep.hpp"

#include <algorithm>
#include <numeric>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/level.hpp"

namespace actionnet {
namespace {

BodyId owner_of(const Body& body) { return body.id; }
BodyId owner_of(const CachedContact& contact) { return contact.pair.b; }
BodyId owner_of(const CachedJoint& cached) { return cached.key.b; }  // [joints.cache]

// Moves the items that those bodies own, and leaves both lists in order. The rest move in runs.
template <class T>
void transfer(std::vector<T>& from, std::vector<T>& to, std::span<const BodyId> ids, auto change) {
  const auto range_of = [&](auto first, BodyId id) {
    first = std::partition_point(first, from.end(),
                                 [id](const T& item) { return owner_of(item) < id; });
    return std::pair{first, std::find_if(first, from.end(),
                                         [id](const T& item) { return owner_of(item) != id; })};
  };
  const ptrdiff_t old_size = std::ssize(to);
  for (const BodyId id : ids) {
    const auto [first, end] = range_of(from.begin(), id);
    to.resize(to.size() + static_cast<size_t>(end - first));
  }
  auto unmoved = to.begin() + old_size;
  auto filled = to.end();
  for (auto id = ids.rbegin(); id != ids.rend(); ++id) {
    const auto later = std::partition_point(to.begin(), unmoved,
                                            [&](const T& item) { return owner_of(item) < *id; });
    filled = filled == unmoved ? later : std::move_backward(later, unmoved, filled);
    unmoved = later;
    const auto [first, end] = range_of(from.begin(), *id);
    std::for_each(first, end, change);
    filled = std::copy_backward(first, end, filled);
  }
  auto kept = range_of(from.begin(), ids.front()).first;
  auto unread = kept;
  for (const BodyId id : ids) {
    const auto [first, end] = range_of(unread, id);
    kept = kept == unread ? first : std::move(unread, first, kept);
    unread = end;
  }
  from.erase(kept, unread);
}

// Leaves the shared list alone if it would not change.
template <class T>
bool any_is_owned(std::span<const T> contacts, std::span<const BodyId> ids) {
  return std::any_of(ids.begin(), ids.end(), [&](BodyId id) {
    const auto found = std::partition_point(contacts.begin(), contacts.end(),
                                            [id](const T& one) { return owner_of(one) < id; });
    return found != contacts.end() && owner_of(*found) == id;
  });
}

constexpr auto leave_as_it_is = [](const auto& /*cached*/) {};

// [world.wake]
Bounds bounds_in(const World& world, const Body& body) {
  return resting_bounds(body, find_compound(world, body));
}

// [world.wake]
bool lies_in(const World& world, const Body& mover, const Bounds& bounds) {
  return overlap(bounds, loose_bounds(mover)) && overlap(bounds, bounds_in(world, mover));
}

void wake_if(World& world, auto test) {
  // [world.wake]
  std::vector<BodyId> ids;
  for (const Body& sleeper : world.sleepers.all()) {
    if (test(sleeper)) ids.push_back(sleeper.id);
  }
  wake(world, ids);
}

}  // namespace

void wake(World& world, std::span<const BodyId> ids) {
  if (ids.empty()) return;
  transfer(world.sleepers.edit(), world.awake, ids, [](Body& body) { body.asleep = false; });
  // [joints.cache]
  if (any_is_owned(world.sleeping_joint_cache.all(), ids)) {
    transfer(world.sleeping_joint_cache.edit(), world.joint_cache, ids, leave_as_it_is);
  }

  if (!any_is_owned(world.sleeping_contacts.all(), ids)) return;
  transfer(world.sleeping_contacts.edit(), world.contacts, ids, leave_as_it_is);
}

void put_to_sleep(World& world, std::span<const BodyId> ids) {
  if (ids.empty()) return;
  transfer(world.awake, world.sleepers.edit(), ids, [](Body& body) {
    body.velocity = {};
    body.spin = body.idle = 0;
    body.asleep = true;
  });
  // [joints.cache]
  if (any_is_owned<CachedJoint>(world.joint_cache, ids)) {
    transfer(world.joint_cache, world.sleeping_joint_cache.edit(), ids, leave_as_it_is);
  }

  if (!any_is_owned<CachedContact>(world.contacts, ids)) return;
  transfer(world.contacts, world.sleeping_contacts.edit(), ids, leave_as_it_is);
}

void wake_around(World& world, const Body& body) {
  if (world.sleepers.all().empty()) return;
  const Bounds bounds = bounds_in(world, body);
  wake_if(world, [&](const Body& sleeper) { return lies_in(world, sleeper, bounds); });
}

void disturb_around(World& world, const Body& body) {
  const Bounds bounds = bounds_in(world, body);
  for (Body& mover : world.awake) {
    if (mover.idle > 0 && lies_in(world, mover, bounds)) mover.idle = 0;
  }
  wake_around(world, body);
}

// [joints.commands]
void disturb(World& world, BodyId id) {
  if (find_in(world.sleepers.all(), id) != nullptr) wake(world, std::array{id});
  const Body* mover = find_in(world.awake, id);
  if (mover != nullptr) world.awake[static_cast<size_t>(mover - world.awake.data())].idle = 0;
}

// [world.wake]
void disturb_all(World& world) {
  for (Body& mover : world.awake) mover.idle = 0;
  wake_if(world, [](const Body& /*sleeper*/) { return true; });
}

void Islands::reset(size_t count) {
  parents_.resize(count);
  std::iota(parents_.begin(), parents_.end(), 0);
}

void Islands::doze(World& world) {
  is_restless_.assign(parents_.size(), 0);
  for (uint32_t i = 0; i < parents_.size(); ++i) {
    if (world.awake[i].idle < ticks_to_sleep(world.settings)) is_restless_[root_of(i)] = 1;
  }
  sleepy_.clear();
  for (uint32_t i = 0; i < parents_.size(); ++i) {
    if (is_restless_[root_of(i)] == 0) sleepy_.push_back(world.awake[i].id);
  }
  ACTIONNET_TRACE(for (const BodyId id
                       : sleepy_) {
    about(id);
    note("physics.doze", "asleep", true);
  });
  put_to_sleep(world, sleepy_);
}

}  // namespace actionnet
