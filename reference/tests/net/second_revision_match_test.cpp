// [shapes.revision], [shapes.snapshot], [joints.view]

#include "actionnet/internal/transport/netsim.hpp"
#include "actionnet/rooms/room_game.hpp"
#include "support/networks.hpp"
#include "support/shapes.hpp"

namespace actionnet::testing {
namespace {

// Each player is a character that drags a ball on a rope over a long hill.
class Haul : public RoomGame {
 public:
  explicit Haul(int32_t sight)
      : RoomGame({.name = "haul",
                  .max_players = 4,
                  .settings = {.gravity = px(0, 980)},
                  .room = {.radius = sight}}) {
    make_character(hero);
    const Body load = add_part(hero, weight, px(30, 0));
    Joint rope = distance_joint(Body{}, load, {}, load.position);
    rope.limited = true;
    rope.upper = rope.rest;
    add_joint(hero, rope);
  }

  void before_physics(Simulation& sim) const override {
    for (const Player& player : sim.players()) {
      const int32_t speed =
          px(raw(player.seat) % 2 == 0 ? 1 : -1) * (player.pressed(run) ? 150 : 60);
      if (const auto body = sim.body(player.body)) {  // A client may not see it.
        sim.apply(SetVelocity{player.body, {speed, body->velocity.y}});
      }
    }
  }

  const Button run = add_button("run");
  const BlueprintId hill =
      add_blueprint("hill", SpawnWhen::at_start, {.type = BodyType::fixed},
                    {{Outline::chain(points({{-3000, 300}, {0, 40}, {3000, 300}}))}});
  const BlueprintId weight =
      add_blueprint("weight", SpawnWhen::by_command, {.mask = 1}, {{Outline::circle(px(5))}});
  const BlueprintId hero =
      add_blueprint("hero", SpawnWhen::per_player,
                    {.shape = Shape::capsule(px(6), px(12)), .layer = 2, .mask = 1});
};

// Its command is far larger than a packet.
SpawnCompound large_terrain() {
  std::vector<Vec2> line(4000);
  for (int i = 0; i < 4000; ++i) line[i] = px(i - 2000, 100 + i % 7);
  return {{.type = BodyType::fixed}, {{Outline::chain(line)}}};
}

TEST(AMatchOfRevision2, HasNoDesyncWhateverIsSentOrHidden) {
  for (const auto& [replication, sight] : {std::pair{Replication::inputs, 0},
                                           {Replication::state, 0},
                                           {Replication::state, px(150)}}) {
    const Haul game(sight);
    Netsim sim(game, *start_match(game), 1, {.replication = replication});
    for (int i = 0; i < 3; ++i) sim.add_player({{100'000, 10'000, 20'000}});
    sim.run_for(3 * seconds);
    sim.server().give(large_terrain());
    sim.run_for(3 * seconds);
    sim.add_player({{100'000, 10'000, 20'000}});
    sim.run_for(4 * seconds);
    ASSERT_EQ(sim.server().state().world.joints.all().size(), 4U);
    EXPECT_EQ(sim.counts().desyncs, 0);
    for (const Netsim::Player& player : sim.players()) {
      ASSERT_EQ(player.client->stage(), Stage::playing);
      EXPECT_EQ(player.prediction_stats().desyncs, 0);
      const size_t joints = player.client->predictor()->predicted().world.joints.all().size();
      EXPECT_TRUE(sight == 0 ? joints == 4 : joints >= 1 && joints < 4) << joints;
    }
  }
}

TEST(AServerOfRevision2, TellsAClientOfRevision1ToUpdate) {
  const Game newer({.name = "same", .max_players = 2});
  const Game older({.name = "same", .max_players = 2, .settings = baseline_settings});
  ActionNetServer server(newer, *start_match(newer), Time{}, [] { return 7; });
  ActionNetClient client(older, Time{});
  client.update(Time{});
  client.outbox().for_each([&](PeerId /*to*/, auto bytes) {
    server.receive(PeerId{2}, Origin::loopback, bytes, Time{});
  });
  server.outbox().for_each([&](PeerId /*to*/, auto bytes) { client.receive(bytes, Time{}); });
  ASSERT_TRUE(client.ending());
  EXPECT_THAT(client.ending()->message, ::testing::HasSubstr("Update to join"));
}

TEST(AServerWithAWorldOfRevision1, SendsNoCommandThatAClientOfThatRevisionCannotRead) {
  const Game newer({.name = "same", .max_players = 2});
  const Game older({.name = "same", .max_players = 2, .settings = baseline_settings});
  ActionNetServer server(newer, *start_match(older), Time{}, [] { return 7; },
                         {.replication = Replication::inputs});
  ActionNetClient client(older, Time{});
  for (int64_t ms = 0; ms < 3000; ms += 10) {
    const Time now = time_from_us(1000 * ms);
    if (ms == 2000) server.give(DropThrough{BodyId{5}});
    client.update(now);
    client.outbox().for_each([&](PeerId /*to*/, auto bytes) {
      server.receive(PeerId{2}, Origin::loopback, bytes, now);
    });
    client.outbox().clear();
    server.update(now);
    server.outbox().for_each([&](PeerId /*to*/, auto bytes) { client.receive(bytes, now); });
    server.outbox().clear();
  }
  ASSERT_EQ(client.stage(), Stage::playing);
  EXPECT_LT(ticks_between(client.predictor()->ghost().tick, server.state().tick), 10);
  EXPECT_EQ(client.prediction_stats().desyncs, 0);
}

TEST(AServerOfRevision2, NamesItsOwnVersionToAClientOfALaterOne) {
  const Game game({.name = "same", .max_players = 2});
  ActionNetServer server(game, *start_match(game), Time{}, [] { return 7; });
  server.receive(PeerId{2}, Origin::loopback,
                 encode_packet(packets::Hello{.lowest = 2, .highest = 2}), Time{});
  std::vector<int> versions;
  server.outbox().for_each([&](PeerId /*to*/, auto bytes) {
    versions.push_back(std::get<packets::Refusal>(*decode_packet(bytes)).highest);
  });
  EXPECT_EQ(versions, std::vector{1});
}

}  // namespace
}  // namespace actionnet::testing
