#include "actionnet/internal/physics/stepper.hpp"

#include "scene.hpp"

namespace actionnet {
namespace {

class Avx2Stepper : public Stepper {
 public:
  std::optional<std::span<const Event>> step(World& world) override {
    avx2::fly(world, scene_);
    avx2::find_pairs(scene_);
    if (scene_.plain.is_overcrowded) return std::nullopt;
    avx2::find_manifolds(scene_);
    avx2::list_contacts(scene_);
    avx2::make_batches(scene_);
    avx2::bounce(scene_);
    avx2::solve(scene_);
    avx2::plan_paths(scene_);
    avx2::guard(scene_);
    if (scene_.plain.is_overcrowded) return std::nullopt;
    avx2::finish(world, scene_);
    avx2::doze(world, scene_);
    return scene_.plain.events;
  }

  Level& level() override { return scene_.plain.level; }

 private:
  avx2::Scene scene_;
};

}  // namespace

std::unique_ptr<Stepper> make_avx2_stepper() { return std::make_unique<Avx2Stepper>(); }

}  // namespace actionnet
