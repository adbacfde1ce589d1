// Files and replies just past each limit in docs/limits.md. `ci/limits` also times these, under a
// memory cap.

#include <fmt/format.h>

#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class PastAFilesLimit : public Workbench {
 protected:
  std::string hollow_file(const std::string& name, size_t bytes) const {
    std::filesystem::resize_file(write(name, ""), bytes);
    return path(name);
  }

  static void expect_refusal(const Words& args, const std::string& words) {
    const Ran ran = actionnet(args);
    EXPECT_EQ(ran.status, Exit::bad_input);
    EXPECT_THAT(ran.err, HasSubstr(words));
  }

  void expect_port_failure(const std::string& fault, const std::string& words) const {
    write("vectors/one.json", R"({"format":1,"layer":"math","groups":[{"id":"one","purpose":"",
        "clauses":["math.isqrt"],"cases":[{"op":"math.isqrt","args":["4"],"ok":"2"}]}]})");
    const Ran ran = certify({"--", program("faulty-port"), fault});
    EXPECT_EQ(ran.status, Exit::failed);
    EXPECT_THAT(ran.out, HasSubstr(words));
  }
};

TEST_F(PastAFilesLimit, AnyFilesBytes) {
  expect_refusal({"replay", hollow_file("big.replay", most_file_bytes + 1)}, "limit of 2048 MB");
  hollow_file("vectors/big.json", most_file_bytes + 1);
  expect_refusal({"certify", "--vectors", path("vectors")}, "big.json: it is over the limit");
}

TEST_F(PastAFilesLimit, APipesBytes) {
  expect_refusal({"replay", "/dev/zero"}, "64 MB for a pipe; save it to a file first");
}

TEST_F(PastAFilesLimit, AScenariosBytes) {
  expect_refusal({"run", hollow_file("big.toml", 16 * megabyte + 1)}, "limit of 16 MB");
}

TEST_F(PastAFilesLimit, AScenariosTicks) {
  expect_refusal({"run", write("s.toml", "ticks = 10000001")}, "from 0 to 10000000");
}

TEST_F(PastAFilesLimit, AScenariosBodies) {
  const std::string body = "[[body]]\ncircle = 1\nposition = [0, 0]\n";
  expect_refusal({"run", write("s.toml", "ticks = 1\n" + body + "grid = [1000, 100]\n" + body)},
                 "at most 100000 bodies");
}

TEST_F(PastAFilesLimit, AScenariosNesting) {
  expect_refusal({"run", write("s.toml", "ticks = " + std::string(8'000'000, '['))},
                 "depth of 256");
  std::string key = "a";
  for (int left = 1'000'000; left > 0; --left) key += ".a";
  expect_refusal({"run", write("s.toml", key + " = 1")}, "over 500 dots");
}

TEST_F(PastAFilesLimit, AVectorFilesNesting) {
  EXPECT_TRUE(parse_json(std::string(64, '[') + std::string(64, ']')));
  EXPECT_FALSE(parse_json(std::string(65, '[') + std::string(65, ']')));
  write("vectors/deep.json", std::string(8'000'000, '['));
  expect_refusal({"certify", "--vectors", path("vectors")}, "nested more than 64 deep");
}

// There is no limit on these, but a search for each would take minutes.
TEST_F(PastAFilesLimit, AnObjectOfManyKeysThatIsNoVectorFile) {
  std::string text = R"({"a":0)";
  for (int left = 300'000; left > 0; --left) text += fmt::format(R"(,"{}":0)", left);
  write("vectors/wide.json", text + "}");
  expect_refusal({"certify", "--vectors", path("vectors")}, "this is not a vector file");
}

TEST(OutsideText, IsShownWithNoControlCharacterOfEitherRange) {
  EXPECT_EQ(printable_lines("\x1B[2J \xC2\x9B"
                            "2J \xC2\xA3\n"),
            "?[2J ?2J \xC2\xA3\n");
}

TEST_F(PastAFilesLimit, APortsLine) { expect_port_failure("endless-line", "without end"); }
TEST_F(PastAFilesLimit, APortsOtherOutput) { expect_port_failure("endless-lines", "without end"); }
TEST_F(PastAFilesLimit, APortsNesting) { expect_port_failure("deep-json", "valid JSON"); }

}  // namespace
}  // namespace actionnet::kit
