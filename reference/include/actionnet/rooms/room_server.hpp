#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "actionnet/net/server.hpp"
#include "actionnet/rooms/membership.hpp"
#include "actionnet/rooms/room.hpp"

namespace actionnet {

/// A server with a room. Its `on_join` and `on_leave` are of connections, so they also tell of a
/// member's dropping and coming back.
class RoomServer : public ActionNetServer {
 public:
  /// As for an ActionNetServer. It is refused if the game hides anything and the options replicate
  /// by inputs.
  static Result<std::unique_ptr<RoomServer>> open(const RoomGame& game, State state, Time now,
                                                  Entropy entropy,
                                                  const ServerOptions& options = {},
                                                  ServerListeners listeners = {});
  static void open(const RoomGame&& game, auto&&... rest) = delete;
  ~RoomServer() override;

  Room& room();

  /// Seats a player on this machine; null if no seat is free, or its identity is taken. It lasts as
  /// long as the server, but hears nothing more once it is kicked.
  Membership* host(Profile profile, RoomListeners listeners = {});

  std::optional<Seat> host() override;
  const State& host_view() const override;
  std::optional<Seat> add_bot() override;

 private:
  struct RoomImpl;

  RoomServer(const RoomGame& game, State state, Time now, const Entropy& entropy,
             const ServerOptions& options, ServerListeners listeners);
  bool free_seat(Seat seat, std::string_view text) override;

  std::unique_ptr<RoomImpl> room_host_;
};

/// Null unless its game is a RoomGame.
Room* room_of(ActionNetServer& server);

/// [rooms.schema] Whether the game can be served so.
[[nodiscard]] Refusal check_replication(const Schema& schema, Replication replication);

/// A RoomServer for a RoomGame, and otherwise a plain one.
Result<std::unique_ptr<ActionNetServer>> open_server(const Game& game, State state, Time now,
                                                     Entropy entropy,
                                                     const ServerOptions& options = {},
                                                     ServerListeners listeners = {});
void open_server(const Game&& game, auto&&... rest) = delete;

}  // namespace actionnet
