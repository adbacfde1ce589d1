// [joints.pass], against closed forms.

#include "actionnet/physics/forces.hpp"
#include "support/shapes.hpp"

namespace actionnet::testing {
namespace {

using std::numbers::pi;
using enum JointKind;

constexpr std::array tick_rates{20, 60, 240};

// A world with a post at the origin, in which nothing sleeps.
struct Rig : Sim {
  explicit Rig(int tick_rate = 60, double gravity = 980)
      : Sim(Settings{.tick_rate = tick_rate, .gravity = px(0, gravity), .sleep_speed = 0}),
        post(add_static({.mask = 0})) {}

  Joint to_post(JointKind kind, BodyId id, Vec2 anchor = {}, Vec2 axis = {1, 0}) {
    return joint_at(kind, (*this)[post], (*this)[id], anchor, axis);
  }
  JointReading reading(JointId id) const { return *read_joint(world, id); }

  // From the times at which `value()` rises through 0.
  double period_of(double seconds, auto value) {
    std::vector<double> times;
    double last = value();
    int tick = 0;
    run(seconds, [&] {
      const double now = value();
      if (last < 0 && now >= 0) {
        times.push_back((tick + last / (last - now)) / world.settings.tick_rate);
      }
      last = now;
      ++tick;
    });
    return (times.back() - times.front()) / static_cast<double>(times.size() - 1);
  }

  BodyId post;
};

// The worst relative error of some measurements, which the manual quotes.
class Worst {
 public:
  Worst(const char* name, double tolerance) : name_(name), tolerance_(tolerance) {}
  ~Worst() { print_figure(name_, 100 * worst_); }
  void expect(double measured, double wanted) {
    worst_ = std::max(worst_, std::abs(measured / wanted - 1));
    EXPECT_NEAR(measured / wanted, 1, tolerance_) << name_ << ": " << measured << " for " << wanted;
  }

 private:
  const char* name_;
  double tolerance_;
  double worst_ = 0;
};

// A swing of 5° takes this much longer than a very small one.
constexpr double five_degrees = 1.000476;

TEST(ClosedForms, ASimplePendulumHasItsPeriod) {
  Worst worst("simple pendulum, %", 0.01);
  for (const int rate : tick_rates) {
    for (const double length : {50.0, 200.0, 900.0}) {
      for (const JointKind kind : {distance, revolute}) {
        Rig rig(rate);
        const BodyId bob =
            rig.add({.shape = ball(2), .position = along(rotation(degrees(85)), px(length))});
        put(rig.world, kind == revolute
                           ? rig.to_post(kind, bob)
                           : distance_joint(rig[rig.post], rig[bob], {}, rig[bob].position));
        worst.expect(rig.period_of(20, [&] { return x_of(rig[bob]); }),
                     five_degrees * 2 * pi * std::sqrt(length / 980));
      }
    }
  }
}

TEST(ClosedForms, ACompoundPendulumHasItsPeriod) {
  Worst worst("compound pendulum, %", 0.01);
  for (const int rate : tick_rates) {
    for (const double radius : {0.0, 20.0}) {
      Rig rig(rate);
      std::vector<Collider> parts{slab(4, 100, 0, 50)};
      if (radius > 0) parts.push_back({Outline::circle(px(radius)), px(0, 120)});
      const BodyId id = put(rig.world, {.angle = degrees(5)}, parts);
      put(rig.world, rig.to_post(revolute, id));
      const double disc = pi * radius * radius;
      const double inertia = 400 * (10'016 / 12.0 + 2500) + disc * (radius * radius / 2 + 14'400);
      worst.expect(rig.period_of(15, [&] { return angle_of(rig[id]); }),
                   five_degrees * 2 * pi * std::sqrt(inertia / (980 * (400 * 50 + disc * 120))));
    }
  }
}

TEST(ClosedForms, ASpringHasItsSagAndItsFrequency) {
  Worst sag("spring's sag, %", 0.02);
  Worst frequency("spring's frequency, %", 0.02);
  for (const int rate : tick_rates) {
    for (const JointKind kind : {distance, prismatic, wheel}) {
      for (const double hz : {0.7, 2.0, 5.0}) {
        const double omega = 2 * pi * hz;
        const double rest = 100 + 980 / (omega * omega);
        for (const int32_t damping : {0, 1000}) {
          Rig rig(rate);
          const BodyId id = rig.add({.shape = ball(10), .position = px(0, 100), .mass = 7000});
          Joint joint = kind == distance ? distance_joint(rig[rig.post], rig[id], {}, px(0, 100))
                                         : rig.to_post(kind, id, px(0, 100), {0, 1});
          joint.spring_hz = px(hz);
          joint.damping_ratio = damping;
          put(rig.world, joint);
          if (damping == 0) {
            frequency.expect(1 / rig.period_of(6, [&] { return y_of(rig[id]) - rest; }), hz);
          } else {
            rig.run(6);
            sag.expect(y_of(rig[id]) - 100, rest - 100);
          }
        }
      }
    }
  }
}

TEST(ClosedForms, AHingesSpringHasItsFrequencyWhereverTheHingeIs) {
  Worst frequency("hinge spring's frequency, %", 0.02);
  for (const JointKind kind : {revolute, weld}) {
    for (const double x : {0.0, 50.0, 300.0}) {
      Rig rig(60, 0);
      const BodyId id = rig.add({.shape = crate(100, 10),
                                 .position = px(x, 0),
                                 .velocity = px(0, x),
                                 .spin = rad_per_s(1)});
      Joint joint = rig.to_post(kind, id);
      joint.spring_hz = 2000;
      put(rig.world, joint);
      frequency.expect(1 / rig.period_of(5, [&] { return angle_of(rig[id]); }), 2);
    }
  }
}

TEST(ClosedForms, AMotorHasItsSpeedUnderLoad) {
  Worst worst("motor's speed, %", 0.01);
  for (const int rate : tick_rates) {
    for (const double speed : {2.0, 90.0, -720.0}) {
      for (const JointKind kind : {revolute, wheel, motor, prismatic}) {
        Rig rig(rate);
        rig.world.settings.sleep_speed = 500;
        const bool slides = kind == prismatic;
        const BodyId id = rig.add(
            {.shape = crate(100, 10), .position = px(kind == revolute ? 50 : 0, 0), .mass = 5000});
        Joint joint = rig.to_post(kind, id, {}, {3, 4});
        joint.motor_speed = slides ? px(speed) : rad_per_s(speed * pi / 180);
        if (slides || kind == motor) joint.motor_force = px(1e6);
        if (!slides) joint.motor_torque = px(2e6) * int64_t{1000};
        const JointId joint_id = put(rig.world, joint);
        rig.run(0.5);
        double covered = slides ? -rig.reading(joint_id).translation / 1000.0 : 0;
        Angle last = rig[id].angle;
        rig.run(2, [&] {
          covered +=
              turn_between(std::exchange(last, rig[id].angle), rig[id].angle) * 180.0 / half_turn;
        });
        if (slides) covered += rig.reading(joint_id).translation / 1000.0;
        worst.expect(covered / 2, speed);
      }
    }
  }
}

TEST(ClosedForms, AWeakMotorAcceleratesByItsTorque) {
  Rig rig(60, 0);
  const BodyId id = rig.add({.shape = ball(20), .mass = 3000});
  Joint joint = rig.to_post(revolute, id);
  joint.motor_speed = rad_per_s(100);
  joint.motor_torque = px(1200);
  const JointId joint_id = put(rig.world, joint);
  rig.run(1);
  EXPECT_NEAR(spin_of(rig[id]), 1200 / (3 * 200.0), 0.02);
  EXPECT_NEAR(static_cast<double>(rig.reading(joint_id).torque), px(1200), px(12));
}

TEST(ClosedForms, ALimitHoldsAgainstItsOwnMotor) {
  double worst = 0;
  for (const int rate : tick_rates) {
    for (const int limit : {30, -30, 270}) {
      for (const double x : {0.0, 50.0, 400.0}) {
        Rig rig(rate);
        const BodyId id = rig.add({.shape = crate(100, 10), .position = px(x, 0)});
        Joint joint = rig.to_post(revolute, id);
        joint.limited = true;
        joint.lower = joint_degrees(-30);
        joint.upper = joint_degrees(std::abs(limit));
        joint.motor_speed = joint_degrees(limit < 0 ? -720 : 720);
        joint.motor_torque = limits::torque;
        const JointId joint_id = put(rig.world, joint);
        const auto past = [&] {
          return (std::abs(rig.reading(joint_id).angle) / 65536.0) * 180 / pi - std::abs(limit);
        };
        rig.run(2, [&] { worst = std::max(worst, past()); });
        EXPECT_NEAR(past(), 0, 1) << rate << " " << limit << " " << x;
      }
    }
  }
  print_figure("past a limit, degrees", worst);
  EXPECT_LT(worst, 1);
}

TEST(AJoint, ReportsTheWeightAndTheTorqueThatItBears) {
  for (const int rate : tick_rates) {
    Rig rig(rate);
    rig.world.settings.sleep_speed = 500;
    const BodyId id = rig.add({.shape = crate(100, 10), .position = px(50, 0), .mass = 4000});
    const JointId joint = put(rig.world, rig.to_post(weld, id));
    rig.run(2);
    EXPECT_TRUE(rig[id].asleep);
    EXPECT_NEAR(angle_of(rig[id]), 0, 0.001);
    EXPECT_NEAR(static_cast<double>(rig.reading(joint).force.y), -px(4 * 980), px(40));
    EXPECT_NEAR(static_cast<double>(rig.reading(joint).torque), -px(4 * 980 * 50), px(2000));
  }
}

TEST(ARope, IsSlackUntilItIsTaut) {
  Rig rig;
  const BodyId id = rig.add({.shape = ball(5), .position = px(0, 20)});
  Joint rope = distance_joint(rig[rig.post], rig[id], {}, px(0, 20));
  rope.limited = true;
  rope.upper = px(100);
  put(rig.world, rope);
  rig.run(0.25);
  EXPECT_NEAR(vy_of(rig[id]), 245, 0.1);
  rig.run(2, [&] { ASSERT_LT(y_of(rig[id]), 100.1); });
  EXPECT_NEAR(y_of(rig[id]), 100, 0.05);
}

TEST(AMotorJoint, IsFrictionWithNoSpringAndGoesToItsAnchorWithOne) {
  Rig rig(60, 0);
  const BodyId id = rig.add({.shape = ball(5), .velocity = px(300, 400), .mass = 2000});
  Joint joint = rig.to_post(motor, id);
  joint.motor_force = px(500);
  joint.id = put(rig.world, joint);
  rig.run(1);
  EXPECT_NEAR(vx_of(rig[id]), 150, 1);
  EXPECT_NEAR(vy_of(rig[id]), 200, 1);
  joint.anchor_a = px(70, -20);
  joint.motor_force = px(50'000);
  joint.spring_hz = 3000;
  joint.damping_ratio = 1000;
  ASSERT_FALSE(replace_joint(rig.world, joint));
  rig.run(3);
  EXPECT_LT(length(rig[id].position - px(70, -20)), 50);
}

TEST(AJoint, BreaksJustAboveItsStrengthAndSaysSo) {
  for (const int rate : tick_rates) {
    for (const double margin : {0.97, 1.03}) {
      Rig rig(rate);
      const BodyId id = rig.add({.shape = ball(5), .position = px(0, 50), .mass = 3000});
      Joint joint = rig.to_post(revolute, id);
      joint.break_force = px(3 * 980 * margin);
      const JointId joint_id = put(rig.world, joint);
      std::vector<Event> events;
      for (int tick = 0; tick < rate; ++tick) {
        for (const Event& event : rig.step()) events.push_back(event);
      }
      SCOPED_TRACE(std::to_string(rate) + " " + std::to_string(margin));
      EXPECT_EQ(find_joint(rig.world, joint_id) == nullptr, margin < 1);
      EXPECT_EQ(events, std::vector(margin < 1 ? 1 : 0, Event{.kind = EventKind::joint_break,
                                                              .pair = {rig.post, id},
                                                              .joint = joint_id}));
      EXPECT_NEAR(vy_of(rig[id]), margin < 1 ? 980 : 0, 1);
    }
  }
}

TEST(AJoint, ThatBreaksDoesNotStopWhatHitIt) {
  Rig rig(60, 0);
  const BodyId plank = rig.add({.shape = crate(10, 60)});
  Joint joint = rig.to_post(weld, plank);
  joint.break_force = px(2000);
  put(rig.world, joint);
  const BodyId shot =
      rig.add({.shape = ball(8), .position = px(-100, 0), .velocity = px(1000, 0), .mass = 9000});
  rig.run(0.5);
  EXPECT_NEAR(vx_of(rig[shot]), 900, 10);
}

TEST(ABall, BouncesOffALightWeldedPlateAsOffAWall) {
  Rig rig(60, 0);
  const BodyId plate = rig.add({.shape = crate(10, 60), .mass = 1000});
  put(rig.world, rig.to_post(weld, plate));
  const BodyId shot = rig.add(
      {.shape = ball(8), .position = px(-100, 10), .velocity = px(400, 0), .restitution = 1000});
  rig.run(0.5);
  EXPECT_NEAR(vx_of(rig[shot]), -400, 12);
}

TEST(JoinedBodies, DoNotCollideUnlessTheJointSaysSo) {
  for (const bool collide : {false, true}) {
    Sim sim;
    const BodyId a = sim.add({.shape = ball(10)});
    const BodyId b = sim.add({.shape = ball(10), .position = px(5, 0)});
    Joint rope = distance_joint(sim[a], sim[b], {}, px(5, 0));
    rope.limited = true;
    rope.upper = px(100);
    rope.collide = collide;
    put(sim.world, rope);
    sim.run(1);
    EXPECT_NEAR(x_of(sim[b]) - x_of(sim[a]), collide ? 20 : 5, 0.05);
  }
}

// Two balls that hang far apart from the post, one under the other.
struct Hanging : Rig {
  Hanging() {
    world.settings.sleep_speed = 500;
    upper = add({.shape = ball(5), .position = px(0, 100)});
    lower = add({.shape = ball(5), .position = px(0, 200)});
    top = put(world, distance_joint((*this)[post], (*this)[upper], {}, px(0, 100)));
    link = put(world, distance_joint((*this)[upper], (*this)[lower], px(0, 100), px(0, 200)));
    run(1);
    EXPECT_EQ(world.awake.size(), 0U);
  }
  BodyId upper;
  BodyId lower;
  JointId top;
  JointId link;
};

TEST(ASleepingBody, IsWokenThroughItsJoints) {
  const std::vector<std::function<Refusal(Hanging&)>> changes{
      [](Hanging& rig) { return remove_joint(rig.world, rig.top); },
      [](Hanging& rig) { return remove_body(rig.world, rig.post); },
      [](Hanging& rig) {
        Body post = rig[rig.post];
        post.position.y += px(30);
        return replace_body(rig.world, post);
      },
      [](Hanging& rig) {
        Joint longer = *find_joint(rig.world, rig.top);
        longer.rest += px(30);
        return replace_joint(rig.world, longer);
      }};
  for (const auto& change : changes) {
    Hanging rig;
    ASSERT_FALSE(change(rig));
    rig.run(0.5);
    EXPECT_GT(y_of(rig[rig.lower]), 229);
  }
}

TEST(ASleepingBody, StaysAsleepIfItsJointIsSetToWhatItWas) {
  Hanging rig;
  ASSERT_FALSE(replace_joint(rig.world, *find_joint(rig.world, rig.link)));
  EXPECT_EQ(rig.world.awake.size(), 0U);
}

TEST(AJoint, ThatIsBadIsANamedErrorThatChangesNothing) {
  Hanging rig;
  const BodyId other_post = rig.add_static({.position = px(900, 0)});
  const World before = rig.world;
  EXPECT_EQ(error_of(add_joint(rig.world, {.a = rig.upper, .b = BodyId{99}})),
            ErrorCode::no_such_body);
  EXPECT_EQ(error_of(add_joint(rig.world, {.a = BodyId::none, .b = rig.upper})),
            ErrorCode::no_such_body);
  EXPECT_EQ(error_of(add_joint(rig.world, {.a = rig.upper, .b = rig.upper})),
            ErrorCode::out_of_range);
  EXPECT_EQ(error_of(add_joint(rig.world, {.a = rig.post, .b = other_post})),
            ErrorCode::not_dynamic);
  EXPECT_EQ(error_of(add_joint(rig.world, {.a = rig.post, .b = rig.upper, .motor_force = 1})),
            ErrorCode::out_of_range);
  EXPECT_EQ(error_of(add_joint(rig.world, {.a = rig.post, .b = rig.upper, .upper = 1})),
            ErrorCode::out_of_range);
  EXPECT_EQ(remove_joint(rig.world, JointId{99})->code, ErrorCode::no_such_joint);
  EXPECT_EQ(rig.world, before);
}

// [joints.wake] It is the world's only joint.
TEST(AJoint, KeepsItsBodiesInOneIslandInTheTickInWhichItBreaks) {
  Sim sim;
  const BodyId still = sim.add({.shape = ball(4), .max_speed = 0});
  const BodyId pulled = sim.add({.shape = ball(4), .position = px(100, 0)});
  Joint joint = joint_at(weld, sim[still], sim[pulled], px(50, 0));
  joint.break_force = 1;
  ASSERT_TRUE(add_joint(sim.world, joint));
  sim.world.awake[0].idle = 29;
  sim.world.awake[0].mass = limits::mass;
  sim.world.awake[1].velocity = px(100, 0);
  sim.run(1.0 / 60);
  ASSERT_TRUE(sim.world.joints.all().empty());
  EXPECT_EQ(sim[still].idle, 30);
  EXPECT_FALSE(sim[still].asleep);
}

// [joints.tow] The link is too light to pull the others along. Untowed, it would end 44 px from
// them.
TEST(AChain, FollowsTheLinkThatAFastPaddleCarries) {
  Rig rig(60, 0);
  std::vector<BodyId> links;
  for (int i = 0; i < 9; ++i) {
    links.push_back(
        rig.add({.shape = ball(4), .position = px(20 * i, 0), .mass = i == 4 ? 100 : 100'000}));
    if (i == 0) continue;
    const Joint joint = joint_at(revolute, rig[links[i - 1]], rig[links[i]], px(20 * i - 10, 0));
    ASSERT_TRUE(add_joint(rig.world, joint));
  }
  rig.add({.type = BodyType::kinematic,
           .shape = crate(4, 20),
           .position = px(80, -16),
           .velocity = px(0, 3000)});
  rig.run(1.0 / 60);
  EXPECT_GT(y_of(rig[links[4]]), 30);
  for (const Joint& joint : rig.world.joints.all()) {
    EXPECT_LT(read_joint(rig.world, joint.id)->translation, px(8));
  }
}

TEST(AnExplosion, PushesWhatItReachesAwayAndLessFromFartherOff) {
  Sim sim;
  const BodyId near = sim.add({.shape = ball(5), .position = px(30, 0)});
  const BodyId far = put(sim.world, {.position = px(0, -80), .mass = 2000}, {slab(10, 10)});
  const BodyId beyond = sim.add({.shape = ball(5), .position = px(-106, 0)});
  const BodyId masked = sim.add({.shape = ball(5), .position = px(0, 30), .layer = 2});
  const BodyId plank = sim.add({.shape = crate(4, 60), .position = px(-50, 40)});
  sim.run(1);
  ASSERT_FALSE(explode(sim.world, {.radius = px(100), .impulse = px(400), .mask = 1}));
  EXPECT_EQ(sim[near].velocity, px(300, 0));
  EXPECT_EQ(sim[far].velocity, px(0, -50));
  EXPECT_TRUE(sim[beyond].asleep && sim[masked].asleep);
  EXPECT_LT(sim[plank].spin, 0);
}

}  // namespace
}  // namespace actionnet::testing
