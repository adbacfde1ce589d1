// The scenario keys of solver revision 2.

#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

// A crate on the ground, a wall 90 px to its right, and a post to join it to.
const std::string yard = R"(ticks = 180
[world]
gravity = [0, 980]
[[body]]
name = "crate"
position = [0, -11]
box = [20, 20]
friction = 0.5
[[body]]
name = "wall"
mass = 0
position = [110, -50]
box = [20, 100]
[[body]]
name = "post"
mass = 0
position = [0, -200]
circle = 5
)";

std::string joint(const std::string& kind, const std::string& keys) {
  return "[[joint]]\nbodies = [\"post\", \"crate\"]\nkind = \"" + kind + "\"\n" + keys + "\n";
}

std::string body(const std::string& keys) { return "[[body]]\nposition = [0, 9]\n" + keys + "\n"; }

class ShapeScenarios : public Workbench {
 protected:
  Json crate_after(const std::string& tables) {
    const Ran ran = actionnet({"run", write("s.toml", yard + tables), "--json"});
    EXPECT_EQ(ran.status, Exit::passed) << ran.err;
    return Json::parse(ran.out)["bodies"][0];
  }
};

TEST_F(ShapeScenarios, AMotorWithNoStatedForceReachesItsSpeedAndStallsAtAWall) {
  EXPECT_NEAR(crate_after(joint("prismatic", "motor_speed = 20"))["position"][0], 60, 0.1);
  EXPECT_NEAR(crate_after(joint("prismatic", "motor_speed = 100"))["position"][0], 90, 0.3);
  EXPECT_NEAR(crate_after(joint("revolute", "anchor = [0, -200]\nmotor_speed = 30"))["angle"], 90,
              0.9);
}

TEST_F(ShapeScenarios, AHingesSpringPullsTowardRest) {
  EXPECT_NEAR(
      crate_after(joint("revolute", "spring_hz = 3\ndamping_ratio = 1\nrest = 40"))["angle"], 40,
      0.5);
}

TEST_F(ShapeScenarios, ABeltHasFrictionUnlessTheFileSaysOtherwise) {
  const std::string belt = "mass = 0\nbox = [900, 20]\nsurface_speed = -50\n";
  EXPECT_NEAR(crate_after(body(belt))["velocity"][0], -50, 0.1);
  EXPECT_EQ(crate_after(body(belt + "friction = 0"))["velocity"][0], 0);
}

TEST_F(ShapeScenarios, EachSlipIsRefusedWithItsCause) {
  const std::vector<std::pair<std::string, std::string>> slips{
      {joint("revolute", "motor_torque = 9"), "torque as motor_force"},
      {joint("revolute", "limits = [-180, 180]"), "limits"},
      {joint("revolute", "rest = 9"), "spring_hz"},
      {joint("distance", "anchors = [[0, 0], [0, 0]]"), "points in the world"},
      {joint("distance", "limits = [0, 80]\nlength = 100"), "upper limit"},
      {joint("weld", "name = \"j\"") + joint("weld", "name = \"j\""), "another joint"},
      {joint("weld", "") + "[[command]]\ntick = 1\njoint = \"joint1\"\nmotor_speed = 1",
       "a weld joint has no motor"},
      {body("name = \"row\"\ncircle = 4\ngrid = [2, 1]") +
           "[[joint]]\nkind = \"weld\"\nbodies = [\"post\", \"row\"]",
       "such as \"row.1\""},
      {body("loop = [[0, 0], [9, 0], [0, 9]]"), "loop = true"},
      {body("polygon = [[0, 0], [20000, 0], [0, 20000]]"), "10000 px across"},
      {body("polygon = [[0, 0], [9, 9], [9, 0], [0, 9]]"), "crosses or touches itself"},
      {body("[[body.shape]]\ncircle = 4\nmass = 2"), "move it above"},
  };
  for (const auto& [tables, cause] : slips) {
    const Ran ran = actionnet({"run", write("s.toml", yard + tables)});
    EXPECT_EQ(ran.status, Exit::bad_input) << tables;
    EXPECT_THAT(ran.err, ::testing::HasSubstr(cause));
  }
}

TEST_F(ShapeScenarios, Revision1NamesTheKeyThatItLacks) {
  const std::string text = "[world]\nsolver = 1\n" + body("box = [9, 9]\none_way = true");
  EXPECT_THAT(actionnet({"run", write("s.toml", text)}).err,
              ::testing::HasSubstr("one_way: this needs solver revision 2"));
}

}  // namespace
}  // namespace actionnet::kit
