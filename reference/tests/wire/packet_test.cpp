#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

packets::Refusal longest_refusal() {
  return {.game = std::string(limits::name_bytes, 'g'),
          .layout = {240,
                     64,
                     32,
                     {int16_t{1}, int16_t{2}, int16_t{3}, int16_t{4}, int16_t{5}, int16_t{6},
                      int16_t{7}, int16_t{8}}}};
}

std::optional<ErrorCode> decoding_of(const Bytes& bytes) { return code_of(decode_packet(bytes)); }

TEST(Packets, AreTheirKindAndTheirFieldsFromTheLowestByte) {
  EXPECT_THAT(encode_packet(packets::Hash{Tick{0x01020304}, 0xA0B0C0D0}),
              ElementsAre(12, 4, 3, 2, 1, 0xD0, 0xC0, 0xB0, 0xA0));
  const Bytes hello = encode_packet(packets::Hello{});
  EXPECT_THAT(Bytes(hello.begin(), hello.begin() + 9),
              ElementsAre(1, 'A', 'N', 'E', 'T', 1, 0, 1, 0));
}

TEST(Packets, NoAnswerToAHelloIsLongerThanItIs) {
  const size_t hello = encode_packet(packets::Hello{}).size();
  EXPECT_LE(encode_packet(longest_refusal()).size(), hello);
  EXPECT_LE(encode_packet(packets::Welcome{}).size(), hello);
}

TEST(Packets, TheLargestOfEachFits) {
  const Bytes fragment(limits::fragment_bytes);
  EXPECT_LE(encode_packet(packets::Snapshot{.bytes = {fragment}}).size(), limits::packet_bytes);

  Layout layout = longest_refusal().layout;
  std::fill(layout.axes.begin(), layout.axes.end(), INT16_MAX);
  InputRun restless;
  for (int16_t i = 1; restless.size() < InputRun::max_size(); ++i) {
    restless.push_back({1, {i, i, i, i, i, i, i, i}});
  }
  BitWriter bits;
  write_inputs(bits, schema_with(layout), restless);
  EXPECT_LE(encode_packet(packets::Inputs{.bytes = {bits.bytes()}}).size(), limits::packet_bytes);
}

TEST(Packets, AreRefusedWithTheCause) {
  EXPECT_EQ(decoding_of({}), ErrorCode::malformed);
  EXPECT_EQ(decoding_of({15, 0, 0}), ErrorCode::unknown_tag);
  EXPECT_EQ(decoding_of({4, 0}), ErrorCode::malformed);
  EXPECT_EQ(decoding_of({4, 0, 0, 0}), ErrorCode::malformed);
  EXPECT_EQ(decoding_of(Bytes(limits::packet_bytes + 1, 11)), ErrorCode::malformed);
  const Bytes seat_65{7, 65};
  EXPECT_THAT(decode_packet(seat_65).error().message, HasSubstr("spawned packet: seat"));
}

RC_GTEST_PROP(Packets, ThatDecodeEncodeBackToTheSameBytes, (uint64_t seed)) {
  kit::Rng rng(seed);
  for (int tries = 0; tries < 200; ++tries) {
    Bytes bytes{static_cast<uint8_t>(rng.between(0, 15))};
    for (int left = rng.between(0, 14); left > 0; --left) {
      bytes.push_back(
          static_cast<uint8_t>(rng.one_in(2) ? rng.between(0, 2) : rng.between(0, 255)));
    }
    if (const Result<Packet> packet = decode_packet(bytes)) {
      RC_ASSERT(encode_packet(*packet) == bytes);
    }
  }
}

TEST(ShortTicks, ExpandToTheNearestAcrossEveryWrap) {
  for (const uint32_t near : {0U, 65'535U, 70'000U, uint32_t{INT32_MAX}, UINT32_MAX}) {
    for (const int32_t distance : {-32'768, -1, 0, 1, 32'767}) {
      const Tick tick = tick_after(Tick{near}, distance);
      EXPECT_EQ(expand(shorten(tick), Tick{near}), tick);
    }
  }
}

TEST(AGoodbye, CarriesAnyTextWithoutSplittingACharacter) {
  EXPECT_EQ(fit_for_goodbye("no\x1b[2Jway\n"), "no [2Jway ");
  EXPECT_EQ(fit_for_goodbye(std::string(254, 'a') + "é"), std::string(254, 'a'));
  EXPECT_FALSE(check_packet(packets::Goodbye{{}, fit_for_goodbye(std::string(999, '\t'))}));
}

RC_GTEST_PROP(InputRuns, ReadBackAndHaveOneEncoding, (uint64_t seed)) {
  kit::Rng rng(seed);
  const Schema& schema = drill().schema();
  InputRun written;
  for (int left = rng.between(0, 48); left > 0; --left) {
    const bool repeats = !written.empty() && rng.one_in(2);
    written.push_back(repeats ? written[written.size() - 1]
                              : clean_input(schema, kit::random_input(rng)));
  }
  BitWriter bits;
  write_inputs(bits, schema, written);
  InputRun read;
  BitWriter scratch;
  RC_ASSERT(!read_inputs(bits.bytes(), written.size(), schema, read, scratch));
  RC_ASSERT(read == written);

  Bytes longer = bits.bytes();
  longer.push_back(0);
  RC_ASSERT(read_inputs(longer, written.size(), schema, read, scratch).has_value());
}

}  // namespace
}  // namespace actionnet::testing
