// The extremes layer's cases for single functions. A double gets a product of more than 53 bits
// wrong only next to a boundary of the rounding that follows, so those cases are put there.

#include "actionnet/internal/physics/sweep.hpp"
#include "adapter/layers/extremes/extremes_operations.hpp"
#include "generator/builtin_cases.hpp"

namespace actionnet::kit {
namespace {

// As often near 0 or at an end as anywhere between.
int32_t of_any_size(Rng& rng, int32_t low, int32_t high) {
  const int32_t number = rng.one_in(3) ? rng.pick({low, high}) : rng.between(low, high);
  return std::max(number >> (rng.one_in(3) ? rng.between(1, 20) : 0), low);
}

int32_t any_within(Rng& rng, int32_t limit) { return of_any_size(rng, -limit, limit); }

Motions any_motions(Rng& rng, int32_t limit = extremes::motion) {
  const int32_t most = rng.pick({limit, limit / 100});
  return {{rng.within(most), any_within(rng, most)}, {rng.within(most), any_within(rng, most)}};
}

// Of two bodies whose centres are near the points.
Constraint any_rows(Rng& rng, int32_t points) {
  const auto any_body = [&](BodyType type) {
    return Body{.type = type,
                .shape = points == 2 ? crate(20, 8) : rng.shape(px(4), px(10)),
                .mass = of_any_size(rng, limits::least_mass, limits::mass),
                .restitution = rng.pick({0, 500, 1000}),
                .friction = rng.pick({0, 700, limits::friction})};
  };
  const Body a = any_body(rng.pick({BodyType::dynamic, BodyType::dynamic, BodyType::fixed}));
  const Body b = any_body(BodyType::dynamic);
  Manifold manifold{rotation(rng.angle())};
  for (; points > 0; --points) manifold.points.push_back({rng.within(px(6))});
  return make_constraint({a, rng.within(px(3)), outer_radius(a.shape)},
                         {b, rng.within(px(3)), outer_radius(b.shape)}, manifold);
}

void add_any_arguments(Recorder& recorder) {
  const auto add = [&](const char* op, const char* clause, auto ask) {
    Rng rng = recorder.begin_group(std::string(op) + "/any", "Arguments of every size.",
                                   {clause, "extremes.arguments"});
    for (int32_t i = 0; i < 32; ++i) {
      const Constraint rows = any_rows(rng, 1 + i % 2);
      const auto two = [&](int32_t low, int32_t high) {
        return TwoNumbers{of_any_size(rng, low, high),
                          i % 2 == 0 ? 0 : of_any_size(rng, low, high)};
      };
      std::apply(
          [&](auto... args) { recorder.begin_case("extremes." + std::string(op), rows, args...); },
          ask(rng, two));
    }
  };
  constexpr int32_t most = extremes::impulse;
  add("apply_normal", "physics.apply", [](Rng& rng, auto two) {
    return std::tuple{two(-most, most), any_motions(rng)};
  });
  add("apply_tangent", "physics.apply", [](Rng& rng, auto /*two*/) {
    return std::tuple{any_within(rng, most), any_motions(rng)};
  });
  add("normal_impulses", "physics.solve-normal", [](Rng& rng, auto two) {
    return std::tuple{two(no_goal, -no_goal), two(0, most), any_motions(rng)};
  });
  add("friction_impulse", "physics.solve-friction", [](Rng& rng, auto two) {
    return std::tuple{two(0, most), any_within(rng, most), any_motions(rng)};
  });
  add("impact", "physics.impact", [](Rng& rng, auto /*two*/) {
    const Motions mean = any_motions(rng);
    return std::tuple{ImpactSetup{any_within(rng, px(2)), rng.pick({20, 60, 240}),
                                  rng.pick({0, px(50)}), rng.one_in(2)},
                      mean, rng.one_in(4) ? any_motions(rng) : mean,
                      any_motions(rng, rng.pick({px(10), extremes::gain}))};
  });
}

// The x with `odd * x` = `rest` modulo 2^bits. Each of Newton's steps doubles the bits that hold.
int64_t solved(int64_t odd, int64_t rest, int bits) {
  auto inverse = static_cast<uint64_t>(odd);
  for (int step = 0; step < 5; ++step) inverse *= 2 - static_cast<uint64_t>(odd) * inverse;
  return static_cast<int64_t>(static_cast<uint64_t>(rest) * inverse % (uint64_t{1} << bits));
}

void add_wide_turning(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "apply_normal/wide",
      "The turnings of two points have 55 bits each and nearly cancel, next to a tie.",
      {"physics.apply"});
  while (recorder.group().cases.size() < 24) {
    const size_t number = recorder.group().cases.size();
    Constraint rows = any_rows(rng, 2);
    int64_t Row::*const turn = number % 2 == 0 ? &Row::turn_a : &Row::turn_b;
    const int64_t t0 = rows.points[0].*turn = rng.between(1 << 29, 3 << 28);
    const int64_t t1 = rows.points[1].*turn = -(rng.between(1 << 29, 3 << 28) | 1);
    const int64_t p0 = rng.between(extremes::impulse / 2, extremes::impulse);
    const int64_t p1 = solved(t1, (1 << 27) - static_cast<int64_t>(number / 2 % 2) - p0 * t0, 28);
    if (p1 > extremes::impulse || magnitude(p0 * t0 + p1 * t1) > uint64_t{1} << 51) continue;
    recorder.begin_case("extremes.apply_normal", rows, TwoNumbers{narrow(p0), narrow(p1)},
                        Motions{});
  }
}

// Motions with which the bodies of `straight_rows` approach at that speed.
Motions approaching(int64_t speed) {
  const int32_t quarter = narrow(speed / 4);
  return {{{0, quarter}, quarter}, {{0, -quarter}, narrow(3 * int64_t{quarter} - speed)}};
}

void add_wide_impacts(Recorder& recorder) {
  Rng rng = recorder.begin_group("impact/wide",
                                 "The square of the speed has 54 bits, and is 1 short of a square.",
                                 {"physics.impact"});
  Constraint rows{.normal = y_axis, .restitution = Q20{q20_one}};
  rows.points.push_back({Q20{q20_one}, Q20{q20_one}});
  while (recorder.group().cases.size() < 6) {
    const int64_t end_speed = rng.between(60'000'000, 66'000'000) | 1;
    const int64_t root = 2 * int64_t{rng.between(48'000'000, 52'000'000)};
    const int64_t product = (root * root - 1 - end_speed * end_speed) / 2;
    for (int64_t lost = 63'000'000; product / lost < 66'000'000 && lost > 62'000'000; --lost) {
      if (product % lost != 0) continue;
      recorder.begin_case("extremes.impact", rows, ImpactSetup{}, approaching(product / lost),
                          approaching(end_speed), approaching(-lost));
      break;
    }
  }
}

void add_goals(Recorder& recorder) {
  recorder.begin_group("goal/depths", "Depths at each bend of the spring, and past 30 bits.",
                       {"physics.soft-pass", "extremes.arguments"});
  for (const int32_t depth : {0, 3, 4, 1 << 17, (1 << 17) + 2, 354'046, 354'047, 3 << 28, 1 << 30,
                              9 << 27, extremes::depth}) {
    recorder.begin_case("extremes.goal", -depth);
  }
}

void add_paths(Recorder& recorder) {
  Rng rng = recorder.begin_group("until/wide", "A turn times t has 59 bits, and is next to a tie.",
                                 {"physics.path", "extremes.arguments"});
  for (int32_t i = 0; i < 16; ++i) {
    const int32_t time = rng.between(q20_one / 2, q20_one - 1) | 1;
    const int64_t whole_part = int64_t{rng.between(1 << 19, (1 << 20) - 2)} << 20;
    const int64_t turn =
        solved(time, (1 << 19) - i / 2 % 2, 20) + (i % 2 == 0 ? whole_part : -whole_part);
    recorder.begin_case("extremes.until", Path{rng.within(1 << 22), turn}, time);
  }
}

void add_functions(Recorder& recorder) {
  for (const auto add :
       {add_any_arguments, add_wide_turning, add_wide_impacts, add_goals, add_paths}) {
    add(recorder);
  }
}

}  // namespace

void add_solver_function_cases(VectorFiles& files) {
  add_files(files, "extremes", {{"functions", add_functions}});
}

}  // namespace actionnet::kit
