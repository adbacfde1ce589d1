#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "actionnet/transport/system.hpp"
#include "cli/commands/match_commands.hpp"
#include "cli/commands/status_line.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "replays/recording.hpp"
#include "runner/reports/reports.hpp"

namespace actionnet::kit {
namespace {

Oracle adapter_for(const char* flag, const std::string& command, const MixOptions& options,
                   const Games& games) {
  return command == own_adapter ? Oracle(games)
                                : Oracle(command, ratio(options.timeout_us, second_us), flag);
}

MixPlan mix_plan_for(const MixOptions& options, const Game& game) {
  if (hides_anything(game.schema())) {
    throw InputError(
        fmt::format("{} sends each client another view, so there is no one hash to compare",
                    printable(game.schema().name)));
  }
  if (!options.hosting.record.empty() && options.hosting.replication != Replication::inputs) {
    throw InputError("--record needs --replication inputs, since only then are the frames sent");
  }
  check_link(options.plan.link);
  check_seats("--client ×", narrow(std::ssize(options.clients)), game);
  const ServerOptions server = server_options(options.hosting, game);
  MixPlan plan = options.plan;
  plan.least_on_time = share_of(options.least_on_time);
  plan.replication = server.replication;
  plan.interval = static_cast<uint8_t>(server.interval);
  return plan;
}

Json mix_as_json(const MixResult& result, const Game& game, const MixPlan& plan) {
  Json json{{"game", game.schema().name},
            {"seed", to_json(Seed{plan.seed})},
            {"seconds", ratio(plan.duration_us, second_us)},
            {"passed", result.passed()},
            {"ticks", result.sides.front().ticks},
            {"sides", Json::array()},
            {"failures", Json::array()}};
  if (result.inputs > 0) json["inputs_on_time"] = ratio(result.inputs_on_time, result.inputs);
  for (const MixedSide& side : result.sides) {
    json["sides"].push_back({{"role", side.role},
                             {"port", port_json(side.port)},
                             {"seat", to_json(side.seat)},
                             {"tick", side.ticks},
                             {"compared", side.compared}});
    if (!side.fault.empty()) {
      json["failures"].push_back({{"role", side.role}, {"message", side.fault}});
    }
  }
  return json;
}

std::string mix_as_text(const MixResult& result) {
  constexpr std::string_view row = "  {:<10}{:>7}{:>10}  {}\n";
  std::string out = fmt::format(row, "", "tick", "compared", "port");
  std::string faults;
  for (const MixedSide& side : result.sides) {
    out += fmt::format(row, side.role, side.ticks, side.compared,
                       side.port.name + ", " + side.port.platform);
    if (!side.fault.empty()) faults += fmt::format("Failed, {}: {}.\n", side.role, side.fault);
  }
  if (!faults.empty()) return out + "\n" + faults;
  out += fmt::format("\nNo mismatch in {}", count_of(result.sides.front().ticks, "tick"));
  return out + fmt::format(", with {:.2f}% of the inputs on time.\n",
                           std::floor(ratio(10'000 * result.inputs_on_time, result.inputs)) / 100);
}

}  // namespace

Exit mix_command(const MixOptions& options, const Games& games, Console& console) {
  const Game& game = hosted_game(options.hosting, games);
  const MixPlan plan = mix_plan_for(options, game);
  std::vector<Oracle> adapters{adapter_for("--server", options.server, options, games)};
  for (const std::string& client : options.clients) {
    adapters.push_back(adapter_for("--client", client, options, games));
  }

  StatusLine status(console);
  std::optional<Recording> recording;
  State last;
  const auto record = [&](const State& state, const Frame* frame) {
    if (options.hosting.record.empty()) return;
    if (!recording) {
      recording.emplace(options.hosting.record, game.schema(), last = state);
    } else if (frame != nullptr && state.tick == tick_after(last.tick)) {
      recording->add(*frame, last = state);
    }
  };
  const auto show = [&, began_ns = steady_ns()](int64_t now_us) {
    status.update((steady_ns() - began_ns) / 1000, [&] {
      return fmt::format("{:.0f}% played", 100 * ratio(now_us, plan.duration_us));
    });
  };
  const MixResult result = play_mixed_match(game, std::move(adapters), plan, {record, show});
  status.erase();

  if (options.json) {
    console.out << json_text(mix_as_json(result, game, plan));
  } else {
    console.out << fmt::format(
        "{}: {:g} s over {}, with {}; seed {}.\n\n{}", printable(game.schema().name),
        ratio(plan.duration_us, second_us), described(plan.link),
        described({plan.replication, plan.interval}, game), plan.seed, mix_as_text(result));
    if (result.passed() && plan.replication == Replication::state) {
      console.out << "That compares what the clients decode. For their rules too, use "
                     "--replication inputs.\n";
    }
  }
  if (recording) recording->finish(last);
  if (!result.passed() && plan.replication == Replication::inputs) {
    console.err << (recording ? "" : "Run it again with --record REPLAY. ")
                << "To find the body and the field, give the replay to `generate`, and certify the "
                   "port on its vector.\n";
  }
  return result.passed() ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
