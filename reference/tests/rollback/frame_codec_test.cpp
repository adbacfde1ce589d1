#include "actionnet/internal/rollback/frame_codec.hpp"

#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

RC_GTEST_PROP(FrameBits, ComeBackAsFramesThatGiveTheSameTicks, (uint64_t seed)) {
  Rng rng(seed);
  const std::vector<Frame> frames = random_frames(rng, two_players(), 40);
  const Schema& schema = drill().schema();
  const Result<std::vector<Frame>> decoded =
      decode_frames(schema, 40, encode_frames(schema, frames));
  RC_ASSERT(static_cast<bool>(decoded));
  WorldManager given(drill(), two_players());
  WorldManager stored(drill(), two_players());
  for (size_t i = 0; i < frames.size(); ++i) {
    RC_ASSERT((*decoded)[i] == canonical_frame(schema, frames[i]));
    given.step(frames[i]);
    stored.step((*decoded)[i]);
    RC_ASSERT(given.state() == stored.state());
  }
}

RC_GTEST_PROP(FrameBits, HaveOneEncodingWhateverIsDoneToThem, (uint64_t seed)) {
  Rng rng(seed);
  const Schema& schema = drill().schema();
  const Bytes good = encode_frames(schema, random_frames(rng, two_players(), 4));
  for (size_t bit = 0; bit < 8 * good.size(); ++bit) {
    Bytes bytes = good;
    bytes[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    const Result<std::vector<Frame>> decoded = decode_frames(schema, 4, bytes);
    if (decoded) RC_ASSERT(encode_frames(schema, *decoded) == bytes);
    RC_ASSERT(!decode_frames(schema, 4, std::span(good).first(bit / 8)));
  }
}

TEST(FrameBits, AreTwoForATickOnWhichNothingChanges) {
  const auto size_of = [](size_t count) {
    return encode_frames(drill().schema(), std::vector(count, holding(one, drill().fire))).size();
  };
  EXPECT_EQ(size_of(401) - size_of(1), 100);
}

TEST(FrameBits, RefuseAnUnknownCommandByItsKindAndACountThatTheBytesCannotHold) {
  EXPECT_THAT(read_command(11, {}).error().message, HasSubstr("kind 11"));
  EXPECT_EQ(code_of(read_command(11, {})), ErrorCode::unknown_tag);
  EXPECT_EQ(code_of(read_command(128, Bytes(36))), ErrorCode::malformed);
  EXPECT_EQ(code_of(decode_frames(drill().schema(), SIZE_MAX, Bytes(4))), ErrorCode::malformed);
}

TEST(FrameBits, LeaveOutACommandThatNoReaderWouldAccept) {
  const auto kept_of = [](const Settings& settings, const std::vector<Command>& commands) {
    const Schema schema{.name = "any", .settings = settings};
    const Bytes bytes = encode_frames(schema, std::vector{Frame{.commands = commands}});
    const Result<std::vector<Frame>> frames = decode_frames(schema, 1, bytes);
    return frames ? frames->front().commands : std::vector<Command>{};
  };
  const Command usual = Despawn{BodyId::first};
  const Command capsule = Spawn{{.shape = Shape::capsule(pixel, 2 * pixel)}};
  const Command too_long = SpawnCompound{{}, {{Outline::chain(std::vector<Vec2>(9000))}}};
  const Command no_kind = AddJoint{{.kind = JointKind{9}}};
  EXPECT_TRUE(kept_of(baseline_settings, {capsule, DropThrough{}, usual}) == std::vector{usual});
  EXPECT_TRUE(kept_of({}, {too_long, capsule, no_kind, usual}) == (std::vector{capsule, usual}));
}

}  // namespace
}  // namespace actionnet::testing
