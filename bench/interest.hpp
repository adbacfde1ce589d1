#pragma once

namespace actionnet::bench {

/// What a server with 64 players costs and sends when each sees a little of a large swarm.
void add_interest_benchmarks();

}  // namespace actionnet::bench
