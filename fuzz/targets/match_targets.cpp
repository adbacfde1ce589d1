// Whole sequences of packets and steps of the clock, into a server and into a client.

#include "actionnet/internal/math/hash.hpp"
#include "adapter/layers/net/net_operations.hpp"
#include "targets/chunks.hpp"
#include "targets/fuzzed_match.hpp"
#include "targets/seeds.hpp"

namespace actionnet::kit::targets {
namespace {

template <FuzzedSide fuzzed_side>
void run_match(const Bytes& input) {
  const Chunks chunks = split(input);
  if (chunks.empty()) return;
  const auto opening = ByteReader(chunks[0]).read<Opening>();
  const auto play_all = [&](FuzzedMatch& table) {
    for (const Bytes& chunk : std::span(chunks).subspan(1)) table.play(move_in(chunk));
    table.play({MoveKind::wait, 0, 3});
    table.expect_witness_unharmed();
  };
  FuzzedMatch table(opening, fuzzed_side, false);
  play_all(table);
  // Playing it twice halves the speed, so a quarter of the inputs do.
  if (!table.has_had_rejects() || xxhash32(input) % 4 != 0) return;
  FuzzedMatch sheltered(opening, fuzzed_side, true);
  play_all(sheltered);
  expect(table.transcript() == sheltered.transcript(), "a rejected packet changes nothing");
}

Move any_move(Rng& rng) {
  Move move{rng.one_in(2) ? rng.pick({MoveKind::wait, MoveKind::forge})
                          : static_cast<MoveKind>(rng.between(0, move_kind_count - 1)),
            static_cast<uint8_t>(rng.between(0, 255)),
            static_cast<uint8_t>(rng.between(0, rng.one_in(8) ? 255 : 20)),
            next_random(rng.random)};
  if (move.move_kind == MoveKind::say) {
    move.bytes = rng.one_in(4) ? any_room_packet(rng) : any_packet(rng);
  }
  if (move.move_kind == MoveKind::post) move.bytes = any_letter(rng);
  return move;
}

Bytes mutate_match(Rng& rng, const Bytes& input, const Change& change) {
  return changed_chunks(rng, input, change, [&] { return chunk_of(any_move(rng)); });
}

Chunks opened(const Opening& opening) {
  Chunks chunks(1);
  write_value(chunks[0], opening);
  return chunks;
}

// The packets of a golden conversation, at about its pace.
Bytes retold(const Case& golden) {
  ServerSetup setup;
  if (golden.steps.front().args.size() > 3) from_json(golden.steps.front().args[3], setup);
  Chunks chunks = opened({static_cast<uint8_t>(golden.layer == "rooms" ? 1 : 0),
                          raw(setup.replication), setup.interval});
  for (size_t i = 0; i < std::min<size_t>(golden.steps.size(), 30); ++i) {
    const Step step = golden.steps[i];
    Updates updates;
    std::vector<Datagram> datagrams;
    if (step.op != "net.advance" || !from_json(step.args[1], updates) ||
        !from_json(step.args[2], datagrams)) {
      continue;
    }
    for (const auto& [peer, origin, hex] : datagrams) {
      chunks.push_back(
          chunk_of(Move{MoveKind::say, static_cast<uint8_t>(raw(peer)), 0, 0, hex.bytes}));
    }
    chunks.push_back(
        chunk_of(Move{MoveKind::wait, 0, static_cast<uint8_t>(std::min<int>(updates.count, 3))}));
  }
  return joined(chunks);
}

template <FuzzedSide fuzzed_side>
std::vector<Bytes> match_seeds() {
  std::vector<Bytes> seeds;
  for (const char* layer : {"net", "rooms"}) {
    for (const Case& golden : golden_vectors(layer).cases) {
      if (golden.steps.front().op.ends_with(fuzzed_side == FuzzedSide::server ? ".server"
                                                                              : ".client")) {
        seeds.push_back(retold(golden));
      }
    }
  }
  // And matches that are under way, of each game and with each kind of client.
  for (uint8_t i = 0; i < 32; ++i) {
    Rng rng(i);
    Chunks chunks = opened({i, static_cast<uint8_t>(i / 4), 0, rng.pick<uint8_t>({0, 0, 200}), 0,
                            any_tick(rng), any_time(rng)});
    chunks.push_back(chunk_of(Move{MoveKind::connect, 0, static_cast<uint8_t>(i < 24 ? 0 : 3)}));
    chunks.push_back(chunk_of(Move{MoveKind::wait, 5, 8}));
    chunks.push_back(chunk_of(Move{MoveKind::operate, 0, 2}));
    chunks.push_back(chunk_of(Move{MoveKind::wait, 0, 6}));
    for (int left = 4; left > 0; --left) chunks.push_back(chunk_of(any_move(rng)));
    seeds.push_back(joined(chunks));
  }
  return seeds;
}

}  // namespace

Target server_target() {
  return {"server", 4096, run_match<FuzzedSide::server>, mutate_match,
          match_seeds<FuzzedSide::server>};
}

Target client_target() {
  return {"client", 4096, run_match<FuzzedSide::client>, mutate_match,
          match_seeds<FuzzedSide::client>};
}

}  // namespace actionnet::kit::targets
