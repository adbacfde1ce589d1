#pragma once

// The games that an adapter or a command knows.

#include <string>
#include <string_view>

#include "actionnet/kit/adapter_main.hpp"

namespace actionnet::kit {

/// How requests and `hello` name a game.
struct GameId {
  std::string name;
  std::string schema;  ///< Its hash.

  static constexpr auto fields() {
    return field_list(Field{"name", &GameId::name}, Field{"schema", &GameId::schema});
  }
};

GameId id_of(const Schema& schema);

/// `own`, and then each sample game whose name none of them has.
Games with_sample_games(Games own);

/// Null if there is none.
const Game* find_game(const Games& games, std::string_view name);

/// Each needs a legal schema, solvers that the kit knows, and a name of its own.
[[nodiscard]] Refusal check_games(const Games& games);

}  // namespace actionnet::kit
