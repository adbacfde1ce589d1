#include "actionnet/internal/world/codec.hpp"
#include "actionnet/rollback/replay_player.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

// Sixty random ticks across the wrap, in records of 7 with a keyframe every 25.
class AReplay : public ::testing::Test {
 protected:
  AReplay() {
    Rng rng(3);
    WorldManager world(drill(), two_players(Tick{UINT32_MAX - 30}));
    const auto append = [this](std::span<const uint8_t> record) {
      file.insert(file.end(), record.begin(), record.end());
      ticks_by_size[file.size()] = states.size() - 1;
    };
    states.push_back(world.state());
    ReplayWriter writer(drill().schema(), world.state(), append,
                        {7, 25, {{BodyId{5}, "the post"}}});
    while (states.size() <= 60) {
      const Frame frame = random_frame(rng, world.state());
      world.step(frame);
      states.push_back(world.state());
      writer.add(frame, world.state());
    }
    EXPECT_FALSE(writer.finish(world.state()));
  }

  Bytes file;
  std::vector<State> states;
  std::map<size_t, size_t> ticks_by_size;  // After each record.
};

TEST_F(AReplay, PlaysEveryStateAgain) {
  const Replay replay = *read_replay(file);
  EXPECT_TRUE(replay.complete);
  EXPECT_EQ(replay.keyframes.size(), 4);
  EXPECT_EQ(replay.names.at(BodyId{5}), "the post");
  Result<ReplayPlayer> player = ReplayPlayer::open(drill(), replay);
  while (!player->at_end()) {
    ASSERT_EQ(message_of(player->step()), "");
    ASSERT_EQ(player->state(), states[player->position()]);
  }
  EXPECT_EQ(player->position(), 60);
  EXPECT_EQ(code_of(player->step()), ErrorCode::wrong_tick);
}

TEST_F(AReplay, SeeksForwardAndBack) {
  const Replay replay = *read_replay(file);
  Result<ReplayPlayer> player = ReplayPlayer::open(drill(), replay);
  for (const size_t position : {59, 3, 25, 24, 26, 26, 60, 0, 51}) {
    ASSERT_EQ(message_of(player->seek(position)), "");
    EXPECT_EQ(player->state(), states[position]);
  }
  EXPECT_EQ(code_of(player->seek(61)), ErrorCode::wrong_tick);
}

TEST_F(AReplay, CutAtAnyBytePlaysToItsLastWholeRecordAndSaysSo) {
  size_t playable = 0;
  for (size_t size = 0; size < file.size(); ++size) {
    const Result<Replay> replay = read_replay(std::span(file).first(size));
    if (!replay && playable == 0) continue;
    ++playable;
    ASSERT_TRUE(replay) << size;
    ASSERT_FALSE(replay->complete);
    ASSERT_EQ(replay->ticks(), std::prev(ticks_by_size.upper_bound(size))->second) << size;
    ASSERT_TRUE(size % 50 != 0 || !verify_replay(drill(), *replay));
  }
  EXPECT_GT(playable, file.size() / 2);
}

TEST_F(AReplay, WithItsTailZeroedByAPowerCutIsCutShort) {
  std::fill(file.end() - 1000, file.end(), 0);
  const Result<Replay> replay = read_replay(file);
  ASSERT_TRUE(replay);
  EXPECT_FALSE(replay->complete);
  EXPECT_GT(replay->ticks(), 0);
}

TEST_F(AReplay, WithAnyByteChangedIsRefused) {
  for (size_t at = 0; at < file.size(); ++at) {
    Bytes damaged = file;
    damaged[at] ^= static_cast<uint8_t>(1 << at % 8);
    ASSERT_FALSE(read_replay(damaged)) << at;
  }
  file[file.size() - 40] ^= 1;
  EXPECT_THAT(read_replay(file).error().message, HasSubstr("hold 60 whole ticks"));
}

TEST_F(AReplay, WithARecordMissingOrAnythingAfterItsEndIsRefused) {
  const auto record = std::next(ticks_by_size.begin(), 5);
  Bytes shorter = file;
  shorter.erase(shorter.begin() + static_cast<ptrdiff_t>(record->first),
                shorter.begin() + static_cast<ptrdiff_t>(std::next(record)->first));
  EXPECT_EQ(code_of(read_replay(shorter)), ErrorCode::bad_checksum);
  file.push_back(1);
  EXPECT_EQ(code_of(read_replay(file)), ErrorCode::malformed);
}

TEST_F(AReplay, OfAnotherBuildOfTheGameIsToldSo) {
  Schema schema = drill().schema();
  schema.blueprints[3].body.mass = 200;
  const Refusal refusal = verify_replay(Game(schema), *read_replay(file));
  EXPECT_EQ(code_of(refusal), ErrorCode::other_game);
  EXPECT_THAT(message_of(refusal), HasSubstr("\"shot\"].body.mass is 200 here and 100 there"));
}

TEST_F(AReplay, UnderOtherRulesNamesTheFirstTickThatDiffers) {
  const Refusal refusal = verify_replay(Game(drill().schema()), *read_replay(file));
  EXPECT_EQ(code_of(refusal), ErrorCode::desync);
  EXPECT_THAT(message_of(refusal), HasSubstr("tick 42949672"));
}

TEST(ReplayWriter, StopsAtAMissedTickAndSaysSo) {
  Bytes file;
  ReplayWriter writer(drill().schema(), two_players(), [&](auto bytes) { write_all(file, bytes); });
  for (const uint32_t tick : {2, 4, 3}) writer.add({}, two_players(Tick{tick}));
  EXPECT_THAT(message_of(writer.finish(two_players(Tick{3}))),
              HasSubstr("tick 4 came after tick 2"));
  EXPECT_FALSE(read_replay(file)->complete);
  EXPECT_EQ(read_replay(file)->ticks(), 1);
}

TEST(ReplayWriter, StoresALevelOnce) {
  WorldManager world;
  for (int i = 0; i < 500; ++i) {
    ASSERT_TRUE(world.spawn({.type = BodyType::fixed, .position = px(9 * i, 0)}));
  }
  Bytes file;
  ReplayWriter writer({}, world.state(),
                      [&](auto bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); },
                      {1, 1});
  for (int tick = 0; tick < 20; ++tick) {
    world.step();
    writer.add({}, world.state());
  }
  EXPECT_LT(file.size(), encode_state(world.state()).size() * 11 / 10);
  EXPECT_EQ(read_replay(file)->keyframes.at(20).state, world.state());
}

}  // namespace
}  // namespace actionnet::testing
