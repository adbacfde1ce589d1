// What several of them need.

#include "cli/commands/match_commands.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <ostream>

#include "io/text.hpp"

namespace actionnet::kit {

const Game& hosted_game(const HostingOptions& options, const Games& games) {
  if (!options.game.empty()) return game_called(options.game, games, "--game");
  return games.empty() ? game_called("soccer", games, "--game") : *games.front();
}

ServerOptions server_options(const HostingOptions& options, const Game& game) {
  const int32_t tick_rate = game.schema().settings.tick_rate;
  if (options.send_rate > tick_rate) {
    throw InputError(fmt::format("--send-rate {}: {} has only {} ticks a second", options.send_rate,
                                 printable(game.schema().name), tick_rate));
  }
  if (const Refusal refusal = check_replication(game.schema(), options.replication)) {
    throw InputError("--replication inputs: " + printable(refusal->message, 400));
  }
  const int32_t rate =
      options.send_rate > 0 ? options.send_rate : usual_send_rate(options.replication);
  return {.replication = options.replication,
          .interval = interval_for(rate, tick_rate),
          .input_timeout_ms = options.input_timeout_ms};
}

std::string described(const ServerOptions& options, const Game& game) {
  return fmt::format("{} replication at {:.3g} Hz", name_of(options.replication),
                     ratio(game.schema().settings.tick_rate, options.interval));
}

void check_link(const LinkConditions& link) {
  // At least one packet gets through between two bursts.
  const int64_t most = int64_t{per_million} * link.burst / (link.burst + 1);
  if (link.burst > 1 && link.loss > most && link.loss < per_million) {
    throw InputError(
        fmt::format("--burst {}: bursts so short lose at most {:.1f}%; raise it, or lower --loss",
                    link.burst, ratio(most / 1000, 10)));
  }
}

Exit print_figures(const MatchStats& match_stats, const ReportFolder& reports, bool as_json,
                   Json setting, Console& console) {
  if (!reports.failure().empty()) {
    console.err << "actionnet: a desync report was not saved: " << reports.failure() << "\n";
  }
  setting.update(figures_as_json(match_stats));
  console.out << (as_json ? json_text(setting) : figures_as_text(match_stats));
  return match_stats.passed() ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
