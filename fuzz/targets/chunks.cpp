#include "targets/chunks.hpp"

namespace actionnet::kit::targets {

Chunks split(const Bytes& input) {
  Chunks chunks;
  for (ByteReader in(input); in.remaining() > 0;) {
    const size_t length = in.read<uint16_t>();
    const std::span<const uint8_t> chunk = in.take(std::min(length, in.remaining()));
    chunks.emplace_back(chunk.begin(), chunk.end());
  }
  return chunks;
}

Bytes joined(const Chunks& chunks) {
  Bytes input;
  for (const Bytes& chunk : chunks) {
    write_value(input, static_cast<uint16_t>(chunk.size()));
    write_all(input, chunk);
  }
  return input;
}

Bytes changed_chunks(Rng& rng, const Bytes& input, const Change& change,
                     const std::function<Bytes()>& invent) {
  Chunks chunks = split(input);
  if (chunks.empty()) chunks.emplace_back();
  const int32_t chosen = rng.between(0, narrow(std::ssize(chunks)) - 1);
  const int32_t kind = rng.between(1, 10);
  if (kind <= 4) {
    change(chunks[chosen]);
    return joined(chunks);
  }
  Bytes added = kind <= 7 || chosen == 0 ? invent() : chunks[chosen];
  if (kind >= 9 && chosen > 0) chunks.erase(chunks.begin() + chosen);
  if (kind < 10) {
    chunks.insert(chunks.begin() + rng.between(1, narrow(std::ssize(chunks))), std::move(added));
  }
  return joined(chunks);
}

std::vector<Bytes> invented_seeds(Bytes (*invent)(Rng&)) {
  Rng rng(1);
  std::vector<Bytes> seeds(12);
  for (Bytes& seed : seeds) {
    Chunks chunks(30);
    for (Bytes& chunk : chunks) chunk = invent(rng);
    seed = joined(chunks);
  }
  return seeds;
}

}  // namespace actionnet::kit::targets
