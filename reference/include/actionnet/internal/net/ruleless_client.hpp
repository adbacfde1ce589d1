#pragma once

#include <functional>

#include "actionnet/internal/wire/packets.hpp"
#include "actionnet/net/client_session.hpp"
#include "actionnet/world/input.hpp"

namespace actionnet {

/// [wire.hello] Joins a game whose rules it lacks, as a load test does. It sends inputs on time and
/// acknowledges what it is sent, but simulates and checks nothing.
class RulelessClient : public ClientSession {
 public:
  /// `game` is the `refusal_of` an earlier client, which may have been given a default
  /// one. `next_input` is called for each tick.
  RulelessClient(const packets::Refusal& game, Time now, std::function<Input()> next_input);
};

/// The packet, if the server refused its hello.
std::optional<packets::Refusal> refusal_of(const ClientSession& client);

}  // namespace actionnet
