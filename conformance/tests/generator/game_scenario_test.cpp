#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

using GameScenarios = Workbench;

constexpr const char* two_pawns = "game = \"drill\"\nticks = 30\n[[player]]\ncount = 2\n";

TEST_F(GameScenarios, ScriptPlayersInputsAndCommands) {
  const std::string scenario = two_pawns + std::string(R"([[player]]
join = 5
leave = 9
[[input]]
player = 1
tick = 3
press = ["fire"]
[[input]]
player = 1
tick = 20
until = 30
press = ["fire"]
[[command]]
tick = 6
command = "reward"
args = [3, 1000]
[[command]]
tick = 30
player = 2
position = [300, 20]
[[command]]
tick = 30
variable = "life"
player = 2
value = -4
[[command]]
tick = 30
spawn = "post"
position = [9, 9]
)");
  const Ran ran = actionnet({"run", write("s.toml", scenario), "--json"});
  ASSERT_EQ(ran.status, Exit::passed) << ran.err;
  Json result = Json::parse(ran.out);
  EXPECT_EQ(result["variables"]["shots"], 2);
  EXPECT_GE(result["variables"]["bank"], 1100);
  ASSERT_EQ(result["players"].size(), 2);
  EXPECT_GE(result["players"][0]["variables"]["hits"], 1);
  Json& pawn = result["bodies"][3];
  EXPECT_EQ(pawn["name"], "pawn.2");
  EXPECT_EQ(pawn["position"], Json::array({300, 20}));
  EXPECT_EQ(pawn["variables"]["life"], -4);
  EXPECT_EQ(result["bodies"].back()["name"], "post");
}

TEST_F(GameScenarios, AndTheirReplaysBecomeVectorsThatEndOnTheSameHash) {
  const std::string scenario =
      write("in/bots.toml", "game = \"soccer\"\nticks = 300\n[[player]]\ncount = 4\nbot = true\n");
  Json ran = Json::parse(
      actionnet({"run", scenario, "--json", "--record", path("in/recorded.replay")}).out);
  ASSERT_EQ(actionnet({"generate", path("in"), "--out", path("vectors")}).status, Exit::passed);
  EXPECT_EQ(certify({"--", program("actionnet-adapter")}).report["totals"]["passed"], 2);
  for (const auto& [name, op] : {std::pair{"bots", "games.serve"}, {"recorded", "world.step"}}) {
    Json last =
        Json::parse(read_text(path("vectors/games/") + name + ".json"))["groups"][0]["cases"][0]
            .back();
    EXPECT_EQ(last["op"], op);
    EXPECT_EQ(last["ok"].back()["hash"], ran["hash"]);
  }
}

TEST_F(GameScenarios, AMistakeGetsItsFileLineKeyAndFix) {
  struct Row {
    const char* added;
    const char* where;
    const char* fix;
  };
  for (const auto& [added, where, fix] : std::initializer_list<Row>{
           {"[world]", ":5: world", "its own settings"},
           {"[[player]]\ncount = 3", ":6: count", "the game has 4"},
           {"[[player]]\nseat = 2", ":6: seat", "leave first"},
           {"[[player]]\njoin = 9\nleave = 9", ":7: leave", "from 10 to 30"},
           {"[[input]]\nplayer = 3\ntick = 1\npress = []", ":6: player", "nobody has seat 3"},
           {"[[input]]\nplayer = 1\ntick = 1\npress = [\"fier\"]", ":8: press",
            "did you mean \"fire\""},
           {"[[input]]\nplayer = 1\ntick = 1\naxes = {x = 50}", ":8: x", "from -1 to 1"},
           {"[[input]]\nplayer = 1\ntick = 1", ":5: press", "BUTTON"},
           {"[[player]]\njoin = 9\n[[input]]\nplayer = 3\ntick = 1\npress = []", ":9: tick",
            "not joined"},
           {"[[command]]\ntick = 2\nspawn = \"rocket\"", ":7: spawn", "post, pawn, flag, shot"},
           {"[[command]]\ntick = 2\nvariable = \"hits\"\nvalue = 1", ":5: player", "player = SEAT"},
           {"[[command]]\ntick = 2\nvariable = \"bank\"\nvalue = 1\nplayer = 1", ":9: player",
            "the world's"},
           {"[[command]]\ntick = 2\ncommand = \"reward\"\nargs = [1]", ":8: args", "list of 2"},
           {"[[command]]\ntick = 2\ncommand = \"reward\"\nargs = [1, 0.5]", ":8: args", "integers"},
           {"[[command]]\ntick = 1\nplayer = 1\ndespawn = true", ":6: the command",
            "an earlier tick"},
           {"[[body]]\ncircle = 5\nposition = [1, 1]\nspawn_tick = 2", ":8: spawn_tick",
            "BLUEPRINT"}}) {
    const Ran ran = actionnet({"run", write("s.toml", two_pawns + std::string(added))});
    EXPECT_EQ(ran.status, Exit::bad_input) << added;
    EXPECT_THAT(ran.err, AllOf(HasSubstr(std::string("s.toml") + where), HasSubstr(fix)));
  }
  EXPECT_THAT(actionnet({"run", write("s.toml", "game = \"socer\"\nticks = 1")}).err,
              HasSubstr("did you mean \"soccer\""));
  EXPECT_THAT(actionnet({"run", write("s.toml", "ticks = 1\n[[player]]")}).err,
              HasSubstr("needs a game"));
}

}  // namespace
}  // namespace actionnet::kit
