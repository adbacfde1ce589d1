
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "actionnet/transport/system.hpp"
#include "cli/commands/fuzz_commands.hpp"
#include "cli/commands/match_commands.hpp"
#include "cli/commands/status_line.hpp"
#include "fuzzer/server/server_fuzzer.hpp"
#include "io/files.hpp"
#include "matches/bots.hpp"
#include "matches/run_time.hpp"
#include "runner/reports/reports.hpp"

namespace actionnet::kit {
namespace {

struct ServerFailure {
  std::string kind;
  std::string sentence;
};

Destination server_to_fuzz(const FuzzServerOptions& options) {
  Destination server(options.server, options.joining);
  if (server.address().is_loopback() || options.is_my_server) return server;
  throw InputError(
      fmt::format("{} is not on loopback, and these packets may crash it. If the server is your "
                  "own, add --my-server",
                  to_string(server.address())));
}

ServerFuzzPlan plan_for(const FuzzServerOptions& options) {
  ServerFuzzPlan plan{seed_for(options.run), options.packets_per_s, options.connections};
  if (options.resend.empty()) return plan;
  const std::vector<FuzzSession> saved = read_fuzz_sessions(options.resend);
  if (saved.empty()) throw InputError(fmt::format("{}: it holds no packets", options.resend));
  plan.saved.assign(saved.begin(), saved.end());
  return plan;
}

bool answers(const Destination& server, int64_t until_ns) {
  try {
    ask_for_game(server, [&] { return steady_ns() > until_ns; });
    return true;
  } catch (const PortError&) {
    return false;
  }
}

std::string flags_for(const JoiningOptions& options) {
  return (options.is_plaintext ? " --plaintext" : "") +
         (options.key.empty() ? "" : " --key " + shell_quoted(options.key)) +
         (options.server_key ? " --server-key " + to_string(*options.server_key) : "");
}

std::string table_of(const ServerFuzzCounts& counts) {
  constexpr auto kinds = names_of(PacketFault{});
  std::string text = fmt::format("  {:<9}{:>13}\n", "sent when", fmt::join(kinds, ""));
  for (size_t i = 0; i < counts.packets.size(); ++i) {
    text +=
        fmt::format("  {:<9}{:>13}\n", names_of(PeerStage{})[i], fmt::join(counts.packets[i], ""));
  }
  return text;
}

class ServerRun {
 public:
  ServerRun(const FuzzServerOptions& options, const Games& games, Console& console)
      : options_(options),
        console_(console),
        server_(server_to_fuzz(options)),
        plan_(plan_for(options)),
        served_(ask_for_game(server_, [] { return false; })),
        game_(own_build_of(served_, games)),
        reports_(options.run.out),
        witness_(server_),
        fuzzer_(plan_, served_,
                [this] { return std::make_unique<EnetTransport>(server_.connect()); }),
        status_(console) {}

  bool run() {
    seat_witness();
    std::optional<ServerFailure> trouble = run_fuzzer();
    fuzzer_.withdraw();
    if (!trouble) trouble = watch_a_little_longer();
    const MatchStats match_stats = witness_.match_stats();
    witness_.leave();
    if (!trouble) trouble = lateness(match_stats);
    const std::string saved = trouble && options_.resend.empty() ? save_packets() : "";
    if (const std::string lack = what_was_not_done(); !trouble && !lack.empty()) {
      trouble = {"unfinished", "Not a pass: " + lack + "."};
    }
    status_.erase();
    console_.out << (options_.run.json ? json_text(summary_json(match_stats, trouble, saved), 1)
                                       : summary(match_stats, trouble, saved));
    return !trouble;
  }

 private:
  static double on_time(const MatchStats& match_stats) {
    return ratio(match_stats.on_time, match_stats.ticks);
  }

  std::optional<ServerFailure> lateness(const MatchStats& match_stats) const {
    const double least = ratio(options_.least_on_time, per_million);
    if (on_time(match_stats) < least) {
      return ServerFailure{"late", "Too few of the good client's inputs were on time."};
    }
    const std::string slowness = witness_.slowness(std::min(least, playable_share));
    if (slowness.empty()) return std::nullopt;
    return ServerFailure{"stall", "The match was slow: " + slowness + "."};
  }

  // Empty if it did all that it was asked to.
  std::string what_was_not_done() const {
    const ServerFuzzCounts& counts = fuzzer_.counts();
    if (was_interrupted_) return "it was stopped before its time was up";
    if (!options_.resend.empty()) {
      if (!fuzzer_.is_spent()) return "its time was up before the last packet; leave out --seconds";
      return counts.turned_away == 0 && counts.all_packets() > 0
                 ? ""
                 : "some of the saved packets were not sent; the server needs free seats";
    }
    const auto& seated = counts.packets[raw(PeerStage::playing)];
    if (std::ranges::any_of(seated, [](int64_t count) { return count > 0; })) return "";
    return counts.turned_away > 0
               ? "no bad client got a seat, so the match itself was sent nothing; the server "
                 "needs free seats, and must admit a client that has no ticket"
               : "no bad client had time to get a seat; add to --seconds";
  }

  void seat_witness() {
    if (game_ != nullptr) witness_.add_player(*game_, plan_.seed, {}, reports_);
    if (game_ == nullptr) witness_.add_ruleless(served_, plan_.seed);
    while (witness_.match_stats().joined == 0 && !witness_.have_all_ended()) witness_.pump_all();
    if (const MatchStats match_stats = witness_.match_stats(); match_stats.joined == 0) {
      throw PortError(fmt::format("the good client could not join {}: {}",
                                  to_string(server_.address()), told(match_stats)));
    }
    status_.say(fmt::format(
        "Fuzzing \"{}\" at {} with {}.{}", printable(served_.game), to_string(server_.address()),
        options_.resend.empty() ? fmt::format("--seed {}", plan_.seed) : "the saved packets",
        game_ == nullptr ? " This command lacks that build of the game, so it cannot see a desync."
                         : ""));
    last_tick_ns_ = steady_ns();
  }

  std::optional<ServerFailure> run_fuzzer() {
    // Saved packets end by themselves.
    const RunTime time(
        options_.run.duration_us.value_or(options_.resend.empty() ? usual_fuzzing_us : 0));
    while (!time.is_over() && !fuzzer_.is_spent()) {
      elapsed_us_ = time.elapsed_us();
      if (std::optional<ServerFailure> trouble = watch()) return trouble;
      fuzzer_.update(time.elapsed_us());
      status_.update(elapsed_us_, [this] {
        return fmt::format("{} {} on {}, {:.2f}% on time", minutes_and_seconds(elapsed_us_),
                           count_of(fuzzer_.counts().all_packets(), "packet"),
                           count_of(fuzzer_.counts().connections, "connection"),
                           100 * on_time(witness_.match_stats()));
      });
    }
    was_interrupted_ = RunTime::is_interrupted();
    return std::nullopt;
  }

  // The last packets have yet to show their effect, and a hash comes only every 32 ticks.
  std::optional<ServerFailure> watch_a_little_longer() {
    for (const int64_t until = ticks_ + 64; ticks_ < until;) {
      if (std::optional<ServerFailure> trouble = watch()) return trouble;
    }
    return std::nullopt;
  }

  std::optional<ServerFailure> watch() {
    witness_.pump_all();
    const MatchStats match_stats = witness_.match_stats();
    if (std::exchange(ticks_, match_stats.ticks) != match_stats.ticks) last_tick_ns_ = steady_ns();
    if (match_stats.desyncs > 0) {
      return ServerFailure{"desync", "The good client's state was not the server's."};
    }
    if (const std::string suspension = witness_.suspension(); !suspension.empty()) {
      return ServerFailure{"unfinished", "Not a pass: " + suspension + "."};
    }
    if (witness_.have_all_ended() || match_stats.returns > 0) {
      return ServerFailure{"dropped", "The good client lost its connection. " + told(match_stats)};
    }
    if (steady_ns() - last_tick_ns_ < 1000 * options_.stall_us) return std::nullopt;
    if (answers(server_, steady_ns() + 1000 * options_.stall_us)) {
      return ServerFailure{
          "stall",
          fmt::format("The match stalled for {:g} s or more, though the server still answers.",
                      ratio(options_.stall_us, second_us))};
    }
    return ServerFailure{
        "crash", "The server has crashed or hangs: its match stopped, and it answers nobody."};
  }

  static std::string told(const MatchStats& match_stats) {
    return match_stats.failures.empty() ? "" : printable(match_stats.failures.begin()->first);
  }

  // It never replaces an earlier finding.
  std::string save_packets() const {
    const std::filesystem::path path = reserve_name(std::filesystem::path(options_.run.out) /
                                                    fmt::format("packets-{}.jsonl", plan_.seed));
    write_text(path, format_fuzz_sessions(fuzzer_.latest()));
    return path.string();
  }

  std::string summary(const MatchStats& match_stats, const std::optional<ServerFailure>& trouble,
                      const std::string& saved) const {
    const ServerFuzzCounts& counts = fuzzer_.counts();
    std::string text = table_of(counts);
    text += fmt::format("\n  sent      {} on {} in {}; {} did not get to their stage\n",
                        count_of(counts.all_packets(), "bad packet"),
                        count_of(counts.connections, "connection"),
                        minutes_and_seconds(elapsed_us_), counts.turned_away);
    text += fmt::format("  on time   {:.2f}% of the good client's {}\n", 100 * on_time(match_stats),
                        count_of(match_stats.ticks, "input"));
    if (!saved.empty()) {
      text += fmt::format("  saved as  {}\n  rerun     {} fuzz server {} --resend {}{}{}\n", saved,
                          shell_quoted(options_.run.program), shell_quoted(options_.server),
                          shell_quoted(saved), options_.is_my_server ? " --my-server" : "",
                          flags_for(options_.joining));
    }
    return text + "\n" + (trouble ? trouble->sentence : "The match went on.") + "\n";
  }

  Json summary_json(const MatchStats& match_stats, const std::optional<ServerFailure>& trouble,
                    const std::string& saved) const {
    const ServerFuzzCounts& counts = fuzzer_.counts();
    Json json{{"game", printable(served_.game)},          {"seed", to_json(Seed{plan_.seed})},
              {"seconds", ratio(elapsed_us_, second_us)}, {"passed", !trouble},
              {"connections", counts.connections},        {"turned_away", counts.turned_away},
              {"inputs_on_time", on_time(match_stats)},   {"sees_desyncs", game_ != nullptr}};
    for (size_t stage = 0; stage < counts.packets.size(); ++stage) {
      for (size_t kind = 0; kind < counts.packets[stage].size(); ++kind) {
        json["packets"][std::string(names_of(PeerStage{})[stage])]
            [std::string(names_of(PacketFault{})[kind])] = counts.packets[stage][kind];
      }
    }
    json["failures"] = Json::array();
    if (trouble) json["failures"][0] = {{"kind", trouble->kind}, {"message", trouble->sentence}};
    if (!saved.empty()) json["failures"][0]["file"] = printable(saved, SIZE_MAX);
    return json;
  }

  const FuzzServerOptions& options_;
  Console& console_;
  Destination server_;
  ServerFuzzPlan plan_;
  packets::Refusal served_;
  const Game* game_;
  ReportFolder reports_;
  Bots witness_;
  ServerFuzzer fuzzer_;
  StatusLine status_;
  bool was_interrupted_ = false;
  int64_t elapsed_us_ = 0;
  int64_t ticks_ = 0;  // That the witness has heard of.
  int64_t last_tick_ns_ = 0;
};

}  // namespace

Exit fuzz_server_command(const FuzzServerOptions& options, const Games& games, Console& console) {
  return ServerRun(options, games, console).run() ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
