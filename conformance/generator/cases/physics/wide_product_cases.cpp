// The physics layer's cases for products of more than 53 bits. A double gets one wrong only next to
// a boundary of the rounding that follows, which chance does not find, so each is put there.

#include "actionnet/internal/physics/stages.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {
namespace {

bool fits_a_double(int64_t value) {
  return std::bit_width(magnitude(value)) - std::countr_zero(magnitude(value)) <= 53;
}

// The smallest body, which may spin fastest, at the rate with the longest tick.
World spinning(int32_t spin, int32_t angular_drag = 0, int32_t phase = 0) {
  World world{{.solver = first_solver_revision, .tick_rate = 20}};
  world.phase = phase;
  put(world, {.shape = ball(1), .spin = spin, .angular_drag = angular_drag});
  return world;
}

void add_wide_spins(Recorder& recorder) {
  recorder.begin_group("wide/turn", "Spin times 683565276 has 59 bits, and is just short of a tie.",
                       {"physics.flight"});
  constexpr int64_t divisor = 20 * radian_per_second;
  for (int32_t spin = max_spin(pixel); recorder.group().cases.size() < 4; --spin) {
    const int64_t short_by = divisor / 2 - spin * angle_per_radian % divisor;
    if (short_by > 0 && short_by <= 8) recorder.begin_case("physics.flight", plain(spinning(spin)));
  }

  recorder.begin_group("wide/drag",
                       "Spin times the rate of drag has 54 bits, and is 1 over a whole loss.",
                       {"physics.drag"});
  stages::Scene scene;
  scene.settings.tick_rate = 20;
  for (int32_t drag = limits::drag; recorder.group().cases.size() < 4; --drag) {
    const int64_t rate = raw(stages::drag_rate(drag, scene));
    int32_t spin = max_spin(pixel);
    while (rate % 2 == 1 && spin * rate % q20_one != 1) --spin;
    const int64_t loss = shift_ceil(spin * rate, 20);
    for (int32_t phase = 0; phase < 20 && !fits_a_double(spin * rate); ++phase) {
      if (portion(loss, 2 * phase, 40) == portion(loss - 1, 2 * phase, 40)) continue;
      recorder.begin_case("physics.tick", plain(spinning(spin, drag, phase)));
      break;
    }
  }
}

void add_wide_loads(Recorder& recorder) {
  const Body light{.id = BodyId::first, .shape = ball(1), .mass = limits::least_mass};
  recorder.begin_group("wide/speed-limit", "A speed's square has 60 bits, and 1 is taken from it.",
                       {"physics.speed-limit"});
  for (const WideVec2 impulse : {WideVec2{99'999'999, 0}, {-30'000'003, 40'000'004}}) {
    recorder.begin_case("physics.impulse", light, Load{impulse});
  }

  Rng rng = recorder.begin_group(
      "wide/torque",
      "A moment of 60 bits is nearly cancelled, and what is left is just short of a tie.",
      {"physics.load"});
  while (recorder.group().cases.size() < 8) {
    Load load{{0, limits::force - rng.between(0, 1'000'000)},
              {limits::lever - rng.between(0, 1000), 0}};
    const int64_t moment = load.offset.x * load.linear.y;
    load.angular = -(moment / pixel);
    if (moment % pixel == 499) recorder.begin_case("physics.impulse", light, load);
  }
}

void add_wide_rays(Recorder& recorder) {
  recorder.begin_group("wide/heading",
                       "A ray's heading is a quotient of 61 bits, and just short of a tie.",
                       {"physics.ray-query"});
  // For each, x * 2^30 leaves (length - 1) / 2 when it is divided by the length.
  for (const Vec2 span : {Vec2{1'314'231'693, 1'078'329'762},
                          {1'354'000'867, 1'029'990'643},
                          {1'239'832'464, 1'166'711'895}}) {
    const Vec2 from{-span.x / 2, -span.y / 2};
    World world{baseline_settings};
    put_static(world, {.shape = crate(900, 900), .position = from + span});
    recorder.begin_case("physics.ray_query", plain(world), from, from + span, QueryFilter{});
  }
}

void add_wide_products(Recorder& recorder) {
  for (const auto add : {add_wide_spins, add_wide_loads, add_wide_rays}) add(recorder);
}

}  // namespace

void add_wide_product_cases(VectorFiles& files) {
  add_files(files, "physics", {{"wide", add_wide_products}});
}

}  // namespace actionnet::kit
