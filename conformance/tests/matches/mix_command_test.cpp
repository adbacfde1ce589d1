#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class MixCommand : public Workbench {
 protected:
  static Ran mix(const std::string& server, const std::string& client, Words args = {}) {
    const auto command = [](const std::string& name) {
      return name == "reference" ? name : shell_quoted(program(name));
    };
    args.insert(args.begin(), {"mix", "--server", command(server), "--client", "reference",
                               "--client", command(client), "--seconds", "8", "--loss", "10"});
    Ran ran = actionnet(args);
    ran.report = parse_json(ran.out).value_or(Json{});
    return ran;
  }
};

TEST_F(MixCommand, ComparesEverySidesHashesWithEitherReplication) {
  for (const char* replication : {"inputs", "state"}) {
    Ran ran =
        mix("actionnet-adapter", "actionnet-adapter", {"--replication", replication, "--json"});
    ASSERT_EQ(ran.status, Exit::passed) << ran.out << ran.err;
    EXPECT_EQ(ran.report["ticks"], 480);
    ASSERT_EQ(ran.report["sides"].size(), 3);
    for (const Json& side : ran.report["sides"]) EXPECT_GT(side["compared"], 150);
  }
}

TEST_F(MixCommand, BlamesAClientThatComputesOtherBits) {
  const Ran ran = mix("reference", "mutant-floor-division");
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("Failed, client 2"), Not(HasSubstr("Failed, client 1")),
                             Not(HasSubstr("Failed, server"))));
}

TEST_F(MixCommand, BlamesAServerThatDoesAndLeavesAReplayThatShowsIt) {
  const Ran ran =
      mix("mutant-floor-division", "mutant-floor-division", {"--record", path("m.replay")});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, HasSubstr("Failed, server"));
  EXPECT_TRUE(std::filesystem::exists(path("m.replay")));
}

TEST_F(MixCommand, RecordsAReplayThatVerifies) {
  ASSERT_EQ(mix("reference", "reference", {"--record", path("m.replay")}).status, Exit::passed);
  EXPECT_EQ(actionnet({"replay", path("m.replay")}).status, Exit::passed);
}

TEST_F(MixCommand, FailsIfAClientNeverGetsIn) {
  const Ran ran = actionnet({"mix", "--client", "reference", "--seconds", "2", "--loss", "100"});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, HasSubstr("greeting"));
}

TEST_F(MixCommand, SaysWhatItCannotDo) {
  EXPECT_THAT(mix("reference", "no-such-program").err, HasSubstr("no-such-program"));
  EXPECT_THAT(mix("reference", "reference", {"--game", "tag"}).err, HasSubstr("another view"));
  EXPECT_THAT(mix("reference", "reference", {"--replication", "state", "--record", path("m")}).err,
              HasSubstr("--replication inputs"));
}

}  // namespace
}  // namespace actionnet::kit
