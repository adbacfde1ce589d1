#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/rollback/sync_test.hpp"
#include "runner/ports/oracle.hpp"

namespace actionnet::kit {

enum class Exit : int { passed = 0, failed = 1, bad_input = 2, unreachable = 3, own_fault = 4 };

/// Results go to `out`, and progress and errors to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool shows_progress = false;  ///< `err` is a terminal.
  /// The same place as `out`, for a server, which must not wait for the reader or fail with it.
  std::ostream& server_out = out;
};

inline constexpr int64_t usual_timeout_us = 20'000'000;

struct CertifyOptions {
  std::string program;  ///< How this command was called, for the lines that rerun a case.
  std::filesystem::path own_vectors;
  std::vector<std::string> layers;
  std::vector<std::string> filters;
  std::string shard;
  std::optional<int64_t> max_failures;
  std::string vectors;
  int64_t timeout_us = usual_timeout_us;
  std::string oracle;
  std::string known_failures;
  std::string save_failures;
  std::string json;
  std::string junit;
  std::string html;
  std::string write_requests;
  std::vector<std::string> answers;
  std::vector<std::string> command;
};

struct AskOptions {
  std::filesystem::path own_vectors;
  std::string source;  ///< A file, or the requests themselves. Empty or "-" is standard input.
  std::string case_id;
  std::string vectors;
  std::optional<int64_t> step;  ///< From 1, as `frame` is.
  std::optional<int64_t> frame;
  bool from_state = false;
  std::string op;
  std::string oracle;
  int64_t timeout_us = usual_timeout_us;
  std::vector<uint32_t> bodies;
  std::vector<std::string> pairs;
  std::vector<std::string> clauses;
  std::vector<int> stages;
  bool no_trace = false;
  bool json = false;
  bool requests = false;
};

struct TableOptions {
  std::vector<std::string> reports;
  std::string html;
};

struct GenerateOptions {
  std::vector<std::string> sources;
  std::string out;
  std::string oracle;
  int64_t timeout_us = usual_timeout_us;
  bool builtin = false;
  bool check = false;
};

struct RunOptions {
  std::string scenario;
  bool json = false;
  std::string record;
  int32_t keyframe_ticks = 0;
};

struct ReplayOptions {
  std::string replay;
  std::string html;
  std::optional<uint32_t> from;
  std::optional<uint32_t> to;
  std::string oracle;
  int64_t timeout_us = usual_timeout_us;
};

struct DiffOptions {
  std::string a;
  std::string b;
  std::vector<std::string> oracles;
  int64_t timeout_us = usual_timeout_us;
};

struct SynctestOptions {
  std::vector<std::string> files;
  std::string game;
  SyncTestOptions test;
};

// These throw InputError and PortError. `games` are those that the command knows beside the
// samples.
Exit certify_command(const CertifyOptions& options, const Games& games, Console& console);
Exit ask_command(const AskOptions& options, const Games& games, Console& console);
Exit table_command(const TableOptions& options, const Games& games, Console& console);
Exit generate_command(const GenerateOptions& options, const Games& games, Console& console);
Exit run_command(const RunOptions& options, const Games& games, Console& console);
Exit replay_command(const ReplayOptions& options, const Games& games, Console& console);
Exit diff_command(const DiffOptions& options, const Games& games, Console& console);
Exit synctest_command(const SynctestOptions& options, const Games& games, Console& console);

/// The adapter that `--oracle` named, or this build if `command` is empty.
Oracle choose_oracle(const std::string& command, const Games& games, int64_t timeout_us);
/// `source` is the flag or the file that named it.
const Game& game_called(const std::string& name, const Games& games, const std::string& source,
                        const char* advice = "");
void check_seats(const char* flag, int32_t wanted, const Game& game);

/// The whole `actionnet` command. `args` begins with the program's name.
Exit actionnet_main(std::vector<std::string> args, Console& console, const Games& games,
                    const std::filesystem::path& own_vectors);

}  // namespace actionnet::kit
