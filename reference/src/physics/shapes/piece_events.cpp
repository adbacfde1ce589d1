// [shapes.events] Events are between colliders. A ball that rolls from one segment of a chain to
// the next goes on touching the chain.

#include <algorithm>

#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::stages {
namespace {

bool has_colliders(std::span<const CachedContact> contacts, const Pair& pair) {
  const auto found = std::partition_point(
      contacts.begin(), contacts.end(), [&](const CachedContact& one) { return one.pair < pair; });
  return found != contacts.end() && colliders_of(found->pair) == pair;
}

}  // namespace

void merge_piece_events(const World& world, Scene& scene) {
  std::vector<Event>& events = scene.events;
  for (Event& event : events) event.pair = colliders_of(event.pair);
  std::erase_if(events, [&](const Event& event) {
    return has_colliders(
        event.kind == EventKind::contact_begin ? world.contacts : scene.next_contacts, event.pair);
  });
  const auto is_same = [](const Event& x, const Event& y) {
    return x.kind == y.kind && x.pair == y.pair;
  };
  events.erase(std::unique(events.begin(), events.end(), is_same), events.end());
}

}  // namespace actionnet::stages
