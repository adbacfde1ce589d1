#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/commands.hpp"
#include "matches/destination.hpp"

namespace actionnet::kit {

/// What the two fuzzers both take.
struct FuzzOptions {
  std::string program;  ///< How this command was called, for the lines that rerun a finding.
  std::optional<uint64_t> seed;
  std::optional<int64_t> duration_us;
  std::string out = "findings";
  bool json = false;
};

inline constexpr int64_t usual_fuzzing_us = 60'000'000;

struct FuzzPortOptions {
  FuzzOptions run;
  std::filesystem::path own_vectors;
  std::vector<std::string> command;
  std::vector<std::string> layers;
  uint64_t rounds = 0;
  int64_t max_failures = 1;
  bool is_unfinished = false;
  int64_t timeout_us = usual_timeout_us;
};

struct FuzzServerOptions {
  FuzzOptions run;
  std::string server;
  bool is_my_server = false;
  int32_t packets_per_s = 500;
  int32_t connections = 8;
  int32_t least_on_time = 950'000;  ///< In millionths.
  int64_t stall_us = 2'000'000;
  std::string resend;
  JoiningOptions joining;
};

Exit fuzz_port_command(const FuzzPortOptions& options, const Games& games, Console& console);
Exit fuzz_server_command(const FuzzServerOptions& options, const Games& games, Console& console);

/// The one that was given, or else a short one at random.
uint64_t seed_for(const FuzzOptions& options);

}  // namespace actionnet::kit
