// Packets just past each limit in docs/limits.md. `ci/limits` also times these, under a memory cap.

#include "actionnet/internal/games/parlour.hpp"
#include "actionnet/internal/net/fragment_assembler.hpp"
#include "actionnet/internal/rooms/rate_limits.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "actionnet/internal/rooms/stream.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "support/networks.hpp"
#include "world/rigid_body/record_forms.hpp"

namespace actionnet::testing {
namespace {

const Bytes zeros(2000);
Payload zero_bytes(size_t count) { return std::span(zeros).first(count); }
Tail tail_of(size_t count) { return {Bytes(count)}; }

bool decodes(const Packet& packet) {
  const Bytes bytes = encode_packet(packet);
  return static_cast<bool>(decode_packet(bytes));
}
bool decodes(const RoomPacket& packet) {
  return static_cast<bool>(decode_room_packet(encode_room_packet(packet)));
}

TEST(PastALimit, APacketsBytes) {
  EXPECT_TRUE(decodes(packets::Frames{.bytes = zero_bytes(1156)}));
  EXPECT_FALSE(decodes(packets::Frames{.bytes = zero_bytes(1157)}));
}

TEST(PastALimit, InputsInAPacket) {
  EXPECT_TRUE(decodes(packets::Inputs{.count = 48, .bytes = zero_bytes(6)}));
  EXPECT_FALSE(decodes(packets::Inputs{.count = 49, .bytes = zero_bytes(7)}));
}

TEST(PastALimit, ASnapshotsPieces) {
  EXPECT_TRUE(decodes(packets::Snapshot{.count = 8192, .bytes = zero_bytes(1120)}));
  EXPECT_FALSE(decodes(packets::Snapshot{.count = 8193, .bytes = zero_bytes(1120)}));
}

TEST(PastALimit, SnapshotsGatheredAtOnce) {
  FragmentAssembler assembler;
  const auto add = [&](uint32_t tick, uint16_t index) {
    return assembler.add({Tick{tick}, 0, index, 8192, zero_bytes(1120)});
  };
  for (uint32_t tick = 1; tick <= 5; ++tick) {
    for (uint16_t index = 0; index < 8191; ++index) add(tick, index);
  }
  EXPECT_TRUE(add(2, 8191).content);
  EXPECT_FALSE(add(1, 8191).content);
}

// The same record again and again, which takes the fewest bits.
template <class T>
void write_additions(BitWriter& out, size_t count) {
  BitWriter record;
  uint32_t skipped = 0;
  delta::write_edit(record, skipped, delta::Edit::added);
  delta::write_record(record, delta::Edit::added, T{}, T{}, delta::NoExtrapolation{});
  for (; count > 0; --count) out.append(record);
  out.write_flag(false);
}

// The same for a list whose form only its section knows.
template <class T>
void write_blank_additions(BitWriter& out, size_t count, std::vector<T> State::*list,
                           std::string_view tag) {
  State state;
  (state.*list).resize(count);
  for (const Section* section : released_sections().all()) {
    if (section->tag == tag) section->write_delta({State{}, 0, {}}, state, out);
  }
}

ErrorCode error_for_additions(size_t bodies, size_t others, size_t values) {
  BitWriter out;
  const State blank;
  out.write(0, 32);
  released_sections().all().front()->write_delta({blank, 0, {}}, blank, out);
  write_additions<Body>(out, bodies);
  write_additions<Body>(out, bodies);
  write_additions<CachedContact>(out, others);
  write_additions<Body>(out, bodies);
  write_additions<CachedContact>(out, others);
  write_additions<Pair>(out, others);
  write_blank_additions(out, others, &State::players, "PLAY");
  write_blank_additions(out, values, &State::values, "VARS");
  out.write_flag(false);
  return SnapshotReader().read(out.bytes(), nullptr, Tick{}).value().code;
}

TEST(PastALimit, BodiesInASnapshotsList) {
  EXPECT_EQ(error_for_additions(100'000, 0, 0), ErrorCode::out_of_range);
  EXPECT_EQ(error_for_additions(100'001, 0, 0), ErrorCode::malformed);
}

TEST(PastALimit, RecordsInASnapshotsLastListWithEveryOtherFull) {
  EXPECT_EQ(error_for_additions(100'000, 1 << 20, (1 << 20) + 1), ErrorCode::malformed);
}

TEST(PastALimit, ASnapshotsEffects) {
  const State state = *make_state(baseline_settings);
  for (const size_t count : {256, 257}) {
    BitWriter content;
    write_snapshot(content, nullptr, state, hash_state(state), std::vector<TimedEffect>(count));
    EXPECT_EQ(SnapshotReader().read(content.bytes(), nullptr, state.tick).has_value(), count > 256);
  }
}

TEST(PastALimit, BodiesInAState) {
  State state = *make_state({});
  for (uint32_t i = 0; i <= limits::bodies; ++i) {
    state.world.awake.push_back({.id = BodyId{raw(BodyId::first) + i}});
  }
  state.world.next_id = BodyId{200'000};
  EXPECT_EQ(decode_state(encode_state(state)).error().code, ErrorCode::out_of_range);
}

TEST(PastALimit, AMembersNameAndTicket) {
  EXPECT_TRUE(
      decodes(packets::Join{.display_name = std::string(48, 'a'), .ticket = tail_of(1024)}));
  EXPECT_FALSE(decodes(packets::Join{.display_name = std::string(49, 'a')}));
  EXPECT_FALSE(decodes(packets::Join{.ticket = tail_of(1025)}));
}

TEST(PastALimit, ALettersBytes) {
  EXPECT_TRUE(decode_letter(encode_letter(letters::Envelope{.bytes = tail_of(1110)})));
  EXPECT_FALSE(decode_letter(encode_letter(letters::Envelope{.bytes = tail_of(1111)})));
}

TEST(PastALimit, ARequestsSteps) {
  ItemRequest request{1};
  while (request.steps.size() < 16) request.steps.push_back(ItemStep::open(BodyId::first));
  Bytes letter = encode_letter(request);
  EXPECT_TRUE(decode_letter(letter));
  letter[5] = 17;
  write_value(letter, request.steps[0]);
  EXPECT_FALSE(decode_letter(letter));
}

TEST(PastALimit, StreamBytesThatHaveNotBeenRead) {
  StreamReceiver receiver;
  for (uint32_t offset = 0; offset < 1'000'000; offset += 1000) {
    receiver.take({offset, tail_of(1000)});
  }
  EXPECT_EQ(receiver.have(), 32'768U);
}

TEST(PastALimit, AMembersLettersInASecond) {
  static const Parlour game;
  RateLimits rate_limits(game.schema(), Time{}, 2);
  const auto count_taken = [&](const Letter& letter, Time now) {
    rate_limits.refill(now);
    int taken = 0;
    for (int left = 1000; left > 0; --left) taken += rate_limits.take(letter, now) ? 1 : 0;
    return taken;
  };
  EXPECT_EQ(count_taken(letters::Ready{}, Time{}), 60);
  EXPECT_EQ(count_taken(letters::Ready{}, Time{second_us}), 30);
  EXPECT_EQ(count_taken(letters::Envelope{{}, game.wave}, Time{second_us}),
            2 * game.schema().messages[raw(game.wave)].per_second);
}

TEST(PastALimit, LettersThatWaitForAReceipt) {
  static const Parlour game;
  std::optional<Reason> reason;
  Netsim sim(game, *start_match(game), 1, {},
             {.on_leave = [&](const Departure& left) { reason = left.reason; }});
  Netsim::Player& player = sim.add_player();
  sim.run_for(seconds);
  player.asleep_until_us = INT64_MAX;
  for (int left = 20'000; left > 0; --left) sim.room()->send(game.notice, {Identity::server});
  sim.run_for(50 * ms);
  EXPECT_EQ(reason, Reason::timed_out);
}

}  // namespace
}  // namespace actionnet::testing
