#include <fmt/format.h>

#include "cli/commands/key_commands.hpp"
#include "cli/commands/match_commands.hpp"
#include "cli/commands/status_line.hpp"
#include "io/text.hpp"
#include "matches/bots.hpp"
#include "matches/run_time.hpp"

namespace actionnet::kit {
namespace {

std::string progress_of(const MatchStats& match_stats, int64_t elapsed_us) {
  return fmt::format("{} {} of {} playing, RTT {:.0f} ms, {:.2f}% late, {}",
                     minutes_and_seconds(elapsed_us), match_stats.joined - match_stats.dropped,
                     match_stats.clients,
                     ratio(match_stats.rtt_us, match_stats.joined) / millisecond_us,
                     100 * ratio(match_stats.ticks - match_stats.on_time, match_stats.ticks),
                     count_of(match_stats.desyncs, "desync"));
}

// With no duration, a run lasts until a signal or until the server closes.
std::vector<std::string> faults_of_the_run(const Bots& bots, int64_t played_us,
                                           const BotOptions& options) {
  if (!bots.suspension().empty()) return {bots.suspension()};
  const int64_t duration_us = options.duration_us;
  const std::string slowness =
      bots.slowness(share_of(options.match_stats.least_on_time).value_or(playable_share));
  std::vector<std::string> faults;
  if (bots.has_server_stalled()) {
    faults.push_back(
        fmt::format("the server ran no tick for {} s or more", Bots::stall_us / second_us));
  } else if (!slowness.empty()) {
    faults.push_back(slowness);
  }
  if (played_us < duration_us && (bots.has_server_closed() || RunTime::is_interrupted())) {
    faults.push_back(fmt::format("{} after {:.1f} of {:g} s",
                                 bots.has_server_closed() ? "the server closed" : "it was stopped",
                                 ratio(played_us, second_us), ratio(duration_us, second_us)));
  }
  return faults;
}

}  // namespace

const Game* own_build_of(const packets::Refusal& served, const Games& games) {
  const Game* game = find_game(with_sample_games(games), served.game);
  return game != nullptr && hash_schema(game->schema()) == served.schema ? game : nullptr;
}

Exit bot_command(const BotOptions& options, const Games& games, Console& console) {
  const Game* game = options.game.empty()
                         ? nullptr
                         : &game_called(options.game, games, "--game",
                                        ". Leave out --game to join without the rules");
  if (!options.joining.key.empty()) key_in(options.joining.key, console);
  const Destination server(options.server, options.joining);
  const RunTime time(options.duration_us);
  // [sealing.plaintext] A client asks a silent server whether it is plaintext only after a second.
  const auto gives_up = [&] {
    return time.is_over() &&
           (time.elapsed_us() > 2 * int64_t{second_us} || RunTime::is_interrupted());
  };
  StatusLine status(console);
  std::optional<packets::Refusal> served;
  if (game == nullptr) {
    served = ask_for_game(server, gives_up);
    game = own_build_of(*served, games);
    status.say(fmt::format("The server runs \"{}\"{}.", printable(served->game),
                           game == nullptr ? ", in a build that this command lacks, so the bots "
                                             "press buttons at random and check nothing"
                                           : ""));
  }

  ReportFolder reports(options.match_stats.reports);
  Bots bots(server);
  for (int32_t i = 0; i < options.count; ++i) {
    if (game != nullptr) {
      bots.add_player(*game, options.seed + i,
                      Identity{options.identity != 0 ? options.identity + i : 0}, reports);
    } else {
      bots.add_ruleless(*served, options.seed + i);
    }
  }
  while (!time.is_over() && !bots.have_all_ended()) {
    bots.pump_all();
    status.update(time.elapsed_us(),
                  [&] { return progress_of(bots.match_stats(), time.elapsed_us()); });
  }
  const int64_t played_us = time.elapsed_us();
  bots.wait_for_a_sign_of_life();
  MatchStats match_stats = bots.match_stats();
  match_stats.other_faults = faults_of_the_run(bots, played_us, options);
  match_stats.least_on_time = share_of(options.match_stats.least_on_time);
  match_stats.healed = reports.healed();
  match_stats.reports = reports.paths();
  if (!served) bots.check_reached(gives_up);
  if (bots.has_server_closed()) status.say("The server has closed.");
  bots.leave();
  status.erase();
  return print_figures(match_stats, reports, options.match_stats.json,
                       {{"game", game != nullptr ? game->schema().name : served->game},
                        {"seed", to_json(Seed{options.seed})},
                        {"seconds", ratio(played_us, second_us)}},
                       console);
}

}  // namespace actionnet::kit
