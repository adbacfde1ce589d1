#include "actionnet/internal/games/drill.hpp"

#include <utility>

namespace actionnet {

Drill::Drill(uint8_t solver)
    : Game({.name = "drill",
            .version = 1,
            .max_players = 4,
            .settings = {
                .solver = solver, .size = {400 * pixel, 300 * pixel}, .wall_restitution = 500}}) {}

void Drill::start(Simulation& sim) const { sim.add(bank, sim.random(0, 9)); }

void Drill::joined(Simulation& sim, Seat seat) const {
  sim.apply(Teleport{sim.player(seat)->body, {80 * pixel * raw(seat), 150 * pixel}});
}

void Drill::leaving(Simulation& sim, Seat seat) const {
  sim.add(bank, sim.get(hits, seat));
  sim.add(bank, sim.get(life, sim.player(seat)->body));
}

void Drill::command(Simulation& sim, const GameCommand& given) const {
  if (const Seat seat = seat_numbered(given.args[0]); sim.player(seat) != nullptr) {
    sim.add(hits, seat, given.args[1]);
  }
}

void Drill::before_physics(Simulation& sim) const {
  for (const Player& player : sim.players()) {
    const std::optional<Body> body = sim.body(player.body);
    if (!body) continue;
    if (sim.get(cooldown, player.seat) > 0) sim.add(cooldown, player.seat, -1);
    if (player.just_released(brake)) sim.apply(SetVelocity{body->id});
    if (!player.pressed(brake)) {
      sim.apply(Force{body->id, {{4000 * player.axis(x), 130'000 * player.axis(y)}}});
    }
    if (player.just_pressed(fire) && sim.get(cooldown, player.seat) <= 0) {
      shoot(sim, player, body->position + Vec2{20 * pixel, 0});
    }
  }
}

void Drill::shoot(Simulation& sim, const Player& player, Vec2 from) const {
  sim.set(cooldown, player.seat, 10);
  sim.add(shots, 1);
  const auto angle = static_cast<Angle>(sim.random(0, INT32_MAX));
  const int32_t scatter = sim.random(-20 * pixel, 20 * pixel);
  sim.spawn({.blueprint = shot,
             .owner = player.seat,
             .position = from,
             .angle = angle,
             .velocity = {300 * pixel, scatter}});
  sim.emit({fired, raw(player.seat), from});
}

void Drill::after_physics(Simulation& sim, std::span<const Event> events) const {
  for (const Event& event : events) {
    std::optional<Body> striker = sim.body(event.pair.a);
    std::optional<Body> target = sim.body(event.pair.b);
    if (event.kind != EventKind::contact_begin || !striker || !target) continue;
    if (striker->blueprint != shot) std::swap(striker, target);
    if (striker->blueprint != shot || target->blueprint != pawn) continue;
    sim.add(hits, striker->owner, 1);
    sim.emit({hit, raw(target->id), event.point, event.speed});
    sim.apply(Despawn{striker->id});
  }
  sim.for_each_mover(shot, [&](const Body& flying) {
    sim.add(life, flying.id, -1);
    if (sim.get(life, flying.id) <= 0) sim.apply(Despawn{flying.id});
  });
}

}  // namespace actionnet
