#pragma once

// The servers and clients that the net and rooms layers' requests name.

#include <map>
#include <memory>

#include "actionnet/rooms/room_client.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "adapter/handles.hpp"
#include "adapter/layers/net/net_operations.hpp"

namespace actionnet::kit {

/// One or the other, and what it has told its listeners since that was last asked for.
struct OpenSide {
  std::unique_ptr<ActionNetServer> server;
  std::unique_ptr<ActionNetClient> client;
  Room* room = nullptr;
  Membership* membership = nullptr;
  std::map<PeerId, PublicKey> keys;  ///< That the peers have proved.
  Json joined = Json::array();
  Json left = Json::array();
  Json effects = Json::array();
  Json messages = Json::array();
  Json answers = Json::array();
};
using Sides = Handles<OpenSide>;

inline Json taken(Json& list) { return std::exchange(list, Json::array()); }
inline Answer not_for_this_side() { return bad_request("that operation is for the other side"); }

// An adapter offers no feature that its layers lack, and neither does its server.
inline constexpr ClientOptions specified_client{.checks_rules = false, .policy = Policy::steady};
inline constexpr ServerOptions specified_server{
    .checks_rules = false, .input_timeout_ms = 0, .policy = Policy::steady};

/// It leaves the handle as it was if it is refused. `setup` replaces its part of `options`.
Answer open_server_side(const Sides& sides, const std::string& handle, const Game& game,
                        const Hex& state, const ServerSetup& setup, Time now,
                        ServerOptions options = specified_server);
Answer open_client_side(const Sides& sides, const std::string& handle, const Game& game, Time now);
ClientListeners listeners_for(OpenSide& side);

}  // namespace actionnet::kit
