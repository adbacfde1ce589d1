// What several commands need.

#include "cli/commands/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text.hpp"

namespace actionnet::kit {

Oracle choose_oracle(const std::string& command, const Games& games, int64_t timeout_us) {
  return command.empty() ? Oracle(games) : Oracle(command, static_cast<double>(timeout_us) / 1e6);
}

const Game& game_called(const std::string& name, const Games& games, const std::string& source,
                        const char* advice) {
  const Games known = with_sample_games(games);
  if (const Game* game = find_game(known, name)) return *game;
  std::vector<std::string> names;
  for (const Game* game : known) names.push_back(game->schema().name);
  throw InputError(printable(fmt::format("{}: this command has no game called \"{}\"; it has {}{}",
                                         source, name, fmt::join(names, ", "), advice)));
}

void check_seats(const char* flag, int32_t wanted, const Game& game) {
  if (wanted <= game.schema().max_players) return;
  throw InputError(fmt::format("{} {}: {} has {}", flag, wanted, printable(game.schema().name),
                               count_of(game.schema().max_players, "seat")));
}

}  // namespace actionnet::kit
