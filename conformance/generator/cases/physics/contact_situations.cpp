// Worlds for stages 1 to 3: flight, pairs and contacts.

#include "actionnet/internal/physics/body_math.hpp"
#include "generator/cases/physics/situations.hpp"

namespace actionnet::kit {
namespace {

World falling(Rng& rng, int index) {
  World world = empty_world(rng, rng.within(px(1000)));
  put(world, {.type = index % 8 == 7 ? BodyType::kinematic : BodyType::dynamic,
              .shape = rng.shape(pixel, px(50)),
              .angle = rng.angle(),
              .velocity = rng.within(index % 2 == 0 ? 1000 : px(5000)),
              .spin = rng.between(-rad_per_s(50), rad_per_s(50)),
              .gravity_scale = rng.pick({1000, 1000, -333, 0, 2500})});
  return world;
}

World dragging(Rng& rng, int index) {
  World world = falling(rng, index);
  Body& body = world.awake[0];
  body.drag = rng.pick({1, 1000, 2345, limits::drag});
  body.angular_drag = rng.pick({0, 1, 700, limits::drag});
  if (index % 3 == 0) body.velocity = rng.within(2);
  if (index % 4 == 0) body.spin = rng.between(-2, 2);
  return world;
}

World accelerating(Rng& rng, int index) {
  World world = empty_world(rng, rng.within(limits::gravity));
  const int32_t max_speed = rng.pick({0, px(100), limits::speed});
  const Shape shape = rng.shape(pixel, px(500));
  put(world, {.shape = shape,
              .velocity = limit_speed(rng.within(limits::speed), max_speed),
              .spin = index % 2 * max_spin(outer_radius(shape)),
              .max_speed = max_speed,
              .acceleration = rng.within(index % 3 == 0 ? limits::acceleration : px(100)),
              .rim_acceleration = rng.between(-px(900), px(900))});
  return world;
}

World filtered(Rng& rng, int /*index*/) {
  World world = empty_world(rng, {}, px(40, 400));
  for (int i = 0; i < 6; ++i) {
    put(world, {.type = static_cast<BodyType>(rng.between(0, 2)),
                .shape = ball(15),
                .position = px(10, 200) + rng.within(px(9)),
                .layer = rng.pick({1U, 2U, 3U, 0x8000'0000U}),
                .mask = rng.pick({0U, 1U, 2U, all_layers, all_layers}),
                .sensor = rng.one_in(4)});
  }
  return world;
}

World near_the_margin(Rng& /*dice*/, int index) {
  constexpr std::array gaps{-1, 0, 1, 100, 101, 1000, 1001};
  World world{baseline_settings};
  const Shape shape = index % 2 == 0 ? ball(10) : crate(20, 20);
  const BodyId a = put(world, {.shape = shape});
  const BodyId b =
      put(world, {.shape = shape, .position = {px(20) + gaps[index / 2 % gaps.size()], 0}});
  if (index >= 14) world.contacts.push_back({{a, b}});
  if (index >= 14) world.contacts[0].points.push_back({});
  return world;
}

World passing(Rng& rng, int index) {
  World world{baseline_settings};
  put_static(world, {.shape = index % 2 == 0 ? ball(10) : crate(20, 20)});
  put(world,
      {.shape = ball(10),
       .position = {-rng.between(px(1), px(15)), px(20) + rng.pick({-20, -5, -4, 0, 1, 300})},
       .velocity = px(rng.pick({100, 900, 8000}), 0),
       .restitution = 1000});
  return world;
}

World over_tiles(Rng& rng, int index) {
  World world = empty_world(rng, px(0, 980));
  const Angle slope = index % 4 == 3 ? degrees(10) : Angle{};
  const auto sloped = [&](Vec2 v) { return rotate(v, rotation(slope)); };
  for (int i = 0; i < 4; ++i) {
    const int32_t raised = i == 1 ? rng.pick({0, 0, 0, 20, 21}) : 0;
    put_static(world, {.shape = crate(32, 32),
                       .position = sloped({px(32 * i), px(16) - raised}),
                       .angle = slope});
  }
  put(world, {.shape = index % 3 == 0 ? crate(12, 12) : ball(6),
              .position = sloped({rng.between(0, px(16)), -px(6) + rng.between(-30, 10)}),
              .angle = slope,
              .velocity = sloped({px(rng.pick({200, 1500, 6000})), rng.pick({0, 0, px(300)})})});
  return world;
}

// The ball skims the first tile by about the depth at which a sweep counts a hit.
World skimming(Rng& rng, int index) {
  World world{{.solver = first_solver_revision, .tick_rate = 200}};
  for (int i = 0; i < 3; ++i) {
    put_static(world, {.shape = crate(32, 32), .position = px(32 * i, 16)});
  }
  put(world, {.shape = ball(8),
              .position = {rng.between(0, px(2)), -px(8)},
              .velocity = {px(7000), 1900 + 100 * index}});
  return world;
}

World lined_up(Rng& rng, int index) {
  World world = empty_world(rng);
  put(world, {.shape = ball(3), .velocity = px(7000, 0), .restitution = index % 2 * 1000});
  const int32_t first = rng.between(px(6), px(20));
  put(world, {.type = index % 3 == 0 ? BodyType::fixed : BodyType::dynamic,
              .shape = ball(3),
              .position = {first, px(-3.1)}});
  put(world, {.shape = ball(3),
              .position = {first + rng.pick({0, 40, 900, 1300, 9000}), px(3.1)},
              .restitution = 500});
  return world;
}

World recalled(Rng& rng, int index) {
  World world = after(stacked(rng, index), 2);
  for (CachedContact& contact : world.contacts) {
    CachedPoint& first = contact.points[0];
    CachedPoint& last = contact.points[contact.points.size() - 1];
    contact.friction += 7;
    if (index % 4 == 1) std::swap(first, last);
    if (index % 4 == 2) first.feature = 31;
    if (index % 4 == 3) last.feature = first.feature;
  }
  return world;
}

World surrounded(Rng& /*dice*/, int index) {
  World world{baseline_settings};
  put(world, {.shape = ball(100), .mass = 3000});
  for (int i = 0; i < 35; ++i) {
    const Direction outward = rotation(degrees(10 * i));
    put(world, {.shape = ball(5),
                .position = along(outward, px(105) - index),
                .velocity = along(outward, -px(10 + i))});
  }
  return world;
}

}  // namespace

std::vector<Situation> contact_situations() {
  return {
      {"falling",
       "Gravity and velocity are spread over the second by portion, from either sign.",
       "physics.flight",
       {"physics.flight", "physics.gravity", "physics.path", "physics.bounds", "physics.settings",
        "physics.world"},
       24,
       falling},
      {"dragging",
       "Drag from the weakest to the strongest, down to the last unit of speed.",
       "physics.flight",
       {"physics.drag"},
       24,
       dragging},
      {"accelerating",
       "Forces and gravity that would take a body past its top speed.",
       "physics.flight",
       {"physics.gravity", "physics.speed-limit"},
       16,
       accelerating},
      {"filtered",
       "Types, sensors, layers and walls decide which pairs exist, and which body comes first.",
       "physics.pairs",
       {"physics.filter", "physics.pair-order", "physics.pairs"},
       20,
       filtered},
      {"margin",
       "Gaps at each edge of touching, of staying in touch, and of the margin.",
       "physics.contacts",
       {"physics.contacts", "physics.pairs", "physics.contact-events"},
       28,
       near_the_margin},
      {"colliding",
       "The tick in which two bodies meet, slowly or at thousands of pixels a second.",
       "physics.contacts",
       {"physics.start-gaps", "physics.contacts"},
       30,
       colliding},
      {"passing",
       "A close pass makes no contact, and the slightest graze does.",
       "physics.contacts",
       {"physics.contacts", "physics.sweep"},
       16,
       passing},
      {"tiles",
       "A tile's corner or side is no contact where a flush neighbour covers it.",
       "physics.contacts",
       {"physics.seams"},
       24,
       over_tiles},
      {"skimming",
       "A contact takes the face of a tile that the body only just missed.",
       "physics.contacts",
       {"physics.seams"},
       12,
       skimming},
      {"lined-up",
       "What lies beyond a body's first strike is no contact.",
       "physics.contacts",
       {"physics.first-strike"},
       16,
       lined_up},
      {"colliding",
       "Rows for every mix of shape, mass, material and locked rotation.",
       "physics.rows",
       {"physics.rows", "physics.materials", "physics.inertia"},
       40,
       colliding},
      {"recalled",
       "Impulses come back by feature; friction only with them, and never for a point that is new.",
       "physics.cache",
       {"physics.cache"},
       24,
       recalled},
      {"surrounded",
       "A body with more contacts than there are colours.",
       "physics.rows",
       {"physics.solve-order"},
       2,
       surrounded},
  };
}

}  // namespace actionnet::kit
