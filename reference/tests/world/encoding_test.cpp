#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actionnet/internal/world/codec.hpp"
#include "actionnet/world/difference.hpp"
#include "actionnet/world/world_manager.hpp"
#include "support/scenes.hpp"

namespace actionnet::testing {
namespace {

// Has something in every section.
State busy_state() {
  WorldManager world(*make_state({.gravity = px(0, 500), .size = px(100, 100)}, 7));
  EXPECT_TRUE(world.spawn({.shape = crate(20, 20), .position = px(50, 90)}));
  EXPECT_TRUE(world.spawn(
      {.type = BodyType::fixed, .shape = ball(9), .position = px(50, 80), .sensor = true}));
  world.step();
  return world.state();
}

RC_GTEST_PROP(Encoding, AnyStateThatSteppingReachesComesBackEqual, (uint64_t seed, bool extreme)) {
  WorldManager world({.random = seeded_random(seed),
                      .world = (extreme ? world_at_the_limits(seed) : crowd(seed)).world});
  world.step();
  world.step();
  const Bytes bytes = encode_state(world.state());
  const Result<State> decoded = decode_state(bytes);
  RC_ASSERT(decoded && *decoded == world.state());
  RC_ASSERT(ByteReader(std::span(bytes).last(4)).read<uint32_t>() == world.hash());
}

TEST(Encoding, EveryFlippedBitAndEveryCutIsRefusedAndChangesNothing) {
  const Bytes bytes = encode_state(busy_state());
  WorldManager world;
  for (size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    Bytes damaged = bytes;
    damaged[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    ASSERT_TRUE(world.load(damaged)) << bit;
    ASSERT_TRUE(world.load(std::span(bytes).first(bit / 8))) << bit;
  }
  EXPECT_EQ(world.state(), State{});
}

TEST(Encoding, AnUnknownSectionIsRefusedByName) {
  Bytes bytes = encode_state(State{});
  const Bytes section{'S', 'M', 'O', 'G', 1, 0, 0, 0, 9};
  bytes.insert(bytes.end() - 4, section.begin(), section.end());
  const Error error = decode_state(bytes).error();
  EXPECT_EQ(error.code, ErrorCode::unknown_tag);
  EXPECT_THAT(error.message, ::testing::HasSubstr("\"SMOG\""));
}

// Each of these has a right checksum, so only the checks of legality stand in its way.
TEST(Encoding, AnIllegalStateIsRefused) {
  const std::vector<void (*)(State&)> faults{
      [](State& s) {
        s.random = {0, 0, 0, 0};
      },
      [](State& s) { s.world.phase = 60; },
      [](State& s) { s.world.settings.tick_rate = INT32_MIN; },
      [](State& s) { s.world.next_id = BodyId{6}; },
      [](State& s) { s.world.awake[0].id = BodyId{6}; },
      [](State& s) { s.world.awake[0].type = BodyType::fixed; },
      [](State& s) { s.world.awake[0].mass = 0; },
      [](State& s) { s.world.awake.push_back(s.world.awake[0]); },
      [](State& s) { s.world.contacts[0].points.clear(); },
      [](State& s) { s.world.contacts[0].points[0].impulse = -1; },
      [](State& s) { s.world.contacts.push_back(s.world.contacts[0]); },
      [](State& s) { s.world.overlaps[0].a = BodyId::none; },
  };
  for (size_t i = 0; i < faults.size(); ++i) {
    State state = busy_state();
    faults[i](state);
    const Result<State> decoded = decode_state(encode_state(state));
    EXPECT_TRUE(!decoded && decoded.error().code == ErrorCode::out_of_range) << i;
  }
}

// A member that a record's list of fields left out would survive this round trip as its default.
TEST(Encoding, CoversEveryMemberOfABody) {
  Body body{BodyId{9},   BodyType::kinematic,
            Seat{19},    BlueprintId{20},
            crate(3, 4), {1, 2},
            Angle{3},    {4, 5},
            6,           7,
            8,           9,
            10,          11,
            12,          13,
            14,          15,
            true,        true,
            true,        21,
            {16, 17},    18};
  Bytes bytes;
  write_value(bytes, body);
  EXPECT_EQ(ByteReader(bytes).read<Body>(), body);
}

TEST(Differences, AreNoneBetweenEqualStates) {
  EXPECT_THAT(differences(busy_state(), busy_state()), ::testing::IsEmpty());
}

TEST(Differences, NameEachBodyAndFieldInOrder) {
  const State left = busy_state();
  State right = left;
  right.world.overlaps.clear();
  right.world.contacts[0].points[1].impulse = -7;
  right.world.statics.edit()[0].shape = crate(2, 4);
  right.world.awake[0].velocity.y = 33;
  right.world.settings.gravity.x = 1;
  std::vector<std::string> found;
  for (const Difference& difference : differences(left, right)) {
    found.push_back(location_of(difference) + " " + difference.right);
  }
  EXPECT_THAT(found, ::testing::ElementsAre("settings gravity.x 1", "body 5 velocity.y 33",
                                            "body 6 shape box 1000 2000",
                                            "contact 4-5 points[1].impulse -7",
                                            "overlap 6-5 exists false"));
  EXPECT_EQ(differences(left, right, 2).size(), 2);
}

}  // namespace
}  // namespace actionnet::testing
