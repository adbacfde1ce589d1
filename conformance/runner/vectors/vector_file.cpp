#include "runner/vectors/vector_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "actionnet/internal/world/codec.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/judging/packet_rules.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

void require(bool condition, std::string_view complaint) {
  if (!condition) throw InputError(std::string(complaint));
}

std::string_view complaint_about_step(const Json& json) {
  if (!member(json, "op").is_string() || !member(json, "args").is_array()) {
    return R"(each step needs an "op" and an array "args")";
  }
  if (member(json, "error").is_string() == json.contains("ok")) {
    return R"(each step needs either "ok" or "error")";
  }
  const Json& rules = member(json, "packets");
  return rules.is_null() || are_packet_rules(rules)
             ? ""
             : R"(a step's "packets" has only "some", "none", "all", "few" and "exactly", each a list of patterns)";
}

// A case is a step, or an array of them.
bool leads_to_a_step(std::span<const std::string> path) {
  return (path.size() == 4 || (path.size() == 5 && path[4].empty())) && path[0] == "groups" &&
         path[2] == "cases";
}

// The file's JSON, in which each good step is only its index in `steps`. That is the subtype of a
// binary value, which no text can give. A bad step stays, to be explained when its group is read.
Json read_outline(std::istream& in, StepList& steps) {
  const auto set_aside = [&](std::span<const std::string> path, Json& object) {
    if (!leads_to_a_step(path) || !complaint_about_step(object).empty()) return;
    steps.push_back(step_from_json(std::move(object)));
    object = Json::binary({}, steps.size() - 1);
  };
  std::string complaint;
  std::optional<Json> json = parse_json(in, set_aside, &complaint);
  require(json.has_value(), printable(complaint));
  return std::move(*json);
}

void read_group(const Json& json, const StepList& all_steps, Group& group) {
  require(from_json(member(json, "id"), group.id) &&
              from_json(member(json, "purpose"), group.purpose) &&
              from_json(member(json, "clauses"), group.clauses) && !group.clauses.empty(),
          R"(each group needs an "id", a "purpose" and a list of "clauses")");
  for (const auto& entry : member(json, "names").items()) {
    uint32_t id = 0;
    std::from_chars(entry.key().data(), entry.key().data() + entry.key().size(), id);
    require(from_json(entry.value(), group.names[BodyId{id}]), R"("names" maps ids to strings)");
  }
  const Json& cases = member(json, "cases");
  require(cases.is_array() && !cases.empty(), R"(each group needs a list of "cases")");
  for (const Json& one : cases) {
    require(!one.empty(), "a case has no steps");
    StepList& steps = group.cases.emplace_back();
    for (const Json& step : one.is_array() ? one : Json::array({one})) {
      require(step.is_binary(), complaint_about_step(step));
      steps.share(all_steps, step.get_binary().subtype());
    }
  }
}

// Empty unless this build is too old for a file with that content.
std::string why_it_is_later(const Json& json) {
  int64_t number = 0;
  if (from_json(member(json, "format"), number) && number > vector_format) {
    return about_another_format(number, vector_format);
  }
  if (!from_json(member(json, "spec"), number) || number <= spec_version) return "";
  return fmt::format(
      "it is for version {} of the specification, and this build has version {}; it "
      "is from a later version of ActionNet",
      number, spec_version);
}

void read_file(std::istream& in, VectorFile& file) {
  StepList all_steps;
  const Json json = read_outline(in, all_steps);
  const std::string later = why_it_is_later(json);
  if (!later.empty()) throw LaterVersion(later);
  require(member(json, "format") == vector_format && member(json, "groups").is_array(),
          "this is not a vector file; keep reports and other JSON outside the vectors' folder");
  require(from_json(member(json, "layer"), file.layer) &&
              layer_rank(file.layer) < known_layers().size(),
          fmt::format(R"(its "layer", {}, is not one of the specification's, unless it is from a )"
                      "later version of ActionNet",
                      printable(dump(member(json, "layer")), 60)));
  for (const Json& group : member(json, "groups")) {
    read_group(group, all_steps, file.groups.emplace_back());
  }
}

}  // namespace

std::string case_id(const Group& group, size_t index) {
  return group.cases.size() == 1 ? group.id : fmt::format("{}/{}", group.id, index + 1);
}

VectorFile read_vector_file(const std::filesystem::path& path) {
  const std::unique_ptr<std::istream> in = open_text(path);
  VectorFile file;
  try {
    read_file(*in, file);
  } catch (const LaterVersion& problem) {
    throw LaterVersion(fmt::format("{}: {}", path.string(), problem.what()));
  } catch (const InputError& problem) {
    const std::string where =
        file.groups.empty() ? "" : fmt::format("group {}: ", file.groups.size());
    throw InputError(fmt::format("{}: {}{}", path.string(), where, problem.what()));
  }
  return file;
}

}  // namespace actionnet::kit
