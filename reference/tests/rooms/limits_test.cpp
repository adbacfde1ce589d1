// The bounds on what a room sends and believes.

#include "actionnet/internal/rooms/membership_impl.hpp"
#include "actionnet/internal/rooms/rate_limits.hpp"
#include "actionnet/internal/rooms/rewind_buffer.hpp"
#include "actionnet/internal/rooms/stream.hpp"
#include "rooms/messages/room_channel.hpp"
#include "support/rooms.hpp"

namespace actionnet::testing {
namespace {

// Of a full window that never gets a receipt.
int64_t bytes_sent_in(int64_t duration_us, int32_t bytes_per_s) {
  StreamSender sender(bytes_per_s, Time{});
  for (int i = 0; i < 40; ++i) sender.add(Bytes(1000));
  int64_t sent = 0;
  for (int64_t now_us = 0; now_us < duration_us; now_us += 5 * ms) {
    sender.send(time_from_us(now_us), ms, nullptr, [&](const packets::Stream& piece) {
      sent += static_cast<int64_t>(piece.bytes.size());
    });
  }
  return sent;
}

TEST(AStream, KeepsToItsRate) {
  EXPECT_LE(magnitude(bytes_sent_in(10 * seconds, 4000) - 40'000), 2000);
}

TEST(AStream, RepeatsEverLessOftenToOneWhoDoesNotAnswerButAtLeastEveryTwoSeconds) {
  const int64_t windows = bytes_sent_in(10 * seconds, 100'000'000) / int64_t{limits::stream_window};
  EXPECT_GE(windows, 6);
  EXPECT_LE(windows, 12);
}

TEST(AnAllowance, IsFullAfterLongerThanTheClockTakesToWrap) {
  RateLimits rate_limits(parlour().schema(), Time{}, 1);
  const Letter wave = letters::Envelope{{}, parlour().wave};
  ASSERT_TRUE(rate_limits.take(wave, Time{}));
  constexpr int64_t idle_us = int64_t{40} * 60 * seconds;
  for (int64_t now_us = 0; now_us < idle_us; now_us += seconds) {
    rate_limits.refill(time_from_us(now_us));
  }
  EXPECT_TRUE(rate_limits.take(wave, time_from_us(idle_us)));
}

TEST(AClaim, CannotReachPastTheCapByReckoningThatNeverHappens) {
  RewindBuffer past(10);
  for (uint32_t tick = 1; tick <= 30; ++tick) {
    State state = *start_match(parlour());
    state.tick = Tick{tick};
    past.keep(std::make_shared<const State>(std::move(state)));
  }
  EXPECT_TRUE(past.rewind({Tick{14}, 0, UINT16_MAX}, Tick{30}, one).is_exact);
  EXPECT_FALSE(past.rewind({Tick{13}, 0, UINT16_MAX}, Tick{30}, one).is_exact);
}

TEST(AChoice, CannotBeHiddenSinceTheRosterHasIt) {
  struct Masquerade : RoomGame {
    Masquerade() : RoomGame({.name = "masquerade", .max_players = 2}) {
      seen_by(Audience::owner, add_choice("mask", 2).variable);
    }
  };
  EXPECT_THAT(message_of(check_schema(Masquerade().schema())), HasSubstr("mask"));
}

TEST(AMember, IsGivenNoMessageFromOneWhoIsNotInItsRoster) {
  std::vector<Identity> senders;
  Membership::Impl me(
      parlour(), {},
      {.on_message = [&](const Message& message) { senders.push_back(message.from); }}, Time{});
  me.receive(letters::Pass{Identity{1}});
  me.receive(Member{Identity{1}});
  me.receive(Round{});
  const Bytes empty_wave = *encode_values(parlour().schema(), parlour().wave, {Bytes{}});
  for (const Identity from : {Identity::server, Identity{1}, Identity{2}}) {
    me.receive(letters::Envelope{from, parlour().wave, {empty_wave}});
  }
  EXPECT_THAT(senders, ElementsAre(Identity::server, Identity{1}));
  EXPECT_FALSE(me.api.has_returned());
}

// A member whose request 1 is waiting, and whose ghost is at tick 10.
class AWaitingMember : public ::testing::Test {
 protected:
  AWaitingMember() {
    me.receive(letters::Pass{Identity{1}});
    me.receive(Round{});
    ghost.tick = Tick{10};
    me.update(&ghost, Time{});
    EXPECT_TRUE(me.api.request({ItemStep::open(BodyId{5})}));
  }
  void note_answers(const InventoryNews& news) {
    for (const ItemAnswer& answer : news.answers) answered.push_back(answer.number);
  }

  std::vector<uint32_t> answered;
  State ghost = *start_match(parlour());
  Membership::Impl me{
      parlour(), {}, {.on_inventory = [this](const auto& news) { note_answers(news); }}, Time{}};
};

TEST_F(AWaitingMember, GetsItsAnswerOnceEvenAfterOneThatItDidNotAskFor) {
  me.receive(letters::Answers{Tick{11}, {ItemAnswer{7}, ItemAnswer{1}, ItemAnswer{1}}});
  ghost.tick = Tick{11};
  me.update(&ghost, Time{});
  EXPECT_THAT(answered, ElementsAre(1));
}

TEST_F(AWaitingMember, GetsAnAnswerThatItsGhostAlreadyShowsInTheNextUpdate) {
  me.receive(letters::Answers{Tick{10}, {ItemAnswer{1}}});
  me.update(&ghost, Time{});
  EXPECT_THAT(answered, ElementsAre(1));
}

class AnOrderedNote : public ::testing::Test {
 protected:
  bool is_accepted(uint32_t sequence, bool is_allowed = true) {
    const Bytes values = *encode_values(parlour().schema(), parlour().point, {0, Moment{}});
    const packets::Note note{sequence, Identity::server, parlour().point, {values}};
    return channel_.take(note, [&](const Letter& /*letter*/) { return is_allowed; })->has_value();
  }

 private:
  Outbox outbox_;
  Endpoint endpoint_{outbox_, PeerId{2}, Time{}};
  RoomChannel channel_{parlour().schema(), endpoint_, true, 1000, Time{}};
};

TEST_F(AnOrderedNote, IsAcceptedWithAnySequenceIfItIsTheFirst) {
  EXPECT_TRUE(is_accepted(3'000'000'000));
  EXPECT_FALSE(is_accepted(3'000'000'000));
}

TEST_F(AnOrderedNote, IsJudgedAgainstTheLastThatWasAcceptedAndNotOneThatWasIgnored) {
  EXPECT_FALSE(is_accepted(5, false));
  EXPECT_TRUE(is_accepted(4));
  EXPECT_FALSE(is_accepted(3));
  EXPECT_FALSE(is_accepted(5));
}

}  // namespace
}  // namespace actionnet::testing
