// `actionnet run` and `actionnet generate`.

#include <regex>

#include "generator/scenarios/scenario_units.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

using Scenarios = Workbench;

constexpr const char* thrown = R"(ticks = 60

[world]
gravity = [0, 500]

[[body]]
name = "ball"
circle = 9
position = [400, 360]
velocity = [120, 0]
angle = 30
spin = -90
)";

std::string edited(const std::string& text, const char* pattern, const char* with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

TEST_F(Scenarios, RunPrintsTheLastTickInTheScenariosUnits) {
  const Ran ran = actionnet({"run", write("s.toml", thrown), "--json"});
  ASSERT_EQ(ran.status, Exit::passed) << ran.err;
  Json result = Json::parse(ran.out);
  EXPECT_EQ(result["tick"], 60);
  EXPECT_THAT(result["hash"].get<std::string>(), ::testing::MatchesRegex("[0-9a-f]{8}"));
  Json& ball = result["bodies"][0];
  EXPECT_EQ(ball["name"], "ball");
  EXPECT_EQ(ball["velocity"], Json::array({120, 500}));
  EXPECT_EQ(ball["position"][0], 520);
  EXPECT_NEAR(ball["position"][1].get<double>(), 610, 0.01);
  EXPECT_NEAR(ball["angle"].get<double>(), -60, 0.001);
  EXPECT_EQ(ball["spin"], -90);
}

TEST_F(Scenarios, AFileAsPeopleSaveItReadsLikeACleanOne) {
  const std::string clean = actionnet({"run", write("s.toml", thrown)}).out;
  std::string wide = "\xFF\xFE";
  for (const char letter : std::string(thrown)) wide += {letter, '\0'};
  for (const std::string& text :
       {edited(thrown, "\n", "\r\n"), edited(thrown, "\n", "\r"),
        "\xEF\xBB\xBF" + std::string(thrown), edited(thrown, "(\\d+)", "$1.0"),
        edited(thrown, "= 30", "= 390.0"), wide}) {
    EXPECT_EQ(actionnet({"run", write("s.toml", text)}).out, clean) << text;
  }
}

TEST(ScenarioUnits, RoundToTheNearestAndTiesAwayFromZero) {
  EXPECT_EQ(to_units(1.0005), 1001);
  EXPECT_EQ(to_units(-1.0005), -1001);
  EXPECT_EQ(to_units(0.00049), 0);
  EXPECT_EQ(to_units(999'999.9994), 999'999'999);
  EXPECT_EQ(in_degrees(to_angle(-180)), 180);
}

TEST_F(Scenarios, AMistakeGetsItsFileLineKeyAndFix) {
  struct Row {
    const char* right;
    const char* wrong;
    const char* where;
    const char* fix;
  };
  for (const auto& [right, wrong, where, fix] : std::initializer_list<Row>{
           {"velocity", "velocty", ":10: velocty", "did you mean \"velocity\""},
           {"circle", "radius", ":8: radius", "circle = RADIUS"},
           {"circle = 9", "circle = \"9px\"", ":8: circle", "no quotes"},
           {"circle = 9", "circle = 501", ":8: circle", "from 1 to 500"},
           {"circle = 9", "box = [1, 9]", ":8: box", "from 2 to 1000"},
           {"circle = 9", "", ":6: circle", "box = [WIDTH, HEIGHT]"},
           {"angle = 30", "box = [4, 4]", ":11: box", "one shape"},
           {"angle = 30", "angle = nan", ":11: angle", "not finite"},
           {"angle = 30", "mass = 0.00001", ":11: mass", "or 0 for a static body"},
           {"angle = 30", "mass = 0", ":10: velocity", "kinematic = true"},
           {"angle = 30", "restitution = 1.5", ":11: restitution", "from 0 to 1"},
           {"angle = 30", "sensor = 1", ":11: sensor", "true or false"},
           {"angle = 30", "friction = 0,5", ":11: ", "decimals with a point"},
           {"angle = 30", "grid = [1000, 1000]", ":11: grid", "at most 100000"},
           {"-90", "1e300", ":12: spin", "for a body of this size"},
           {"\\[120, 0\\]", "[6000, 6000]", ":10: velocity", "0 to 8000 in length"},
           {"\\[400, 360\\]", "[400, -inf]", ":9: position", "not finite"},
           {"\\[400, 360\\]", "[4294967.296, 0]", ":9: position", "-1000000 to 1000000"},
           {"\\[400, 360\\]", "400", ":9: position", "[x, y]"},
           {"position.*", "", ":6: position", "position = [x, y]"},
           {"\\[\\[body\\]\\]", "[body]", ":6: body", "double brackets"},
           {"gravity.*", "tick_rate = 10", ":4: tick_rate", "from 20 to 240"},
           {"gravity.*", "friction = 11", ":4: friction", "from 0 to 10"},
           {"gravity.*", "ticks = 5", ":4: ticks", "top of the file"},
           {"ticks = 60", "ticks = 1.5", ":1: ticks", "whole number"},
           {"ticks = 60", "", ":1: ticks", "ticks = 120"},
           {"ticks = 60", "clauses = [\"physics.drg\"]", ":1: clauses", "physics.drag"},
           {"spin = -90", "[[command]]\ntick = 1\nbody = \"bal\"\ndespawn = true", ":14: body",
            "did you mean \"ball\""},
           {"spin = -90", "[[command]]\ntick = 1\nbody = \"ball\"", ":13: tick", "does one thing"},
           {"spin = -90", "[[command]]\ntick = 1\nuntil = 2\nbody = \"ball\"\ndespawn = true",
            ":13: the command", "already despawned"},
           {"spin = -90", "[[rewind]]\nfrom = 5\nto = 5", ":14: to", "from 0 to 4"}}) {
    const Ran ran = actionnet({"run", write("s.toml", edited(thrown, right, wrong))});
    EXPECT_EQ(ran.status, Exit::bad_input) << wrong;
    EXPECT_THAT(ran.err, AllOf(HasSubstr(std::string("s.toml") + where), HasSubstr(fix)));
  }
}

TEST_F(Scenarios, AnEndlesslyDottedKeyIsRefused) {
  std::string key = "a";
  for (int i = 0; i < 50'000; ++i) key += ".a";
  EXPECT_THAT(actionnet({"run", write("s.toml", key + " = 1")}).err, HasSubstr("s.toml:1: "));
}

TEST_F(Scenarios, AResultThatCannotBeWrittenIsAnError) {
  std::ostream broken(nullptr);
  std::ostringstream err;
  Console console{broken, err};
  EXPECT_EQ(actionnet_main({"actionnet", "run", write("s.toml", thrown)}, console, {}, {}),
            Exit::bad_input);
}

TEST_F(Scenarios, AUsersOwnBecomesAVectorThatEndsOnTheHashThatRunPrints) {
  const std::string scenario =
      write("my throw.toml", std::string(thrown) + "[[rewind]]\nfrom = 30\nto = 0\n");
  EXPECT_EQ(actionnet({"generate", scenario, "--out", path("vectors")}).status, Exit::passed);
  EXPECT_EQ(certify({"--", program("actionnet-adapter")}).report["certified"], true);
  Json vector = Json::parse(read_text(path("vectors/shapes/my throw.json")));
  EXPECT_EQ(vector["groups"][0]["cases"][0].back()["ok"].back()["hash"],
            Json::parse(actionnet({"run", scenario, "--json"}).out)["hash"]);
}

TEST_F(Scenarios, CheckNamesEachVectorThatWouldChangeAndWritesNothing) {
  write("in/same.toml", thrown);
  write("in/changed.toml", thrown);
  actionnet({"generate", path("in"), "--out", path("out")});
  const std::string stored = read_text(path("out/shapes/changed.json"));
  write("out/shapes/same.json", edited(read_text(path("out/shapes/same.json")), "\n", "\r\n"));
  const Words check{"generate", path("in"), "--out", path("out"), "--check"};
  EXPECT_EQ(actionnet(check).status, Exit::passed);

  write("in/changed.toml", edited(thrown, "120", "121"));
  write("in/new.toml", thrown);
  write("out/shapes/orphan.json", stored);
  const Ran ran = actionnet(check);
  EXPECT_THAT(ran.out, HasSubstr("orphan.json; remove it"));
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("shapes/changed\n"), HasSubstr("new.json: new file"),
                             Not(HasSubstr("same"))));
  EXPECT_EQ(read_text(path("out/shapes/changed.json")), stored);
  EXPECT_FALSE(std::filesystem::exists(path("out/shapes/new.json")));
}

TEST_F(Scenarios, GenerateWritesNothingIfAnyIsBadOrTwoWouldShareAFile) {
  for (const std::string& second : {write("b.toml", "ticks = -1"), write("other/a.toml", thrown)}) {
    EXPECT_EQ(actionnet({"generate", write("a.toml", thrown), second, "--out", path("out")}).status,
              Exit::bad_input);
    EXPECT_FALSE(std::filesystem::exists(path("out")));
  }
}

TEST_F(Scenarios, EveryOneInTheDocumentationRuns) {
  std::vector<std::string> scenarios = code_blocks("docs/scenarios.md", "toml");
  scenarios.push_back(code_blocks("docs/vectors.md", "toml").at(0));
  for (const std::string& scenario : scenarios) {
    const Ran ran = actionnet({"run", write("s.toml", scenario)});
    EXPECT_EQ(ran.status, Exit::passed) << ran.err;
  }
  EXPECT_GE(scenarios.size(), 3);
}

}  // namespace
}  // namespace actionnet::kit
