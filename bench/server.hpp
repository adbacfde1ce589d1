#pragma once

namespace actionnet::bench {

/// A server's whole tick, beside the bare simulation of the same match.
void add_server_benchmarks();

}  // namespace actionnet::bench
