#include "actionnet/internal/sealing/channel.hpp"

#include <set>

#include "support/sealing.hpp"

namespace actionnet::testing {
namespace {

using sealing::Channel;

class ASealedChannel : public ::testing::Test {
 protected:
  Bytes sealed(const Bytes& content = {1, 2, 3}) {
    const std::span<const uint8_t> datagram = *sender.seal(false, content);
    return {datagram.begin(), datagram.end()};
  }
  bool opens(const Bytes& datagram) { return receiver.open(datagram).has_value(); }

  const Secret there = key_number(1).secret();
  const Secret back = key_number(2).secret();
  Channel sender{{there, back}, 300};
  Channel receiver{{back, there}, 300};
};

TEST_F(ASealedChannel, Adds20BytesToAPacketOfAnySize) {
  for (const size_t size : {size_t{0}, size_t{1}, limits::packet_bytes}) {
    const Bytes content(size, 7);
    const Bytes datagram = sealed(content);
    EXPECT_EQ(datagram.size(), size + 20);
    EXPECT_THAT(receiver.open(datagram)->content, ::testing::ElementsAreArray(content));
  }
  EXPECT_FALSE(sender.seal(false, Bytes(limits::packet_bytes + 1)));
}

TEST_F(ASealedChannel, RefusesADatagramWithAnyBitChangedAndStillOpensTheRealOne) {
  const Bytes real = sealed();
  for (size_t bit = 0; bit < 8 * real.size(); ++bit) {
    Bytes changed = real;
    changed[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    EXPECT_FALSE(opens(changed)) << bit;
  }
  EXPECT_FALSE(sender.open(real)) << "sent back to its sender";
  EXPECT_TRUE(opens(real));
}

TEST_F(ASealedChannel, OpensEachOfTheLast1024DatagramsOnceInAnyOrder) {
  std::vector<Bytes> all(1025);
  for (Bytes& one : all) one = sealed();
  for (size_t i = 1024; i >= 1; --i) EXPECT_TRUE(opens(all[i])) << i;
  for (const Bytes& one : all) EXPECT_FALSE(opens(one));
}

TEST_F(ASealedChannel, NeverSealsTheSameContentAlikeAcrossThreeKeys) {
  std::set<Bytes> seen;
  for (int i = 0; i < 140'000; ++i) {
    const Bytes datagram = sealed();
    ASSERT_TRUE(seen.insert(datagram).second) << i;
    ASSERT_TRUE(i % 100 != 0 || opens(datagram)) << i;
  }
}

TEST_F(ASealedChannel, HasAnotherKeyAfter65536Datagrams) {
  Channel with_the_old_key({there, back}, 300, 65'536);
  sender.skip(65'536);
  EXPECT_THAT(*with_the_old_key.seal(false, Bytes{1, 2, 3}),
              ::testing::Not(::testing::ElementsAreArray(sealed())));
}

TEST_F(ASealedChannel, StopsBeforeItsCounterRunsOut) {
  Channel old({there, back}, 300, (uint64_t{1} << 48) - 1);
  EXPECT_TRUE(old.seal(false, Bytes{1}));
  EXPECT_FALSE(old.seal(false, Bytes{1}));
}

}  // namespace
}  // namespace actionnet::testing
