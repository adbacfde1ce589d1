// The default transport, on loopback.

#include "actionnet/internal/transport/relay.hpp"
#include "actionnet/transport/enet_transport.hpp"
#include "actionnet/transport/key_files.hpp"
#include "support/loopback.hpp"
#include "support/sealing.hpp"

namespace actionnet::testing {
namespace {

using ::testing::HasSubstr;

class AUdpServer : public WithKeyFolder {
 protected:
  void listen(const Address& address = {}, const ServerSecurity& security = {}) {
    server.reset();
    server.emplace(*EnetTransport::listen(address, security));
    match.emplace(soccer(), *start_match(soccer()), steady_time(), system_entropy);
  }

  bool play_until(auto is_done) {
    return eventually([&] {
      relay ? relay->pass_on(millisecond_us) : server->wait(millisecond_us);
      pump(*match, *server, steady_time());
      pump(*client, *line, steady_time());
      return is_done();
    });
  }

  // "" if it plays, and otherwise what the player is told.
  std::string visit(const Address& address, const ClientSecurity& security = {}) {
    line.emplace(*EnetTransport::connect(address, security));
    client.emplace(soccer(), steady_time(), 1);
    EXPECT_TRUE(play_until([&] { return client->stage() >= Stage::playing; }));
    return client->ending().value_or(Ending{}).message;
  }

  static bool has_ipv6() { return bool(EnetTransport::listen(*resolve("::1", 0))); }

  std::optional<EnetTransport> server;
  std::optional<ActionNetServer> match;
  std::optional<Relay> relay;
  std::optional<EnetTransport> line;
  std::optional<BotClient> client;
};

TEST_F(AUdpServer, AndItsClientProveTheirStoredKeysWithNoSetUp) {
  listen();
  ASSERT_EQ(visit(server->own_address()), "");
  EXPECT_EQ(line->server_key(), load_or_create_key(*server_key_file())->public_key());
  EXPECT_EQ(match->stats().seated.at(0).key, load_or_create_key(*player_key_file())->public_key());
}

TEST_F(AUdpServer, WithAnotherKeyIsRefusedUntilTheOldOneIsForgotten) {
  listen();
  const Address address = server->own_address();
  ASSERT_EQ(visit(address), "");
  listen(address);
  ASSERT_EQ(visit(address), "") << "a restart keeps the key";

  listen(address, {servers_key()});
  const std::string message = visit(address);
  EXPECT_THAT(message, HasSubstr("has changed"));
  EXPECT_THAT(message, HasSubstr(to_string(servers_key().public_key())));
  EXPECT_THAT(message, HasSubstr("known-servers.txt"));
  EXPECT_EQ(match->stats().pending, 0);

  ASSERT_TRUE(*KnownServers(*known_servers_file()).forget(server_name(address)));
  EXPECT_EQ(visit(address), "");
}

TEST_F(AUdpServer, IsAcceptedOnlyWithTheKeyThatTheClientWasGiven) {
  listen({}, {servers_key()});
  EXPECT_THAT(visit(server->own_address(), {.server_key = key_number(3).public_key()}),
              HasSubstr("not the server that was expected"));
  EXPECT_EQ(visit(server->own_address(), {.server_key = servers_key().public_key()}), "");
  EXPECT_FALSE(std::filesystem::exists(*known_servers_file()));
}

TEST_F(AUdpServer, TellsAPlaintextClientWhyItCannotJoin) {
  listen();
  EXPECT_THAT(visit(server->own_address(), {.is_plaintext = true}),
              HasSubstr("only encrypted connections"));
  EXPECT_LE(server->traffic().sent_bytes, server->traffic().received_bytes);
  EXPECT_EQ(match->stats().pending, 0);
}

TEST_F(AUdpServer, ThatIsPlaintextIsNotJoinedByDefault) {
  listen({}, {.is_plaintext = true});
  EXPECT_THAT(visit(server->own_address()), HasSubstr("does not encrypt"));
  EXPECT_THAT(match->stats().seated, IsEmpty());
  EXPECT_EQ(visit(server->own_address(), {.is_plaintext = true}), "");
}

TEST_F(AUdpServer, ThatIsPlaintextRefusesAnIpv6Address) {
  const auto refused = EnetTransport::listen(*resolve("::1", 0), {.is_plaintext = true});
  ASSERT_FALSE(refused);
  EXPECT_THAT(refused.error().message, HasSubstr("plaintext connections have only IPv4"));
}

TEST_F(AUdpServer, KeepsAPlayerWhoseAddressChanges) {
  listen();
  relay.emplace(*Relay::open(0, server->own_address(), {20'000, 2000, 50'000}, 1));
  ASSERT_EQ(visit(relay->own_address()), "");
  const Seat seat = *client->seat();
  for (int change = 0; change < 2; ++change) {
    const uint16_t old_port = server->address_of(PeerId{2})->port;
    relay->change_addresses();
    const Tick then = match->state().tick;
    ASSERT_TRUE(
        play_until([&] { return ticks_between(then, client->predictor()->ghost().tick) > 10; }));
    EXPECT_NE(server->address_of(PeerId{2})->port, old_port);
  }
  EXPECT_EQ(client->seat(), seat);
  EXPECT_EQ(client->stage(), Stage::playing);
}

TEST_F(AUdpServer, OnBothFamiliesIsReachedOnEither) {
  if (!has_ipv6()) GTEST_SKIP() << "this machine has no IPv6 loopback";
  listen(*resolve("localhost", 0));
  for (const char* host : {"::1", "127.0.0.1"}) {
    const Address address = *resolve(host, server->own_address().port);
    ASSERT_EQ(visit(address), "") << host;
    EXPECT_EQ(line->address_of(PeerId::server)->hosts, address.hosts);
  }
  EXPECT_FALSE(server->address_of(PeerId{2}).has_value()) << "it closed as the next one began";
}

TEST_F(AUdpServer, OnOneFamilyIsFoundByANameThatHasBoth) {
  if (!has_ipv6()) GTEST_SKIP() << "this machine has no IPv6 loopback";
  for (const char* host : {"::1", "127.0.0.1"}) {
    listen(*resolve(host, 0));
    EXPECT_EQ(visit(*resolve("localhost", server->own_address().port)), "") << host;
  }
}

TEST(AnOrigin, IsAnIpv4AddressOrAnIpv6Network) {
  const auto origin = [](const char* host) { return origin_of(resolve(host, 1)->hosts[0]); };
  EXPECT_EQ(origin("::1"), Origin::loopback);
  EXPECT_EQ(origin("127.3.2.1"), Origin::loopback);
  EXPECT_EQ(origin("2001:db8:0:1::1"), origin("2001:db8:0:1:ffff::2"));
  EXPECT_NE(origin("2001:db8:0:1::1"), origin("2001:db8:0:2::1"));
  EXPECT_NE(origin("192.0.2.1"), origin("192.0.2.2"));
}

}  // namespace
}  // namespace actionnet::testing
