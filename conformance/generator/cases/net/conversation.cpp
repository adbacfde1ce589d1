#include "generator/cases/net/conversation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace actionnet::kit {

State with_level(State state, int bodies) {
  Rng rng(1);
  for (int i = 0; i < bodies; ++i) {
    put_static(state.world,
               {.shape = rng.shape(1000, 90'000), .position = px(9000, 0) + rng.within(px(8000))});
  }
  return state;
}

void keep_what_is_settled(Step& step, const PacketJudge& judge, bool is_under_policy) {
  Json& report = step.expected.ok;
  report.erase("packets");
  if (!is_under_policy || member(report, "stage") == "ended") report.erase("predicted");
  if (!is_under_policy) return;
  for (Json& pattern : step.packet_rules["exactly"] = judge.packets()) {
    // A text is free, and what is long the kit follows by other means.
    pattern.back().erase("text");
    if (!pattern.contains("inputs") && !pattern.contains("progress")) pattern.back().erase("bytes");
  }
}

const Json& Conversation::wait(int32_t duration_ms, Rules rules, const char* pinned) {
  const Updates updates{time_from_us(raw(now_) + 1000 * step_ms), 1000 * step_ms,
                        static_cast<uint16_t>(duration_ms / step_ms)};
  freeze(duration_ms);
  ask("net.advance", updates, std::exchange(said_, {}));
  std::vector<Step>& steps = recorder_.group().cases.back();
  Step& step = steps.back();
  step.packet_rules = Json::object();
  if (pinned != nullptr) {
    PacketJudge recorded_match = judge_;
    recorded_match.check(step, step.expected);
    std::copy_if(recorded_match.facts().begin(), recorded_match.facts().end(),
                 std::back_inserter(rules.some),
                 [pinned](const Json& found) { return found.contains(pinned); });
  }
  for (const auto& [name, patterns] : {std::pair{"some", &rules.some},
                                       {"none", &rules.none},
                                       {"all", &rules.all},
                                       {"few", &rules.few}}) {
    if (!patterns->empty()) step.packet_rules[name] = *patterns;
  }
  if (const std::optional<Mismatch> violation = judge_.check(step, step.expected)) {
    throw BrokenRule(fmt::format("{}, step {}: the rules ask for {}, but: {}", recorder_.group().id,
                                 steps.size(), violation->expected, violation->actual));
  }
  keep_what_is_settled(step, judge_, is_under_policy());
  return step.expected.ok;
}

}  // namespace actionnet::kit
