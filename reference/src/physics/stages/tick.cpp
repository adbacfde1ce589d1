#include "actionnet/internal/physics/stages.hpp"
#include "actionnet/internal/physics/stepper.hpp"

namespace actionnet {
namespace {

size_t count_pieces(stages::Scene& scene) {
  size_t count = 0;
  for (const stages::Actor& actor : scene.movers()) {
    count += actor.pieces != nullptr ? actor.pieces->all().size() : 1;
  }
  return count;
}

// [physics.tick]
class PlainStepper : public Stepper {
 public:
  std::optional<std::span<const Event>> step(World& world) override {
    stages::fly(world, scene_);
    scene_.most_pairs = limits::pairs(count_pieces(scene_));
    stages::find_pairs(scene_);
    if (scene_.is_overcrowded) return std::nullopt;
    stages::find_contacts(world, scene_);
    stages::bounce(scene_);
    stages::solve(scene_);
    stages::plan_paths(scene_);
    stages::guard(scene_);
    if (scene_.is_overcrowded) return std::nullopt;
    stages::move_characters(world, scene_);  // [character.tick]
    if (scene_.is_overcrowded) return std::nullopt;
    stages::finish(world, scene_);
    stages::doze(world, scene_);
    ACTIONNET_TRACE(leave("stage"));
    return scene_.events;
  }

  Level& level() override { return scene_.level; }

 private:
  stages::Scene scene_;
};

}  // namespace

std::unique_ptr<Stepper> make_plain_stepper() { return std::make_unique<PlainStepper>(); }

}  // namespace actionnet
