#pragma once

// The lists in spec/obligations/: which case shows each obligation, or why none can.

#include <filesystem>
#include <map>
#include <string>

#include "obligations/tool/faults.hpp"

namespace actionnet::kit {

/// By a fault's key.
using TextsByKey = std::map<std::string, std::string>;

/// The ids of the cases, from each LAYER.toml in the folder. Throws InputError.
TextsByKey read_witnesses(const std::filesystem::path& folder);
/// Writes those of the faults that `is_listed`, in the order of the clauses.
void write_witnesses(const std::filesystem::path& folder, const Faults& faults,
                     const TextsByKey& witnesses, bool (*is_listed)(const Fault&));

/// The reasons, from each LAYER.toml in the folder. Throws InputError.
TextsByKey read_reasons(const std::filesystem::path& folder);

/// As TOML writes a string.
std::string toml_quoted(const std::string& text);

}  // namespace actionnet::kit
