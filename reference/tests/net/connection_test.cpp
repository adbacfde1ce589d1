// Joining, failing to join, and being dropped.

#include "actionnet/internal/net/endpoint.hpp"
#include "actionnet/internal/net/ruleless_client.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "support/networks.hpp"

namespace actionnet::testing {
namespace {

// A drill server, and one client on a link that a test can take apart.
class AConnection : public ::testing::Test {
 protected:
  // `passes(packet)` may keep one of the server's from the client.
  void run(ClientSession& client, int64_t duration_us,
           const std::function<bool(const Packet&)>& passes = {}) {
    for (const int64_t end_us = now_us + duration_us; now_us < end_us; now_us += 10 * ms) {
      client.update(now());
      client.outbox().for_each(
          [&](PeerId /*to*/, auto bytes) { server.receive(peer, Origin::loopback, bytes, now()); });
      client.outbox().clear();
      server.update(now());
      server.outbox().for_each([&](PeerId to, auto bytes) {
        std::span<const uint8_t> packet = bytes;
        take_stamp(packet);
        const bool is_passed =
            !passes || passes(packet.empty() ? packets::Ping{} : *decode_packet(packet));
        if (to == peer && is_passed) client.receive(bytes, now());
      });
      server.outbox().clear();
    }
  }
  Time now() const { return time_from_us(now_us); }

  static std::string message_of(const ClientSession& client) {
    return client.ending() ? client.ending()->message : "it has not ended";
  }

  const PeerId peer{2};
  int64_t now_us = 0;
  ActionNetServer server{drill(), *start_match(drill()), now(), [] { return 99; }};
  ActionNetClient player{drill(), now()};
};

TEST_F(AConnection, GoesThroughItsStagesInOrder) {
  std::vector<Stage> stages{player.stage()};
  while (now_us < seconds) {
    run(player, 10 * ms);
    if (player.stage() != stages.back()) stages.push_back(player.stage());
  }
  EXPECT_TRUE(std::is_sorted(stages.begin(), stages.end()));
  EXPECT_THAT(stages, ::testing::IsSupersetOf({Stage::greeting, Stage::measuring, Stage::spawning,
                                               Stage::syncing, Stage::playing}));
}

TEST_F(AConnection, TimesOutInWhicheverStageIsStarved) {
  struct Starved {
    Stage stage;
    std::string_view withheld;
    const char* words;
  };
  for (const Starved& starved : {Starved{Stage::greeting, "welcome", "did not answer"},
                                 {Stage::measuring, "pong", "too few get through"},
                                 {Stage::spawning, "spawned", "confirm a seat"},
                                 {Stage::loading, "snapshot", "sending the world"}}) {
    ActionNetClient client(drill(), now());
    run(client, 11 * seconds, [&](const Packet& packet) {
      return kind_of(packet) != starved.withheld && kind_of(packet) != "goodbye";
    });
    ASSERT_TRUE(client.ending());
    EXPECT_EQ(client.ending()->reason, Reason::timed_out);
    EXPECT_EQ(client.ending()->stage, starved.stage);
    EXPECT_THAT(message_of(client), HasSubstr(starved.words));
    run(client, 2 * seconds);
    EXPECT_THAT(server.stats().seated, IsEmpty());
  }
}

TEST(AnyConnection, GivesUpOnALinkThatIsTooSlowToPlayOn) {
  Netsim sim(drill(), *start_match(drill()), 1);
  const ActionNetClient& client = *sim.add_player({{3'000'000}}).client;
  sim.run_for(45 * seconds);
  ASSERT_TRUE(client.ending());
  EXPECT_THAT(client.ending()->message, HasSubstr("too slow"));
}

TEST(AnyConnection, ThatHasEndedDoesNotAskToBeUpdatedAtOnce) {
  ActionNetClient client(drill(), Time{});
  client.leave();
  EXPECT_GT(client.us_until_update(), 0);
}

TEST_F(AConnection, EndsAfterTenSecondsOfSilence) {
  run(player, seconds);
  run(player, 9900 * ms, [](const Packet& /*any*/) { return false; });
  EXPECT_EQ(player.stage(), Stage::playing);
  run(player, 200 * ms, [](const Packet& /*any*/) { return false; });
  EXPECT_THAT(message_of(player), HasSubstr("connection was lost"));
}

TEST_F(AConnection, IsRefusedInWordsThatAPlayerCanRead) {
  ActionNetClient other_game(soccer(), now());
  run(other_game, 50 * ms);
  EXPECT_EQ(message_of(other_game), "The server runs another game, \"drill\".");

  Schema newer = drill().schema();
  ++newer.version;
  const Game newer_game(newer);
  ActionNetClient other_build(newer_game, now());
  run(other_build, 50 * ms);
  EXPECT_THAT(message_of(other_build), HasSubstr("another build of \"drill\""));

  ActionNetClient older(drill(), now());
  const Bytes refusal = encode_packet(packets::Refusal{Reason::other_version, 2, 3});
  older.receive(refusal, now());
  EXPECT_THAT(message_of(older), HasSubstr("Update to join"));

  while (server.add_bot()) {
  }
  run(player, 50 * ms);
  EXPECT_EQ(message_of(player), "The server is full.");
}

TEST_F(AConnection, IsToldOfAKickEvenIfTheFirstGoodbyesAreLost) {
  run(player, seconds);
  EXPECT_FALSE(server.kick(two));
  EXPECT_TRUE(server.kick(one, "Spam\x1b[2J\x9b"));
  run(player, 500 * ms, [](const Packet& /*any*/) { return false; });
  run(player, 200 * ms);
  EXPECT_EQ(message_of(player), "You were kicked from the server. The server says: Spam [2J ");
  EXPECT_THAT(server.state().players, IsEmpty());
}

TEST_F(AConnection, IsToldThatTheServerHasClosed) {
  run(player, seconds);
  server.close();
  run(player, 20 * ms);
  EXPECT_EQ(message_of(player), "The server has closed.");
}

TEST_F(AConnection, CanBeMadeByAToolThatLacksTheRules) {
  const auto fire = [] { return Input{bit_of(drill().fire), {500, -2}}; };
  RulelessClient scout({}, now(), fire);
  run(scout, 50 * ms);
  ASSERT_TRUE(refusal_of(scout));
  RulelessClient guest(*refusal_of(scout), now(), fire);
  run(guest, 20 * seconds);
  EXPECT_EQ(guest.stage(), Stage::playing);
  EXPECT_EQ(guest.stats().missed_ticks, 0);
  EXPECT_EQ(server.state().players[0].input, (Input{1, {100, -2}}));
}

TEST(Pongs, AreMatchedToTheirPingsAndOnlyOnce) {
  Outbox outbox;
  Endpoint endpoint(outbox, PeerId::server, Time{});
  const uint16_t first = endpoint.number(Time{1000});
  const uint16_t second = endpoint.number(Time{5000});
  EXPECT_EQ(endpoint.match({.heard = second}, Time{6000}), Time{5000});
  EXPECT_EQ(endpoint.meter().rtt_us(), 1000);
  EXPECT_FALSE(endpoint.match({.heard = second}, Time{7000}));
  EXPECT_FALSE(endpoint.match({.heard = 256}, Time{7000}));
  EXPECT_EQ(endpoint.match({.heard = first}, Time{8000}), Time{1000});
  EXPECT_EQ(endpoint.meter().rtt_us(), 4000);
}

}  // namespace
}  // namespace actionnet::testing
