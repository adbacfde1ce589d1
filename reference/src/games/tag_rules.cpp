#include "actionnet/games/tag.hpp"

namespace actionnet {
namespace {

constexpr int32_t healthy_force = 2'200'000;
constexpr int32_t infected_force = 2'500'000;
constexpr int32_t boots_force = 200'000;
constexpr int32_t zap_stun_ticks = 90;
constexpr int32_t head_start_ticks = 120;
constexpr int32_t points_for_a_catch = 10;

// The middle of one of the 24 squares of 400 px; obstacles stand only on their corners.
Vec2 starting_place(Seat seat, int32_t shift) {
  const int32_t square = (7 * raw(seat) + shift) % 24;
  return {(200 + 400 * (square % 6)) * pixel, (200 + 400 * (square / 6)) * pixel};
}

}  // namespace

Tag::Tag()
    : RoomGame({.name = "tag",
                .version = 1,
                .max_players = 24,
                .settings = {.solver = first_solver_revision, .size = map},
                .room = {.radius = sight, .margin = 60 * pixel}}) {}

void Tag::joined(Simulation& sim, Seat seat) const {
  sim.apply(Teleport{sim.player(seat)->body, starting_place(seat, 0)});
}

void Tag::before_physics(Simulation& sim) const {
  if (sim.get(phase) != chasing) return;
  sim.add(clock, -1);
  const bool is_on_the_second = sim.get(clock) % 60 == 0;
  for (const Player& player : sim.players()) {
    const bool is_infected = sim.get(infected, player.seat) != 0;
    if (is_on_the_second && !is_infected) sim.add(score, player.seat, 1);
    if (sim.get(zap_wait, player.seat) > 0) sim.add(zap_wait, player.seat, -1);
    if (sim.get(stun, player.body) > 0) {
      sim.add(stun, player.body, -1);
      continue;
    }
    // One who is out of sight has no body here.
    const Vec2 way{player.axis(left, right), player.axis(up, down)};
    if (way == Vec2{} || !sim.body(player.body)) continue;
    const int32_t force = (is_infected ? infected_force : healthy_force) +
                          (inventories().count_of(sim, player.body, boots) > 0 ? boots_force : 0);
    sim.apply(Force{player.body, {widen(along(normalise(way), force))}});
  }
}

void Tag::begin_chase(Simulation& sim, Seat first) const {
  sim.set(phase, chasing);
  sim.set(clock, round_ticks);
  const int32_t shift = sim.random(0, 23);
  for (const Player& player : sim.players()) {
    if (!sim.body(player.body)) continue;
    sim.set(infected, player.seat, player.seat == first ? 1 : 0);
    sim.set(stun, player.body, player.seat == first ? head_start_ticks : 0);
    sim.apply(Teleport{player.body, starting_place(player.seat, shift)});
    sim.apply(SetVelocity{player.body});
  }
  sim.emit({whistled});
}

void Tag::catch_runner(Simulation& sim, const Player& victim, Seat catcher) const {
  sim.set(infected, victim.seat, 1);
  if (sim.player(catcher) != nullptr) sim.add(score, catcher, points_for_a_catch);
  if (const std::optional<Body> body = sim.body(victim.body)) {
    sim.emit({caught, raw(victim.seat), body->position});
  }
}

void Tag::land_zap(Simulation& sim, Seat shooter, Seat victim, Vec2 end) const {
  sim.set(zap_wait, shooter, zap_wait_ticks);
  const Player* hit = sim.player(victim);
  if (hit != nullptr) sim.set(stun, hit->body, zap_stun_ticks);
  sim.emit({zapped, raw(shooter), end, raw(victim)});
}

void Tag::command(Simulation& sim, const GameCommand& given) const {
  if (given.command == end_round) {
    sim.set(phase, resting);
    return sim.emit({whistled, 1});
  }
  const Player* player = sim.player(seat_numbered(given.args[0]));
  if (given.command == line_up) return begin_chase(sim, seat_numbered(given.args[0]));
  if (player == nullptr) return;
  const Seat other = seat_numbered(given.args[1]);
  if (given.command == infect) catch_runner(sim, *player, other);
  if (given.command == zap) land_zap(sim, player->seat, other, {given.args[2], given.args[3]});
}

std::optional<RayHit> Tag::trace_zap(CollisionManager& rays, const World& world, Vec2 from,
                                     Vec2 aim) {
  const Result<std::optional<RayHit>> hit = rays.cast_ray(world, from, end_of_zap(from, aim));
  return hit ? *hit : std::nullopt;
}

}  // namespace actionnet
