#include "cli/commands/ask_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text.hpp"

namespace actionnet::kit {
namespace {

const Case& case_called(const std::string& id, const Suite& suite) {
  std::vector<std::string_view> ids;
  std::vector<std::string_view> longer;
  for (const Case& one : suite.cases) {
    if (one.id == id) return one;
    ids.push_back(one.id);
    if (one.id.find(id) != std::string::npos) longer.push_back(one.id);
  }
  const std::string_view closest = longer.empty() ? closest_to(id, ids) : longer.front();
  throw InputError(fmt::format("--case {}: the vectors have no case with that id{}", printable(id),
                               closest.empty() ? "; a report of certify gives the ids"
                                               : fmt::format("; did you mean {}?", closest)));
}

void check_stage_operation(const std::string& op) {
  if (op.empty() || is_stage_operation(op)) return;
  std::vector<std::string_view> ops;
  ops.reserve(stage_operations.size());
  for (const StageOperation& stage : stage_operations) ops.push_back(stage.op);
  throw InputError(
      fmt::format("--op {}: the operations of the stages are {}. In solver revision 2 they begin "
                  "with shapes, and there are also joints.rows and character.move",
                  printable(op), fmt::join(ops, ", ")));
}

Excerpt excerpt_in(const Case& chosen, const AskOptions& options) {
  check_stage_operation(options.op);
  const size_t steps = chosen.steps.size();
  if (!options.step && steps > 1) {
    throw InputError(
        fmt::format("the case has {}; choose one with --step", count_of(steps, "step")));
  }
  Excerpt excerpt{static_cast<size_t>(options.step.value_or(1) - 1), std::nullopt,
                  options.from_state, options.op};
  if (excerpt.step >= steps) {
    throw InputError(
        fmt::format("--step {}: the case has {}", excerpt.step + 1, count_of(steps, "step")));
  }
  if (!options.frame) return excerpt;
  excerpt.frame = static_cast<size_t>(*options.frame - 1);
  const Step step = chosen.steps[excerpt.step];
  if (*excerpt.frame >= count_frames(step)) {
    throw InputError(fmt::format("--frame {}: that step is {}, and runs {}", *options.frame,
                                 printable(step.op), count_of(count_frames(step), "frame")));
  }
  return excerpt;
}

}  // namespace

std::vector<Request> requests_in_case(const AskOptions& options, Oracle& oracle) {
  const Suite suite = load_suite(options.vectors.empty() ? options.own_vectors
                                                         : std::filesystem::path(options.vectors));
  const Case& chosen = case_called(options.case_id, suite);
  if (!options.step && !options.frame && !options.from_state && options.op.empty()) {
    std::vector<Request> all;
    for (const Step& step : chosen.steps) all.push_back({step.op, step.args});
    return all;
  }
  const Excerpt excerpt = excerpt_in(chosen, options);
  if (auto requests = requests_of(chosen, excerpt, oracle)) return std::move(*requests);
  throw InputError(fmt::format(
      "{}: there is no world before step {}, which is {}. If the case is of a game that this "
      "command lacks, add --oracle COMMAND",
      options.from_state ? "--from-state" : "--op", excerpt.step + 1,
      printable(chosen.steps[excerpt.step].op)));
}

}  // namespace actionnet::kit
