#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "generator/scenario.hpp"
#include "runner/vector_file.hpp"

namespace actionnet::kit {

/// By path within the folder of vectors.
using VectorFiles = std::map<std::filesystem::path, VectorFile>;

/// One case that hashes every tick. Throws InputError if a command is refused.
VectorFile scenario_vector(const Scenario& scenario);

// The suite's own cases, other than its scenarios.
void add_math_cases(VectorFiles& files);
void add_shape_cases(VectorFiles& files);
void add_stage_cases(VectorFiles& files);
void add_world_cases(VectorFiles& files);

/// For each scenario file, or folder of them, and with `builtin` the suite's own. Throws
/// InputError.
VectorFiles generate_vectors(const std::vector<std::filesystem::path>& sources, bool builtin);

/// How the file at `path` differs from `fresh`, in words; empty if it does not.
std::string change_to(const std::filesystem::path& path, const VectorFile& fresh);

}  // namespace actionnet::kit
