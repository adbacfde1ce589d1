// The documentation's game, from a recorded match to a certificate; and builds of it that go wrong.

#include <regex>

#include "actionnet/games/soccer.hpp"
#include "actionnet/internal/games/drill.hpp"
#include "sumo.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class AnOwnGame : public Workbench {
 protected:
  void SetUp() override {
    ASSERT_EQ(run_program({program("sumo-play"), replay}), 0);
    ASSERT_EQ(run_program({program("sumo-kit"), "generate", replay, "--out", path("vectors")}), 0);
  }

  static int run_program(const Words& words) {
    std::string line;
    for (const std::string& word : words) line += shell_quoted(word) + " ";
    return std::system((line + "> /dev/null").c_str());
  }

  const std::string replay = path("match.replay");
};

TEST_F(AnOwnGame, CertifiesItsRecordedMatchThroughItsAdapter) {
  Ran ran = certify({"--", program("sumo-adapter")});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out;
  EXPECT_THAT(ran.out, HasSubstr("Certified for shapes"));
  EXPECT_EQ(ran.report["port"]["games"][0], to_json(id_of(sumo::Sumo().schema())));
}

TEST_F(AnOwnGame, IsNamedByAnAdapterOrACommandThatLacksIt) {
  const Ran ran = certify({"--", program("actionnet-adapter")});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, HasSubstr("the game \"sumo\""));
  EXPECT_THAT(actionnet({"replay", replay}).err,
              AllOf(HasSubstr("\"sumo\""), HasSubstr("--oracle")));
}

TEST_F(AnOwnGame, IsPlayedByAnOracleForACommandThatLacksIt) {
  const std::string oracle = "env 'A=b c' \"" + program("sumo-adapter") + "\"";
  EXPECT_EQ(
      actionnet({"replay", replay, "--oracle", oracle, "--to", "99", "--html", path("a.html")})
          .status,
      Exit::passed);
  EXPECT_THAT(read_text(path("a.html")), HasSubstr("wrestler.3"));
  EXPECT_EQ(actionnet({"generate", replay, "--out", path("vectors"), "--check", "--oracle", oracle})
                .status,
            Exit::passed);
  EXPECT_EQ(actionnet({"replay", replay, "--oracle", path("nothing")}).status, Exit::unreachable);
}

TEST_F(AnOwnGame, WithAnotherSchemaIsToldSoInsteadOfDrifting) {
  struct Grown : sumo::Sumo {
    const PlayerVariable wins = add_player_variable("wins");
  } const grown;
  const Ran verified = actionnet_with({&grown}, {"replay", replay});
  EXPECT_EQ(verified.status, Exit::failed);
  EXPECT_THAT(verified.out, HasSubstr("variables.count is 3 here and 2 there"));
  EXPECT_EQ(certify({}, {&grown}).report["failures"][0]["clause"], "rollback.schema");
}

// Its cooldown is a tick short from the moment of the first dash.
class HastySumo : public sumo::Sumo {
  void before_physics(Simulation& sim) const override {
    Sumo::before_physics(sim);
    for (const Player& player : sim.players()) {
      if (sim.get(cooldown, player.seat) == 60) sim.add(cooldown, player.seat, -1);
    }
  }
};

TEST_F(AnOwnGame, WithOtherRulesFailsAtATickAndFieldThatAnOracleFinds) {
  const HastySumo hasty;
  Json failure = certify({"--oracle", program("sumo-adapter")}, {&hasty}).report["failures"][0];
  EXPECT_THAT(failure["field"].get<std::string>(),
              ::testing::MatchesRegex("player . variables.cooldown"));
  EXPECT_EQ(failure["expected"], "60");
  EXPECT_EQ(failure["actual"], "59");
  EXPECT_THAT(actionnet_with({&hasty}, {"replay", replay}).out,
              HasSubstr("at tick " + dump(failure["tick"]) + ","));

  Json without = certify({}, {&hasty}).report["failures"][0];
  EXPECT_EQ(without["tick"], failure["tick"]);
  EXPECT_THAT(dump(without["note"]), AllOf(HasSubstr("rules have changed"), HasSubstr("--oracle")));
}

TEST_F(AnOwnGame, ThatTheCommandLacksStillFailsAtATick) {
  const HastySumo hasty;
  const std::string scenario =
      "game = \"sumo\"\nticks = 9\n[[player]]\n[[input]]\nplayer = 1\ntick = 7\npress = "
      "[\"dash\"]\n";
  ASSERT_EQ(actionnet_with({&hasty},
                           {"generate", write("hasty.toml", scenario), "--out", path("vectors")})
                .status,
            Exit::passed);
  Json failure =
      certify({"--filter", "hasty", "--", program("sumo-adapter")}).report["failures"][0];
  EXPECT_EQ(failure["tick"], 7);
  EXPECT_THAT(dump(failure["note"]), HasSubstr("--oracle"));
}

TEST(TheWalkthrough, QuotesTheExampleAsItIs) {
  const auto squeezed = [](const std::string& text) {
    return std::regex_replace(text, std::regex("\\s+"), "");
  };
  std::string sources;
  for (const char* file : {"sumo.hpp", "play.cpp", "adapter.cpp", "CMakeLists.txt"}) {
    sources += squeezed(read_text(source_dir / "docs/sumo" / file));
  }
  const std::vector<std::string> quotes = code_blocks("docs/own-game.md", "cpp");
  for (const std::string& quote : quotes) {
    EXPECT_NE(sources.find(squeezed(quote)), std::string::npos) << quote;
  }
  EXPECT_GE(quotes.size(), 4);
}

class WrongSoccer : public Workbench {
 protected:
  Json failure_of(const Soccer& port) {
    use_vectors({"games/soccer-goals"});
    return certify({"--oracle", program("actionnet-adapter")}, {&port}).report["failures"][0];
  }
};

TEST_F(WrongSoccer, WhoseLogicGivesOtherCommandsFailsAtThem) {
  struct Unrefereed : Soccer {
    std::unique_ptr<LogicHandler> make_logic() const override { return nullptr; }
  };
  Json failure = failure_of(Unrefereed());
  EXPECT_EQ(failure["clause"], "games.logic");
  EXPECT_EQ(failure["tick"], 1);
  EXPECT_EQ(failure["field"], "commands[0]");
}

TEST_F(WrongSoccer, WhoseRulesEmitOtherEffectsFailsAtThem) {
  struct Noisy : Soccer {
    void command(Simulation& sim, const GameCommand& given) const override {
      if (given.command == goal) sim.emit({whistled});
      Soccer::command(sim, given);
    }
  };
  Json failure = failure_of(Noisy());
  EXPECT_EQ(failure["tick"], 162);
  EXPECT_EQ(failure["field"], "effects[0]");
}

using WrongDrill = Workbench;

TEST_F(WrongDrill, InAPredictorIsNarrowedToTheFieldOfTheStateThatDiffers) {
  struct Forgetful : Drill {
    void before_physics(Simulation& sim) const override {
      Drill::before_physics(sim);
      sim.set(cooldown, Seat{2}, 0);
    }
  } const port;
  use_vectors({"rollback/reconcile"});
  Json failure =
      certify({"--filter", "cancelled-spawn", "--oracle", program("actionnet-adapter")}, {&port})
          .report["failures"][0];
  EXPECT_EQ(failure["tick"], 3);
  EXPECT_EQ(failure["field"], "player 2 variables.cooldown");
  EXPECT_THAT(dump(failure["note"]), HasSubstr("ghost"));
}

}  // namespace
}  // namespace actionnet::kit
