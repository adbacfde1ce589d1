#include <benchmark/benchmark.h>

#include "actionnet/world/world_manager.hpp"
#include "engine.hpp"

namespace actionnet::bench {
namespace {

class Reference : public Engine {
 public:
  explicit Reference(const World& world) : world_(State{.world = world}) {
    for (const Body& body : world.awake) ids_.push_back(body.id);
  }

  void step() override { benchmark::DoNotOptimize(world_.step().events.size()); }
  Motion motion(size_t mover) const override { return motion_of(body_of(mover)); }
  bool is_asleep() const override {
    const std::vector<Body>& awake = world_.state().world.awake;
    return std::none_of(awake.begin(), awake.end(), is_dynamic);
  }

  void accelerate(size_t mover, double x, double y) override {
    const Body& body = body_of(mover);
    static_cast<void>(world_.apply(Force{
        body.id, {{static_cast<int64_t>(x * body.mass), static_cast<int64_t>(y * body.mass)}}}));
  }

  bool cast_ray(Vec2 from, Vec2 to) override { return world_.cast_ray(from, to)->has_value(); }

  bool save() override {
    world_.save(snapshot_);
    return true;
  }
  bool restore() override {
    world_.restore(snapshot_);
    return true;
  }
  bool hash() override {
    benchmark::DoNotOptimize(world_.hash());
    return true;
  }

 private:
  const Body& body_of(size_t mover) const {
    const World& world = world_.state().world;
    return world.awake.size() == ids_.size() ? world.awake[mover] : *find_body(world, ids_[mover]);
  }

  std::vector<BodyId> ids_;
  WorldManager world_;
  State snapshot_;
};

}  // namespace

std::unique_ptr<Engine> make_reference(const World& world) {
  return std::make_unique<Reference>(world);
}

std::unique_ptr<Engine> make_plain_reference(const World& world) {
  const CodePath usual = default_code_path();
  static_cast<void>(force_code_path(CodePath::plain));
  std::unique_ptr<Engine> engine = make_reference(world);
  static_cast<void>(force_code_path(usual));
  return engine;
}

std::vector<Body> bodies_for_a_peer(const World& world) {
  std::vector<Body> bodies = world.awake;
  bodies.insert(bodies.end(), world.statics.all().begin(), world.statics.all().end());
  constexpr int32_t half = 50 * pixel;
  constexpr int32_t thinner_by = limits::static_half_size - half;
  for (Body wall : walls_of(world.settings)) {
    const bool is_upright = wall.id == BodyId::left_wall || wall.id == BodyId::right_wall;
    const bool is_near = wall.id == BodyId::left_wall || wall.id == BodyId::top_wall;
    (is_upright ? wall.position.x : wall.position.y) += is_near ? thinner_by : -thinner_by;
    const Vec2 size = world.settings.size;
    wall.shape = is_upright ? Shape::box(half, size.y / 2 + 2 * half)
                            : Shape::box(size.x / 2 + 2 * half, half);
    bodies.push_back(wall);
  }
  return bodies;
}

}  // namespace actionnet::bench
