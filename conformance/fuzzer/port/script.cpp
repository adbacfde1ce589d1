#include "fuzzer/port/script.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adapter/layers.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "generator/cases/net/conversation.hpp"

namespace actionnet::kit {
namespace {

size_t bodies_in(const Json& arg) {
  if (Hex hex; from_json(arg, hex)) {
    const Result<State> state = decode_state(hex.bytes, known_features());
    return state ? count_bodies(state->world) : 0;
  }
  if (arg.is_array()) {
    return std::count_if(arg.begin(), arg.end(),
                         [](const Json& item) { return item.contains("shape"); });
  }
  return arg.contains("shape") ? 1 : member(arg, "bodies").size();
}

bool is_all_safe_text(const Json& json) {
  if (json.is_structured()) return std::all_of(json.begin(), json.end(), is_all_safe_text);
  // Some readers end a string or a line at these, which says nothing about a port's rules.
  using namespace std::string_view_literals;
  for (const std::string_view awkward : {"\0"sv, "\u0085"sv, "\u2028"sv, "\u2029"sv}) {
    if (json.is_string() && json.get_ref<const std::string&>().find(awkward) != std::string::npos) {
      return false;
    }
  }
  // One writer replaces what is not, and the other leaves it out.
  return !json.is_string() ||
         dump(json) == json.dump(-1, ' ', false, Json::error_handler_t::ignore);
}

size_t ticks_in(const Step& step) {
  if (runs_frames(step)) return step.args[1].size();
  const bool is_a_stage =
      std::any_of(stage_operations.begin(), stage_operations.end(),
                  [&](const auto& stage) { return stage.op == released_operation(step.op); });
  return is_a_stage || step.op == "rollback.advance" ? 1 : 0;
}

}  // namespace

std::optional<FirstFailure> PortUnderTest::try_script(const Script& script) {
  PacketJudge judge;
  for (size_t i = 0; i < script.size(); ++i) {
    const Step& step = script[i];
    ++last_id_;
    const Reply reply = port_.ask(last_id_, request_line(last_id_, step.op, step.args));
    if (reply.delivery != Delivery::answered) {
      return FirstFailure{i, {}, reply.delivery, {}, reply.trouble};
    }
    std::optional<Mismatch> mismatch = first_mismatch(step.expected, reply.answer, step.op);
    if (!mismatch) mismatch = judge.check(step, reply.answer);
    if (!mismatch) continue;
    return FirstFailure{i, mismatch->element, reply.delivery, reply.answer.error,
                        fmt::format("{} {} was {}, and should be {}", step.op, mismatch->path,
                                    mismatch->actual, mismatch->expected)};
  }
  return std::nullopt;
}

std::optional<Script> answered_again(Script script, const Games& games) {
  Oracle reference(games);
  PacketJudge judge;
  for (Step& step : script) {
    Answer answer = reference.perform(step.op, step.args);
    if (answer.error != step.expected.error) return std::nullopt;
    step.expected = std::move(answer);
    const bool has_rules = step.packet_rules.is_object();
    if (has_rules) step.packet_rules.erase("exactly");
    if (judge.check(step, step.expected)) return std::nullopt;
    if (has_rules) keep_what_is_settled(step, judge, has_policy(script.front().op));
  }
  return can_be_asked(script) ? std::optional(std::move(script)) : std::nullopt;
}

bool can_be_asked(const Script& script) {
  return std::all_of(script.begin(), script.end(), [](const Step& step) {
    return is_all_safe_text(step.args) && is_all_safe_text(step.expected.ok);
  });
}

Extent extent_of(const Script& script) {
  Extent extent{script.size()};
  if (script.front().op.ends_with(".server")) return extent;
  for (const Json& arg : script.front().args) extent.bodies += bodies_in(arg);
  for (const Step& step : script) extent.ticks += ticks_in(step);
  return extent;
}

}  // namespace actionnet::kit
