#include "replays/divergence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "actionnet/world/difference.hpp"
#include "io/text.hpp"
#include "replays/held_inputs.hpp"
#include "replays/near_miss.hpp"
#include "runner/diagnosis/body_names.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t differences_listed = 8;

// One of the two replays. A `step` counts from the first tick that they have in common.
struct Side {
  const ReplayFile& file;
  size_t first = 0;

  const Replay& replay() const { return file.replay; }
  uint32_t hash_at(size_t step) const { return replay().hashes[first + step]; }
};

std::string row(std::string_view label, const std::string& text) {
  return fmt::format("  {:<8}{}\n", label, printable(text, 400));
}

// The first in full, and then a few more. `headings` says whose each value is.
std::string differences_text(const State& left, const State& right, const Replay& replay,
                             const std::array<std::string, 2>& headings) {
  const std::vector<Difference> found =
      differences(left, right, differences_listed + 1, replay.schema);
  const BodyNames names = with_blueprint_names(
      with_blueprint_names(replay.names, left, replay.schema), right, replay.schema);
  std::string out;
  for (size_t i = 0; i < std::min(found.size(), differences_listed); ++i) {
    const Difference& one = found[i];
    const auto name = one.part == StatePart::body ? names.find(one.body) : names.end();
    const std::string place = name == names.end() ? location_of(one)
                                                  : fmt::format("body {} \"{}\" {}", raw(one.body),
                                                                name->second, one.field);
    out +=
        row(i == 0   ? "first"
            : i == 1 ? "also"
                     : "",
            fmt::format("{}: {} {}, {} {}", place, one.left, headings[0], one.right, headings[1]));
  }
  return found.size() > differences_listed ? out + row("", "and more") : out;
}

std::string input_text(const Schema& schema, const Input& input) {
  std::vector<std::string> parts;
  for (size_t i = 0; i < schema.buttons.size(); ++i) {
    if ((input.buttons >> i & 1) != 0) parts.push_back(schema.buttons[i]);
  }
  for (size_t i = 0; i < schema.axes.size(); ++i) {
    if (input.axes[i] != 0) {
      parts.push_back(fmt::format("{}={}", schema.axes[i].name, input.axes[i]));
    }
  }
  return parts.empty() ? "nothing" : fmt::format("{}", fmt::join(parts, " + "));
}

// What entered the tick that ends at `step`, with the input of every player, repeated or not.
Frame whole_frame(const Side& side, size_t step) {
  const Replay::Keyframe& keyframe = side.replay().keyframe_before(side.first + step - 1);
  HeldInputs inputs(keyframe.state);
  Frame frame;
  for (ReplayCursor cursor(side.replay(), keyframe.position);
       cursor.position() < side.first + step;) {
    frame = inputs.follow(cursor.next());
  }
  frame.inputs.clear();
  for (const auto& [seat, input] : inputs.held()) frame.inputs.push_back({seat, input});
  return frame;
}

// Empty if the same things entered both.
std::string frames_text(const Side& a, const Side& b, size_t step) {
  const Frame left = whole_frame(a, step);
  const Frame right = whole_frame(b, step);
  std::string out;
  const auto compare_list = [&](std::string_view label, const auto& x, const auto& y) {
    if (x == y) return;
    out += row(label, "A has " + dump(to_json(x))) + row("", "B has " + dump(to_json(y)));
  };
  compare_list("leaves", left.leaves, right.leaves);
  compare_list("joins", left.joins, right.joins);
  for (const SeatInput& x : left.inputs) {
    for (const SeatInput& y : right.inputs) {
      if (x.seat != y.seat || x.input == y.input) continue;
      out += row("input", fmt::format("player {} holds {} in A, and {} in B", raw(x.seat),
                                      input_text(a.replay().schema, x.input),
                                      input_text(b.replay().schema, y.input)));
    }
  }
  compare_list("command", left.commands, right.commands);
  return out;
}

std::string found_by_search(const std::string& whose) {
  return row("note", whose + " values were found by trying small changes until the hash matched");
}

struct Recovered {
  std::optional<State> state;
  std::string by;  // The oracle's name, unless it is a keyframe.
};

Recovered recover_state(const Side& side, size_t step, std::vector<Oracle>& oracles) {
  const Replay& replay = side.replay();
  const size_t position = side.first + step;
  if (const Replay::Keyframe& keyframe = replay.keyframe_before(position);
      keyframe.position == position) {
    return {keyframe.state};
  }
  for (Oracle& oracle : oracles) {
    if (oracle.schema_of(replay.schema.name) != replay.schema) continue;
    Playback playback(oracle, replay, position);
    if (!playback.play_to(position)) return {playback.state(), oracle.name()};
  }
  return {};
}

const Replay::Keyframe* keyframe_from(const Replay& replay, size_t position) {
  const auto found = std::find_if(
      replay.keyframes.begin(), replay.keyframes.end(),
      [position](const Replay::Keyframe& keyframe) { return keyframe.position >= position; });
  return found == replay.keyframes.end() ? nullptr : &*found;
}

// The difference at the next keyframe of a replay that nothing at hand reproduces.
std::string later_states_text(const Side& a, const Side& b, const Side& unknown, size_t step,
                              size_t steps, std::vector<Oracle>& oracles) {
  const Replay::Keyframe* keyframe = keyframe_from(unknown.replay(), unknown.first + step);
  if (keyframe == nullptr || keyframe->position - unknown.first > steps) return "";
  const Recovered left = recover_state(a, keyframe->position - unknown.first, oracles);
  const Recovered right = recover_state(b, keyframe->position - unknown.first, oracles);
  if (!left.state || !right.state || left.state == right.state) return "";
  return fmt::format("At the next keyframe, tick {}:\n", raw(keyframe->state.tick)) +
         differences_text(*left.state, *right.state, a.replay(), {"in A", "in B"});
}

std::string states_text(const Side& a, const Side& b, size_t step, size_t steps, bool same_frames,
                        std::vector<Oracle>& oracles) {
  Recovered left = recover_state(a, step, oracles);
  Recovered right = recover_state(b, step, oracles);
  std::string out;
  for (const auto& [label, recovered] : {std::pair{"A", &left}, {"B", &right}}) {
    if (same_frames && !recovered->by.empty()) {
      out += row("build", recovered->by + " reproduces " + label);
    }
  }
  if (left.state.has_value() != right.state.has_value()) {
    auto [known, unknown, side] = left.state ? std::tie(left, right, b) : std::tie(right, left, a);
    unknown.state = near_miss(*known.state, side.replay().schema, side.hash_at(step));
    if (unknown.state) out += found_by_search(&side == &a ? "A's" : "B's");
  }
  if (left.state && right.state) {
    return differences_text(*left.state, *right.state, a.replay(), {"in A", "in B"}) + out;
  }
  return out + later_states_text(a, b, left.state ? b : a, step, steps, oracles) +
         fmt::format(
             "No build at hand reproduces {}. For the body and field at tick {} itself, add "
             "--oracle with the\n"
             "adapter of the build that recorded it, or record with a keyframe on every tick.\n",
             left.state    ? "B"
             : right.state ? "A"
                           : "either",
             raw(a.replay().tick_at(a.first + step)));
}

std::string span_text(const char* label, const ReplayFile& file) {
  return fmt::format("{}: {}, ticks {} to {}\n{}", label, printable(file.name),
                     raw(file.replay.tick_at(0)), raw(file.replay.tick_at(file.replay.ticks())),
                     cut_short_note(file));
}

// Whose state an oracle gives for the frames that the client had.
std::string culprit_text(const ReplayFile& report, Oracle& oracle) {
  const Replay& replay = report.replay;
  Playback playback(oracle, replay);
  const std::optional<size_t> wrong = playback.play_to(replay.ticks());
  if (!wrong) {
    return row("build", oracle.name() +
                            " reproduces the client, so the server computes something else, or "
                            "its state was changed outside a frame");
  }
  while (playback.position() < replay.ticks()) playback.play_to(replay.ticks());
  const bool is_servers = playback.state() == *replay.witness;
  return row("build",
             fmt::format("{} reproduces {}, and parts from the client at tick {}", oracle.name(),
                         is_servers ? "the server" : "neither", raw(replay.tick_at(*wrong))));
}

}  // namespace

Comparison explain_report(const ReplayFile& report, std::vector<Oracle> oracles) {
  const Replay& replay = report.replay;
  const State& own = replay.keyframes.back().state;
  const State& servers = *replay.witness;
  std::string out = fmt::format("A client of {} noticed a mismatch, with its state at tick {}.\n",
                                printable(replay.schema.name), raw(own.tick));
  if (own.tick != servers.tick) {
    out += fmt::format(
        "The state that healed it is of tick {}, so what moved in between differs too.\n",
        raw(servers.tick));
  }
  out += own == servers
             ? "Its state is the server's, so the hash that it was sent was wrong.\n"
             : differences_text(own, servers, replay, {"on the client", "on the server"});
  if (replay.ticks() == 0 || own.tick != servers.tick) return {false, out};
  out += row("since", fmt::format("they last agreed at tick {}", raw(replay.tick_at(0))));
  for (Oracle& oracle : oracles) {
    if (oracle.schema_of(replay.schema.name) == replay.schema) out += culprit_text(report, oracle);
  }
  return {false, out};
}

Comparison compare_replays(const ReplayFile& a, const ReplayFile& b, std::vector<Oracle> oracles) {
  std::string out = span_text("A", a) + span_text("B", b) + "\n";
  const bool same_schema = a.replay.schema == b.replay.schema;
  if (!same_schema) {
    const Difference first = first_difference(a.replay.schema, b.replay.schema);
    out += printable(fmt::format("Their schemas differ: {} is {} in A, and {} in B.", first.field,
                                 first.left, first.right)) +
           "\n";
    if (first.field == "name") return {false, out};
  }
  const int64_t offset = ticks_between(a.replay.tick_at(0), b.replay.tick_at(0));
  const Side left{a, static_cast<size_t>(std::max<int64_t>(offset, 0))};
  const Side right{b, static_cast<size_t>(std::max<int64_t>(-offset, 0))};
  if (left.first > a.replay.ticks() || right.first > b.replay.ticks()) {
    return {false, out + "They have no tick in common.\n"};
  }

  const size_t steps = std::min(a.replay.ticks() - left.first, b.replay.ticks() - right.first);
  const auto tick_at = [&](size_t step) { return raw(a.replay.tick_at(left.first + step)); };
  size_t step = 0;
  while (step <= steps && left.hash_at(step) == right.hash_at(step)) ++step;
  if (step > steps && steps == 0) {
    return {false, out + fmt::format("Not compared: they share only the state at tick {}, and no "
                                     "tick that either played.\n",
                                     tick_at(0))};
  }
  if (step > steps) {
    return {same_schema, out + fmt::format("Their states agree at every tick from {} to {}.\n",
                                           tick_at(0), tick_at(steps))};
  }
  const std::string frames = step == 0 ? "" : frames_text(left, right, step);
  const char* cause =
      step == 0        ? "the first that they share: they begin from different states"
      : frames.empty() ? "because their simulation differed: the same inputs gave different states"
                       : "because their inputs differed";
  out += fmt::format("They part at tick {}, {}.\n{}", tick_at(step), cause, frames);
  return {false, out + states_text(left, right, step, steps, step > 0 && frames.empty(), oracles)};
}

std::string explain_desync(const ReplayFile& file, Oracle& oracle, size_t position) {
  const Replay& replay = file.replay;
  Playback playback(oracle, replay, position - 1);
  if (!playback.play_to(position)) {
    return "It gave the recorded state when asked again, so it varies from run to run; try "
           "`synctest`.\n";
  }
  const State own = playback.state();
  if (const std::optional<State> recorded =
          near_miss(own, replay.schema, replay.hashes[position])) {
    return differences_text(*recorded, own, replay, {"recorded", "here"}) +
           found_by_search("the recorded");
  }
  std::string causes =
      "Either this build computes something else, or the recorder was not given that tick's whole "
      "frame.\n";
  const Replay::Keyframe* keyframe = keyframe_from(replay, position);
  if (keyframe == nullptr) return causes;
  while (playback.position() < keyframe->position) playback.play_to(keyframe->position);
  const std::string found =
      differences_text(keyframe->state, playback.state(), replay, {"recorded", "here"});
  if (found.empty()) return causes;
  return fmt::format("{}At the next keyframe, tick {}:\n{}", causes, raw(keyframe->state.tick),
                     found);
}

}  // namespace actionnet::kit
