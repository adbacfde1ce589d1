#pragma once

// What requests name by a handle.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/rollback/world_state_registry.hpp"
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

Answer hash_of(const OpenWorld& world);

/// Adds the hashes of the tick that `world` has just run to `answer`, and keeps its events.
Json with_tick_hashes(OpenWorld& world, const TickReport& report, Json answer = Json::object());

/// Makes the handle name the encoded state, if it is one of the game's.
Answer load_world(const Worlds& worlds, const std::string& handle, const Game& game,
                  const Hex& state);

void add_world_operations(Operations& operations, const Worlds& worlds);
void add_game_operations(Operations& operations, const Worlds& worlds, const Games& games);
void add_prediction_operations(Operations& operations, const Worlds& worlds);

}  // namespace actionnet::kit
