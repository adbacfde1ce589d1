#pragma once

// Packets that nearly belong in a conversation, with the right challenges, sequences and hashes.

#include "actionnet/net/client.hpp"
#include "fuzzer/random/random_packets.hpp"
#include "targets/target.hpp"

namespace actionnet::kit::targets {

/// From a client.
Bytes forge_for_server(Rng& rng, ServerFacts& server_facts);

/// From a server, whose state is `served`. `server_facts` has the client's last sequence.
std::vector<Bytes> forge_for_client(Rng& rng, const Game& game, const State& served,
                                    const Predictor* client, const ServerFacts& server_facts);

/// Any that a frame can carry, with numbers at their limits and past them.
Command wild_command(Rng& rng, const Schema& schema, const State& state);

}  // namespace actionnet::kit::targets
