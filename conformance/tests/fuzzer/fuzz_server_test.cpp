// `fuzz server`, against servers of these tests' own on loopback. Nothing here judges timing.

#include "fuzzer/server/fuzz_session.hpp"
#include "tests/support/background.hpp"

namespace actionnet::kit {
namespace {

class FuzzServer : public Workbench {
 protected:
  Ran fuzz(const std::string& address, Words args) const {
    args.insert(args.begin(), {"fuzz", "server", address, "--json", "--least-on-time", "0", "--out",
                               path("found")});
    Ran ran = actionnet(args);
    ran.report = parse_json(ran.out).value_or(Json{});
    return ran;
  }

  void expect_caught_and_reproduced(const std::string& fault, const std::string& stall_s) const {
    Background first({program("faulty-server"), fault});
    Ran ran = fuzz(first.address, {"--seed", "1", "--seconds", "30", "--stall", stall_s});
    ASSERT_EQ(ran.status, Exit::failed) << ran.out << ran.err;
    EXPECT_EQ(ran.report["failures"][0]["kind"], fault);

    Background second({program("faulty-server"), fault});
    ran = fuzz(second.address, {"--resend", ran.report["failures"][0]["file"], "--stall", stall_s});
    ASSERT_EQ(ran.status, Exit::failed) << ran.out << ran.err;
    EXPECT_EQ(ran.report["failures"][0]["kind"], fault);
  }
};

TEST_F(FuzzServer, FindsNothingInARoomsServerAndLeavesNoFile) {
  Background server({program("actionnet"), "serve", "--game", "tag"});
  const Ran ran =
      fuzz(server.address, {"--seed", "1", "--seconds", "3", "--rate", "300", "--stall", "9"});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out << ran.err;
  int64_t packets = 0;
  for (const Json& stage : ran.report["packets"]) {
    for (const Json& count : stage) packets += count.get<int64_t>();
  }
  EXPECT_GT(packets, 0);
  EXPECT_LE(packets, 3.2 * 300);
  EXPECT_FALSE(std::filesystem::exists(path("found")));
  EXPECT_EQ(server.stop(), "exited with status 0");
}

TEST_F(FuzzServer, CatchesACrashAndItsPacketsReproduceIt) {
  expect_caught_and_reproduced("crash", "2");
}
TEST_F(FuzzServer, CatchesAStallAndItsPacketsReproduceIt) {
  expect_caught_and_reproduced("stall", "2");
}
TEST_F(FuzzServer, CatchesADesyncAndItsPacketsReproduceIt) {
  expect_caught_and_reproduced("desync", "9");
}

TEST_F(FuzzServer, RefusesAnAddressOutsideLoopbackBeforeItOpensASocket) {
  // Even without the guard, the file that is missing would end the command first.
  const Ran ran = fuzz("192.0.2.1:9050", {"--resend", path("missing.jsonl")});
  EXPECT_EQ(ran.status, Exit::bad_input);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("not on loopback"), HasSubstr("--my-server")));
}

TEST_F(FuzzServer, NamesWhatIsWrongWithAFileOfPackets) {
  for (const auto& [text, complaint] :
       {std::pair{"hello\n", "not a file that `fuzz server` saved"},
        {"{\"packets_format\":2}\n", "format 2"},
        {"{\"packets_format\":1}\r\n\r\n", "holds no packets"},
        {"{\"packets_format\":1}\n{\"stage\":\"flying\"}\n", "p.jsonl:2"}}) {
    const Ran ran = fuzz("127.0.0.1:9", {"--resend", write("p.jsonl", text)});
    EXPECT_EQ(ran.status, Exit::bad_input);
    EXPECT_THAT(ran.err, HasSubstr(complaint));
  }
}

TEST(SavedPackets, AreSentAgainWithTheNewChallengeAndTicks) {
  const ServerFacts now{.challenge = 900, .tick = Tick{70'000}};
  const auto again = [&](const Packet& packet) {
    return brought_up_to_date({.tick = Tick{100}, .bytes = {encode_packet(packet)}}, 50, now);
  };
  EXPECT_EQ(again(packets::Spawn{51}), encode_packet(packets::Spawn{901}));
  EXPECT_EQ(again(packets::Resync{Tick{97}}), encode_packet(packets::Resync{Tick{69'997}}));
  EXPECT_EQ(again(packets::Inputs{7, ShortTick{99}, ShortTick{103}}),
            encode_packet(packets::Inputs{7, shorten(Tick{69'999}), shorten(Tick{70'003})}));
  EXPECT_EQ(brought_up_to_date({.bytes = {{6, 1}}}, 50, now), (Bytes{6, 1}));
}

}  // namespace
}  // namespace actionnet::kit
