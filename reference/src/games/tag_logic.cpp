#include <algorithm>
#include <array>

#include "actionnet/games/tag.hpp"
#include "actionnet/rooms/room.hpp"

namespace actionnet {
namespace {

constexpr int32_t countdown_ticks = 120;
constexpr int32_t most_wait_ticks = 20 * 60;  // For the rest, once somebody is ready.
constexpr int32_t levels = 3;
constexpr int32_t refill_seconds = 10;
constexpr int32_t touching = 2 * Tag::runner_radius + pixel;
constexpr int32_t believed = 2 * Tag::runner_radius;  // About eight ticks of running.

class TagLogic : public RoomLogic {
 public:
  explicit TagLogic(const Tag& game) : game_(game), inventories_(game.inventories()) {}

  // Each of the 15 inner corners of the map's squares has a chest, a pillar or a wall.
  void build_level(Room& /*room*/, Authority& server, int32_t level) override {
    for (int32_t corner = 0; corner < 15; ++corner) {
      const Vec2 spot{400 * pixel * (1 + corner % 5), 400 * pixel * (1 + corner / 5)};
      const int32_t kind = (corner + level % levels) % 3;
      if (kind == 0) {
        const BodyId chest = server.spawn({game_.chest, Seat::none, spot});
        inventories_.set_slots(server, chest, game_.slots);
        fill(server, chest);
      } else if (kind == 1 && corner % 2 == 0) {
        server.spawn({game_.pillar, Seat::none, spot});
      } else {
        server.spawn({game_.wall, Seat::none, spot, degrees(45 * (corner % 4))});
      }
    }
  }

  void entered(Room& room, Authority& server, const Member& member) override {
    const BodyId body = server.player(member.seat)->body;
    inventories_.set_slots(server, body, game_.slots);
    // Or leaving and coming back would be a cure.
    if (room.round().tick != server.state().tick) server.set(game_.infected, member.seat, 1);
  }

  void begin_round(Room& /*room*/, Authority& server) override {
    const std::span<const Player> players = server.players();
    const int32_t first = server.random(0, narrow(std::ssize(players)) - 1);
    server.apply(GameCommand{game_.line_up, {players.empty() ? 0 : raw(players[first].seat)}});
  }

  bool on_message(Room& room, Authority& server, const Message& message) override {
    if (message.id == game_.fire) fire(room, server, message);
    return message.id == game_.chat;
  }

  void server_tick(Room& room, Authority& server, std::span<const Event> /*events*/) override {
    if (room.round().number == 0) return wait_in_lobby(room, server);
    if (server.get(game_.phase) != Tag::chasing) return;
    spread_infection(server);
    if (server.get(game_.clock) % 60 == 0) refill_chests(server);
    if (is_round_over(server)) finish_round(room, server);
  }

 private:
  void wait_in_lobby(Room& room, Authority& server) {
    if (server.get(game_.phase) != Tag::waiting) server.set(game_.phase, Tag::waiting);
    const Roster& roster = room.roster();
    const bool could_start = roster.present_players() >= 2 && roster.ready_players() > 0;
    waited_ticks_ = could_start && !room.next_round() ? waited_ticks_ + 1 : 0;
    if (could_start && (roster.is_everyone_ready() || waited_ticks_ >= most_wait_ticks)) {
      room.start_round(1, countdown_ticks);
    }
  }

  void fill(Authority& server, BodyId chest) const {
    const int32_t batteries = server.random(1, 3);
    const int32_t coins = server.random(1, 5);
    Transaction steps{ItemStep::add(chest, {game_.battery, batteries}),
                      ItemStep::add(chest, {game_.coin, coins})};
    if (server.random(0, 7) == 0) steps.push_back(ItemStep::add(chest, {game_.boots, 1}));
    inventories_.transact(server, steps);
    server.set(game_.refill, chest, refill_seconds);
  }

  void refill_chests(Authority& server) const {
    server.for_each_body(game_.chest, [&](const Body& chest) {
      if (inventories_.count_of(server, chest.id, game_.battery) > 0) return;
      server.add(game_.refill, chest.id, -1);
      if (server.get(game_.refill, chest.id) <= 0) fill(server, chest.id);
    });
  }

  // By distance and not by events, since two may be touching already when one is infected.
  void spread_infection(Authority& server) const {
    for (const Player& catcher : server.players()) {
      const std::optional<Body> body = server.body(catcher.body);
      if (!body || !is_infected(server, catcher) || server.get(game_.stun, body->id) > 0) continue;
      for (const Player& victim : server.players()) {
        const std::optional<Body> other = server.body(victim.body);
        if (other && !is_infected(server, victim) &&
            length(other->position - body->position) <= touching) {
          server.apply(GameCommand{game_.infect, {raw(victim.seat), raw(catcher.seat)}});
        }
      }
    }
  }

  // A shooter draws itself a few ticks ahead of the server, and in a crowd that decides whom it
  // hits. So it is believed, unless it claims to be far from its body, or behind something.
  Vec2 muzzle(const World& seen, Vec2 truth, Vec2 claim) {
    if (length(claim - truth) > believed) return truth;
    const World level{.settings = seen.settings, .statics = seen.statics};
    const Result<std::optional<RayHit>> between = rays_.cast_ray(level, truth, claim);
    return between && !*between ? claim : truth;
  }

  void fire(const Room& room, Authority& server, const Message& shot) {
    const Seat seat = room.roster().find(shot.from)->seat;
    const Player* player = server.player(seat);
    const std::optional<Body> body = player != nullptr ? server.body(player->body) : std::nullopt;
    if (!body || server.get(game_.phase) != Tag::chasing || server.get(game_.zap_wait, seat) > 0 ||
        !inventories_.transact(server, {ItemStep::remove(body->id, {game_.battery, 1})})
             .is_done()) {
      return;
    }
    const World seen = room.as_seen_by(shot.from, shot.get<Moment>(4), server).picture.world;
    const Vec2 from = muzzle(seen, body->position, {shot.get<int32_t>(0), shot.get<int32_t>(1)});
    const Vec2 aim{shot.get<int32_t>(2), shot.get<int32_t>(3)};
    const std::optional<RayHit> hit = Tag::trace_zap(rays_, seen, from, aim);
    const Body* victim = hit ? find_body(seen, hit->body) : nullptr;
    const Vec2 end = hit ? hit->point : Tag::end_of_zap(from, aim);
    server.apply(GameCommand{
        game_.zap, {raw(seat), victim != nullptr ? raw(victim->owner) : 0, end.x, end.y}});
  }

  bool is_infected(const GameView& view, const Player& player) const {
    return view.get(game_.infected, player.seat) != 0;
  }

  // Also if the only one who was infected has left.
  bool is_round_over(const GameView& view) const {
    const std::span<const Player> players = view.players();
    const auto sick = std::count_if(players.begin(), players.end(),
                                    [&](const Player& one) { return is_infected(view, one); });
    return view.get(game_.clock) <= 0 || sick == 0 || sick == std::ssize(players);
  }

  void finish_round(Room& room, Authority& server) const {
    server.apply(GameCommand{game_.end_round});
    for (const Player& player : server.players()) {
      const int32_t coins = narrow(inventories_.count_of(server, player.body, game_.coin));
      if (coins == 0) continue;
      inventories_.transact(server, {ItemStep::remove(player.body, {game_.coin, coins})});
      server.add(game_.score, player.seat, coins);
    }
    const uint32_t played = room.round().number;
    if (played < Tag::rounds && server.players().size() >= 2) {
      room.start_round(1 + narrow(played % levels), countdown_ticks);
    } else {
      name_winners(room, server);
      room.return_to_lobby(2 * countdown_ticks);
    }
  }

  void name_winners(Room& room, const GameView& view) const {
    int32_t best = INT32_MIN;
    for (const Player& player : view.players()) {
      best = std::max(best, view.get(game_.score, player.seat));
    }
    for (const Member& member : room.roster()) {
      if (member.is_playing && view.get(game_.score, member.seat) == best) {
        room.send(game_.winner, {member.identity, best});
      }
    }
  }

  const Tag& game_;
  Inventories inventories_;
  int32_t waited_ticks_ = 0;
  CollisionManager rays_;
};

}  // namespace

std::unique_ptr<RoomLogic> Tag::make_room_logic() const {
  return std::make_unique<TagLogic>(*this);
}

}  // namespace actionnet
