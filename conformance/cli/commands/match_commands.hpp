#pragma once

// The commands that play over a network, real or simulated.

#include <cstdint>
#include <optional>
#include <string>

#include "cli/commands/commands.hpp"
#include "matches/destination.hpp"
#include "matches/mixed_match.hpp"
#include "matches/simulation.hpp"

namespace actionnet::kit {

inline constexpr uint16_t usual_port = 9050;

/// How `serve`, `netsim` and `mix` set up their server.
struct HostingOptions {
  std::string game;
  Replication replication = Replication::state;
  int32_t send_rate = 0;
  std::string record;
  int32_t input_timeout_ms = ServerOptions{}.input_timeout_ms;
};

/// How `bot` and `netsim` give their figures.
struct FigureOptions {
  bool json = false;
  std::string reports = "desyncs";
  std::optional<int32_t> least_on_time;  ///< In millionths.
};

struct ServeOptions {
  HostingOptions hosting;
  std::string bind = "127.0.0.1";
  uint16_t port = usual_port;
  int64_t duration_us = 0;
  int32_t seats = 0;
  int32_t bots = 0;
  int32_t per_address = ServerOptions{}.peers_per_origin;
  std::optional<uint64_t> seed;
  std::string inventories;
  std::string key;  ///< A file.
  bool is_plaintext = false;
};

struct BotOptions {
  std::string server;
  std::string game;
  int32_t count = 1;
  int64_t duration_us = 0;
  uint64_t seed = 1;
  uint64_t identity = 0;
  JoiningOptions joining;
  FigureOptions match_stats;
};

struct NetsimOptions {
  HostingOptions hosting;
  SimulationPlan plan{.clients = 0};
  uint64_t seed = 1;
  int32_t runs = 1;
  std::string html;
  FigureOptions match_stats;
};

/// In place of an adapter's command.
inline constexpr std::string_view own_adapter = "reference";

struct MixOptions {
  HostingOptions hosting{.replication = Replication::inputs};
  std::string server{own_adapter};
  std::vector<std::string> clients;
  MixPlan plan;
  std::optional<int32_t> least_on_time;  ///< In millionths.
  int64_t timeout_us = usual_timeout_us;
  bool json = false;
};

struct RelayOptions {
  std::string server;
  uint16_t port = usual_port + 1;
  LinkConditions link = SimulationPlan{}.link;
  int64_t duration_us = 0;
  int64_t rebind_us = 0;
  uint64_t seed = 1;
};

Exit serve_command(const ServeOptions& options, const Games& games, Console& console);
Exit bot_command(const BotOptions& options, const Games& games, Console& console);
Exit netsim_command(const NetsimOptions& options, const Games& games, Console& console);
Exit mix_command(const MixOptions& options, const Games& games, Console& console);
Exit relay_command(const RelayOptions& options, const Games& games, Console& console);

/// The one that was named, or else the first that the command has.
const Game& hosted_game(const HostingOptions& options, const Games& games);
ServerOptions server_options(const HostingOptions& options, const Game& game);
/// "`state` replication at 30 Hz"
std::string described(const ServerOptions& options, const Game& game);

/// Null unless the command has the very build that the server runs.
const Game* own_build_of(const packets::Refusal& served, const Games& games);

inline std::optional<double> share_of(std::optional<int32_t> millionths) {
  return millionths ? std::optional(ratio(*millionths, per_million)) : std::nullopt;
}

/// Throws if no link can be like that.
void check_link(const LinkConditions& link);

/// `setting` has the keys that it takes to run it again.
Exit print_figures(const MatchStats& match_stats, const ReportFolder& reports, bool as_json,
                   Json setting, Console& console);

}  // namespace actionnet::kit
