// [games.soccer-schema] Soccer's rules.

#include <algorithm>
#include <array>

#include "actionnet/games/soccer.hpp"

namespace actionnet {
namespace {

constexpr int32_t running_force = 2'000'000;
constexpr int32_t diagonal_force = 1'414'000;
constexpr int32_t kick_impulse = 300'000;
constexpr int32_t kick_wait_ticks = 20;
constexpr int32_t audible_speed = 100 * pixel;
constexpr int32_t celebration_ticks = 180;
constexpr int32_t interval_ticks = 600;

void count_down(Simulation& sim, auto variable, auto... holder) {
  if (sim.get(variable, holder...) > 0) sim.add(variable, holder..., -1);
}

// [games.soccer-commands]
void place_at_rest(Simulation& sim, BodyId id, Vec2 position) {
  sim.apply(Teleport{id, position});
  sim.apply(SetVelocity{id});
}

}  // namespace

Soccer::Soccer()
    : Game({.name = "soccer",
            .version = 1,
            .max_players = 64,
            .settings = {.solver = first_solver_revision, .size = field}}) {}

// It is so shallow that the whole ball is over the line before it touches.
Body Soccer::goal_at(int32_t x) {
  return {.type = BodyType::fixed,
          .shape = Shape::box(15 * pixel, 110 * pixel),
          .position = {x, centre.y},
          .mask = ball_layer,
          .sensor = true};
}

void Soccer::start(Simulation& sim) const {
  for (const int32_t x : {30, 1250}) {
    for (const int32_t y : {125, 595}) sim.spawn({bank, Seat::none, {x * pixel, y * pixel}});
  }
  // Cut corners, so that the ball cannot be shut in one.
  for (const int32_t x : {60, 1220}) {
    for (const int32_t y : {0, 720}) {
      sim.spawn({corner, Seat::none, {x * pixel, y * pixel}, degrees(45)});
    }
  }
}

// [games.soccer-play]
void Soccer::before_physics(Simulation& sim) const {
  for (const Player& player : sim.players()) {
    count_down(sim, kick_wait, player.seat);
    count_down(sim, box_wait, player.seat);
    const std::optional<Body> body = sim.body(player.body);
    if (sim.get(phase) == kickoff_phase || !body) continue;

    const WideVec2 way{player.axis(left, right), player.axis(up, down)};
    const int32_t force = way.x != 0 && way.y != 0 ? diagonal_force : running_force;
    sim.apply(Force{body->id, {{way.x * force, way.y * force}}});
    if (player.just_pressed(kick) && sim.get(kick_wait, player.seat) <= 0) {
      try_kick(sim, player, body->position);
    }
  }
}

// [games.soccer-play]
void Soccer::try_kick(Simulation& sim, const Player& player, Vec2 from) const {
  sim.set(kick_wait, player.seat, kick_wait_ticks);
  const std::optional<Body> target = sim.body(the_ball);
  if (!target || length(target->position - from) > reach) return;
  sim.apply(Impulse{the_ball, {widen(along(normalise(target->position - from), kick_impulse))}});
  sim.emit({kicked, raw(player.seat), target->position});
}

// [games.soccer-time]
void Soccer::after_physics(Simulation& sim, std::span<const Event> events) const {
  for (const Event& event : events) {
    const auto [a, b] = event.pair;
    if (event.kind == EventKind::contact_begin && (a == the_ball || b == the_ball) &&
        event.speed >= audible_speed) {
      sim.emit({bounced, raw(a == the_ball ? b : a), event.point, event.speed});
    }
  }
  sim.for_each_mover(box, [&](const Body& dropped) {
    if (sim.get(life, dropped.id) == 1) sim.apply(Despawn{dropped.id});
    count_down(sim, life, dropped.id);
  });
  count_down(sim, timer);
  if (sim.get(phase) != ended) count_down(sim, clock);
  if (sim.get(phase) == kickoff_phase && sim.get(timer) <= 0) {
    sim.set(phase, playing);
    sim.emit({whistled});
  }
}

// [games.soccer-commands]
void Soccer::command(Simulation& sim, const GameCommand& given) const {
  if (given.command == assign) {
    const Player* player = sim.player(seat_numbered(given.args[0]));
    if (player == nullptr) return;
    sim.set(team, player->seat, given.args[1]);
    line_up(sim, *player);
  } else if (given.command == goal) {
    const Team scorer = given.args[0] == left_team ? left_team : right_team;
    sim.add(scorer == left_team ? left_score : right_score, 1);
    begin_phase(sim, celebrating, celebration_ticks);
    sim.emit({scored, static_cast<uint32_t>(scorer)});
  } else if (given.command == kickoff) {
    kick_off(sim, given.args[0]);
  } else if (given.command == finish) {
    begin_phase(sim, ended, interval_ticks);
    sim.emit({whistled, 1});
  }
}

// [games.soccer-commands]
void Soccer::begin_phase(Simulation& sim, Phase next, int32_t ticks) const {
  sim.set(phase, next);
  sim.set(timer, ticks);
}

// [games.soccer-commands]
void Soccer::kick_off(Simulation& sim, int32_t offset) const {
  if (sim.get(phase) == ended) {
    sim.set(left_score, 0);
    sim.set(right_score, 0);
    sim.set(clock, match_ticks);
  }
  begin_phase(sim, kickoff_phase, kickoff_ticks);
  sim.for_each_mover(box, [&](const Body& dropped) { sim.apply(Despawn{dropped.id}); });
  place_at_rest(sim, the_ball, centre + Vec2{0, clamp_to(offset, 300 * pixel)});
  for (const Player& player : sim.players()) line_up(sim, player);
}

// [games.soccer-commands]
void Soccer::line_up(Simulation& sim, const Player& player) const {
  const int32_t side = sim.get(team, player.seat);
  if (side != left_team && side != right_team) return;
  int32_t rank = 0;
  for (const Player& other : sim.players()) {
    if (other.seat < player.seat && sim.get(team, other.seat) == side) {
      rank = std::min(rank + 1, 31);
    }
  }
  constexpr std::array<int32_t, 4> rows{-60, 60, -180, 180};
  const int32_t back = (140 + 55 * (rank / 4)) * pixel;
  place_at_rest(sim, player.body,
                centre + Vec2{side == left_team ? -back : back, rows[rank % 4] * pixel});
}

}  // namespace actionnet
