// `replay` and `diff`.

#include <fmt/format.h>

#include <ostream>

#include "cli/commands/commands.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "replays/divergence.hpp"
#include "replays/page.hpp"

namespace actionnet::kit {
namespace {

std::string summary_of(const ReplayFile& file) {
  const Replay& replay = file.replay;
  const Schema& schema = replay.schema;
  const size_t rate = replay.keyframes.front().state.world.settings.tick_rate;
  const size_t seconds = replay.ticks() / rate;
  const std::string game = schema.name.empty()
                               ? "none"
                               : fmt::format("{}, version {}, schema {}", printable(schema.name),
                                             schema.version, id_of(schema).schema);
  return fmt::format(
      "  game     {}\n  ticks    {} to {}, {}:{:02} at {} Hz\n  file     {} bytes, {}\n\n", game,
      raw(replay.tick_at(0)), raw(replay.tick_at(replay.ticks())), seconds / 60, seconds % 60, rate,
      file.bytes, count_of(replay.keyframes.size(), "keyframe"));
}

size_t position_of(const std::optional<uint32_t>& tick, const char* flag, const Replay& replay,
                   size_t otherwise) {
  if (!tick) return otherwise;
  const uint32_t position = *tick - raw(replay.tick_at(0));
  if (position > replay.ticks()) {
    throw InputError(fmt::format("{} {}: the replay has ticks {} to {}", flag, *tick,
                                 raw(replay.tick_at(0)), raw(replay.tick_at(replay.ticks()))));
  }
  return position;
}

struct Verification {
  bool passed = false;
  std::string verdict;
  std::string details;
  std::optional<size_t> reproduced_to;  // If any of the chosen part is.
};

Verification verify(const ReplayFile& file, Oracle& oracle, size_t first, size_t last) {
  const Replay& replay = file.replay;
  const auto tick = [&](size_t position) { return raw(replay.tick_at(position)); };
  if (const Refusal refusal = check_game_of(file, oracle)) {
    return {false, fmt::format("Not verified: {}.\n", printable(refusal->message))};
  }
  if (last == 0) return {false, "Not verified: there is no tick to play.\n", "", last};
  const std::optional<size_t> wrong =
      Playback(oracle, replay, std::min(first, last - 1)).play_to(last);
  if (!wrong) {
    return {true,
            fmt::format("Verified: {} gives the recorded state at every tick from {} to {}.\n",
                        oracle.name(), tick(first), tick(last)),
            "", last};
  }
  return {false,
          fmt::format("Not verified: at tick {}{}, {} gives another state than the recorded one.\n",
                      tick(*wrong),
                      *wrong < first ? ", on the way from the keyframe before --from" : "",
                      oracle.name()),
          explain_desync(file, oracle, *wrong),
          *wrong > first ? std::optional(*wrong - 1) : std::nullopt};
}

}  // namespace

Exit replay_command(const ReplayOptions& options, const Games& games, Console& console) {
  const ReplayFile file = read_replay_file(options.replay);
  const Replay& replay = file.replay;
  const size_t first = position_of(options.from, "--from", replay, 0);
  const size_t last = position_of(options.to, "--to", replay, replay.ticks());
  if (first > last) throw InputError("--from is after --to");
  Oracle oracle = choose_oracle(options.oracle, games, options.timeout_us);
  console.out << summary_of(file) << cut_short_note(file);
  const Verification result = verify(file, oracle, first, last);
  console.out << result.verdict << result.details << std::flush;

  if (!options.html.empty() && result.reproduced_to) {
    const std::string note =
        !result.passed    ? result.verdict + "The page stops before it."
        : replay.complete ? ""
                          : "The recording was cut short, as by a crash, or is still running.";
    write_text(options.html, replay_page(file, oracle, first, *result.reproduced_to, note));
    console.out << fmt::format("Wrote {}.\n", options.html);
  } else if (!options.html.empty()) {
    console.out << "No page is written, since none of the chosen ticks is reproduced.\n";
  }
  return result.passed ? Exit::passed : Exit::failed;
}

Exit diff_command(const DiffOptions& options, const Games& games, Console& console) {
  const ReplayFile a = read_replay_file(options.a);
  if (options.b.empty() && !a.replay.witness) {
    throw InputError(fmt::format(
        "{}: this replay is not a desync report, so name another to compare it with", options.a));
  }
  std::vector<Oracle> oracles{Oracle(games)};
  for (const std::string& command : options.oracles) {
    oracles.push_back(choose_oracle(command, games, options.timeout_us));
  }
  const Comparison comparison = options.b.empty()
                                    ? explain_report(a, oracles)
                                    : compare_replays(a, read_replay_file(options.b), oracles);
  console.out << comparison.text;
  return comparison.agree ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
