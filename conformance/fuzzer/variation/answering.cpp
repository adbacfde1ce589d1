#include "fuzzer/variation/answering.hpp"

#include <algorithm>

#include "actionnet/world/encoding.hpp"
#include "fuzzer/variation/operation_forms.hpp"
#include "fuzzer/variation/required_packets.hpp"
#include "generator/cases/net/conversation.hpp"

namespace actionnet::kit {
namespace {

bool is_meaningless(const Step& step, const Answer& answer) {
  if (!answer.error.empty()) {
    return answer.error == "bad_request" || answer.error == "unsupported" ||
           !form_of(step.op)->has_errors;
  }
  return runs_frames(step) && std::any_of(answer.ok.begin(), answer.ok.end(), [](const Json& tick) {
           return tick.contains("overcrowded");
         });
}

// `exactly` leaves out the bytes of a snapshot, so this has what each snapshot says.
Json snapshots_in(const std::vector<Json>& facts) {
  Json snapshots = Json::array();
  for (const Json& fact : facts) {
    if (!fact.contains("state") || std::count(snapshots.begin(), snapshots.end(), fact) > 0) {
      continue;
    }
    if (snapshots.size() == 4) snapshots.erase(1);
    snapshots.push_back(fact);
  }
  return snapshots;
}

Script without_answers(Script script) {
  for (Step& step : script) step = {step.op, step.args};
  return script;
}

}  // namespace

bool are_meaningful(const Script& requests, const std::vector<Answer>& answers) {
  return std::ranges::equal(requests, answers, std::not_fn(is_meaningless));
}

std::optional<Script> with_answers(Script requests, std::vector<Answer> answers,
                                   std::string_view layer) {
  const bool is_exact = has_policy(layer);
  PacketJudge judge;
  RequiredPackets required;
  bool has_ended = false;
  for (size_t i = 0; i < requests.size(); ++i) {
    Step& step = requests[i];
    // What a client accepts after it has ended is left to the port. [rooms.messages]
    if (has_ended && (step.op == "rooms.send" || step.op == "rooms.ask")) return std::nullopt;
    const bool needs_rules = step.op == "net.advance" && step.packet_rules.is_null();
    if (needs_rules) step.packet_rules = Json::object();
    step.expected = std::move(answers[i]);
    if (judge.check(step, step.expected)) return std::nullopt;
    if (!is_exact && !required.follow(step, judge.facts(), needs_rules)) return std::nullopt;
    if (step.op != "net.advance") continue;
    has_ended = !member(step.expected.ok, "reason").is_null();
    if (Json snapshots = snapshots_in(judge.facts()); is_exact && !snapshots.empty()) {
      step.packet_rules["some"] = std::move(snapshots);
    }
    keep_what_is_settled(step, judge, is_exact);
  }
  return can_be_asked(requests) ? std::optional(std::move(requests)) : std::nullopt;
}

std::optional<Script> answered(Script requests, std::string_view layer) {
  if (!may_be_asked(requests, layer)) return std::nullopt;
  Adapter reference;
  std::vector<Answer> answers;
  for (const Step& step : requests) answers.push_back(reference.perform(step.op, step.args));
  if (!are_meaningful(requests, answers)) return std::nullopt;
  return with_answers(std::move(requests), std::move(answers), layer);
}

size_t fixed_steps_of(const Script& script) {
  if (script.front().op != "net.client" && script.front().op != "rooms.client") return 0;
  const auto last = std::find_if(script.rbegin(), script.rend(), gives_a_pong);
  return last == script.rend() ? script.size() : script.rend() - last;
}

std::optional<Script> under_policy(Script script) {
  Step& first = script.front();
  if (first.op != "net.server" && first.op != "net.client") return std::nullopt;
  first.op.replace(0, first.op.find('.'), "tuning");
  first.args.insert(first.args.begin() + 1, tuning_policy);
  return without_answers(std::move(script));
}

std::optional<Script> under_no_policy(Script script) {
  Step& first = script.front();
  if (first.op != "tuning.server") return std::nullopt;
  first.op = "net.server";
  first.args.erase(1);
  return without_answers(std::move(script));
}

std::optional<Step> reading_of(const Step& step) {
  const Json& args = step.args;
  const Json& bytes = step.expected.ok;
  if (!bytes.is_string()) return std::nullopt;
  std::string op = step.op;
  for (const auto& [writes, reads] : {std::pair{".write_", ".read_"}, {".encode", ".decode"}}) {
    if (const size_t at = op.find(writes); at != std::string::npos && !op.starts_with("world.")) {
      op.replace(at, std::string_view(writes).size(), reads);
    }
  }
  if (op == step.op) return std::nullopt;
  if (op.ends_with(".read_snapshot")) {
    const Result<State> state = decode_state(*from_hex(args[1].get<std::string>()));
    return Step{op, {args[0], raw(state->tick), bytes}};
  }
  Json read(args.begin(), args.end() - 1);
  if (op.ends_with("_frames") || op.ends_with("_inputs")) read.push_back(args.back().size());
  read.push_back(bytes);
  return Step{op, read};
}

}  // namespace actionnet::kit
