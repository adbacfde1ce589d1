// What a later release has written is refused in words that say so, and is left alone.

#include "adapter/adapter.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class FromALaterVersion : public Workbench {
 protected:
  static void expect_said(const Words& args, const char* words = "later version of ActionNet") {
    const Ran ran = actionnet(args);
    EXPECT_EQ(ran.status, Exit::bad_input) << args[0];
    EXPECT_THAT(ran.err, HasSubstr(words));
  }

  const std::string scenario = write("drop.toml", "format = 1\nticks = 1\n");
};

TEST_F(FromALaterVersion, AScenario) {
  EXPECT_EQ(actionnet({"run", scenario}).status, Exit::passed);
  expect_said({"run", write("later.toml", "format = 2\n[[joint]]\n")});
}

TEST_F(FromALaterVersion, AVectorWhichIsNotWrittenOver) {
  for (const std::string text : {R"({"format": 2})", R"({"format": 1, "spec": 2})"}) {
    write("golden/world/drop.json", text);
    expect_said({"certify", "--vectors", path("golden")});
    expect_said({"generate", scenario, "--out", path("golden")});
    EXPECT_EQ(read_text(path("golden/world/drop.json")), text);
  }
  write("golden/world/drop.json", R"({"format": 1, "layer": "cloth", "groups": []})");
  expect_said({"certify", "--vectors", path("golden")});
}

TEST_F(FromALaterVersion, AReplayAndAFileOfInventories) {
  expect_said({"replay", write("later.replay", std::string("ANRP\2\0more", 10))});
  expect_said({"serve", "--game", "tag", "--port", "0", "--seconds", "1", "--inventories",
               write("later.items", std::string("ANIV\3\0more", 10))});
}

TEST_F(FromALaterVersion, AReport) {
  expect_said({"table", write("later.json", R"({"format": 2})")});
}

TEST_F(FromALaterVersion, AnswersToOtherVectors) {
  use_vectors({"math/isqrt"});
  certify({"--write-requests", path("requests")});
  std::istringstream requests(read_text(path("requests")));
  std::ostringstream answers;
  Adapter().serve(requests, answers);
  EXPECT_EQ(certify({"--answers", write("answers", answers.str())}).status, Exit::passed);
  use_vectors({"math/div_trunc"});
  expect_said({"certify", "--vectors", path("vectors"), "--answers", path("answers")},
              "answers to other vectors");
}

TEST_F(FromALaterVersion, AHello) {
  EXPECT_THAT(Adapter().reply_to(R"({"id":1,"op":"hello","spec":2})"),
              HasSubstr("unknown_version"));
}

}  // namespace
}  // namespace actionnet::kit
