#include "flying.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

class FlightIntegrator {
 public:
  explicit FlightIntegrator(Scene& scene)
      : actors_(scene.actors),
        gravity_(scene.plain.settings.gravity),
        drag_(0, scene.plain),
        portion_(scene.plain.phase, scene.plain.settings.tick_rate),
        paths_(scene.plain) {}

  [[gnu::flatten]] void launch(const auto& bodies, size_t actor) {
    const Four identity = bodies.read(part::id);
    const Four place = bodies.read(part::half_height);
    const Four motion = bodies.read(part::velocity);
    const Four surface = bodies.read(part::restitution);
    const Four rules = bodies.read(part::gravity_scale);
    const Four load = bodies.read(part::sensor);

    const Mask dynamic = (identity.b & 0xFF) == raw(BodyType::dynamic);
    const Mask round = (identity.c & 0xFF) == raw(ShapeKind::circle);
    const Ints traits = where(round, trait::round) | where(dynamic, trait::dynamic) |
                        where(has(load.a, 1), trait::sensor);
    const Ints turn_factor = where(dynamic & ~has(load.a, 1 << 8), 3 - where(round, 1));
    write_batch(actors_.filters, actor, {identity.a, traits, rules.c, rules.d});
    write_batch(actors_.materials, actor, {motion.d, surface.a, surface.b, turn_factor});

    const Vecs half{identity.d, place.a};
    const Vecs centre{place.b, place.c};
    Vecs facing{q20_one, 0};
    Ints radius = half.x;
    if (any(~round)) {
      facing = rotation(unless(round, place.d));
      radius = select(round, radius, isqrt(squared(half)));
    }
    write_batch(actors_.poses, actor, {centre.x, centre.y, facing.x, facing.y});
    write_batch(actors_.forms, actor, {half.x, half.y, radius, traits});

    const Ints spin = drag_.on(motion.c, where(dynamic, surface.d));
    const Motions start{drag_.on(Vecs{motion.a, motion.b}, where(dynamic, surface.c)),
                        shift_round(product(spin, radius), 16), spin};
    const Motions gain = gain_of(start, where(dynamic, rules.a), rules.b, load);
    Motions end = start + gain;
    end.note = final_spin(end.rim, start, radius);
    write_batch(actors_.starts, actor, fields_of(start));
    write_batch(actors_.ends, actor, fields_of(end));

    const Motions mean = start + half_of(gain);
    const Paths path = paths_.of(mean.linear, spin_of(mean.rim, start, radius));
    const Ints swing = swing_of(path, radius, round);
    write_batch(actors_.courses, actor,
                {path.move.x, path.move.y, swing, select(dynamic, min(half.x, half.y), INT32_MAX)});
    write_batch(actors_.turnings, actor, {path.high, path.low, place.d, 0});
    write_batch(actors_.bounds, actor,
                fields_of(swept_bounds(centre, facing, half, radius, path.move, swing,
                                       stages::contact_margin / 2)));
  }

 private:
  // [physics.gravity] A kinematic body has no load, and is given no gravity scale.
  Motions gain_of(const Motions& start, Ints gravity_scale, Ints max_speed,
                  const Four& load) const {
    if (gravity_ == Vec2{} && !any_nonzero(load.b | load.c | load.d)) return {{0, 0}, 0, 0};
    const auto this_tick = [&](int32_t gravity, Ints acceleration) {
      const Ints pull =
          gravity == 0 ? 0 : div_nearest_small(Reals(gravity_scale) * gravity, per_mille);
      return any_nonzero(pull | acceleration) ? portion_.of(pull + acceleration) : 0;
    };
    const Vecs linear{this_tick(gravity_.x, load.b), this_tick(gravity_.y, load.c)};
    return Motions{limit_speed(start.linear + linear, max_speed),
                   clamp_to(start.rim + this_tick(0, load.d), limits::speed), 0} -
           start;
  }

  Actors& actors_;
  Vec2 gravity_;
  Drag drag_;
  Portion portion_;
  PathMaker paths_;
};

void launch_all(World& world, Scene& scene) {
  index_level(scene);
  FlightIntegrator launcher(scene);
  each_batch_of_movers(world, scene.actors,
                       [&](const auto& bodies, size_t actor) { launcher.launch(bodies, actor); });
}

}  // namespace

void fly(World& world, Scene& scene) {
  scene.world = &world;
  launch_all(world, scene);
  if (world.sleepers.all().empty()) return;
  for (size_t i = 0; i < world.awake.size(); ++i) {
    stages::rouse_near(world.awake[i], scene.actors.bounds[scene.actors.first_mover + i],
                       scene.plain);
  }
  if (stages::wake_the_roused(world, scene.plain)) launch_all(world, scene);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
