#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class TableCommand : public Workbench {
 protected:
  TableCommand() { use_vectors({"math/div_trunc", "physics/flight"}); }

  std::string report(const std::string& name, const Words& args = {}, const Json& notes = {}) {
    Json json = certify(args).report;
    if (!notes.is_null()) json["notes"] = notes;
    return write(name + ".json", json.dump());
  }
};

TEST_F(TableCommand, HasARowForEachReportAndAColumnForEachLayerAndNote) {
  const Ran ran = actionnet({"table", report("first"), report("second", {}, {{"runner", "m1"}})});
  EXPECT_EQ(ran.status, Exit::passed);
  EXPECT_THAT(
      ran.out,
      AllOf(::testing::ContainsRegex("math +physics +runner +port\n +first +[0-9]+ +[0-9]+ "),
            HasSubstr("m1"), HasSubstr("Certified: 2 of 2")));
}

TEST_F(TableCommand, FailsForAPortThatFailedAndForOneThatLeftNoReport) {
  const Ran ran =
      actionnet({"table", report("right"),
                 report("wrong", {"--", program("mutant-floor-division")}), path("absent.json")});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, AllOf(::testing::ContainsRegex("wrong +[0-9]+/[0-9]+"),
                             HasSubstr("Not certified: wrong, absent.")));
}

TEST_F(TableCommand, FailsForCertificatesOfDifferentVectors) {
  const std::string before = report("before");
  use_vectors({"math/isqrt"});
  const Ran ran = actionnet({"table", before, report("after")});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, HasSubstr("not on the same vectors"));
}

TEST_F(TableCommand, KeepsItsReportsTextAsTextOnItsPage) {
  actionnet({"table", report("<i>", {}, {{"<b>", "<script>"}}), "--html", path("table.html")});
  EXPECT_THAT(read_text(path("table.html")),
              AllOf(HasSubstr("&#60;script&#62;"), Not(HasSubstr("<script>")),
                    Not(HasSubstr("<i>")), Not(HasSubstr("<b>"))));
}

TEST_F(TableCommand, NamesAFileThatIsNoReport) {
  const Ran ran = actionnet({"table", write("list.json", "[1]")});
  EXPECT_THAT(ran.err, AllOf(HasSubstr("list.json"), HasSubstr("not a report")));
}

}  // namespace
}  // namespace actionnet::kit
