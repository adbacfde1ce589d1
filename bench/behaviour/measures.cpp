#include "behaviour/measures.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "actionnet/internal/physics/shapes/piece_set.hpp"
#include "behaviour/scenes.hpp"

namespace actionnet::bench {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// An engine, and a world whose movers are where that engine has them.
class Run {
 public:
  Run(EngineMaker make, const World& start) : start_(start), now_(start), engine_(make(start)) {}

  const World& start() const { return start_; }
  const World& now() const { return now_; }
  // When all the dynamic bodies last fell asleep, in seconds.
  double asleep_since() const { return asleep_since_; }

  void play(
      int seconds, const std::function<void()>& after_tick = [] {}) {
    const int rate = start_.settings.tick_rate;
    for (int i = 0; i < seconds * rate; ++i) {
      engine_->step();
      const double time = static_cast<double>(++ticks_) / rate;
      asleep_since_ = engine_->is_asleep() ? std::min(asleep_since_, time) : never;
      copy_motions();
      after_tick();
    }
  }

 private:
  void copy_motions() {
    const auto units = [](double pixels) {
      return clamp_to(std::llround(pixels * pixel), limits::position);
    };
    for (size_t i = 0; i < now_.awake.size(); ++i) {
      const Motion motion = engine_->motion(i);
      Body& body = now_.awake[i];
      body.position = {units(motion.x), units(motion.y)};
      body.angle = turned(Angle{}, std::llround(motion.angle / std::numbers::pi * half_turn));
      body.velocity = {units(motion.vx), units(motion.vy)};
      body.spin = clamp_to(std::llround(motion.spin * radian_per_second), INT32_MAX);
    }
  }

  World start_;
  World now_;
  std::unique_ptr<Engine> engine_;
  int ticks_ = 0;
  double asleep_since_ = never;
};

// In px. For a wheel, it is the distance of the axle from its line.
double gap_of(const World& world, const Joint& joint) {
  const Body& a = *find_body(world, joint.a);
  const Body& b = *find_body(world, joint.b);
  const Vec2 apart = b.position + rotate(joint.anchor_b, rotation(b.angle)) - a.position -
                     rotate(joint.anchor_a, rotation(a.angle));
  const Direction across = perp(rotate(joint.axis, rotation(a.angle)));
  return from_thousandths(joint.kind == JointKind::wheel ? std::abs(project(apart, across))
                                                         : length(apart));
}

double widest_gap(const World& world) {
  double widest = 0;
  for (const Joint& joint : world.joints.all()) widest = std::max(widest, gap_of(world, joint));
  return widest;
}

double widest_gap_in(Run& run, int seconds) {
  double widest = 0;
  run.play(seconds, [&] { widest = std::max(widest, widest_gap(run.now())); });
  return widest;
}

// Kinetic and potential, for bodies with plain shapes.
double energy_of(const World& world) {
  double energy = 0;
  for (const Body& body : world.awake) {
    const Motion motion = motion_of(body);
    const MassData mass = mass_data_of(world, body);
    const double rim = motion.spin * from_thousandths(mass.radius);
    const double twice_kinetic =
        motion.vx * motion.vx + motion.vy * motion.vy + rim * rim * q20_one / raw(mass.turn_factor);
    energy += from_thousandths(body.mass) *
              (twice_kinetic / 2 - from_thousandths(world.settings.gravity.y) * motion.y);
  }
  return energy;
}

// In px, for bodies with plain shapes.
double deepest_penetration(const World& world) {
  const std::vector<Body> bodies = all_bodies(world);
  int32_t deepest = 0;
  for (size_t i = 0; i < bodies.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (!overlap(loose_bounds(bodies[i]), loose_bounds(bodies[j]))) continue;
      deepest = std::max(deepest, -collide(place(bodies[j]), place(bodies[i])).separation);
    }
  }
  return from_thousandths(deepest);
}

// In px, between the centres of mass.
double distance_moved(const Run& run, size_t mover) {
  const auto centre_in = [&](const World& world) {
    return at_rest(world.awake[mover], mass_data_of(world, world.awake[mover])).start.centre;
  };
  return from_thousandths(length(centre_in(run.now()) - centre_in(run.start())));
}

std::vector<Figure> try_bridge(EngineMaker make) {
  Run run(make, bridge());
  const double widest = widest_gap_in(run, 60);
  return {{"The widest gap at a hinge, px", widest}, {"The same at 60 s", widest_gap(run.now())}};
}

std::vector<Figure> try_chain(EngineMaker make, int ratio) {
  Run run(make, ball_and_chain(ratio));
  const double at_start = energy_of(run.now());
  double stretch = 0;
  double rise = 0;
  run.play(30, [&] {
    double gaps = 0;
    for (const Joint& joint : run.now().joints.all()) gaps += gap_of(run.now(), joint);
    stretch = std::max(stretch, gaps);
    rise = std::max(rise, energy_of(run.now()) - at_start);
  });
  const double chain = 40 * pixels_per_metre;
  const double weight = (ratio + 40) * 10 * pixels_per_metre;
  return {{"The greatest stretch, %", 100 * stretch / chain},
          {"The most energy above that at the start, as a height in px", rise / weight}};
}

std::vector<Figure> try_heavy_top(EngineMaker make, int ratio) {
  Run run(make, heavy_top(ratio));
  double deepest = 0;
  run.play(20, [&] { deepest = std::max(deepest, deepest_penetration(run.now())); });
  return {{"The deepest penetration, px", deepest},
          {"The same at 20 s", deepest_penetration(run.now())},
          {"Asleep after, s", run.asleep_since()}};
}

std::vector<Figure> try_arch(EngineMaker make) {
  Run run(make, arch());
  run.play(60);
  return {{"The keystone's sag at 60 s, px", distance_moved(run, 0)}};
}

std::vector<Figure> try_column(EngineMaker make, int crates) {
  Run run(make, column(crates));
  run.play(60);
  return {{"How far the top crate has moved at 60 s, px",
           distance_moved(run, static_cast<size_t>(crates - 1))}};
}

std::vector<Figure> try_dominoes(EngineMaker make) {
  Run run(make, dominoes());
  run.play(30);
  const auto stands = [](const Body& body) { return std::abs(motion_of(body).angle) < 0.5; };
  const std::vector<Body>& bodies = run.now().awake;
  return {
      {"Left standing", static_cast<double>(std::count_if(bodies.begin(), bodies.end(), stands))}};
}

// One drop is mostly luck, so each figure is the median of five.
std::vector<Figure> try_ragdolls(EngineMaker make) {
  std::vector<double> gaps;
  std::vector<double> times;
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    Run run(make, ragdolls(seed));
    gaps.push_back(widest_gap_in(run, 10));
    run.play(20);
    times.push_back(run.asleep_since());
  }
  std::sort(gaps.begin(), gaps.end());
  std::sort(times.begin(), times.end());
  return {{"The widest gap at a joint, px", gaps[2]}, {"All asleep after, s", times[2]}};
}

std::vector<Figure> try_car(EngineMaker make) {
  Run run(make, car());
  return {{"The farthest that an axle is from its line, px", widest_gap_in(run, 25)}};
}

}  // namespace

std::vector<Trial> behaviour_trials() {
  std::vector<Trial> trials{{"Bridge", try_bridge}};
  const auto add = [&](const std::string& name, int size, auto function) {
    trials.push_back({name + " " + std::to_string(size),
                      [=](EngineMaker make) { return function(make, size); }});
  };
  for (const int ratio : {100, 672}) add("Ball and chain", ratio, try_chain);
  for (const int ratio : {100, 200, 300}) add("Heavy top", ratio, try_heavy_top);
  trials.push_back({"Arch", try_arch});
  for (const int crates : {16, 30}) add("Column", crates, try_column);
  trials.push_back({"Dominoes", try_dominoes});
  trials.push_back({"Ragdolls", try_ragdolls});
  trials.push_back({"Car", try_car});
  return trials;
}

}  // namespace actionnet::bench
