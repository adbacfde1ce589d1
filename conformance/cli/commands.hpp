#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

namespace actionnet::kit {

enum class Exit : int { passed = 0, failed = 1, bad_input = 2, unreachable = 3 };

/// Results go to `out`, and progress and errors to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool shows_progress = false;  ///< `err` is a terminal.
};

struct CertifyOptions {
  std::string program;  ///< How this command was called, for the lines that rerun a case.
  std::vector<std::string> layers;
  std::vector<std::string> filters;
  std::string shard;
  std::string vectors;
  double timeout_seconds = 20;
  std::string known_failures;
  std::string save_failures;
  std::string json;
  std::string junit;
  std::string html;
  std::string write_requests;
  std::vector<std::string> answers;
  std::vector<std::string> command;
};

struct GenerateOptions {
  std::vector<std::string> sources;
  std::string out;
  bool builtin = false;
  bool check = false;
};

struct RunOptions {
  std::string scenario;
  bool json = false;
};

// These throw InputError and PortError.
Exit certify_command(const CertifyOptions& options, Console& console);
Exit generate_command(const GenerateOptions& options, Console& console);
Exit run_command(const RunOptions& options, Console& console);

/// The whole `actionnet` command. `args` begins with the program's name.
Exit actionnet_main(std::vector<std::string> args, Console& console);

}  // namespace actionnet::kit
