#include <fmt/format.h>

#include <algorithm>

#include "actionnet/transport/system.hpp"
#include "cli/commands/match_commands.hpp"
#include "cli/commands/status_line.hpp"
#include "io/files.hpp"
#include "matches/or_throw.hpp"
#include "replays/recording.hpp"

namespace actionnet::kit {
namespace {

void check_before_the_end(const std::string& what, int64_t at_us, const SimulationPlan& plan) {
  if (at_us < plan.duration_us) return;
  throw InputError(fmt::format("{} at {:g} s, and the match lasts only {:g} s; add --seconds", what,
                               ratio(at_us, second_us), ratio(plan.duration_us, second_us)));
}

SimulationPlan plan_for(const NetsimOptions& options, const Game& game) {
  SimulationPlan plan = options.plan;
  plan.server = server_options(options.hosting, game);
  if (plan.clients == 0) plan.clients = std::clamp<int32_t>(game.schema().max_players, 1, 8);
  check_link(plan.link);
  check_seats("--clients", plan.clients, game);
  const int32_t most = most_input_delay(game.schema().settings.tick_rate);
  for (const auto& [flag, ticks] : {std::pair{"--input-delay", plan.input_delay},
                                    {"--max-input-delay", plan.max_input_delay}}) {
    if (ticks <= most) continue;
    throw InputError(
        fmt::format("{} {}: at this game's tick rate the most is {}", flag, ticks, most));
  }
  if (plan.max_input_delay > 0 && plan.max_input_delay < plan.input_delay) {
    throw InputError("--max-input-delay is less than --input-delay");
  }
  check_before_the_end("the last client comes", (plan.clients - 1) * plan.stagger_us, plan);
  for (const Incident& incident : plan.incidents) {
    check_before_the_end("something is to happen", incident.at_us, plan);
  }
  std::stable_sort(plan.incidents.begin(), plan.incidents.end(),
                   [](const Incident& a, const Incident& b) { return a.at_us < b.at_us; });
  return plan;
}

std::string setting_of(const NetsimOptions& options, const SimulationPlan& plan, const Game& game) {
  std::string text = fmt::format("{} for {:g} s over {}, with {}", count_of(plan.clients, "client"),
                                 ratio(plan.duration_us, second_us), described(plan.link),
                                 described(plan.server, game));
  if (plan.drift > 0) text += fmt::format("; clocks off by {} ppm", plan.drift);
  if (plan.frame_rate > 0) text += fmt::format("; {} frames a second", plan.frame_rate);
  if (plan.max_input_delay > plan.input_delay) {
    text += fmt::format("; inputs delayed by {} to {}", plan.input_delay,
                        count_of(plan.max_input_delay, "tick"));
  } else if (plan.input_delay > 0) {
    text += "; inputs delayed by " + count_of(plan.input_delay, "tick");
  }
  return text + (options.runs == 1
                     ? fmt::format("; seed {}.", options.seed)
                     : fmt::format("; {} seeds from {}.", options.runs, options.seed));
}

}  // namespace

Exit netsim_command(const NetsimOptions& options, const Games& games, Console& console) {
  const Game& game = hosted_game(options.hosting, games);
  const SimulationPlan plan = plan_for(options, game);
  MatchStats match_stats;
  Timeline timeline;
  ReportFolder reports(options.match_stats.reports);
  StatusLine status(console);
  const int64_t began_ns = steady_ns();
  for (int32_t run = 0; run < options.runs; ++run) {
    const State start = or_throw(start_match(game, options.seed + run));
    SimulationWatchers watchers{options.html.empty() ? nullptr : &timeline};
    watchers.on_progress = [&](int64_t now_us) {
      status.update((steady_ns() - began_ns) / 1000, [&] {
        return fmt::format("{:.0f}% simulated",
                           100 * (run + ratio(now_us, plan.duration_us)) / options.runs);
      });
    };
    std::optional<Recording> recording;
    if (!options.hosting.record.empty()) {
      recording.emplace(options.hosting.record, game.schema(), start);
      watchers.on_tick = [&](const Frame& frame, const WorldManager& world) {
        recording->add(frame, world.state());
      };
    }
    const State last =
        simulate_match(game, start, plan, options.seed + run, match_stats, reports, watchers);
    if (recording) recording->finish(last);
  }
  status.erase();
  match_stats.least_on_time = share_of(options.match_stats.least_on_time);
  match_stats.healed = reports.healed();
  match_stats.reports = reports.paths();

  const std::string setting = setting_of(options, plan, game);
  if (!options.match_stats.json) {
    console.out << printable(game.schema().name) << ": " << setting << "\n\n";
  }
  const Exit outcome = print_figures(match_stats, reports, options.match_stats.json,
                                     {{"game", game.schema().name},
                                      {"seed", to_json(Seed{options.seed})},
                                      {"seconds", ratio(plan.duration_us, second_us)}},
                                     console);
  if (!options.html.empty()) {
    write_text(options.html, timeline_page(game.schema().name, setting, match_stats, timeline));
    console.err << fmt::format("Wrote {}.\n", options.html);
  }
  return outcome;
}

}  // namespace actionnet::kit
