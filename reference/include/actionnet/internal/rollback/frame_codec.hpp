#pragma once

// [rollback.frame-bits] Frames as bits, each written against the one before. A tick on which
// nothing changes takes two.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "actionnet/internal/base/bits.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/rollback/frames.hpp"
#include "actionnet/world/commands.hpp"
#include "actionnet/world/state.hpp"

namespace actionnet {

/// [rollback.command-bytes] A game command's number must be below 128.
void write_command(Bytes& out, const Command& command);
Result<Command> read_command(uint8_t kind, std::span<const uint8_t> data,
                             const Features& features = {});

/// The one form in which a frame is stored. It gives the same tick as `frame` does.
Frame canonical_frame(const Schema& schema, const Frame& frame);
/// The same, into the memory that `canonical` already has.
void canonical_frame(const Schema& schema, const Frame& frame, Frame& canonical);

/// A clean input's buttons, and each axis that is not as it is in `before`.
void write_input(BitWriter& out, const Schema& schema, const Input& before, const Input& input);
/// Replaces `input`, which is the one before. An axis past its range is clamped.
void read_input(BitReader& in, const Schema& schema, Input& input);

/// [wire.frames] Replaces `held` with each player's input.
void held_inputs(const State& state, std::vector<SeatInput>& held);

/// `frame` must be canonical. `previous` is the inputs of the frame before.
void write_frame(BitWriter& out, const Schema& schema, std::span<const SeatInput> previous,
                 const Frame& frame);

/// Replaces `frame`, which is the one before, with the next. The result is canonical, but only
/// a FrameChecker knows that these bits are how it is written.
[[nodiscard]] Refusal read_frame(BitReader& in, const Schema& schema, Frame& frame);

/// Keeps its memory from one run to the next.
class FrameChecker {
 public:
  /// Refuses `bytes` unless they are the one encoding of `count` frames that follow `frame`. It
  /// leaves the last of them in `frame`, and never holds the others.
  [[nodiscard]] Refusal check(std::span<const uint8_t> bytes, size_t count, const Schema& schema,
                              Frame& frame);

 private:
  BitWriter again_;
  std::vector<SeatInput> previous_;
  Frame canonical_;
};

}  // namespace actionnet
