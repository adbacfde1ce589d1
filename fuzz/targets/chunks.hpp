#pragma once

// An input that is a list: each chunk is a uint16 length and that many bytes.

#include "targets/target.hpp"

namespace actionnet::kit::targets {

using Chunks = std::vector<Bytes>;

Chunks split(const Bytes& input);
Bytes joined(const Chunks& chunks);

/// With one chunk changed, moved, copied or taken out, or a new one from `invent`. The first stays
/// first.
Bytes changed_chunks(Rng& rng, const Bytes& input, const Change& change,
                     const std::function<Bytes()>& invent);

/// Twelve inputs, each of 30 chunks from `invent`.
std::vector<Bytes> invented_seeds(Bytes (*invent)(Rng&));

}  // namespace actionnet::kit::targets
