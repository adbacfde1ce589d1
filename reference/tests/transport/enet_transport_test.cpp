// Plaintext connections, on loopback. Each wait ends as soon as what it waits for has come.

#include "actionnet/transport/enet_transport.hpp"

#include <enet/enet.h>
#include <gmock/gmock.h>

#include <bit>
#include <cstdlib>
#include <deque>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/transport/relay.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/rooms/room_client.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "actionnet/transport/system.hpp"
#include "support/loopback.hpp"

namespace actionnet::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// ENet with none of our settings, as Godot has it.
class PlainHost {
 public:
  explicit PlainHost(const ENetAddress* own = nullptr) : host(enet_host_create(own, 4, 2, 0, 0)) {}
  PlainHost(const PlainHost&) = delete;
  PlainHost& operator=(const PlainHost&) = delete;
  ~PlainHost() { enet_host_destroy(host); }

  static ENetAddress loopback(uint16_t port) { return {ENET_HOST_TO_NET_32(0x7F000001), port}; }

  void service() {
    for (ENetEvent event; enet_host_service(host, &event, 1) > 0;) {
      if (event.type == ENET_EVENT_TYPE_CONNECT) {
        peer = event.peer;
        asked_id = event.data;
      }
      is_closed = is_closed || event.type == ENET_EVENT_TYPE_DISCONNECT;
      if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
      packets.emplace_back(event.packet->data, event.packet->data + event.packet->dataLength);
      channel = event.channelID;
      flags = event.packet->flags;
      enet_packet_destroy(event.packet);
    }
  }
  void send(const Bytes& bytes) const {
    enet_peer_send(peer, 0,
                   enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE));
  }

  ENetHost* const host;
  ENetPeer* peer = nullptr;
  uint32_t asked_id = 0;
  bool is_closed = false;
  std::vector<Bytes> packets;
  uint8_t channel = 0;
  uint32_t flags = 0;
};

class AnEnetServer : public ::testing::Test {
 protected:
  void drain() {
    server.wait(millisecond_us);
    while (const std::optional<Delivered> one = server.receive()) {
      EXPECT_TRUE(one->is_disconnect || one->origin == Origin::loopback);
      (one->is_disconnect ? gone : senders).push_back(one->peer);
      if (!one->is_disconnect) heard.emplace_back(one->bytes.begin(), one->bytes.end());
    }
    server.flush();
  }
  bool until(PlainHost& client, auto is_done) {
    return eventually([&] {
      client.service();
      drain();
      return is_done();
    });
  }
  void connect(PlainHost& client, uint32_t asked_id = 2) {
    const ENetAddress address = PlainHost::loopback(server.own_address().port);
    enet_host_connect(client.host, &address, 2, asked_id);
    ASSERT_TRUE(until(client, [&] { return client.peer != nullptr; }));
  }
  PeerId introduce(PlainHost& client, uint32_t asked_id = 2) {
    connect(client, asked_id);
    const size_t before = heard.size();
    client.send({3, 0});
    EXPECT_TRUE(until(client, [&] { return heard.size() > before; }));
    return senders.back();
  }

  EnetTransport server = *EnetTransport::listen({}, 1, {.is_plaintext = true});
  std::vector<Bytes> heard;
  std::vector<PeerId> senders;
  std::vector<PeerId> gone;
};

TEST_F(AnEnetServer, FramesPacketsAsGodotDoesAndPassesOverGodotsOwn) {
  PlainHost client;
  connect(client);
  for (const Bytes& bytes : {Bytes{0, 1}, Bytes{}, Bytes{7, 3}, Bytes{3, 42}}) client.send(bytes);
  ASSERT_TRUE(until(client, [&] { return !heard.empty(); }));
  EXPECT_THAT(heard, ElementsAre(Bytes{42}));

  server.send(senders[0], Bytes(limits::packet_bytes, 9));
  ASSERT_TRUE(until(client, [&] { return !client.packets.empty(); }));
  EXPECT_EQ(client.packets[0].size(), 1 + limits::packet_bytes);
  EXPECT_EQ(client.packets[0][0], 3);
  EXPECT_EQ(client.channel, 1);
  EXPECT_EQ(client.flags, ENET_PACKET_FLAG_UNSEQUENCED) << "so it was in one piece, too";
}

TEST_F(AnEnetServer, NumbersItsPeersItselfAndHasNoLimitForLoopback) {
  std::array<PlainHost, 4> clients;
  for (PlainHost& client : clients) introduce(client, 2);
  EXPECT_THAT(senders, ElementsAre(PeerId{2}, PeerId{3}, PeerId{4}, PeerId{5}));
  EXPECT_EQ(server.address_of(PeerId{3})->hosts, Address{}.hosts);
  EXPECT_FALSE(server.address_of(PeerId{6}));
}

TEST_F(AnEnetServer, TurnsOffTheThrottleOfAPlainPeerToo) {
  PlainHost client;
  introduce(client);
  EXPECT_TRUE(until(client, [&] { return client.peer->packetThrottleDeceleration == 0; }));
}

TEST_F(AnEnetServer, GoesOnAfterDatagramsThatAreTooLargeOrNotEnets) {
  PlainHost client;
  connect(client);
  const ENetAddress address = PlainHost::loopback(server.own_address().port);
  for (const size_t size : {9000, 1, 300}) {
    Bytes junk(size, 0xAB);
    ENetBuffer buffer;
    buffer.data = junk.data();
    buffer.dataLength = size;
    ASSERT_EQ(enet_socket_send(client.host->socket, &address, &buffer, 1), size);
  }
  client.send({3, 42});
  ASSERT_TRUE(until(client, [&] { return !heard.empty(); }));
  EXPECT_THAT(heard, ElementsAre(Bytes{42}));
  EXPECT_THAT(gone, ElementsAre());
}

TEST_F(AnEnetServer, ClosesAConnectionWithoutLosingItsLastPacket) {
  PlainHost client;
  const PeerId peer = introduce(client);
  server.send(peer, Bytes{42});
  server.flush();
  server.close(peer);
  EXPECT_TRUE(until(client, [&] { return client.is_closed; }));
  EXPECT_THAT(client.packets, ElementsAre(Bytes{3, 42}));
}

TEST_F(AnEnetServer, HoldsLittleForFragmentsThatNeverAddUp) {
  PlainHost client;
  introduce(client);
  const auto send_fragments = [&](uint16_t first, uint32_t claimed) {
    const auto slot =
        static_cast<uint16_t>(client.peer->outgoingPeerID |
                              client.peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    Bytes bytes{static_cast<uint8_t>(slot >> 8), static_cast<uint8_t>(slot)};
    for (uint16_t number = first; number < first + 32; ++number) {
      const ENetProtocolSendFragment fragment{
          {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 1, ENET_HOST_TO_NET_16(number)},
          ENET_HOST_TO_NET_16(number),
          ENET_HOST_TO_NET_16(1),
          ENET_HOST_TO_NET_32(claimed),
          0,
          ENET_HOST_TO_NET_32(claimed < 200 ? claimed : 1)};
      write_all(bytes, std::bit_cast<std::array<uint8_t, sizeof fragment>>(fragment));
      bytes.push_back(3);
    }
    const ENetBuffer buffer{bytes.data(), bytes.size()};
    enet_socket_send(client.host->socket, &client.peer->address, &buffer, 1);
    drain();
  };
  static size_t allocated = 0;
  const ENetCallbacks counting{[](size_t size) {
                                 allocated += size;
                                 return std::malloc(size);
                               },
                               std::free};
  ASSERT_EQ(enet_initialize_with_callbacks(ENET_VERSION, &counting), 0);
  allocated = 0;
  send_fragments(2, 1 << 20);
  EXPECT_LT(allocated, 10'000);
  for (uint16_t first = 2; first < 4000; first += 32) send_fragments(first, 2);
  EXPECT_GT(allocated, 10'000) << "or they never reached ENet";
  EXPECT_LT(allocated, 150'000);
}

TEST_F(AnEnetServer, ReportsAPeerThatHasGone) {
  PlainHost leaver;
  const PeerId leavers = introduce(leaver);
  enet_peer_disconnect_now(leaver.peer, 0);
  ASSERT_TRUE(until(leaver, [&] { return !gone.empty(); }));
  EXPECT_THAT(gone, ElementsAre(leavers));
}

TEST_F(AnEnetServer, ClosesTheOldestConnectionWithNoSeatWhenThereAreTooMany) {
  PlainHost seated;
  PlainHost idle;
  server.keep(introduce(seated));
  const PeerId oldest = introduce(idle);
  std::deque<PlainHost> crowd(48);
  const ENetAddress address = PlainHost::loopback(server.own_address().port);
  for (PlainHost& four : crowd) {
    for (int i = 0; i < 4; ++i) enet_host_connect(four.host, &address, 2, 2);
    ASSERT_TRUE(until(four, [&] { return four.host->connectedPeers == 4; }));
  }
  ASSERT_TRUE(until(crowd.back(), [&] { return !gone.empty(); }));
  EXPECT_THAT(gone, ElementsAre(oldest));
}

TEST_F(AnEnetServer, SaysWhyAPortCannotBeHad) {
  const Result<EnetTransport> second = EnetTransport::listen(server.own_address());
  ASSERT_FALSE(second);
  EXPECT_EQ(second.error().code, ErrorCode::network);
  EXPECT_THAT(second.error().message, HasSubstr("choose another port"));
}

TEST_F(AnEnetServer, CarriesAMatchThroughALossyRelay) {
  Relay relay = *Relay::open(0, server.own_address(), {20'000, 5000, 100'000}, 1);
  EnetTransport line = *EnetTransport::connect(relay.own_address(), {.is_plaintext = true});
  ActionNetServer match(soccer(), *start_match(soccer()), steady_time(), system_entropy);
  BotClient client(soccer(), steady_time(), 1);
  const auto play_until = [&](auto is_done) {
    return eventually([&] {
      relay.pass_on(millisecond_us);
      pump(match, server, steady_time());
      pump(client, line, steady_time());
      return is_done();
    });
  };
  ASSERT_TRUE(play_until([&] { return client.stage() == Stage::playing; }));
  EXPECT_GE(client.stats().line.rtt_us, 10'000);
  EXPECT_EQ(relay.clients(), 1);
  EXPECT_GT(relay.traffic().received_bytes, line.traffic().received_bytes);
  match.kick(*client.seat(), "Bye");
  ASSERT_TRUE(play_until([&] { return client.ending().has_value(); }));
  EXPECT_EQ(client.ending()->reason, Reason::kicked);
}

TEST_F(AnEnetServer, HearsTheGoodbyeOfAMemberWhoseProgramEndsAtOnce) {
  const RoomGame game({.name = "bare", .max_players = 2});
  const auto match = *RoomServer::open(game, *start_match(game), steady_time(), system_entropy);
  {
    EnetTransport line = *EnetTransport::connect(server.own_address(), {.is_plaintext = true});
    RoomClient client(game, steady_time());
    ASSERT_TRUE(eventually([&] {
      pump(*match, server, steady_time());
      pump(client, line, steady_time());
      return client.stage() == Stage::playing;
    }));
    client.leave();
    pump(client, line, steady_time());
  }
  const Roster& roster = match->room().roster();
  ASSERT_TRUE(eventually([&] {
    pump(*match, server, steady_time());
    return roster.present_players() == 0;
  }));
  EXPECT_EQ(roster.size(), 0) << "or its seat is being kept for it";
}

TEST(AnEnetClient, AsksForAnIdThatGodotAccepts) {
  ASSERT_TRUE(resolve("127.0.0.1:1")) << "which also starts ENet";
  const ENetAddress any_port = PlainHost::loopback(0);
  PlainHost server(&any_port);
  EnetTransport client =
      *EnetTransport::connect({.port = server.host->address.port}, {.is_plaintext = true});
  ASSERT_TRUE(eventually([&] {
    server.service();
    client.receive();
    return server.peer != nullptr;
  }));
  EXPECT_GE(static_cast<int32_t>(server.asked_id), 2);
}

TEST(AnAddress, IsANameOrANumberWithAPort) {
  EXPECT_EQ(to_string(*resolve("localhost:9050")), "127.0.0.1:9050");
  EXPECT_EQ(to_string(*resolve("127.1.2.3", 65535)), "127.1.2.3:65535");
  EXPECT_EQ(to_string(*resolve("[::1]:9050")), "[::1]:9050");
  EXPECT_EQ(server_name(*resolve("LocalHost:9050")), "localhost:9050");
  for (const char* text : {"localhost", ":9050", "localhost:", "localhost:0", "localhost:65536",
                           "localhost:-1", "localhost:90x", "[::1:9050", "::1:9050"}) {
    const Result<Address> address = resolve(text);
    ASSERT_FALSE(address) << text;
    EXPECT_EQ(address.error().code, ErrorCode::malformed) << text;
  }
}

}  // namespace
}  // namespace actionnet::testing
