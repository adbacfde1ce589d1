// A server that is sent datagrams from forged addresses.

#include "actionnet/internal/sealing/enet_mismatch.hpp"
#include "actionnet/internal/sealing/sealing_client.hpp"
#include "actionnet/internal/sealing/sealing_server.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "generator/random/random_worlds.hpp"
#include "support/sealing.hpp"

namespace actionnet::testing {
namespace {

using sealing::Path;

class AFloodedServer : public ::testing::Test {
 protected:
  static Path path_number(uint32_t number) {
    Path path;
    write_value(path, number);
    return path;
  }

  Bytes random_bytes(size_t size) {
    Bytes bytes(size);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(rng.between(0, 255));
    return bytes;
  }

  // The bytes that it sends in reply.
  size_t give(uint32_t path, const Bytes& datagram) {
    replies.clear();
    server.receive(path_number(path), Origin{path}, datagram, now);
    size_t size = 0;
    for (const Bytes& reply : replies) size += reply.size();
    return size;
  }

  void flood(int count) {
    for (; count > 0; --count) {
      Bytes initiation = random_bytes(sealing::initiation_bytes);
      initiation[0] = sealing::kinds::initiation;
      give(++forged, initiation);
    }
  }

  kit::Rng rng{1};
  Time now{};
  uint32_t forged = 100;
  int draws = 0;
  int connections = 0;
  std::vector<Bytes> replies;
  sealing::Server server{
      servers_key(),
      {},
      [this] { return ++draws, random_secret(); },
      {[this](const Path&, auto bytes) { replies.emplace_back(bytes.begin(), bytes.end()); },
       [this](const sealing::Event& event) {
         connections += event.kind == sealing::Event::Kind::connected;
       }},
      now};
};

TEST_F(AFloodedServer, NeverRepliesWithMoreThanItWasSentOrLater) {
  size_t replied = 0;
  for (int i = 0; i < 5000; ++i) {
    Bytes datagram = random_bytes(rng.one_in(2) ? 100 : rng.between(1, 140));
    datagram[0] = static_cast<uint8_t>(rng.between(0xC1, 0xC4));
    if (rng.one_in(5)) datagram = sealing::unacceptable_hello();
    if (rng.one_in(5)) datagram.resize(rng.between(0, 99));
    replied += give(++forged, datagram) > 0;
    ASSERT_LE(give(forged, datagram), datagram.size());
    ASSERT_LE(sealing::answer_enet_client(datagram).size(), datagram.size());
    replies.clear();
    server.update(now = time_from_us(i * 10 * ms));
    ASSERT_THAT(replies, IsEmpty());
  }
  EXPECT_GT(replied, 500);
}

TEST_F(AFloodedServer, StopsComputingKeysAndStillAdmitsARealClient) {
  flood(5000);
  EXPECT_EQ(draws, 1 + sealing::ServerLimits{}.unproved);

  std::vector<Bytes> from_client;
  sealing::Client client(
      {key_number(1)}, random_secret,
      {[&](const Path&, auto bytes) { from_client.emplace_back(bytes.begin(), bytes.end()); },
       [](const sealing::Event&) {}});
  for (int trip = 0; trip < 3; ++trip) {
    flood(1000);
    client.update(now);
    for (const Bytes& datagram : std::exchange(from_client, {})) {
      give(1, datagram);
      for (const Bytes& reply : replies) client.receive(reply, now);
    }
  }
  EXPECT_EQ(client.stage(), sealing::Client::Stage::connected);
  EXPECT_EQ(connections, 1);
}

}  // namespace
}  // namespace actionnet::testing
