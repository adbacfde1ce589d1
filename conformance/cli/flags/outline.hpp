#pragma once

// The command line as plain data. The manual page and the completions are written from it, so that
// they cannot disagree with --help.

#include <string>
#include <vector>

namespace actionnet::kit {

struct FlagOutline {
  std::string name;   ///< With its dashes; or a positional argument's.
  std::string value;  ///< What follows it, such as FILE; empty if nothing does.
  std::string help;
  std::vector<std::string> choices;  ///< For the value, if they can be listed.

  bool is_positional() const { return !name.starts_with('-'); }
};

struct CommandOutline {
  std::string words;  ///< Such as "actionnet fuzz port".
  std::string help;
  std::string footer;
  std::vector<FlagOutline> flags;
  std::vector<std::string> subcommands;
};

/// The program itself first, and each command before its own subcommands.
using Outline = std::vector<CommandOutline>;

/// In roff, for `man`.
std::string manual_page(const Outline& outline);
/// `shell` is bash, zsh or fish.
std::string completion_script(const Outline& outline, const std::string& shell);

}  // namespace actionnet::kit
