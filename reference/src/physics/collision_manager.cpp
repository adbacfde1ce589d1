#include "actionnet/physics/collision_manager.hpp"

#include "actionnet/physics/stages.hpp"

namespace actionnet {

CollisionManager::CollisionManager() : scene_(std::make_unique<stages::Scene>()) {}
CollisionManager::CollisionManager(CollisionManager&& other) noexcept = default;
CollisionManager& CollisionManager::operator=(CollisionManager&& other) noexcept = default;
CollisionManager::~CollisionManager() = default;

std::span<const Event> CollisionManager::step(World& world) {
  stages::Scene& scene = *scene_;
  stages::fly(world, scene);
  stages::find_pairs(scene);
  stages::find_contacts(world, scene);
  stages::bounce(scene);
  stages::solve(scene);
  stages::plan_paths(scene);
  stages::guard(scene);
  stages::finish(world, scene);
  return scene.events;
}

}  // namespace actionnet
