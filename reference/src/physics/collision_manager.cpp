#include "actionnet/physics/collision_manager.hpp"

#include "actionnet/internal/physics/stepper.hpp"

namespace actionnet {

size_t count_awake_pieces(const World& world) {
  size_t count = 0;
  for (const Body& body : world.awake) {
    const Compound* compound = find_compound(world, body);
    count += compound != nullptr ? compound->pieces.size() : 1;
  }
  return count;
}

CollisionManager::CollisionManager() : CollisionManager(default_code_path()) {}
CollisionManager::CollisionManager(CodePath path) : path_(path) {}
CollisionManager::CollisionManager(CollisionManager&& other) noexcept = default;
CollisionManager& CollisionManager::operator=(CollisionManager&& other) noexcept = default;
CollisionManager::~CollisionManager() = default;

CollisionManager::Impl& CollisionManager::impl(const World& world) {
  // Only the plain path has revision 2.
  const CodePath path = world.settings.solver == first_solver_revision ? path_ : CodePath::plain;
  if (!impl_ || impl_->path != path) impl_ = std::make_unique<Impl>(Impl{make_stepper(path), path});
  return *impl_;
}

std::span<const Event> CollisionManager::step(World& world) {
  overcrowding_.reset();
  if (const auto events = impl(world).stepper->step(world)) return *events;
  impl_.reset();
  overcrowding_ = {ErrorCode::too_many_bodies,
                   "too many bodies overlap, as when hundreds are on one spot: " +
                       std::to_string(world.awake.size()) + " moving bodies may make at most " +
                       std::to_string(limits::pairs(count_awake_pieces(world))) +
                       " pairs. Spread them out, or keep them apart with layers"};
  return {};
}

}  // namespace actionnet
