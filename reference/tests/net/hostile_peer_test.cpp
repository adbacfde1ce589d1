// What a server does with peers that break the rules, while an honest one plays.

#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "support/allocations.hpp"
#include "support/networks.hpp"

namespace actionnet::testing {
namespace {

class AServer : public EitherWay {
 protected:
  AServer()
      : sim(start(drill(), *start_match(drill()), {},
                  {.on_leave = [this](const Departure& left) { departures.push_back(left); }})) {
    sim.add_player({{50'000}});
    sim.run_for(2 * seconds);
  }
  ~AServer() override {
    sim.run_for(seconds);
    expect_all_playing(sim);
    EXPECT_EQ(on_time(sim.counts()), 1);
  }

  // Gives the last packet of the reply, encoded.
  Bytes send(uint32_t peer, const Bytes& bytes, Origin origin = Origin::loopback) {
    server().outbox().clear();
    server().receive(PeerId{peer}, origin, bytes, sim.server_time());
    Bytes reply;
    server().outbox().for_each(
        [&](PeerId /*to*/, auto sent) { reply.assign(sent.begin(), sent.end()); });
    return reply;
  }
  Bytes send(uint32_t peer, const Packet& packet) { return send(peer, encode_packet(packet)); }

  static Bytes hello() {
    return encode_packet(packets::Hello{.schema = hash_schema(drill().schema())});
  }
  uint32_t greet(uint32_t peer) {
    const Bytes reply = send(peer, hello());
    return std::get<packets::Welcome>(*decode_packet(reply)).challenge;
  }
  void seat(uint32_t peer) {
    send(peer, packets::Spawn{greet(peer)});
    sim.run_for(50 * ms);
  }
  void send_input(uint32_t peer, int32_t ticks_ahead, const Input& input) {
    BitWriter bits;
    write_inputs(bits, drill().schema(), {input});
    const Tick now = server().state().tick;
    send(peer, packets::Inputs{
                   1, shorten(now), shorten(tick_after(now, ticks_ahead)), 1, {bits.bytes()}});
  }
  ActionNetServer& server() { return sim.server(); }

  std::vector<Departure> departures;
  Netsim& sim;
};
RUN_EITHER_WAY(AServer);

TEST_P(AServer, SaysNothingToAStrangerButAnAnswerToAHello) {
  for (const Packet& packet :
       {Packet{packets::Ping{}}, {packets::Spawn{}}, {packets::Inputs{}}, {packets::Resync{}}}) {
    EXPECT_THAT(send(100, packet), IsEmpty());
  }
  EXPECT_THAT(send(100, Bytes(5000, 1)), IsEmpty());
  EXPECT_EQ(server().stats().pending, 0);
}

TEST_P(AServer, SeatsNobodyWhoDoesNotKnowTheChallenge) {
  const uint32_t challenge = greet(100);
  EXPECT_NE(greet(101), challenge);
  EXPECT_THAT(send(101, packets::Spawn{challenge}), IsEmpty());
  EXPECT_EQ(server().stats().seated.size(), 1);
}

TEST_P(AServer, BoundsHandshakesAndLetsAnHonestOneThroughAFlood) {
  sim.add_player({{50'000}});
  for (uint32_t peer = 100; peer < 1100; ++peer) {
    send(peer, hello(), Origin{peer});
    sim.run_for(2 * ms);
  }
  EXPECT_EQ(server().stats().pending, 128);
  EXPECT_EQ(server().stats().seated.size(), 2);
  sim.run_for(20 * seconds);
  EXPECT_EQ(server().stats().pending, 0);
}

TEST_P(AServer, BoundsThePeersOfOneAddressButNotOfLoopback) {
  for (uint32_t peer = 100; peer < 140; ++peer) send(peer, hello(), Origin{77});
  EXPECT_EQ(server().stats().pending, 16);
  const Bytes reply = send(140, hello(), Origin{77});
  EXPECT_EQ(std::get<packets::Refusal>(*decode_packet(reply)).reason, Reason::busy);
  for (uint32_t peer = 200; peer < 240; ++peer) send(peer, hello());
  EXPECT_EQ(server().stats().pending, 56);
}

TEST_P(AServer, DropsAPeerThatMisbehavesAndSaysHow) {
  const Bytes junk{0xFF, 0xFF};
  const Tick future = tick_after(server().state().tick, 5000);
  const std::vector<std::pair<Bytes, const char*>> offences{
      {{4}, "ends too soon"},
      {{200}, "kind 200"},
      {encode_packet(packets::Hash{}), "only a server sends hash"},
      {encode_packet(packets::Inputs{.count = 1, .bytes = {junk}}), "not written as inputs are"},
      {encode_packet(packets::Inputs{.ack = shorten(future)}), "yet to come"},
      {encode_packet(packets::Resync{future}), "yet to come"}};
  uint32_t peer = 100;
  for (const auto& [bytes, words] : offences) {
    seat(++peer);
    send(peer, bytes);
    ASSERT_EQ(departures.size(), peer - 100);
    EXPECT_EQ(departures.back().reason, Reason::misbehaved);
    EXPECT_THAT(departures.back().text, HasSubstr(words));
  }
}

TEST_P(AServer, DropsAPeerThatFloodsIt) {
  seat(100);
  int answers = 0;
  while (departures.empty() && answers < 10'000) {
    answers += send(100, packets::Ping{}).empty() ? 0 : 1;
  }
  EXPECT_NEAR(answers, 2000, 5);
}

TEST_P(AServer, TakesAnInputOnlyForTheSendersSeatAndANearTick) {
  seat(100);
  for (const int32_t ahead : {-10'000, 0, 121, 10'000}) send_input(100, ahead, {1});
  sim.run_for(3 * seconds);
  EXPECT_EQ(find_player(server().state(), two)->input, Input{});
  send_input(100, 2, {2, {100, 3}});
  sim.run_for(200 * ms);
  EXPECT_EQ(find_player(server().state(), two)->input, (Input{2, {100, 3}}))
      << "and it is repeated";
  EXPECT_THAT(departures, IsEmpty());
}

TEST_P(AServer, DoesNotGiveAPlayerTheInputsOfTheSeatsLastOne) {
  seat(100);
  send_input(100, 30, {1});
  send(100, packets::Goodbye{});
  seat(101);
  sim.run_for(seconds);
  EXPECT_EQ(find_player(server().state(), two)->input, Input{});
}

TEST_P(AServer, DropsAPeerThatHoldsASeatAndNeverLoads) {
  seat(100);
  for (int i = 0; i < 11; ++i) {
    send(100, packets::Ping{});
    sim.run_for(seconds);
  }
  ASSERT_EQ(departures.size(), 1);
  EXPECT_EQ(departures[0].reason, Reason::timed_out);
}

TEST_P(AServer, AnswersAStormOfResyncsOnceASecond) {
  for (int i = 0; i < 500; ++i) {
    send(2, packets::Resync{server().state().tick});
    sim.run_for(10 * ms);
  }
  EXPECT_EQ(server().stats().seated[0].resyncs, 5);
}

using ASteadyServer = EitherWay;
RUN_EITHER_WAY(ASteadyServer);

// So nothing can pile up for a peer, whether it plays or has gone.
TEST_P(ASteadyServer, AllocatesNothingForAPeerThatAcknowledgesOrOneThatDoesNot) {
  const Game game({.name = "empty", .max_players = 2});
  ActionNetServer server(game, *start_match(game), Time{}, [] { return 7; }, {GetParam()});
  std::array clients{ActionNetClient(game, Time{}), ActionNetClient(game, Time{})};
  size_t allocations = 0;
  for (int64_t now_us = 0; now_us < 76 * seconds; now_us += 10 * ms) {
    const Time now = time_from_us(now_us);
    const size_t heard = now_us < 66 * seconds ? 2 : 1;
    for (ActionNetClient& client : clients) client.update(now);
    const size_t made = allocations_in([&] {
      for (uint32_t i = 0; i < heard; ++i) {
        clients[i].outbox().for_each(
            [&](PeerId /*to*/, auto bytes) { server.receive(PeerId{i}, {}, bytes, now); });
      }
      server.update(now);
    });
    // The log of frames has gone round by then, and the silent peer's window has filled, at the low
    // rate at which a stalled link is probed.
    if ((now_us >= 62 * seconds && now_us < 66 * seconds) ||
        (now_us >= 74 * seconds && now_us < 75'900 * ms)) {
      allocations += made;
    }
    server.outbox().for_each([&](PeerId to, auto bytes) { clients[raw(to)].receive(bytes, now); });
    for (Outbox* outbox : {&server.outbox(), &clients[0].outbox(), &clients[1].outbox()}) {
      outbox->clear();
    }
  }
  EXPECT_EQ(allocations, 0);
  EXPECT_EQ(server.stats().seated.size(), 1);
}

}  // namespace
}  // namespace actionnet::testing
