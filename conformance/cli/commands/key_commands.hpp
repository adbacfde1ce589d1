#pragma once

// The commands that manage keys, and the identities that belong to them.

#include <optional>
#include <string>

#include "actionnet/sealing/key_pair.hpp"
#include "cli/commands/commands.hpp"

namespace actionnet::kit {

struct KeyOptions {
  std::string file;
  std::string forget;
};

struct OwnersOptions {
  std::string file;
  std::optional<uint64_t> move;
  std::optional<PublicKey> to;
  std::optional<uint64_t> release;
};

/// Creates the file if it is missing, and then says so, since its name may have been mistyped.
KeyPair key_in(const std::filesystem::path& file, Console& console);

Exit key_command(const KeyOptions& options, const Games& games, Console& console);
Exit owners_command(const OwnersOptions& options, const Games& games, Console& console);

}  // namespace actionnet::kit
