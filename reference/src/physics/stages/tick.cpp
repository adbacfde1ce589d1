#include "actionnet/internal/physics/stages.hpp"
#include "actionnet/internal/physics/stepper.hpp"

namespace actionnet {
namespace {

// [physics.tick]
class PlainStepper : public Stepper {
 public:
  std::optional<std::span<const Event>> step(World& world) override {
    stages::fly(world, scene_);
    scene_.most_pairs = limits::pairs(count_awake_pieces(world));
    stages::find_pairs(scene_);
    if (scene_.is_overcrowded) return std::nullopt;
    stages::find_contacts(world, scene_);
    stages::bounce(scene_);
    stages::solve(scene_);
    stages::plan_paths(scene_);
    stages::guard(scene_);
    if (scene_.is_overcrowded) return std::nullopt;
    if (!try_to_move_characters(world)) return std::nullopt;
    stages::finish(world, scene_);
    stages::doze(world, scene_);
    ACTIONNET_TRACE(leave("stage"));
    return scene_.events;
  }

  Level& level() override { return scene_.level; }

 private:
  // Their new paths can make too many pairs. Then their records must stay as they were.
  bool try_to_move_characters(World& world) {
    last_characters_ = world.characters;
    stages::move_characters(world, scene_);
    if (scene_.is_overcrowded) world.characters = last_characters_;
    return !scene_.is_overcrowded;
  }

  stages::Scene scene_;
  std::vector<Character> last_characters_;
};

}  // namespace

std::unique_ptr<Stepper> make_plain_stepper() { return std::make_unique<PlainStepper>(); }

}  // namespace actionnet
