#include "runner/diagnosis/excerpt.hpp"

#include <algorithm>

#include "actionnet/world/encoding.hpp"
#include "adapter/layers.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"

namespace actionnet::kit {
namespace {

// No case uses it, so a port that is asked in the middle of a run has nothing left under it.
constexpr std::string_view unused_handle = "loaded state";

bool opens_a_world(const Step& step) {
  const std::string_view op = released_operation(step.op);
  return step.args.size() >= 2 && (op == "world.create" || op == "world.load" ||
                                   op == "rollback.start" || op == "rollback.load");
}

bool gives_logic(const Step& step) { return step.args.size() == 2 && step.op == "games.host"; }

// The latest step of a kind, up to that one, that names the same handle.
std::optional<Step> latest_on_handle(const Case& tested, size_t index,
                                     bool (*is_of_kind)(const Step&)) {
  const Json args = tested.steps[index].args;
  if (args.empty()) return std::nullopt;
  for (size_t i = index + 1; i-- > 0;) {
    Step step = tested.steps[i];
    if (is_of_kind(step) && step.args[0] == args[0]) return step;
  }
  return std::nullopt;
}

// An operation that has no handle gives the same answer with nothing before it.
bool needs_no_earlier_step(const Step& step) {
  if (opens_a_world(step)) return false;
  const Answer alone = Adapter().perform(step.op, step.args);
  return alone.error != "bad_request" && alone.error != "unsupported";
}

Request with_frames(const Step& step, size_t first, size_t end) {
  const auto frames = step.args[1].begin();
  const Json part(frames + static_cast<ptrdiff_t>(first), frames + static_cast<ptrdiff_t>(end));
  return {step.op, Json::array({step.args[0], part})};
}

// As `world.encode` gives it.
std::optional<Hex> state_before(const Case& tested, const Excerpt& excerpt, Oracle& oracle) {
  for (size_t i = 0; i < excerpt.step; ++i) {
    const Step step = tested.steps[i];
    oracle.perform(step.op, step.args);
  }
  const Step last = tested.steps[excerpt.step];
  if (excerpt.frame) oracle.perform(last.op, with_frames(last, 0, *excerpt.frame).args);
  Hex state;
  if (!from_json(oracle.perform("world.encode", Json::array({last.args[0]})).ok, state)) {
    return std::nullopt;
  }
  return state;
}

std::optional<std::vector<Request>> from_loaded_state(const Case& tested, const Excerpt& excerpt,
                                                      Oracle& oracle) {
  const std::optional<Step> opener = latest_on_handle(tested, excerpt.step, opens_a_world);
  if (!opener) return std::nullopt;
  const Step step = tested.steps[excerpt.step];
  Request last = excerpt.frame ? with_frames(step, *excerpt.frame, *excerpt.frame + 1)
                               : Request{step.op, step.args};
  last.args[0] = unused_handle;
  if (opens_a_world(step)) return std::vector{last};
  const std::optional<Hex> state = state_before(tested, excerpt, oracle);
  if (!state) return std::nullopt;
  const Request load =
      released_operation(opener->op).starts_with("world.")
          ? Request{opener->op.starts_with("world.") ? "world.load" : "shapes.load",
                    Json::array({unused_handle, to_json(*state)})}
          : Request{"rollback.load",
                    Json::array({unused_handle, opener->args[1], to_json(*state)})};
  if (step.op != "games.serve") return std::vector{load, last};
  // A state does not hold the server's logic.
  const std::optional<Step> host = latest_on_handle(tested, excerpt.step, gives_logic);
  if (!host) return std::nullopt;
  return std::vector{load, Request{host->op, Json::array({unused_handle, host->args[1]})}, last};
}

std::optional<std::vector<Request>> stage_request(const Case& tested, const Excerpt& excerpt,
                                                  Oracle& oracle) {
  const Step step = tested.steps[excerpt.step];
  if (is_stage_operation(step.op)) {
    return std::vector{Request{excerpt.stage_op, step.args}};
  }
  if (!latest_on_handle(tested, excerpt.step, opens_a_world) || opens_a_world(step)) {
    return std::nullopt;
  }
  const Result<State> state =
      decode_state(state_before(tested, excerpt, oracle).value_or(Hex{}).bytes, known_features());
  if (!state) return std::nullopt;
  return std::vector{Request{excerpt.stage_op, Json::array({to_json(plain(state->world))})}};
}

}  // namespace

size_t count_frames(const Step& step) {
  return runs_frames(step) && step.args.size() == 2 && step.args[1].is_array() ? step.args[1].size()
                                                                               : 0;
}

bool is_stage_operation(std::string_view op) {
  return op == "joints.rows" || op == "character.move" ||
         std::ranges::count(stage_operations, released_operation(op), &StageOperation::op) > 0;
}

std::vector<Request> steps_up_to(const Case& tested, const Excerpt& excerpt) {
  const Step last = tested.steps[excerpt.step];
  std::vector<Request> requests;
  if (excerpt.step > 0 && !needs_no_earlier_step(last)) {
    for (size_t i = 0; i < excerpt.step; ++i) {
      Step step = tested.steps[i];
      requests.push_back({std::move(step.op), std::move(step.args)});
    }
  }
  requests.push_back(excerpt.frame ? with_frames(last, 0, *excerpt.frame + 1)
                                   : Request{last.op, last.args});
  return requests;
}

std::optional<std::vector<Request>> requests_of(const Case& tested, const Excerpt& excerpt,
                                                Oracle& oracle) {
  if (!excerpt.stage_op.empty()) return stage_request(tested, excerpt, oracle);
  if (excerpt.from_state) return from_loaded_state(tested, excerpt, oracle);
  return steps_up_to(tested, excerpt);
}

std::vector<std::string> request_lines(const std::vector<Request>& requests) {
  std::vector<std::string> lines;
  lines.reserve(requests.size());
  for (const auto& [op, args] : requests) {
    lines.push_back(request_line(std::ssize(lines) + 1, op, args));
  }
  return lines;
}

}  // namespace actionnet::kit
