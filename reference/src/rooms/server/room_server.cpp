// [rooms.schema] Opening a server that has a room.

#include "actionnet/rooms/room_server.hpp"

#include <utility>

#include "net/server/server_impl.hpp"
#include "room_host.hpp"

namespace actionnet {

struct RoomServer::RoomImpl : RoomHost {
  using RoomHost::RoomHost;
};

Refusal check_replication(const Schema& schema, Replication replication) {
  if (replication == Replication::state || !hides_anything(schema)) return std::nullopt;
  return Error{
      ErrorCode::out_of_range,
      "the game \"" + schema.name +
          "\" hides part of its world or has inventories, and with inputs replication every "
          "client simulates all of it; use state replication"};
}

Refusal check_can_hide(const Game& game) {
  if (room_game_of(game) != nullptr || !hides_anything(game.schema())) return std::nullopt;
  return Error{
      ErrorCode::out_of_range,
      "the game \"" + game.schema().name +
          "\" hides part of its state, and only a room can do that; derive it from RoomGame"};
}

Result<std::unique_ptr<RoomServer>> RoomServer::open(const RoomGame& game, State state, Time now,
                                                     Entropy entropy, const ServerOptions& options,
                                                     ServerListeners listeners) {
  if (Refusal refusal = check_replication(game.schema(), options.replication)) return *refusal;
  // Both parts draw from the one source, since copies of a seeded one would give the same numbers.
  const Entropy shared = [source = std::make_shared<Entropy>(std::move(entropy))] {
    return (*source)();
  };
  return std::unique_ptr<RoomServer>(
      new RoomServer(game, std::move(state), now, shared, options, std::move(listeners)));
}

RoomServer::RoomServer(const RoomGame& game, State state, Time now, const Entropy& entropy,
                       const ServerOptions& options, ServerListeners listeners)
    : ActionNetServer(std::make_unique<Impl>(game, std::move(state), now, entropy, options,
                                             std::move(listeners))) {
  Impl& server = Impl::of(*this);
  room_host_ =
      std::make_unique<RoomImpl>(game, server.match, server.peers, server.host, entropy, now);
}

RoomServer::~RoomServer() = default;

Room& RoomServer::room() { return room_host_->room(); }

Membership* RoomServer::host(Profile profile, RoomListeners listeners, const PublicKey& key) {
  std::shared_ptr<RoomHost::Local>& hosting = room_host_->hosting;
  if (!hosting) hosting = room_host_->add_local(std::move(profile), std::move(listeners), key);
  if (!hosting) return nullptr;
  const Member* self = hosting->membership.api.self();
  if (self != nullptr && self->seat != Seat::none) Impl::of(*this).host = self->seat;
  return &hosting->membership.api;
}

std::optional<Seat> RoomServer::host() {
  host(Profile{});
  return Impl::of(*this).host;
}

const State& RoomServer::host_view() const {
  static const State nothing_yet;
  if (!hides_anything(world().game().schema())) return state();
  const std::shared_ptr<RoomHost::Local>& hosting = room_host_->hosting;
  return hosting && hosting->view ? hosting->view->state : nothing_yet;
}

std::optional<Seat> RoomServer::add_bot() {
  const std::shared_ptr<RoomHost::Local> bot = room_host_->add_local(std::nullopt, {}, {});
  return bot ? std::optional(bot->membership.api.self()->seat) : std::nullopt;
}

bool RoomServer::free_seat(Seat seat, std::string_view text) {
  const Member* member = room().roster().at(seat);
  return member != nullptr && room().kick(member->identity, text);
}

Room* room_of(ActionNetServer& server) {
  return room_game_of(server.world().game()) != nullptr ? static_cast<Room*>(server.logic())
                                                        : nullptr;
}

Result<std::unique_ptr<ActionNetServer>> open_server(const Game& game, State state, Time now,
                                                     Entropy entropy, const ServerOptions& options,
                                                     ServerListeners listeners) {
  const RoomGame* room_game = room_game_of(game);
  if (Refusal refusal = check_can_hide(game)) return *refusal;
  if (room_game == nullptr) {
    return std::make_unique<ActionNetServer>(game, std::move(state), now, std::move(entropy),
                                             options, std::move(listeners));
  }
  Result<std::unique_ptr<RoomServer>> server = RoomServer::open(
      *room_game, std::move(state), now, std::move(entropy), options, std::move(listeners));
  if (!server) return server.error();
  return std::unique_ptr<ActionNetServer>(std::move(*server));
}

}  // namespace actionnet
