#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "generator/scenarios/scenario.hpp"
#include "replays/playback.hpp"
#include "runner/vectors/vector_file.hpp"

namespace actionnet::kit {

/// By path within the folder of vectors.
using VectorFiles = std::map<std::filesystem::path, VectorFile>;

/// The clause of a `MathOperation`, by its name.
std::string math_clause(std::string_view operation);

// One case that hashes every tick. Each throws InputError.

/// With a game, it runs the server's logic too, and has the commands that that gives.
VectorFile scenario_vector(const Scenario& scenario, const Games& games);
/// It has every command in its frames, and runs no logic. The oracle must reproduce the replay.
VectorFile replay_vector(const ReplayFile& file, Oracle oracle);

struct Sources {
  std::vector<std::filesystem::path> paths;  ///< Scenarios, replays, and folders of them.
  bool builtin = false;                      ///< Adds the suite's own cases.
  Games games;                               ///< For the scenarios.
  Oracle oracle{Games{}};                    ///< For the replays.
  std::filesystem::path out;                 ///< Where the vectors are kept, if they are.
};

/// Throws InputError. Adds a line to `notes` for each replay that was cut short, and for each
/// vector that keeps an older solver revision.
VectorFiles generate_vectors(const Sources& sources, std::string& notes);

/// How the file at `path` differs from `fresh`, in words; empty if it does not.
std::string change_to(const std::filesystem::path& path, const VectorFile& fresh);

}  // namespace actionnet::kit
