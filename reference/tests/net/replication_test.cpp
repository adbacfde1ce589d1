// Whether each client has the server's world.

#include <map>

#include "actionnet/internal/net/fault_injection.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/rollback/frames.hpp"
#include "actionnet/rollback/replay_player.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "actionnet/world/encoding.hpp"
#include "support/networks.hpp"

namespace actionnet::testing {
namespace {

using AClient = EitherWay;
RUN_EITHER_WAY(AClient);

State level_with(int statics, int movers) {
  State state = *start_match(drill());
  kit::Rng rng(1);
  for (int i = 0; i < statics + movers; ++i) {
    const Body body{
        .shape = rng.shape(2000, 9000),
        .position = Vec2{(2000 + i % 200 * 50) * pixel, i / 200 * 50 * pixel} + rng.within(9000)};
    kit::put(state.world,
             i < statics
                 ? Body{.type = BodyType::fixed, .shape = body.shape, .position = body.position}
                 : Body{.shape = body.shape,
                        .position = body.position,
                        .velocity = rng.within(90'000),
                        .drag = 50});
  }
  state.world.settings.size = {};
  return state;
}

TEST_P(AClient, JoinsLateAndPredictsEveryPlayer) {
  Netsim& sim = start(3, bad_link);
  sim.run_for(10 * seconds);
  const ActionNetClient& late = *sim.add_player({bad_link}).client;
  sim.run_for(3 * seconds);
  expect_all_playing(sim);
  EXPECT_EQ(late.seat(), Seat{4});
  EXPECT_EQ(late.predictor()->predicted().players.size(), 4);
  EXPECT_GT(late.prediction_stats().rollbacks, 0);
}

TEST_P(AClient, SeesAnotherLeaveOnTheServersTick) {
  std::map<uint32_t, size_t> players_at;
  const auto note = [&](const Frame& /*frame*/, const WorldManager& world) {
    players_at[raw(world.state().tick)] = world.state().players.size();
  };
  Netsim& sim = start(soccer(), *start_match(soccer()), {}, {.on_tick = note});
  size_t seen = 0;
  sim.add_player({bad_link}, {.on_confirmed = [&](const State& ghost) {
                   EXPECT_EQ(seen = ghost.players.size(), players_at.at(raw(ghost.tick)));
                 }});
  ActionNetClient& leaver = *sim.add_player({good_link}).client;
  sim.run_for(3 * seconds);
  EXPECT_EQ(seen, 2);
  leaver.leave();
  sim.run_for(seconds);
  EXPECT_EQ(seen, 1);
}

TEST_P(AClient, ThatHasLostAPlayerIsHealedAtOnce) {
  Netsim& sim = start(3, good_link);
  Netsim::Player& victim = sim.add_player({good_link});
  for (int time = 1; time <= 8; ++time) {
    sim.run_for(3 * seconds);
    EXPECT_FALSE(victim.is_wrong);
    EXPECT_LT(ticks_between(victim.client->predictor()->ghost().tick, sim.server().state().tick),
              20);
    corrupt_ghost(*victim.client, [](State& state) {
      remove_holder(state.values, Scope::player, raw(state.players[0].seat));
      state.players.erase(state.players.begin());
    });
  }
}

TEST_P(AClient, OutlivesAServerThatLeapsAroundTheWholeRangeOfTicks) {
  Netsim& sim = start(1, good_link, drill());
  sim.run_for(2 * seconds);
  Netsim::Player& player = sim.players()[0];
  State state = player.client->predictor()->ghost();
  const auto leap_by = [&](int64_t ticks) {
    state.tick = tick_after(player.client->predictor()->ghost().tick, ticks);
    BitWriter bits;
    write_snapshot(bits, nullptr, state, hash_state(state), {});
    player.client->receive(encode_packet(packets::Snapshot{state.tick, 0, 0, 1, {bits.bytes()}}),
                           player.clock.at(sim.now_us()));
    return player.client->predictor()->ghost().tick == state.tick;
  };
  EXPECT_FALSE(leap_by(INT32_MAX));
  EXPECT_TRUE(leap_by(limits::leap));
  EXPECT_FALSE(leap_by(limits::leap)) << "until the prediction has caught up";
  for (int i = 0; i < 4200; ++i) {
    player.client->update(time_from_us(raw(player.clock.at(sim.now_us())) + 1000 * i));
    ASSERT_TRUE(leap_by(limits::leap));
  }
}

TEST_P(AClient, SendsNoInputThatALeapHasMadeItDiscard) {
  Netsim& sim = start(1, good_link, drill());
  sim.run_for(2 * seconds);
  Netsim::Player& player = sim.players()[0];
  const Time now = player.clock.at(sim.now_us());
  State state = player.client->predictor()->ghost();
  for (int leap = 1; leap <= 2; ++leap) {
    state.tick = tick_after(state.tick, limits::leap);
    BitWriter bits;
    write_snapshot(bits, nullptr, state, hash_state(state), {});
    player.client->receive(encode_packet(packets::Snapshot{state.tick, 0, 0, 1, {bits.bytes()}}),
                           now);
    player.client->update(now);
  }
  player.client->outbox().clear();
  player.client->update(time_from_us(raw(now) + 30'000));
  int sent = 0;
  player.client->outbox().for_each([&](PeerId /*to*/, std::span<const uint8_t> bytes) {
    const Packet packet = *decode_packet(bytes);
    if (const auto* inputs = std::get_if<packets::Inputs>(&packet)) {
      ++sent;
      EXPECT_EQ(inputs->count, 0);
    }
  });
  EXPECT_EQ(sent, 1);
}

TEST_P(AClient, MayBeMadeLongBeforeItsFirstUpdate) {
  Netsim& sim = start(1, good_link);
  sim.players()[0].asleep_until_us = 12 * seconds;
  sim.run_for(14 * seconds);
  expect_all_playing(sim);
}

TEST_P(AClient, ThatIsCorruptedIsHealedAndReportsTheField) {
  std::vector<DesyncReport> reports;
  Netsim& sim = start(2, bad_link);
  Netsim::Player& victim = sim.add_player(
      {bad_link}, {.on_desync = [&](const DesyncReport& report) { reports.push_back(report); }});
  sim.run_for(5 * seconds);
  corrupt_ghost(*victim.client, [](State& state) {
    // The oldest snapshots that it remembers may be from before anything moved.
    if (!state.world.awake.empty()) state.world.awake[0].mass += 1;
  });
  sim.run_for(3 * seconds);
  EXPECT_FALSE(victim.is_wrong);
  EXPECT_EQ(victim.client->prediction_stats().desyncs, 1);
  EXPECT_EQ(victim.counts.desyncs, GetParam() == Replication::inputs ? 1 : 0)
      << "a wrong snapshot is never confirmed";
  EXPECT_GE(on_time(sim.counts()), 0.995);

  ASSERT_EQ(reports.size(), 1);
  const Replay replay = *read_replay(reports[0].file);
  ASSERT_TRUE(replay.witness);
  EXPECT_EQ(replay.witness->tick, reports[0].tick);
  const std::vector<Difference> found = differences(*replay.witness, replay.keyframes.back().state);
  EXPECT_THAT(found, ::testing::Contains(Difference{
                         StatePart::body, {}, Soccer::the_ball, {}, "mass", "500", "501"}));
}

// Frames are read against the players' inputs, so running the same ones again would not mend this.
TEST_P(AClient, IsHealedOfAWrongInputOfAPlayerWhoIsIdle) {
  Netsim& sim = start(soccer(), *start_match(soccer()));
  sim.server().host();
  Netsim::Player& victim = sim.add_player({good_link});
  sim.run_for(3 * seconds);
  corrupt_ghost(*victim.client, [](State& state) { state.players[0].input.buttons = 1; });
  sim.run_for(5 * seconds);
  EXPECT_FALSE(victim.is_wrong);
  EXPECT_LE(victim.client->prediction_stats().desyncs, 1);
}

TEST_P(AClient, PlaysEachOfTheServersEffectsOnceEvenAcrossAHealing) {
  std::vector<std::pair<uint32_t, Effect>> emitted;
  std::vector<std::pair<uint32_t, Effect>> confirmed;
  const auto note = [&](const Frame& /*frame*/, const WorldManager& world) {
    for (const Effect& effect : world.effects()) {
      emitted.emplace_back(raw(world.state().tick), effect);
    }
  };
  Netsim& sim = start(drill(), *start_match(drill()), {}, {.on_tick = note});
  ActionNetClient& client =
      *sim.add_player({bad_link}, {.on_effect =
                                       [&](const EffectNotice& notice) {
                                         if (notice.status == EffectStatus::confirmed) {
                                           confirmed.emplace_back(raw(notice.tick), notice.effect);
                                         }
                                       }})
           .client;
  sim.run_for(2 * seconds);
  for (int i = 0; i < 3; ++i) sim.server().add_bot();
  sim.run_for(10 * seconds);
  ASSERT_GT(confirmed.size(), 10);
  EXPECT_TRUE(std::equal(confirmed.begin(), confirmed.end(), emitted.begin()));

  for (int i = 0; i < 5; ++i) {
    corrupt_ghost(client, [](State& state) { state.world.settings.wall_friction = 1; });
    sim.run_for(2 * seconds);
  }
  EXPECT_GE(client.prediction_stats().desyncs, 4);
  EXPECT_TRUE(std::is_sorted(confirmed.begin(), confirmed.end(),
                             [](const auto& a, const auto& b) { return a.first < b.first; }));
  EXPECT_EQ(std::adjacent_find(confirmed.begin(), confirmed.end()), confirmed.end());
}

TEST_P(AClient, LoadsALargeLevelInPacedPiecesWhileOthersPlayOn) {
  constexpr int32_t shared_bytes_per_s = 150'000;
  Netsim& sim = start(drill(), level_with(8000, 0), {.loading_bytes_per_s = shared_bytes_per_s});
  Netsim::Player& first = sim.add_player({{100'000, 10'000}});
  sim.run_for(5 * seconds);
  const NetsimCounts before = first.counts;
  for (int i = 0; i < 3; ++i) sim.add_player({bad_link});
  const auto loaded = [&] {
    int64_t bytes = 0;
    for (int i = 1; i <= 3; ++i) bytes += sim.players()[i].transport.traffic.received_bytes;
    return bytes;
  };
  for (int tenth = 0; tenth < 100; ++tenth) {
    const int64_t earlier = loaded();
    sim.run_for(100 * ms);
    EXPECT_LE(loaded() - earlier, shared_bytes_per_s / 5);
  }
  EXPECT_GT(loaded(), 300'000);
  EXPECT_EQ(on_time(first.counts - before), 1);
  expect_all_playing(sim);
}

TEST_P(AClient, FollowsAWorldWhoseEveryTickIsLargerThanAPacket) {
  for (const int movers : {300, 1500}) {
    Netsim& sim = start(drill(), level_with(0, movers));
    const ActionNetClient& client = *sim.add_player({{60'000, 5'000, 50'000}}).client;
    sim.run_for(3 * seconds);
    expect_all_playing(sim);
    EXPECT_LT(ticks_between(client.predictor()->ghost().tick, sim.server().state().tick), 45);
  }
}

TEST_P(AClient, FollowsAFrameThatIsLargerThanAPacket) {
  Netsim& sim = start(1, bad_link, drill());
  sim.run_for(3 * seconds);
  for (int i = 0; i < 100; ++i) {
    sim.server().give(Spawn{{.type = BodyType::fixed, .position = kit::px(1000 + i, 0)}});
  }
  sim.run_for(2 * seconds);
  expect_all_playing(sim);
  EXPECT_EQ(sim.players()[0].client->predictor()->ghost().world.statics,
            sim.server().state().world.statics);
  EXPECT_GT(sim.server().state().world.statics.all().size(), 100);
}

TEST_P(AClient, PlaysInAMatchThatTheServerCanRecord) {
  Bytes file;
  const State first = *start_match(soccer());
  ReplayWriter writer(soccer().schema(), first,
                      [&](auto bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); });
  Netsim& sim =
      start(soccer(), first, {}, {.on_tick = [&](const Frame& frame, const WorldManager& world) {
              writer.add(frame, world.state());
            }});
  sim.server().host();
  sim.server().add_bot();
  sim.add_player({bad_link});
  sim.run_for(5 * seconds);
  ASSERT_FALSE(writer.finish(sim.server().state()));
  const Replay replay = *read_replay(file);
  EXPECT_EQ(replay.ticks(), 300);
  EXPECT_EQ(message_of(verify_replay(soccer(), replay)), "");
}

// Counts presses in the state, and on the server and the client through their logic.
struct Counter : Game {
  struct Logic : LogicHandler {
    explicit Logic(const Counter& counter) : game(counter) {}
    void server_tick(Authority& server, std::span<const Event> /*events*/) override {
      server.set(game.stamp, static_cast<int32_t>(raw(server.state().tick)));
    }
    void client_update(const GameView& predicted, const GameView& confirmed, Seat own) override {
      game.seen[own] = {
          predicted.get(game.presses, own),
          confirmed.get(game.stamp) - static_cast<int32_t>(raw(confirmed.state().tick))};
    }
    const Counter& game;
  };

  Counter() : Game({.name = "counter", .max_players = 2}) {}
  void before_physics(Simulation& sim) const override {
    for (const Player& player : sim.players()) {
      sim.add(presses, player.seat, player.just_pressed(key) ? 1 : 0);
    }
  }
  std::unique_ptr<LogicHandler> make_logic() const override {
    return std::make_unique<Logic>(*this);
  }

  const Button key = add_button("key");
  const PlayerVariable presses = add_player_variable("presses");
  const WorldVariable stamp = add_world_variable("stamp");
  mutable std::map<Seat, std::pair<int32_t, int32_t>> seen;
};

TEST_P(AClient, AndAHostHaveEachTapCountedOnceAndTheirLogicRun) {
  const Counter game;
  SimulatedNetwork network;
  Transport& transport = network.add_client(good_link, 1);
  ActionNetServer server(game, *start_match(game), Time{}, [] { return 7; }, {GetParam()});
  ASSERT_EQ(server.host(), one);
  ActionNetClient client(game, Time{});
  for (; network.now_us < 6 * seconds; network.now_us += 5 * ms) {
    if (network.now_us % (100 * ms) == 0 && network.now_us >= 2 * seconds &&
        network.now_us < 5 * seconds) {
      for (InputSampler* sampler : {&server.sampler(), &client.sampler()}) {
        for (const bool down : {true, false}) sampler->set_button(game.key, down);
      }
    }
    pump(server, network.server_side(), time_from_us(network.now_us));
    pump(client, transport, time_from_us(network.now_us));
  }
  for (const Seat seat : {one, two}) {
    EXPECT_EQ(GameView(server.state()).get(game.presses, seat), 30);
    EXPECT_EQ(game.seen.at(seat), std::pair(30, 0))
        << "the logic's command is in the tick that is sent";
  }
}

TEST(AnIncompleteSnapshot, IsReportedAsCompleteOnceFramesHaveOvertakenIt) {
  Time now{};
  ActionNetClient client(drill(), now);
  const auto give = [&](const Packet& packet) { client.receive(encode_packet(packet), now); };
  const auto update = [&] { client.update(now = time_from_us(raw(now) + 20 * ms)); };
  for (uint16_t ping = 0; ping < 5; ++ping) {
    update();
    give(packets::Pong{.sequence = ping, .heard = ping});
  }
  give(packets::Welcome{.replication = Replication::inputs});
  update();
  give(packets::Spawned{one});
  const State first = *start_match(drill());
  BitWriter content;
  write_snapshot(content, nullptr, first, hash_state(first), {});
  give(packets::Snapshot{.tick = first.tick, .bytes = {content.bytes()}});

  const Bytes half(limits::fragment_bytes);
  const auto have_after_half = [&] {
    client.outbox().clear();
    give(packets::Snapshot{tick_after(first.tick), 0, 0, 2, {half}});
    update();
    int have = -1;
    client.outbox().for_each([&](PeerId /*to*/, auto bytes) {
      const Packet packet = *decode_packet(bytes);
      if (const auto* progress = std::get_if<packets::Progress>(&packet)) have = progress->have;
    });
    return have;
  };
  EXPECT_EQ(have_after_half(), 1);
  const Bytes frame = encode_frames(drill().schema(), std::vector<Frame>(1));
  give(packets::Frames{shorten(first.tick), 1, {frame}});
  EXPECT_EQ(have_after_half(), 2);
}

}  // namespace
}  // namespace actionnet::testing
