// All that the library gives a solver which it has never heard of.

#include "toy_solver.hpp"

#include <gmock/gmock.h>

#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/rooms/blend.hpp"
#include "actionnet/internal/rooms/rewind_buffer.hpp"
#include "actionnet/internal/transport/netsim.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/rollback/replay_player.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "actionnet/rollback/sync_test.hpp"

namespace actionnet::toy {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr Seat one{1};
constexpr Seat two{2};
constexpr LinkConditions lossy_link{100'000, 10'000, 50'000};

const Race race;
const Fair fair;

Match match_of_bots(const Game& game, int ticks) {
  Match match(game, *start_match(game), 7);
  match.add_bot(one);
  match.add_bot(two);
  for (; ticks > 0; --ticks) match.play();
  return match;
}

std::string message_of(const Refusal& refusal) { return refusal ? refusal->message : ""; }

TEST(AToySolver, IsSteppedAndItsEventsReachTheRules) {
  WorldManager world(race, *start_match(race));
  world.step({.joins = {one}, .commands = {track.set_speed(one, 40)}});
  for (int tick = 1; tick < 25; ++tick) EXPECT_THAT(world.step().solver_events, IsEmpty());
  EXPECT_THAT(world.step().solver_events, SizeIs(1));
  EXPECT_THAT(runners.all(world.state()), ElementsAre(Runner{one, 0, 40}));
  EXPECT_EQ(GameView(world.state()).get(race.laps, one), 1);
}

TEST(AToySolver, HasItsSectionInTheEncodingAndTheHash) {
  const State state = match_of_bots(race, 100).state();
  const Bytes bytes = encode_state(state);
  EXPECT_EQ(*decode_state(bytes, features_of(race.schema())), state);
  EXPECT_EQ(ByteReader(std::span(bytes).last(4)).read<uint32_t>(), hash_state(state));

  State other = state;
  ++runners.edit(other)[1].speed;
  EXPECT_NE(hash_state(other), hash_state(state));
  const std::vector<Difference> found = differences(state, other);
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_EQ(location_of(found[0]), "runners[2].speed");
}

TEST(AToySolver, IsUnknownWithoutItsFeature) {
  const State state = match_of_bots(race, 10).state();
  EXPECT_EQ(decode_state(encode_state(state), Features{}).error().code, ErrorCode::unknown_tag);
  EXPECT_EQ(decode_schema(encode_schema(race.schema())).error().code, ErrorCode::unknown_tag);
  EXPECT_EQ(read_command(track.command_kind, Bytes{1, 2}).error().code, ErrorCode::unknown_tag);
  const Game other({.name = "other", .max_players = 4});
  EXPECT_THAT(message_of(check_fit(other.schema(), state)), HasSubstr("RUNS"));
  EXPECT_EQ(WorldManager().apply(track.set_speed(one, 1)).value().code, ErrorCode::undeclared);
}

TEST(AToySolver, RefusesAnIllegalStateOrCommand) {
  const Features features = features_of(race.schema());
  State state = match_of_bots(race, 10).state();
  runners.edit(state)[0].speed = top_speed + 1;
  EXPECT_THAT(decode_state(encode_state(state), features).error().message, HasSubstr("speed"));
  runners.edit(state)[0] = runners.all(state)[1];
  EXPECT_THAT(decode_state(encode_state(state), features).error().message, HasSubstr("repeated"));
  EXPECT_EQ(read_command(track.command_kind, Bytes{1}, features).error().code,
            ErrorCode::malformed);
}

TEST(AToySolver, ASectionThatHasBeenEmptiedIsAsIfItWereNeverThere) {
  const State blank = *start_match(race);
  State state = blank;
  runners.edit(state).push_back({one});
  EXPECT_NE(state, blank);
  EXPECT_NE(blank, state);
  EXPECT_EQ(location_of(differences(blank, state).at(0)), "runners[1].exists");
  State emptied = state;
  runners.edit(emptied).clear();
  EXPECT_EQ(emptied, blank);
  EXPECT_EQ(encode_state(emptied), encode_state(blank));
  state = blank;
  EXPECT_THAT(runners.all(state), IsEmpty());
}

TEST(AToySolver, PassesTheSyncTestAloneAndBesideOthers) {
  for (const SyncResult& result :
       {sync_test(race, {.ticks = 300}), sync_test(fair, {.ticks = 300})}) {
    EXPECT_TRUE(result.passed) << result.message;
  }
  EXPECT_THAT(sync_test(race, Race(1), {.ticks = 600}).message, HasSubstr("runners["));
}

TEST(AToySolver, RollsBack) {
  Match server(race, *start_match(race), 1);
  server.play({.joins = {one, two}});
  std::vector<Rollback> rollbacks;
  Predictor client(
      race, server.state(), {.seat = one},
      {.on_rollback = [&](const Rollback& rollback) { rollbacks.push_back(rollback); }});
  for (int tick = 0; tick < 5; ++tick) client.advance();

  server.play({.commands = {track.set_speed(two, 7)}});
  ASSERT_FALSE(client.confirm(server.state().tick, server.frame()));
  client.reconcile();
  ASSERT_THAT(rollbacks, SizeIs(1));
  EXPECT_EQ(location_of(rollbacks[0].first), "runners[2].speed");
  EXPECT_EQ(runners.all(client.predicted())[1], (Runner{two, 4 * 7, 7}));
}

TEST(AToySolver, IsRecordedAndPlayedBack) {
  Match match = match_of_bots(race, 0);
  Bytes file;
  ReplayWriter writer(race.schema(), match.state(), [&](auto record) { write_all(file, record); },
                      {.keyframe_ticks = 100});
  size_t commands = 0;
  for (int tick = 0; tick < 300; ++tick) {
    match.play();
    writer.add(match.frame(), match.state());
    commands += match.frame().commands.size();
  }
  ASSERT_FALSE(writer.finish(match.state()));
  ASSERT_GT(commands, 0);

  const Replay replay = *read_replay(file, features_of(race.schema()));
  EXPECT_EQ(message_of(verify_replay(race, replay)), "");
  EXPECT_EQ(replay.keyframes.back().state, match.state());
  const Race changed(1);
  EXPECT_EQ(verify_replay(changed, replay).value().code, ErrorCode::desync);
  EXPECT_THAT(read_replay(file).error().message, HasSubstr("the solver \"track\" is unknown"));
}

TEST(AToySolver, IsSentAsADeltaThatIsSmallerThanTheState) {
  Match match = match_of_bots(race, 100);
  const State baseline = match.state();
  match.play();
  SnapshotReader reader(features_of(race.schema()));
  std::vector<size_t> sizes;
  for (const State* from : {static_cast<const State*>(nullptr), &baseline}) {
    BitWriter bits;
    write_snapshot(bits, from, match.state(), match.world().hash(), {}, reader.sections());
    EXPECT_EQ(message_of(reader.read(bits.bytes(), from, match.state().tick)), "");
    EXPECT_EQ(reader.state(), match.state());
    sizes.push_back(bits.bytes().size());
  }
  EXPECT_LT(2 * sizes[1], sizes[0]);
}

TEST(AToySolver, IsJoinedLateOverALossyNetwork) {
  for (const Replication replication : {Replication::state, Replication::inputs}) {
    Netsim sim(race, *start_match(race), 1, {.replication = replication});
    sim.add_player({lossy_link});
    sim.run_for(5 * second_us);
    const Netsim::Player& late = sim.add_player({lossy_link});
    sim.run_for(5 * second_us);

    ASSERT_EQ(late.client->stage(), Stage::playing);
    EXPECT_THAT(runners.all(late.client->predictor()->ghost()), SizeIs(2));
    EXPECT_GT(GameView(late.client->predictor()->ghost()).get(race.laps, one), 0);
    EXPECT_GT(late.prediction_stats().rollbacks, 0);
    EXPECT_GT(late.prediction_stats().checked_ticks, 0);
    EXPECT_EQ(late.prediction_stats().desyncs + sim.counts().desyncs, 0);
  }
}

TEST(AToySolver, KeepsItsSecretsFromOtherPlayers) {
  EXPECT_TRUE(check_replication(fair.schema(), Replication::inputs));
  Netsim sim(fair, *start_match(fair), 1);
  sim.add_player({lossy_link});
  sim.add_player({lossy_link});
  sim.server().give(card_table.deal({one, 11}));
  sim.server().give(card_table.deal({two, 12}));
  sim.run_for(4 * second_us);
  for (const Netsim::Player& player : sim.players()) {
    const Seat seat = player.client->seat().value();
    const State& ghost = player.client->predictor()->ghost();
    EXPECT_THAT(cards.all(ghost), ElementsAre(Card{seat, static_cast<uint8_t>(10 + raw(seat))}));
    EXPECT_THAT(runners.all(ghost), SizeIs(2));
    EXPECT_GT(ghost.world.awake.at(0).position.x, 0);
    EXPECT_EQ(player.prediction_stats().desyncs, 0);
  }
}

TEST(AToySolver, IsBlendedForDrawingAndRewound) {
  WorldManager world(race, *start_match(race));
  world.step({.joins = {one, two}, .commands = {track.set_speed(two, 40)}});
  RewindBuffer past(10, race.schema().solvers);
  const auto earlier = std::make_shared<State>(world.state());
  past.keep(earlier);
  world.step();
  past.keep(std::make_shared<State>(world.state()));

  Picture picture;
  blend(*earlier, world.state(), subticks_per_tick / 4, picture, race.schema().solvers);
  EXPECT_THAT(runners.all(picture), ElementsAre(Runner{one}, Runner{two, 10, 40}));
  const Rewound seen = past.rewind(picture.moment, world.state().tick, one);
  EXPECT_THAT(runners.all(seen.picture), ElementsAre(Runner{two, 10, 40}));
}

TEST(AGameWithoutRigidBodies, NeitherStepsNorSendsThem) {
  Match match = match_of_bots(race, 10);
  EXPECT_EQ(match.state().world, World{match.state().world.settings});
  EXPECT_EQ(WorldManager(race, match.state()).apply(Spawn{}).value().code, ErrorCode::undeclared);

  const SectionTable table(features_of(race.schema()));
  std::vector<std::string_view> tags;
  for (const Section* section : table.all()) tags.push_back(section->tag);
  EXPECT_THAT(tags, ElementsAre("CORE", "SETS", "PLAY", "VARS", "RUNS"));
}

TEST(ASchema, NamesAMistakeInItsSolvers) {
  const auto mistake = [](const Schema& schema) { return message_of(check_schema(schema)); };
  EXPECT_THAT(mistake({.name = "x", .solvers = {&track, &track}}), HasSubstr("listed twice"));
  EXPECT_THAT(mistake({.name = "x", .solvers = {nullptr}}), HasSubstr("null"));
  EXPECT_THAT(mistake({.name = "x", .blueprints = {{"ball"}}, .solvers = {&track}}),
              HasSubstr("rigid_body_solver()"));
  EXPECT_THAT(message_of(check_same_schema({.name = "x"}, {.name = "x", .solvers = {&track}})),
              HasSubstr("solvers[0] is rigid_body here and track there"));
}

}  // namespace
}  // namespace actionnet::toy
