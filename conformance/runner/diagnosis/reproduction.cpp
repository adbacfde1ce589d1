#include "runner/diagnosis/reproduction.hpp"

#include <map>
#include <tuple>

#include "adapter/layers/shapes/shapes_operations.hpp"
#include "runner/trace/tracing.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t trace_lines_in_a_report = 24;

// Of the item at `index` in one of a stage's lists.
RecordId record_at(const Json& list, size_t index) {
  if (!list.is_array() || index >= list.size()) return {};
  const Json& item = list[index];
  const Json& pair = item.contains("pair") ? member(item, "pair") : item;
  RecordId record;
  if (from_json(member(pair, "a"), record.a) && from_json(member(pair, "b"), record.b)) {
    return record;
  }
  record = {};
  from_json(member(item, "id"), record.b);
  return record;
}

// The lines that lead to the answer of a stage's operation, and to no earlier operation's.
TraceFilter lines_of_stage(std::string_view op) {
  static const std::map<std::string_view, TraceFilter> filters{
      {"physics.flight", {.stages = {1}}},
      {"physics.pairs", {.stages = {2}}},
      {"physics.contacts", {.stages = {3}}},
      {"physics.rows", {.clauses = {"physics.rows", "physics.materials", "physics.solve-order"}}},
      {"physics.cache", {.clauses = {"physics.cache"}}},
      {"physics.bounce", {.stages = {4}}},
      {"physics.room", {.stages = {5}}},
      {"physics.soft_pass",
       {.clauses = {"physics.substeps", "physics.apply", "physics.soft-pass",
                    "physics.solve-friction", "physics.solve-normal"},
        .stages = {5}}},
      {"physics.solve", {.stages = {5}}},
      {"physics.paths", {.stages = {6}}},
      {"physics.guard", {.stages = {7}}},
      {"physics.tick", {.stages = {8, 9}}},
      {"joints.rows", {.stages = {3}}},
      {"character.move", {.stages = {7}}},
  };
  return filters.at(released_operation(op));
}

void add_trace(const Request& request, const TraceFilter& filter, Reproduction& reproduction) {
  reproduction.filter = filter;
  const auto keep = [&](const TraceLine& line) {
    if (!selects(filter, line) || reproduction.trace_length++ < reproduction.trace_start) return;
    if (reproduction.trace.size() < trace_lines_in_a_report) {
      reproduction.trace.push_back(trace_text(line));
    }
  };
  with_trace(request.op, keep, [&] { Adapter().perform(request.op, request.args); });
}

// A list of the wrong length is not wrong at any one frame.
std::optional<size_t> wrong_frame(const Step& step, const Mismatch& mismatch) {
  const bool is_inside_a_tick =
      mismatch.path.starts_with('[') && mismatch.path.find('.') != std::string::npos;
  return is_inside_a_tick && mismatch.element < count_frames(step) ? mismatch.element
                                                                   : std::nullopt;
}

// Whether the oracle gives `wanted` to the last request, and the port is wrong there and no sooner.
bool port_fails_at_the_last(const std::vector<Request>& requests, const Answer& wanted,
                            int64_t first_id, Port& port, Oracle& oracle) {
  std::vector<Answer> expected;
  expected.reserve(requests.size());
  for (const auto& [op, args] : requests) expected.push_back(oracle.perform(op, args));
  // Not every step needs only the state: `world.restore` needs a slot.
  if (first_mismatch(wanted, expected.back())) return false;
  bool fails_there = true;
  for (size_t i = 0; i < requests.size(); ++i) {
    const int64_t id = first_id + static_cast<int64_t>(i);
    const Reply reply = port.ask(id, request_line(id, requests[i].op, requests[i].args));
    const bool is_wrong = first_mismatch(expected[i], reply.answer, requests[i].op).has_value();
    fails_there = fails_there && reply.delivery == Delivery::answered &&
                  reply.answer.error != "unsupported" && is_wrong == (i + 1 == requests.size());
  }
  return fails_there;
}

// Nothing unless it is shorter than the steps themselves, and the port fails on it too.
std::optional<Reproduction> from_the_state_before(const Case& tested, Excerpt excerpt,
                                                  const DiagnosisContext& context) {
  const bool runs_earlier_frames = excerpt.frame.value_or(0) > 0;
  if (excerpt.step == 0 || (excerpt.step == 1 && !runs_earlier_frames)) return std::nullopt;
  excerpt.from_state = true;
  Oracle oracle = context.oracle;
  const std::optional<std::vector<Request>> requests = requests_of(tested, excerpt, oracle);
  if (!requests || (requests->size() > excerpt.step && !runs_earlier_frames)) return std::nullopt;
  Answer wanted = tested.steps[excerpt.step].expected;
  if (excerpt.frame) wanted.ok = Json::array({wanted.ok[*excerpt.frame]});
  const int64_t end_id = context.first_id + std::ssize(tested.steps) * narrowing_requests_per_step;
  if (!port_fails_at_the_last(*requests, wanted, end_id - std::ssize(*requests), context.port,
                              oracle)) {
    return std::nullopt;
  }
  return Reproduction{excerpt, request_lines(*requests)};
}

std::optional<Reproduction> from_the_stage(const Case& tested, Excerpt excerpt,
                                           const DifferingStage& stage, Oracle oracle) {
  excerpt.stage_op = stage.op;
  const std::optional<std::vector<Request>> requests = requests_of(tested, excerpt, oracle);
  if (!requests) return std::nullopt;
  if (stage.op == tested.steps[excerpt.step].op) excerpt.stage_op.clear();
  Reproduction reproduction{excerpt, request_lines(*requests)};
  TraceFilter filter = lines_of_stage(stage.op);
  if (stage.record != RecordId{}) filter.subjects = {stage.record};
  if (released_operation(stage.op) == "physics.solve") {
    // Its trace begins with that of the operation before it, which the port answered correctly.
    Reproduction right;
    add_trace({stage.op.substr(0, stage.op.find('.')) + ".soft_pass", requests->front().args},
              filter, right);
    reproduction.trace_start = right.trace_length;
  }
  add_trace(requests->front(), filter, reproduction);
  return reproduction;
}

}  // namespace

DifferingStage differing_stage(std::string_view op, const Answer& expected, const Answer& actual,
                               const Mismatch& mismatch) {
  if (!mismatch.element) return {std::string(op)};
  const std::string key = mismatch.path.substr(0, mismatch.path.find('['));
  const auto record_in = [&](const Answer& answer) {
    return record_at(key.empty() ? answer.ok : member(answer.ok, key), *mismatch.element);
  };
  const RecordId wanted = record_in(expected);
  const RecordId given = record_in(actual);
  // The lists are in order, so of two different records the earlier is missing or extra.
  const bool is_extra =
      given != RecordId{} &&
      (wanted == RecordId{} || std::tie(given.b, given.a) < std::tie(wanted.b, wanted.a));
  return {std::string(op), is_extra ? given : wanted};
}

Reproduction reproduce_mismatch(const Case& tested, size_t step_index, const Mismatch& mismatch,
                                const std::optional<DifferingStage>& stage,
                                const DiagnosisContext& context) {
  const Step step = tested.steps[step_index];
  const Excerpt excerpt{step_index, wrong_frame(step, mismatch)};
  const std::optional<Reproduction> loaded = from_the_state_before(tested, excerpt, context);
  if (stage) {
    if (auto one = from_the_stage(tested, excerpt, *stage, context.oracle)) return *one;
  }
  if (loaded) return *loaded;
  Reproduction steps{excerpt};
  // None of these has a handle.
  if (step.op.starts_with("math.") || step.op.starts_with("physics.") ||
      (step.op.starts_with("shapes.") && !step.args[0].is_string())) {
    add_trace({step.op, step.args}, {}, steps);
  }
  return steps;
}

}  // namespace actionnet::kit
