#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class NetsimCommand : public Workbench {
 protected:
  Ran netsim(Words args, const Games& games = {}) const {
    args.insert(args.begin(), {"netsim", "--reports", path("reports")});
    Ran ran = actionnet_with(games, args);
    ran.report = parse_json(ran.out).value_or(Json{});
    return ran;
  }
};

TEST_F(NetsimCommand, GivesTheFixedFiguresAndTheSameForTheSameSeed) {
  const auto play = [&](const char* seed) {
    return netsim({"--game", "soccer", "--clients", "3", "--rtt", "100", "--jitter", "10", "--loss",
                   "2", "--seconds", "10", "--seed", seed, "--replication", "inputs", "--json"});
  };
  Ran ran = play("5");
  ASSERT_EQ(ran.status, Exit::passed) << ran.err;
  EXPECT_EQ(ran.report["joined"], 3);
  EXPECT_EQ(ran.report["dropped"], 0);
  EXPECT_EQ(ran.report["desyncs"], 0);
  EXPECT_GT(ran.report["inputs_on_time"], 0.995);
  EXPECT_NEAR(ran.report["lead_ticks"], 2, 1);
  EXPECT_NEAR(ran.report["rtt_ms"], 100, 10);
  EXPECT_NEAR(ran.report["down_bytes_per_s"], 2500, 400);
  EXPECT_NEAR(ran.report["up_bytes_per_s"], 2200, 200);
  EXPECT_EQ(play("5").out, ran.out);
  EXPECT_NE(play("6").out, ran.out);
  EXPECT_FALSE(std::filesystem::exists(path("reports")));
}

TEST_F(NetsimCommand, PlaysTagWhoseBotsComeBackAfterALongBlackout) {
  Ran ran = netsim(
      {"--game", "tag", "--clients", "3", "--seconds", "25", "--blackout", "5:14", "--json"});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out;
  EXPECT_EQ(ran.report["returns"], 3);
  EXPECT_EQ(ran.report["rounds"], 1);
  EXPECT_LT(ran.report.at("slowest_handshake_s"), 1)
      << "which is of the first, and has no blackout in it";
}

TEST_F(NetsimCommand, SumsItsRuns) {
  Ran ran = netsim({"--clients", "2", "--seconds", "2", "--runs", "3", "--json"});
  EXPECT_EQ(ran.report["joined"], 6);
  EXPECT_NEAR(ran.report["up_bytes_per_s"], 2500, 400) << "which is still for each client";
}

TEST_F(NetsimCommand, SaysHowLongInputsWereLateAfterAnIncident) {
  const auto recovery_s = [&](Words args) {
    args.insert(args.end(), {"--clients", "2", "--rtt", "50", "--seconds", "10", "--json"});
    return netsim(args).report.value("recovery_s", -1.0);
  };
  EXPECT_EQ(recovery_s({}), -1);
  EXPECT_EQ(recovery_s({"--rtt-at", "3:20"}), 0);
  EXPECT_NEAR(recovery_s({"--rtt-at", "3:300"}), 1.2, 0.7);
  EXPECT_NEAR(recovery_s({"--blackout", "3:3"}), 0.7, 0.6) << "which counts from its end";
}

TEST_F(NetsimCommand, FailsAndSaysWhyIfNobodyJoinsOrSomeoneIsDropped) {
  Ran ran = netsim({"--clients", "2", "--loss", "100%", "--seconds", "12"});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("2 clients: The server did not answer"),
                             HasSubstr("Failed: 2 clients did not join")));
  ran = netsim({"--clients", "1", "--blackout", "2:11", "--seconds", "14", "--json"});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_EQ(ran.report["dropped"], 1);
  EXPECT_LT(ran.report["inputs_on_time"], 0.2);
}

TEST_F(NetsimCommand, FailsIfTooFewInputsAreOnTime) {
  const auto play = [&](const char* least) {
    return netsim(
        {"--clients", "1", "--blackout", "2:2", "--seconds", "8", "--least-on-time", least});
  };
  EXPECT_EQ(play("50").status, Exit::passed);
  EXPECT_THAT(play("99").out, HasSubstr("Failed: under 99% of the inputs on time."));
}

TEST_F(NetsimCommand, CorruptsAgainOnlyOnceTheLastDamageIsHealed) {
  Ran ran =
      netsim({"--clients", "1", "--seconds", "6", "--corrupt", "1", "--corrupt", "1", "--json"});
  EXPECT_EQ(ran.report["healed"], 2);
}

TEST_F(NetsimCommand, SavesAReportOfACorruptionThatDiffOpens) {
  for (const std::string way : {"state", "inputs"}) {
    Ran ran = netsim(
        {"--clients", "2", "--corrupt", "4", "--seconds", "7", "--replication", way, "--json"});
    EXPECT_EQ(ran.status, Exit::passed) << ran.out;
    EXPECT_EQ(ran.report["desyncs"], 1);
    ASSERT_EQ(ran.report["reports"].size(), 1);
    const Ran opened = actionnet({"diff", ran.report["reports"][0]});
    EXPECT_EQ(opened.status, Exit::failed);
    EXPECT_THAT(opened.out, HasSubstr("\"ball\" mass: 499 on the client, 500 on the server"));
    if (way == "inputs") {
      EXPECT_THAT(opened.out, HasSubstr("this build reproduces the server"));
    }
  }
}

// Its count is shared by the server and every client, as no two machines' would be.
class Leaky : public Game {
 public:
  Leaky() : Game({.name = "<b>leaky</b>", .max_players = 2}) {}
  void before_physics(Simulation& sim) const override { sim.set(noted_, ++count_); }

 private:
  WorldVariable noted_ = add_world_variable("noted");
  mutable int32_t count_ = 0;
};

TEST_F(NetsimCommand, FailsAGameThatKeepsStateOutsideItsWorld) {
  const Leaky game;
  for (const char* way : {"inputs", "state"}) {
    Ran ran = netsim({"--replication", way, "--seconds", "15", "--json"}, {&game});
    EXPECT_EQ(ran.status, Exit::failed) << way;
    EXPECT_GT(ran.report["desyncs"], 8);
    ASSERT_EQ(ran.report["reports"].size(), 8);
    EXPECT_THAT(actionnet({"diff", ran.report["reports"][0]}).out, HasSubstr("noted"));
  }
}

TEST_F(NetsimCommand, PlotsOnOnePageAndRecordsAReplay) {
  const Game game({.name = "<b>leaky</b>", .max_players = 2});
  const Ran ran = netsim(
      {"--seconds", "8", "--blackout", "2:1", "--rtt-at", "4:300", "--html", path("page.html")},
      {&game});
  ASSERT_EQ(ran.status, Exit::passed) << ran.err;
  EXPECT_THAT(read_text(path("page.html")),
              AllOf(HasSubstr("Round trip"), HasSubstr("Lead"), HasSubstr("Rollbacks"),
                    HasSubstr("Bandwidth"), HasSubstr("a blackout of 1 s"),
                    HasSubstr("&#60;b&#62;leaky"), Not(HasSubstr("<b>")), Not(HasSubstr("nan"))));

  ASSERT_EQ(netsim({"--seconds", "3", "--record", path("m.replay")}).status, Exit::passed);
  EXPECT_THAT(actionnet({"replay", path("m.replay")}).out, HasSubstr("Verified"));
  EXPECT_THAT(actionnet({"diff", path("m.replay")}).err, HasSubstr("not a desync report"));
}

TEST_F(NetsimCommand, NamesWhatIsWrongWithItsFlags) {
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"--game", "socer"}, "it has drill, parlour, soccer, tag"},
      {{"--game", "drill", "--clients", "5"}, "drill has 4 seats"},
      {{"--loss", "101"}, "--loss: 101 is not a number from 0 to 100"},
      {{"--loss", "90", "--burst", "2"}, "lose at most 66.6%"},
      {{"--html", path("./a"), "--record", path("a")}, "another output"},
      {{"--rtt", "nan"}, "--rtt: nan is not a number"},
      {{"--rtt", "1s"}, "--rtt: 1s is not a number"},
      {{"--seconds", "0"}, "--seconds: 0 is not"},
      {{"--replication", "input"}, "{state,inputs}"},
      {{"--send-rate", "61"}, "only 60 ticks a second"},
      {{"--blackout", "3"}, "two numbers, as AT:SECONDS"},
      {{"--corrupt", "60"}, "lasts only 60 s"},
      {{"--input-delay", "13"}, "the most is 12"},
      {{"--runs", "2", "--html", "x"}, "excludes"},
      {{"--record", write("notes.txt", "mine")}, "this is not a replay"}};
  for (const auto& [args, words] : mistakes) {
    const Ran ran = netsim(args);
    EXPECT_EQ(ran.status, Exit::bad_input) << words;
    EXPECT_THAT(ran.err, HasSubstr(words));
  }
  EXPECT_EQ(read_text(path("notes.txt")), "mine");
}

}  // namespace
}  // namespace actionnet::kit
