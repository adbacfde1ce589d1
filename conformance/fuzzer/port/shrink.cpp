#include "fuzzer/port/shrink.hpp"

#include <algorithm>
#include <array>

#include "actionnet/world/encoding.hpp"
#include "fuzzer/port/simplify.hpp"
#include "fuzzer/variation/answering.hpp"
#include "runner/ports/oracle.hpp"

namespace actionnet::kit {
namespace {

// In requests. A restart costs as much as many, and waiting for a port that hangs a third of all.
constexpr int64_t shrinking_effort = 30'000;
constexpr int64_t restart_cost = 200;
constexpr int64_t timeout_cost = shrinking_effort / 3;

// The operations whose arguments, from one on, make sense with any value that the reference takes.
// Each is the start of a name. Of any other, only a last list is shortened.
constexpr std::array<std::pair<std::string_view, size_t>, 32> free_arguments{{
    {"math.", 0},
    {"physics.", 0},
    {"world.", 1},
    {"rollback.load", 2},
    {"rollback.play", 1},
    {"rollback.confirm", 2},
    {"rollback.write_frames", 1},
    {"rollback.read_frames", 2},
    {"games.serve", 1},
    {"wire.decode", 0},
    {"wire.encode", 0},
    {"wire.expand", 0},
    {"wire.read_inputs", 2},
    {"wire.write_frames", 2},
    {"wire.read_frames", 3},
    {"wire.write_snapshot", 0},
    {"wire.read_snapshot", 2},
    {"net.give", 1},
    {"rooms.view", 1},
    {"rooms.audible", 1},
    {"rooms.blend", 0},
    {"rooms.decode", 0},
    {"rooms.read_letter", 0},
    {"rooms.read_values", 2},
    {"rooms.read_vault", 1},
    {"shapes.create", 1},
    {"shapes.load", 1},
    {"shapes.start", 3},
    {"shapes.", 0},
    {"joints.anchor", 1},
    {"joints.rows", 0},
    {"character.", 0},
}};

class Shrinker {
 public:
  Shrinker(Failure failure, PortUnderTest& port, const Games& games,
           std::function<bool()> is_cut_short)
      : best_(std::move(failure)),
        port_(port),
        games_(games),
        is_cut_short_(std::move(is_cut_short)) {}

  Failure run() {
    do {
      has_gained_ = false;
      skip_ahead();
      drop_steps();
      simplify_steps();
    } while (has_gained_);
    return best_;
  }

 private:
  std::optional<Script> with_right_answers(Script script) const {
    if (best_.varied_in.empty()) return answered_again(std::move(script), games_);
    for (size_t i = best_.fixed_steps; i < script.size(); ++i) script[i].packet_rules = {};
    return answered(std::move(script), best_.varied_in);
  }

  // Keeps it if the port fails it as it did the first.
  bool try_script(const Script& script) {
    if (effort_ <= 0 || is_cut_short_()) return false;
    effort_ -= std::ssize(script);
    std::optional<Script> whole = with_right_answers(script);
    const std::optional<FirstFailure> first_failure =
        whole ? port_.try_script(*whole) : std::nullopt;
    if (!first_failure) return false;
    if (first_failure->delivery != Delivery::answered) {
      effort_ -= first_failure->delivery == Delivery::crashed ? restart_cost : timeout_cost;
    }
    if (first_failure->delivery != best_.first_failure.delivery ||
        first_failure->error != best_.first_failure.error) {
      return false;
    }
    whole->resize(first_failure->step + 1);
    best_.script = std::move(*whole);
    best_.first_failure = *first_failure;
    return has_gained_ = true;
  }

  // Begins from the reference's state shortly before the tick that is wrong.
  void skip_ahead() {
    if (!runs_frames(best_.script.back()) || !best_.first_failure.element) return;
    const auto end = static_cast<ptrdiff_t>(
        std::min(*best_.first_failure.element + 1, best_.script.back().args[1].size()));
    const auto all = static_cast<ptrdiff_t>(extent_of(best_.script).ticks);
    for (ptrdiff_t kept = 1; kept <= end && kept < all; kept *= 2) {
      if (try_script(resumed(end - kept, end))) return;
    }
  }

  // With only those frames of the last step.
  Script resumed(ptrdiff_t first, ptrdiff_t end) const {
    const Script& script = best_.script;
    const Step& last = script.back();
    const Json& handle = last.args[0];
    const auto frames = last.args[1].begin();
    Oracle reference(games_);
    for (const Step& step : std::span(script).first(script.size() - 1)) {
      reference.perform(step.op, step.args);
    }
    reference.perform(last.op, {handle, Json(frames, frames + first)});
    const Json state = to_hex(encode_state(reference.state_of(handle)));

    const std::string& opener = script.front().op;
    Script shorter{
        opener.starts_with("rollback.")
            ? Step{"rollback.load", {handle, script.front().args[1], state}}
            : Step{opener.substr(0, opener.find('.')) + ".load", Json::array({handle, state})}};
    if (last.op == "games.serve") shorter.push_back(script[1]);
    shorter.push_back({last.op == "games.serve" ? last.op : "world.step",
                       Json::array({handle, Json(frames + first, frames + end)})});
    return shorter;
  }

  void drop_steps() {
    const auto fixed = static_cast<ptrdiff_t>(best_.fixed_steps);
    for (ptrdiff_t run = std::ssize(best_.script) / 2; run > 0; run /= 2) {
      for (ptrdiff_t end = std::ssize(best_.script) - 1; end > fixed; end -= run) {
        end = std::min(end, std::ssize(best_.script) - 1);
        if (end <= fixed) break;
        Script shorter = best_.script;
        shorter.erase(shorter.begin() + std::max(end - run, fixed), shorter.begin() + end);
        try_script(shorter);
      }
    }
  }

  // The last step comes first, since what it does not need the others need not make.
  void simplify_steps() {
    Script script = best_.script;
    const FailureTest still_fails = [&] { return try_script(script); };
    for (size_t index = script.size(); index-- > 0;) {
      Step& step = script[index];
      const auto* const rule =
          std::find_if(free_arguments.begin(), free_arguments.end(),
                       [&](const auto& one) { return step.op.starts_with(one.first); });
      if (rule == free_arguments.end()) {
        if (index >= best_.fixed_steps && step.args.back().is_array()) {
          shorten_list(step.args.back(), still_fails);
        }
        continue;
      }
      for (size_t i = rule->second; i < step.args.size(); ++i) {
        const bool has_decimals =
            step.op.ends_with(".create") ||
            (step.op.starts_with("math.") && (i > 0 || step.op != "math.xxhash32"));
        simplify(step.args[i], has_decimals ? Strings::decimals : Strings::bytes, still_fails);
      }
    }
  }

  Failure best_;
  PortUnderTest& port_;
  const Games& games_;
  std::function<bool()> is_cut_short_;
  int64_t effort_ = shrinking_effort;
  bool has_gained_ = false;
};

}  // namespace

Failure shrunk(Failure failure, PortUnderTest& port, const Games& games,
               const std::function<bool()>& is_cut_short) {
  return Shrinker(std::move(failure), port, games, is_cut_short).run();
}

}  // namespace actionnet::kit
