#pragma once

// What a server's or a client's packets say, whichever way it has chosen to say it. See "Rules for
// packets" in spec/vectors.md.

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "actionnet/internal/net/fragment_assembler.hpp"
#include "actionnet/internal/rooms/stream.hpp"
#include "actionnet/net/outbox.hpp"
#include "actionnet/world/game.hpp"
#include "adapter/json.hpp"

namespace actionnet::kit {

/// Follows all that one side sends.
class PacketTracker {
 public:
  /// `has_stamps` is for a side of the links layer.
  PacketTracker(const Game& game, bool is_server, bool has_stamps = false)
      : game_(&game), is_server_(is_server), has_stamps_(has_stamps) {}

  /// Adds its facts, the decoded packet first; or says why no peer could make sense of it.
  [[nodiscard]] Refusal hear(PeerId to, std::span<const uint8_t> bytes, std::vector<Json>& facts);

  /// Is shown each state that a packet gives, as often as one does, with its frame if it has one.
  std::function<void(const State&, const Frame*)> on_state;

 private:
  // What one peer has been sent.
  struct Stream {
    FragmentAssembler assembler;
    std::map<uint32_t, State> states;  // By tick.
    Tick latest{};
    StreamReceiver letters;
  };

  void keep(Stream& stream, const State& state, const Frame* frame) const;
  Refusal hear_packet(Stream& stream, std::span<const uint8_t> bytes, std::vector<Json>& found);
  Refusal hear_room_packet(Stream& stream, std::span<const uint8_t> bytes,
                           std::vector<Json>& found) const;
  Refusal follow(Stream& stream, const packets::Snapshot& fragment, std::vector<Json>& found) const;
  Refusal follow(Stream& stream, const packets::Frames& frames, std::vector<Json>& found) const;
  Refusal follow(Stream& stream, const packets::Inputs& inputs, std::vector<Json>& found);

  const Game* game_;
  bool is_server_;
  bool has_stamps_;
  std::map<PeerId, Stream> streams_;
  std::map<uint16_t, Input> inputs_;  // By short tick.
};

}  // namespace actionnet::kit
