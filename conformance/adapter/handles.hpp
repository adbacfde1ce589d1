#pragma once

// What requests name by a handle.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/rollback/world_state_registry.hpp"
#include "actionnet/rooms/room_game.hpp"
#include "actionnet/world/world_manager.hpp"
#include "adapter/adapter.hpp"

namespace actionnet::kit {

/// Copies share one table.
template <class T>
class Handles {
 public:
  /// Replaces whatever had the handle.
  template <class... Args>
  T& open(const std::string& handle, Args&&... args) const {
    return *((*table_)[handle] = std::unique_ptr<T>(new T{std::forward<Args>(args)...}));
  }

  /// Null if there is none.
  T* find(const std::string& handle) const {
    const auto found = table_->find(handle);
    return found == table_->end() ? nullptr : found->second.get();
  }

  /// An operation whose first argument is one of these handles, and whose others are `Args`.
  template <class... Args>
  Operation on(auto function) const {
    return taking<std::string, Args...>(
        [handles = *this, function](const std::string& handle, const Args&... args) {
          T* found = handles.find(handle);
          return found == nullptr ? bad_request("nothing of that kind has that handle")
                                  : function(*found, args...);
        });
  }

 private:
  using Table = std::map<std::string, std::unique_ptr<T>>;
  std::shared_ptr<Table> table_ = std::make_shared<Table>();
};

/// A world, or a match of some game.
struct OpenWorld {
  WorldManager manager;
  std::map<int32_t, State> snapshots;
  std::optional<WorldStateRegistry> history;
  std::vector<Event> events;  ///< Of the last tick.
  std::unique_ptr<LogicHandler> logic;
  Random secret;
};
using Worlds = Handles<OpenWorld>;

/// `function(game)`, or the error for a game that the adapter lacks.
Answer with_game(const Games& games, const GameId& wanted, auto function) {
  const Game* game = find_game(games, wanted.name);
  if (game == nullptr) {
    return {{}, "unsupported", "it does not know the game \"" + wanted.name + "\""};
  }
  if (const GameId own = id_of(game->schema()); own.schema != wanted.schema) {
    return answer_of({ErrorCode::other_game, "its build of \"" + own.name + "\" has the schema " +
                                                 own.schema + ", and the request is for " +
                                                 wanted.schema});
  }
  return function(*game);
}

/// An operation whose first argument is a game.
template <class... Args>
Operation on_game(const Games& games, auto function) {
  return taking<GameId, Args...>([games, function](const GameId& id, const Args&... args) {
    return with_game(games, id, [&](const Game& game) { return function(game, args...); });
  });
}

Answer with_room_game(const Games& games, const GameId& wanted, auto function) {
  return with_game(games, wanted, [&](const Game& game) {
    return room_game_of(game) != nullptr ? function(*room_game_of(game))
                                         : bad_request("that game has no room");
  });
}

template <class... Args>
Operation on_room_game(const Games& games, auto function) {
  return taking<GameId, Args...>([games, function](const GameId& id, const Args&... args) {
    return with_room_game(games, id, [&](const RoomGame& game) { return function(game, args...); });
  });
}

/// The list of `function(item)` for each item, in order.
Json list_of(const auto& items, auto function) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(function(item));
  return list;
}

/// If it fits the game. An operation that names no game allows only `Features{}`.
Result<State> decode_state_of(const Game& game, const Hex& encoded);

Answer hash_of(const OpenWorld& world);

/// Adds the hashes of the tick that `world` has just run to `answer`, and keeps its events.
Json with_tick_hashes(OpenWorld& world, const TickReport& report, Json answer = Json::object());

/// Makes the handle name the encoded state, if it is one of the game's.
Answer load_world(const Worlds& worlds, const std::string& handle, const Game& game,
                  const Hex& state, const Features& features);

}  // namespace actionnet::kit
