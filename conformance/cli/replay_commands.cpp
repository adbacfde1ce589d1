// `replay` and `diff`.

#include <fmt/format.h>

#include <ostream>

#include "cli/commands.hpp"
#include "replays/page.hpp"
#include "replays/parting.hpp"
#include "runner/text.hpp"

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

}  // namespace

Exit replay_command(const ReplayOptions& options, const Games& games, Console& console) {
  refuse_to_overwrite(options.replay, options.html);
  const ReplayFile file = read_replay_file(options.replay);
  const Replay& replay = file.replay;
  const size_t first = position_of(options.from, "--from", replay, 0);
  const size_t last = position_of(options.to, "--to", replay, replay.ticks());
  if (first > last) throw InputError("--from is after --to");
  Oracle oracle = choose_oracle(options.oracle, games);
  console.out << summary_of(file) << cut_short_note(file);
  if (const Refusal refusal = check_game_of(file, oracle)) {
    console.out << fmt::format("Not verified: {}.\n", printable(refusal->message));
    return Exit::failed;
  }

  const std::optional<size_t> wrong = Playback(oracle, replay, first).play_to(last);
  const std::string verdict =
      wrong
          ? fmt::format("Not verified: at tick {}, {} gives another state than the recorded one.\n",
                        raw(replay.tick_at(*wrong)), oracle.name())
          : fmt::format("Verified: {} gives the recorded state at every tick from {} to {}.\n",
                        oracle.name(), raw(replay.tick_at(first)), raw(replay.tick_at(last)));
  console.out << verdict << (wrong ? explain_desync(file, oracle, *wrong) : "");
  if (!options.html.empty() && (!wrong || *wrong > first)) {
    const std::string note = wrong             ? verdict + "The page stops before it."
                             : replay.complete ? ""
                                               : "The recording was cut short, as by a crash.";
    write_text(options.html, replay_page(file, oracle, first, wrong ? *wrong - 1 : last, note));
    console.out << fmt::format("Wrote {}.\n", options.html);
  }
  return wrong ? Exit::failed : Exit::passed;
}

Exit diff_command(const DiffOptions& options, const Games& games, Console& console) {
  const ReplayFile a = read_replay_file(options.a);
  const ReplayFile b = read_replay_file(options.b);
  std::vector<Oracle> oracles{Oracle(games)};
  for (const std::string& command : options.oracles) {
    oracles.push_back(choose_oracle(command, games));
  }
  const Comparison comparison = compare_replays(a, b, oracles);
  console.out << comparison.text;
  return comparison.agree ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
