#include <algorithm>
#include <cstdlib>

#include "actionnet/games/soccer.hpp"

namespace actionnet {
namespace {

// [games.soccer-referee]
class Referee : public LogicHandler {
 public:
  explicit Referee(const Soccer& game) : game_(game) {}

  void server_tick(Authority& server, std::span<const Event> events) override {
    assign_newcomers(server);
    if (server.get(game_.phase) == Soccer::playing) award_goal(server, events);
    if (server.get(game_.phase) != Soccer::ended && server.get(game_.clock) <= 0) {
      server.apply(GameCommand{game_.finish});
    }
    const int32_t phase = server.get(game_.phase);
    if ((phase == Soccer::celebrating || phase == Soccer::ended) && server.get(game_.timer) <= 0) {
      balance_teams(server);
      server.apply(GameCommand{game_.kickoff, {server.random(-60 * pixel, 60 * pixel)}});
    }
    // [games.soccer-boxes]
    if (phase != Soccer::playing) return;
    for (const Player& player : server.players()) {
      if (player.just_pressed(game_.drop_box) && server.get(game_.box_wait, player.seat) <= 0) {
        drop_box(server, player);
      }
    }
  }

 private:
  // How many more players the left team has than the right.
  int32_t left_surplus(const GameView& view) const {
    int32_t surplus = 0;
    for (const Player& player : view.players()) {
      const int32_t team = view.get(game_.team, player.seat);
      surplus += int32_t{team == Soccer::left_team} - int32_t{team == Soccer::right_team};
    }
    return surplus;
  }

  void assign_to_smaller_team(Authority& server, Seat seat) const {
    const int32_t smaller = left_surplus(server) > 0 ? Soccer::right_team : Soccer::left_team;
    server.apply(GameCommand{game_.assign, {raw(seat), smaller}});
  }

  void assign_newcomers(Authority& server) const {
    for (const Player& player : server.players()) {
      const int32_t team = server.get(game_.team, player.seat);
      if (team != Soccer::left_team && team != Soccer::right_team) {
        assign_to_smaller_team(server, player.seat);
      }
    }
  }

  void balance_teams(Authority& server) const {
    const std::span<const Player> players = server.players();
    const int32_t larger = left_surplus(server) > 0 ? Soccer::left_team : Soccer::right_team;
    for (auto player = players.rbegin(); std::abs(left_surplus(server)) >= 2; ++player) {
      if (server.get(game_.team, player->seat) == larger) {
        assign_to_smaller_team(server, player->seat);
      }
    }
  }

  void award_goal(Authority& server, std::span<const Event> events) const {
    for (const Event& event : events) {
      const auto [net, entering] = event.pair;
      if (event.kind != EventKind::sensor_begin || entering != Soccer::the_ball) continue;
      if (net != Soccer::the_left_goal && net != Soccer::the_right_goal) continue;
      server.apply(GameCommand{
          game_.goal, {net == Soccer::the_left_goal ? Soccer::right_team : Soccer::left_team}});
      return;
    }
  }

  // [games.soccer-boxes]
  void drop_box(Authority& server, const Player& player) const {
    const std::optional<Body> body = server.body(player.body);
    if (!body) return;
    const int32_t behind =
        (server.get(game_.team, player.seat) == Soccer::left_team ? -60 : 60) * pixel;
    const Vec2 spot{std::clamp(body->position.x + behind, 120 * pixel, 1160 * pixel),
                    std::clamp(body->position.y, 60 * pixel, 660 * pixel)};
    if (!server.bodies_overlapping(Shape::circle(29 * pixel), spot)->empty()) return;
    const auto angle = static_cast<Angle>(server.random(0, quarter_turn - 1));
    const BodyId box = server.spawn({game_.box, player.seat, spot, angle});
    if (box == BodyId::none) return;
    server.set(game_.life, box, 480);
    server.set(game_.box_wait, player.seat, 900);
  }

  const Soccer& game_;
};

}  // namespace

std::unique_ptr<LogicHandler> Soccer::make_logic() const {
  return std::make_unique<Referee>(*this);
}

}  // namespace actionnet
