// Ports that misbehave, and the options for CI.

#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class Certify : public Workbench {
 protected:
  Certify() { use_vectors({"math/div_trunc", "math/isqrt", "math/sin", "math/cos"}); }

  Ran with_fault(const Words& fault, Words options = {}) {
    options.insert(options.end(), {"--", program("faulty-port")});
    options.insert(options.end(), fault.begin(), fault.end());
    return certify(options);
  }
};

// Only one request has these arguments.
constexpr const char* one_request = R"(["-7","2"])";

TEST_F(Certify, APortThatMisbehavesOnceGetsTheRightVerdictAndIsRestarted) {
  struct Row {
    const char* fault;
    const char* verdict;
    const char* says;
  };
  for (const auto& [fault, verdict, says] :
       std::initializer_list<Row>{{"exit", "crashed", "exited with status 7"},
                                  {"signal", "crashed", "signal 9"},
                                  {"hang", "timed_out", "no answer in 3 s"},
                                  {"rubbish", "failed", "gibberish"},
                                  {"no-newline", "failed", "did not end this line"},
                                  {"broken-json", "failed", "not one line of valid JSON"},
                                  {"deep-json", "failed", "not one line of valid JSON"},
                                  {"wrong-id", "failed", "the id 999999999"},
                                  {"no-result", "failed", "neither"},
                                  {"unquoted", "failed", "must be a string"},
                                  {"endless-lines", "failed", "spam"},
                                  {"endless-line", "failed", "xxxx"},
                                  {"unsupported", "unsupported", "math.div_trunc"}}) {
    Ran ran = with_fault({fault, one_request}, {"--timeout", "3", "--filter", "signs"});
    EXPECT_EQ(ran.status, Exit::failed) << fault;
    EXPECT_EQ(ran.report["certified"], false) << fault;
    EXPECT_EQ(ran.report["totals"]["passed"], 119) << fault;
    EXPECT_EQ(ran.report["failures"][0]["verdict"], verdict) << fault;
    EXPECT_THAT(ran.out, HasSubstr(says)) << fault;
  }
}

TEST_F(Certify, APortThatKeepsDyingEndsTheRunEarlyWithItsStandardError) {
  Ran ran = with_fault({"exit"});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_EQ(ran.report["ended_early"], true);
  EXPECT_EQ(ran.report["totals"]["crashed"], 6);
  EXPECT_THAT(ran.out,
              AllOf(HasSubstr("ended early"), HasSubstr("panic: ?[31mindex <out> of range")));
}

TEST_F(Certify, APortThatDiesOnOneGroupIsStillJudgedOnTheRest) {
  Ran ran = with_fault({"exit", R"(,"0"])"}, {"--filter", "errors", "--filter", "cos"});
  EXPECT_EQ(ran.report["ended_early"], false);
  EXPECT_EQ(ran.report["totals"]["crashed"], 2);
  EXPECT_EQ(ran.report["totals"]["not_run"], 2);
  EXPECT_GT(ran.report["totals"]["passed"], 500);
}

TEST_F(Certify, BannersLogsCrlfAndAByteOrderMarkAreTolerated) {
  EXPECT_EQ(with_fault({"chatty", "id"}).report["certified"], true);
}

TEST_F(Certify, APortThatCannotBeStartedOrGreetedIsUnreachable) {
  for (const auto& [command, says] : std::initializer_list<std::pair<Words, const char*>>{
           {{path("absent")}, "No such file"},
           {{write("plain", "text")}, "make it executable"},
           {{"true"}, "exited with status 0"},
           {{"cat"}, "neither"},
           {{program("faulty-port"), "exit", "hello"}, "index <out> of range"}}) {
    Words args{"--"};
    args.insert(args.end(), command.begin(), command.end());
    const Ran ran = certify(args);
    EXPECT_EQ(ran.status, Exit::unreachable) << says;
    EXPECT_THAT(ran.err, HasSubstr(says));
  }
}

TEST_F(Certify, WhatAHungWrapperStartedIsEndedWithIt) {
  const std::string script = "sleep 600 & echo $! > " + shell_quoted(path("pid")) + "; wait";
  EXPECT_EQ(certify({"--timeout", "2", "--", "sh", "-c", script}).status, Exit::unreachable);
  const std::string status = "/proc/" + std::string(trimmed(read_text(path("pid")))) + "/status";
  // It is gone, or it waits as a zombie for a container's first process to collect it.
  const std::string alive = "for try in 1 2 3 4 5; do grep -qs '^State:.[RS]' " + status +
                            " || exit 0; sleep 1; done; exit 1";
  EXPECT_EQ(std::system(alive.c_str()), 0);
}

TEST_F(Certify, ALayerThatThePortDoesNotClaimIsUnsupportedUnlessOthersAreNamed) {
  use_vectors({"world/head-on"});
  Ran all = with_fault({"math-only", "hello"});
  EXPECT_EQ(all.status, Exit::failed);
  EXPECT_EQ(all.report["layers"]["world"]["unsupported"], 1);
  EXPECT_EQ(with_fault({"math-only", "hello"}, {"--layer", "math"}).report["certified"], true);
}

TEST_F(Certify, ShardsCoverEveryCaseOnceAndNoneIsACertificate) {
  int passed = 0;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    Ran ran = certify({"--shard", shard});
    EXPECT_EQ(ran.status, Exit::passed);
    EXPECT_EQ(ran.report["certified"], false);
    passed += ran.report["totals"]["passed"].get<int>();
  }
  EXPECT_EQ(certify({}).report["totals"]["passed"], passed);
}

TEST_F(Certify, CrashesThatPrintTheSameAreOneCause) {
  Ran ran = with_fault({"exit", R"(["0"])"});
  EXPECT_GE(ran.report["totals"]["crashed"], 3);
  const auto is_a_crash = [](const Json& cause) {
    return cause["title"].get<std::string>().starts_with("Crashed");
  };
  EXPECT_EQ(std::ranges::count_if(ran.report["causes"], is_a_crash), 1) << ran.out;
}

TEST_F(Certify, UnsupportedCasesDoNotUseUpTheMostFailures) {
  Ran ran = with_fault({"unsupported", "div_trunc"}, {"--max-failures", "2"});
  EXPECT_EQ(ran.report["ended_early"], false);
  EXPECT_GT(ran.report["totals"]["passed"], 0);
}

TEST_F(Certify, AFilterMayNameAnOperationOrAClause) {
  use_vectors({"physics/manifold"});
  const auto selected = [&](const char* filter) {
    return certify({"--filter", filter}).report["totals"]["passed"].get<int>();
  };
  EXPECT_EQ(selected("math.div_trunc"), selected("math/div_trunc"));
  EXPECT_GT(selected("physics.box-axis"), 0);
  EXPECT_LT(selected("physics.box-axis"), selected("physics/manifold"));
  EXPECT_THAT(certify({"--filter", "math.div-trunk"}).err, HasSubstr("mean math.div-trunc?"));
}

TEST_F(Certify, AnOptionBeforeTheCommandIsExplained) {
  const Ran ran = actionnet({"--layer", "math", "certify"});
  EXPECT_EQ(ran.status, Exit::bad_input);
  EXPECT_THAT(ran.err, HasSubstr("as in `actionnet certify --layer`"));
}

TEST_F(Certify, AnEmptySelectionIsNoCertificate) {
  Ran ran = certify({"--filter", "no-such-case"});
  EXPECT_EQ(ran.status, Exit::bad_input);
  EXPECT_TRUE(ran.report.is_null());
}

TEST_F(Certify, KnownFailuresPassCiButAreNoCertificateAndAnUnexpectedPassFails) {
  EXPECT_EQ(with_fault({"unquoted", one_request}, {"--save-failures", path("known")}).status,
            Exit::failed);
  Ran excused = with_fault({"unquoted", one_request},
                           {"--known-failures", path("known"), "--junit", path("junit")});
  EXPECT_EQ(excused.status, Exit::passed);
  EXPECT_EQ(excused.report["certified"], false);
  EXPECT_THAT(excused.out, HasSubstr("1 known failure, and nothing unexpected."));
  EXPECT_THAT(read_text(path("junit")), HasSubstr(R"(failures="0" errors="0" skipped="1")"));

  Ran mended = certify({"--known-failures", path("known")});
  EXPECT_EQ(mended.status, Exit::failed);
  EXPECT_EQ(mended.report["certified"], false);
  EXPECT_THAT(mended.out, HasSubstr("remove it from the known-failures file"));
}

TEST_F(Certify, AKnownFailuresFileMayHaveCommentsPatternsAndCrlf) {
  const std::string known =
      write("known", "\xEF\xBB\xBF# To do\r\n\r\n  math/isqrt/*  # no roots yet\r\n");
  const Words flags{"--known-failures", known, "--save-failures", known};
  EXPECT_EQ(with_fault({"unsupported", "isqrt"}, flags).status, Exit::passed);
  EXPECT_EQ(read_text(known), "# To do\n\n  math/isqrt/*  # no roots yet\n");
}

TEST_F(Certify, SaysWhoseVectorsTheyWereAndWhichLayersWouldBeCertified) {
  EXPECT_THAT(certify({}).out, HasSubstr("on the vectors in " + path("vectors")));
  use_vectors({"physics/flight"});
  const std::string only_math = shell_quoted(program("actionnet-adapter")) +
                                R"( | sed -u 's/"layers":[^]]*/"layers":["math"/')";
  EXPECT_THAT(certify({"--", "sh", "-c", only_math}).out, HasSubstr("add --layer math."));
}

TEST_F(Certify, UpdatingKnownFailuresFromOneShardKeepsTheOthers) {
  const std::string known = write("known", "math/isqrt/errors/1\nmath/div_trunc/signs/1\n");
  const std::string port = program("actionnet-adapter");
  certify({"--filter", "signs", "--known-failures", known, "--save-failures", known, "--", port});
  EXPECT_THAT(read_text(known), AllOf(HasSubstr("isqrt"), Not(HasSubstr("signs"))));
  certify({"--filter", "nothing", "--save-failures", known, "--", port});
  EXPECT_THAT(read_text(known), HasSubstr("isqrt"));
}

TEST_F(Certify, ARunThatGetsNowhereLeavesNoEarlierCertificate) {
  certify({"--html", path("page.html")});
  ASSERT_TRUE(std::filesystem::exists(path("page.html")));
  certify({"--html", path("page.html"), "--", "false"});
  EXPECT_FALSE(std::filesystem::exists(path("page.html")));
}

TEST_F(Certify, APortsTextStaysTextInEveryReport) {
  const Ran ran = with_fault({"markup", "hello"}, {"--html", path("page")});
  EXPECT_THAT(ran.out, HasSubstr("<script>&?[2J"));
  EXPECT_THAT(read_text(path("page")),
              AllOf(HasSubstr("&#60;script&#62;&#38;"), Not(HasSubstr("<script"))));
  with_fault({"exit", one_request}, {"--junit", path("junit")});
  EXPECT_THAT(read_text(path("junit")),
              AllOf(HasSubstr("errors=\"1\""), HasSubstr("index &#60;out&#62;"),
                    Not(HasSubstr("\x1b")), Not(HasSubstr("\xEF\xBF\xBF"))));
}

TEST_F(Certify, AFileOfAnswersMayBeUtf16AndOneCutShortIsNoCertificate) {
  certify({"--write-requests", path("requests")});
  const std::string command = shell_quoted(program("actionnet-adapter")) + " < " +
                              shell_quoted(path("requests")) + " > " +
                              shell_quoted(path("answers"));
  ASSERT_EQ(std::system(command.c_str()), 0);
  const std::string answers = read_text(path("answers"));
  std::string wide = "\xFF\xFE";
  for (const char letter : answers) wide += {letter, '\0'};
  EXPECT_EQ(certify({"--answers", write("wide", wide)}).report["certified"], true);

  Ran cut = certify({"--answers", write("cut", answers.substr(0, answers.size() - 5))});
  EXPECT_EQ(cut.status, Exit::failed);
  EXPECT_EQ(cut.report["totals"]["not_run"], 1);
}

TEST_F(Certify, TheDigestFollowsTheCasesAndNotTheLayout) {
  const Json digest = certify({}).report["suite"]["digest"];
  write("vectors/math/sin.json",
        "\xEF\xBB\xBF" + Json::parse(read_text(path("vectors/math/sin.json"))).dump(4));
  EXPECT_EQ(certify({}).report["suite"]["digest"], digest);
  std::filesystem::remove(path("vectors/math/sin.json"));
  EXPECT_NE(certify({}).report["suite"]["digest"], digest);
}

TEST_F(Certify, ProgressGoesOnlyToATerminal) {
  const Words args{"certify", "--vectors", path("vectors")};
  EXPECT_EQ(actionnet(args).err, "");
  EXPECT_THAT(actionnet(args, true).err, HasSubstr("1 of "));
}

TEST_F(Certify, PrintsItsJsonAloneForADash) {
  const Ran ran = actionnet({"certify", "--vectors", path("vectors"), "--json", "-"});
  EXPECT_EQ(Json::parse(ran.out)["certified"], true);
}

TEST_F(Certify, BadUsageNamesItsCause) {
  for (const auto& [args, says] : std::initializer_list<std::pair<Words, const char*>>{
           {{"--layer", "maths"}, "they have math"},
           {{"--shard", "0/2"}, "from 1 to N"},
           {{"--shard", "2"}, "from 1 to N"},
           {{"--timeout", "-1"}, "not a number from 0.001"},
           {{"--max-failures", "0"}, "not a whole number from 1"},
           {{"--html", write("drop.toml", "ticks = 1")}, "so it is not replaced"},
           {{"--junit", write("port.py", ""), "--", "python3", path("port.py")}, "also an input"},
           {{"./my-port"}, "goes after --"},
           {{"--write-requests", ""}, "after --write-requests is empty"},
           {{"--junit", path("b"), "--html", path("./b"), "--", "port"}, "another output"},
           {{"--answers", path("c"), "--save-failures", path("c")}, "also an input"},
           {{"--"}, "name the port's command"},
           {{"--answers", write("a", ""), "--write-requests", path("a")}, "also an input"},
           {{"--html", path("a") + "/page.html"}, "cannot write"},
           {{"--known-failures", write("known", "\nmath/nope\n")},
            "known:2: no case is called \"math/nope\""}}) {
    const Ran ran = certify(args);
    EXPECT_EQ(ran.status, Exit::bad_input) << says;
    EXPECT_THAT(ran.err, HasSubstr(says));
  }
}

TEST_F(Certify, ABadVectorFileIsNamedAndNothingRuns) {
  const std::string start =
      R"({"format":1,"layer":"math","groups":[{"id":"x","purpose":"","clauses":["math.sin"],"cases":)";
  for (const auto& [text, says] : std::initializer_list<std::pair<std::string, const char*>>{
           {"{\n\"format\":", "line 2"},
           {"{}", "not a vector file"},
           {R"({"format":2,"groups":[]})", "format 2"},
           {start + "[]}]}", "list of \"cases\""},
           {start + "[[]]}]}", "no steps"},
           {start + R"([{"op":"math.sin","args":["0"]}]}]})", "either \"ok\" or \"error\""},
           {read_text(path("vectors/math/sin.json")), "is also in"}}) {
    write("vectors/z.json", text);
    const Ran ran = certify({});
    EXPECT_EQ(ran.status, Exit::bad_input) << says;
    EXPECT_THAT(ran.err, AllOf(HasSubstr("z.json"), HasSubstr(says)));
  }
}

TEST_F(Certify, EveryHelpShowsExamples) {
  for (const Words& args :
       {Words{"--help"}, {"certify", "--help"}, {"run", "--help"}, {"generate", "--help"}}) {
    const Ran ran = actionnet(args);
    EXPECT_EQ(ran.status, Exit::passed);
    EXPECT_THAT(ran.out, HasSubstr("Examples:\n  actionnet " + (args.size() > 1 ? args[0] : "")));
  }
}

}  // namespace
}  // namespace actionnet::kit
