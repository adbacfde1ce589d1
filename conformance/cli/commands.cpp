// What several commands need.

#include "cli/commands.hpp"

#include <fmt/format.h>

#include "runner/text.hpp"

namespace actionnet::kit {

Oracle choose_oracle(const std::string& command, const Games& games, double timeout_seconds) {
  return command.empty() ? Oracle(games) : Oracle(command, timeout_seconds);
}

void refuse_to_overwrite(const std::string& input, const std::string& output) {
  std::error_code ignored;
  if (std::filesystem::equivalent(input, output, ignored)) {
    throw InputError(fmt::format("{}: this file is also the input; choose another name", output));
  }
}

}  // namespace actionnet::kit
