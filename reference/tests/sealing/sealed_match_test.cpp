// Whole matches, with somebody on the path.

#include "actionnet/internal/world/codec.hpp"
#include "support/soak.hpp"

namespace actionnet::testing {
namespace {

// It sits under a client's transport, and records each datagram. If it `meddles`, it also sends
// changed copies of each, and old ones again, both ways.
class Tap : public Transport {
 public:
  Tap(Transport& wire, std::vector<Bytes>& capture, bool meddles)
      : wire_(wire), capture_(capture), meddles_(meddles) {}

  std::unique_ptr<Transport> above;

  std::optional<Delivered> receive() override {
    if (due_.empty()) {
      const std::optional<Delivered> real = wire_.receive();
      if (!real) return std::nullopt;
      due_ = passed_on(real->bytes);
    }
    last_ = std::move(due_.front());
    due_.pop_front();
    return Delivered{PeerId::server, {}, last_};
  }
  void send(PeerId to, std::span<const uint8_t> bytes) override {
    for (const Bytes& one : passed_on(bytes)) wire_.send(to, one);
  }

 private:
  std::deque<Bytes> passed_on(std::span<const uint8_t> bytes) {
    const Bytes real = capture_.emplace_back(bytes.begin(), bytes.end());
    if (!meddles_) return {real};
    Bytes changed = real;
    changed[rng_.between(0, narrow(real.size()) - 1)] ^=
        static_cast<uint8_t>(1 << rng_.between(0, 7));
    const Bytes& old = capture_[rng_.between(0, narrow(capture_.size()) - 1)];
    return {changed, real, real, old, Bytes(real.begin(), real.end() - 1)};
  }

  Transport& wire_;
  std::vector<Bytes>& capture_;
  bool meddles_;
  kit::Rng rng_{1};
  std::deque<Bytes> due_;
  Bytes last_;
};

// A transport, with the tap that it runs over.
class Tapped : public Transport {
 public:
  explicit Tapped(std::unique_ptr<Tap> tap) : tap_(std::move(tap)) {}
  ~Tapped() override { tap_->above.reset(); }
  std::optional<Delivered> receive() override { return top().receive(); }
  void send(PeerId to, std::span<const uint8_t> bytes) override { top().send(to, bytes); }

 private:
  Transport& top() { return tap_->above ? *tap_->above : *tap_; }

  std::unique_ptr<Tap> tap_;
};

TransportWrapper tapped(const TransportWrapper& wrap, std::vector<Bytes>& capture, bool meddles) {
  return [=, &capture](Transport& wire, std::function<Time()> clock) {
    auto tap = std::make_unique<Tap>(wire, capture, meddles);
    if (wrap) tap->above = wrap(*tap, std::move(clock));
    return std::make_unique<Tapped>(std::move(tap));
  };
}

// How many of a player's name, ticket, token and identity are in a capture of its match.
int secrets_in_capture(bool is_sealed) {
  const std::string name = "Ada Lovelace";
  const Bytes ticket{9, 8, 7, 6, 5, 4, 3, 2, 1};
  std::vector<Bytes> capture;
  Netsim sim(parlour(), *start_match(parlour()), 1);
  if (is_sealed) sim.wrap_server(seal_server);
  SimulatedClientOptions options = as(0x1122334455667788);
  options.profile.display_name = name;
  options.profile.ticket = ticket;
  options.wrap = tapped(is_sealed ? seal_client(1) : nullptr, capture, false);
  const Netsim::Player& player = sim.add_player(options);
  sim.run_for(5 * seconds);
  expect_all_playing(sim);

  std::array secrets{Bytes(name.begin(), name.end()), ticket, Bytes{}, Bytes{}};
  write_value(secrets[2], player.member->room().profile().token);
  write_value(secrets[3], options.profile.identity);
  return narrow(std::count_if(secrets.begin(), secrets.end(), [&](const Bytes& secret) {
    return std::any_of(capture.begin(), capture.end(), [&](const Bytes& datagram) {
      return std::search(datagram.begin(), datagram.end(), secret.begin(), secret.end()) !=
             datagram.end();
    });
  }));
}

TEST(ASealedMatch, ShowsNoNameTicketTokenOrIdentity) {
  EXPECT_EQ(secrets_in_capture(false), 4);
  EXPECT_EQ(secrets_in_capture(true), 0);
}

struct Outcome {
  uint32_t hash;
  int64_t on_time;
  int64_t received_bytes;
  friend bool operator==(const Outcome&, const Outcome&) = default;
};

// The link draws no random numbers, so the extra datagrams change nothing else.
Outcome outcome_of_match(bool is_sealed, bool meddles) {
  std::vector<Bytes> capture;
  Netsim sim(soccer(), *start_match(soccer()), 1);
  if (is_sealed) sim.wrap_server(seal_server);
  sim.add_player(
      {.link = {80'000}, .wrap = tapped(is_sealed ? seal_client(1) : nullptr, capture, meddles)});
  sim.run_for(15 * seconds);
  return {hash_state(sim.server().state()), sim.counts().on_time,
          sim.players()[0].client->stats().line.received_bytes};
}

TEST(ASealedMatch, IsNotAlteredByChangedReplayedAndReflectedDatagrams) {
  const Outcome undisturbed = outcome_of_match(true, false);
  EXPECT_GT(undisturbed.on_time, 800);
  EXPECT_TRUE(outcome_of_match(true, true) == undisturbed);
  EXPECT_FALSE(outcome_of_match(false, true) == outcome_of_match(false, false));
}

TEST(ASealedMatch, BeginsOneRoundTripLater) {
  const auto handshake_us = [](int32_t rtt_us, bool is_sealed) {
    Netsim sim(soccer(), *start_match(soccer()), 1);
    if (is_sealed) sim.wrap_server(seal_server);
    const auto& player =
        sim.add_player({.link = {rtt_us}, .wrap = is_sealed ? seal_client(1) : nullptr});
    sim.run_for(10 * seconds);
    expect_all_playing(sim);
    return *player.client->stats().handshake_us;
  };
  // The handshake ends on a tick.
  for (const int32_t rtt_us : {100'000, 250'000, 600'000}) {
    EXPECT_NEAR(handshake_us(rtt_us, true), handshake_us(rtt_us, false) + rtt_us, 17 * ms)
        << rtt_us;
  }
}

TEST(ASealedMatch, HasItsInputsOnTimeOnLossyLinksThatReorder) {
  for (LinkConditions link : {good_link, bad_link, awful_link}) {
    link.duplication = link.reordering = 50'000;
    Netsim sim(soccer(), *start_match(soccer()), 1);
    sim.wrap_server(seal_server);
    for (uint8_t key = 1; key <= 4; ++key) sim.add_player({.link = link, .wrap = seal_client(key)});
    sim.run_for(15 * seconds);
    EXPECT_GT(on_time(counts_over(sim, 60 * seconds)), 0.99) << link.rtt_us;
    expect_all_playing(sim);
  }
}

TEST(ASealedMatch, GoesOnWhenAPlayersAddressChanges) {
  Netsim sim(soccer(), *start_match(soccer()), 1);
  sim.wrap_server(seal_server);
  Netsim::Player& player = sim.add_player({.link = good_link, .wrap = seal_client(1)});
  for (int change = 0; change < 10; ++change) {
    sim.run_for(3 * seconds);
    player.transport.reconnect();
    sim.run_for(seconds);
    EXPECT_LT(ticks_between(player.client->predictor()->ghost().tick, sim.server().state().tick),
              12);
  }
  expect_all_playing(sim);
  EXPECT_GT(on_time(sim.counts()), 0.97);
}

TEST(ASealedMatch, DoesNotFillANarrowUplinkWithAnswersToChallenges) {
  Netsim sim(soccer(), *start_match(soccer()), 1);
  sim.wrap_server(seal_server);
  Netsim::Player& player =
      sim.add_player({.link = {.rtt_us = 100'000, .up_bytes_per_s = 5400}, .wrap = seal_client(1)});
  sim.run_for(3 * seconds);
  for (int change = 0; change < 20; ++change) {
    const SimulatedLink with_its_queue = player.transport.up;
    player.transport.reconnect();
    player.transport.up = with_its_queue;
    sim.run_for(seconds);
  }
  EXPECT_GT(on_time(sim.counts()), 0.95);
}

TEST(ASealedMatch, SurvivesTenMinutesOfEveryFault) {
  for (const uint64_t seed : {1, 2}) {
    Soak soak(seed);
    soak.run_for(600 * seconds);
    EXPECT_TRUE(soak.recovers());
    EXPECT_EQ(soak.counts().desyncs, 0);
    EXPECT_EQ(soak.counts().wrong_item_ticks, 0);
    EXPECT_GT(soak.counts().returns, 5);
    EXPECT_EQ(soak.counts().transfers > 100, seed == 1);
  }
}

}  // namespace
}  // namespace actionnet::testing
