// Each way in which the judge of the net layer must fail a port.

#include "runner/judging/packet_rules.hpp"

#include "actionnet/internal/games/drill.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "adapter/games.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

// Empty if it passes.
std::string violation(const char* side, const std::vector<Bytes>& sent, const char* rules = "{}") {
  PacketJudge judge;
  judge.check({side, Json::array({"n", to_json(id_of(Drill().schema()))})}, {});
  Step step{"net.advance", Json::array({"n"})};
  step.packet_rules = Json::parse(rules);
  Json list = Json::array();
  for (const Bytes& bytes : sent) list.push_back({{"peer", 2}, {"bytes", to_hex(bytes)}});
  const std::optional<Mismatch> found = judge.check(step, {Json{{"packets", list}}});
  return found ? found->expected + " / " + found->actual : "";
}

TEST(PacketRules, AskForSomeForNoneOrForAll) {
  const std::vector sent{encode_packet(packets::Ping{1}), encode_packet(packets::Ping{5})};
  const auto judged = [&](const char* rules) { return violation("net.server", sent, rules); };
  EXPECT_EQ(judged(R"({"some": [{"peer": 2, "ping": {"sequence": 5}}], "none": [{"peer": 3}],
                       "all": [{"ping": {"sequence": {"between": [1, 5]}}}, {"pong": {}}]})"),
            "");
  EXPECT_THAT(judged(R"({"some": [{"pong": {}}]})"), HasSubstr("only 2 × ping to peer 2"));
  EXPECT_THAT(judged(R"({"some": [{"ping": {"sequence": 2}}]})"), HasSubstr("none among 2"));
  EXPECT_THAT(judged(R"({"none": [{"peer": 2}]})"), HasSubstr(R"("sequence":1)"));
  EXPECT_THAT(judged(R"({"all": [{"ping": {"sequence": {"between": [1, 4]}}}]})"),
              HasSubstr(R"("sequence":5)"));
}

TEST(PacketRules, AskForExactlyThesePacketsInOrder) {
  const std::vector sent{encode_packet(packets::Ping{1}), encode_packet(packets::Spawned{})};
  const auto judged = [&](const char* rules) { return violation("net.server", sent, rules); };
  EXPECT_EQ(judged(R"({"exactly": [{"ping": {}}, {"peer": 2, "spawned": {}}]})"), "");
  EXPECT_THAT(judged(R"({"exactly": [{"spawned": {}}, {"ping": {}}]})"),
              HasSubstr(R"({"spawned":{}} / {"peer":2,"ping")"));
  EXPECT_THAT(judged(R"({"exactly": [{"ping": {}}]})"), HasSubstr("no more packets / "));
  EXPECT_THAT(judged(R"({"exactly": [{}, {}, {}]})"), HasSubstr(" / no more packets"));
}

TEST(PacketRules, AlwaysAskForPacketsThatAPeerCanFollow) {
  const Bytes neutral{0};
  const Bytes pressed{0b011};
  const auto inputs = [](const Bytes& run) {
    return encode_packet(packets::Inputs{.last = ShortTick{9}, .count = 1, .bytes = {run}});
  };
  EXPECT_THAT(violation("net.server", {{99}}), HasSubstr(": 63"));
  EXPECT_THAT(violation("net.server", {inputs(neutral)}), HasSubstr("only the other side"));
  EXPECT_THAT(
      violation("net.server", {encode_packet(packets::Snapshot{Tick{9}, 2, 0, 1, {neutral}})}),
      HasSubstr("tick 7, which this peer was never sent"));
  EXPECT_EQ(violation("net.client", {inputs(pressed), inputs(pressed)}), "");
  EXPECT_THAT(violation("net.client", {inputs(neutral), inputs(pressed)}),
              HasSubstr("input for tick 9 is not the one that it sent before"));
}

}  // namespace
}  // namespace actionnet::kit
