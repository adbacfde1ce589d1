// Whole sequences of packets and steps of the clock, into a server and into a client.

#include "actionnet/internal/math/hash.hpp"
#include "adapter/net_operations.hpp"
#include "targets/match_table.hpp"
#include "targets/pieces.hpp"
#include "targets/seeds.hpp"

namespace actionnet::kit::targets {
namespace {

template <Victim victim>
void run_match(const Bytes& input) {
  const Pieces pieces = split(input);
  if (pieces.empty()) return;
  const auto opening = ByteReader(pieces[0]).read<Opening>();
  const auto play_all = [&](MatchTable& table) {
    for (const Bytes& piece : std::span(pieces).subspan(1)) table.play(move_in(piece));
    table.play({Deed::wait, 0, 3});
    table.expect_witness_unharmed();
  };
  MatchTable table(opening, victim, false);
  play_all(table);
  // Playing it twice halves the speed, so a quarter of the inputs do.
  if (!table.has_had_rejects() || xxhash32(input) % 4 != 0) return;
  MatchTable sheltered(opening, victim, true);
  play_all(sheltered);
  expect(table.transcript() == sheltered.transcript(), "a rejected packet changes nothing");
}

Move any_move(Dice& dice) {
  Move move{dice.one_in(2) ? dice.pick({Deed::wait, Deed::forge})
                           : static_cast<Deed>(dice.between(0, deed_count - 1)),
            static_cast<uint8_t>(dice.between(0, 255)),
            static_cast<uint8_t>(dice.between(0, dice.one_in(8) ? 255 : 20)),
            next_random(dice.random)};
  if (move.deed == Deed::say) {
    move.bytes = dice.one_in(4) ? any_room_packet(dice) : any_packet(dice);
  }
  if (move.deed == Deed::post) move.bytes = any_letter(dice);
  return move;
}

Bytes mutate_match(Dice& dice, const Bytes& input, const Change& change) {
  return changed_pieces(dice, input, change, [&] { return piece_of(any_move(dice)); });
}

Pieces opened(const Opening& opening) {
  Pieces pieces(1);
  write_value(pieces[0], opening);
  return pieces;
}

// The packets of a golden conversation, at about its pace.
Bytes retold(const Case& golden) {
  ServerSetup setup;
  if (golden.steps.front().args.size() > 3) from_json(golden.steps.front().args[3], setup);
  Pieces pieces = opened({static_cast<uint8_t>(golden.layer == "rooms" ? 1 : 0),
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
      pieces.push_back(piece_of(Move{Deed::say, static_cast<uint8_t>(raw(peer)), 0, 0, hex.bytes}));
    }
    pieces.push_back(
        piece_of(Move{Deed::wait, 0, static_cast<uint8_t>(std::min<int>(updates.count, 3))}));
  }
  return joined(pieces);
}

template <Victim victim>
std::vector<Bytes> match_seeds() {
  std::vector<Bytes> seeds;
  for (const char* layer : {"net", "rooms"}) {
    for (const Case& golden : golden_vectors(layer).cases) {
      if (golden.steps.front().op.ends_with(victim == Victim::server ? ".server" : ".client")) {
        seeds.push_back(retold(golden));
      }
    }
  }
  // And matches that are under way, of each game and with each kind of client.
  for (uint8_t i = 0; i < 32; ++i) {
    Dice dice(i);
    Pieces pieces = opened({i, static_cast<uint8_t>(i / 4), 0, dice.pick<uint8_t>({0, 0, 200}), 0,
                            any_tick(dice), any_time(dice)});
    pieces.push_back(piece_of(Move{Deed::connect, 0, static_cast<uint8_t>(i < 24 ? 0 : 3)}));
    pieces.push_back(piece_of(Move{Deed::wait, 5, 8}));
    pieces.push_back(piece_of(Move{Deed::operate, 0, 2}));
    pieces.push_back(piece_of(Move{Deed::wait, 0, 6}));
    for (int left = 4; left > 0; --left) pieces.push_back(piece_of(any_move(dice)));
    seeds.push_back(joined(pieces));
  }
  return seeds;
}

}  // namespace

Target server_target() {
  return {"server", 4096, run_match<Victim::server>, mutate_match, match_seeds<Victim::server>};
}

Target client_target() {
  return {"client", 4096, run_match<Victim::client>, mutate_match, match_seeds<Victim::client>};
}

}  // namespace actionnet::kit::targets
