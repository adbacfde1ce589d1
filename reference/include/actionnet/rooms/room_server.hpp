#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "actionnet/net/server.hpp"
#include "actionnet/rooms/membership.hpp"
#include "actionnet/rooms/room.hpp"

namespace actionnet {

/// A server with a room. `on_join` and `on_leave` report connections, so they are also called when
/// a member loses its connection and reconnects.
class RoomServer : public ActionNetServer {
 public:
  /// The arguments are as for ActionNetServer. Fails if the game hides anything from clients and
  /// `options` selects `inputs` replication.
  static Result<std::unique_ptr<RoomServer>> open(const RoomGame& game, State state, Time now,
                                                  Entropy entropy,
                                                  const ServerOptions& options = {},
                                                  ServerListeners listeners = {});
  static void open(const RoomGame&& game, auto&&... rest) = delete;
  ~RoomServer() override;

  Room& room();

  /// Gives a seat to a player on this machine. Null if no seat is free or the identity is taken.
  /// The Membership lives as long as the server, but receives nothing more after it is kicked.
  /// An identity that has no owner goes to `key`. Pass the player's own key, so that the player can
  /// also join from elsewhere. No client has the default key, which a later host's key replaces. A
  /// host is not checked against the owner.
  Membership* host(Profile profile, RoomListeners listeners = {}, const PublicKey& key = {});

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

/// Null unless the server's game is a RoomGame.
Room* room_of(ActionNetServer& server);

/// [rooms.schema] Fails if the game cannot be served with `replication`.
[[nodiscard]] Refusal check_replication(const Schema& schema, Replication replication);
/// Refuses a game that hides anything but is not a RoomGame.
[[nodiscard]] Refusal check_can_hide(const Game& game);

/// Returns a RoomServer for a RoomGame, and otherwise a plain ActionNetServer.
Result<std::unique_ptr<ActionNetServer>> open_server(const Game& game, State state, Time now,
                                                     Entropy entropy,
                                                     const ServerOptions& options = {},
                                                     ServerListeners listeners = {});
void open_server(const Game&& game, auto&&... rest) = delete;

}  // namespace actionnet
