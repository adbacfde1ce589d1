#include "frame_log.hpp"

#include <utility>

namespace actionnet {
namespace {

constexpr size_t usual_frame_bytes = 24;

}  // namespace

FrameLog::FrameLog(Schema schema, const State& start, int32_t kept_ticks)
    : schema_(std::move(schema)), last_(start.tick), entries_(kept_ticks) {
  // [shapes.commands] A world of revision 1 admits clients that cannot read a later command.
  schema_.settings.solver = start.world.settings.solver;
  held_inputs(start, held_);
  payload_.reserve(limits::packet_bytes);
}

void FrameLog::add(const Frame& frame, const State& after) {
  previous_ = canonical_.inputs;
  canonical_frame(schema_, frame, canonical_);
  Entry& entry = entries_.append();
  for (BitWriter* bits : {&entry.opening, &entry.following}) {
    bits->clear();
    bits->reserve(usual_frame_bytes);
  }
  write_frame(entry.opening, schema_, held_, canonical_);
  write_frame(entry.following, schema_, previous_, canonical_);
  held_inputs(after, held_);
  last_ = after.tick;
}

std::optional<packets::Frames> FrameLog::packet_after(Tick base) {
  constexpr size_t header_bytes = 4;
  constexpr size_t most_bits = 8 * (limits::packet_bytes - header_bytes);
  const auto wanted = static_cast<size_t>(ticks_between(base, last_));
  if (wanted > entries_.size()) return std::nullopt;
  payload_.clear();
  uint8_t count = 0;
  for (; count < std::min<size_t>(wanted, UINT8_MAX); ++count) {  // [tuning.server]
    const Entry& entry = entries_[entries_.size() - wanted + count];
    const BitWriter& bits = count == 0 ? entry.opening : entry.following;
    if (payload_.bit_count() + bits.bit_count() > most_bits) break;
    payload_.append(bits);
  }
  if (count == 0) return std::nullopt;
  return packets::Frames{shorten(base), count, {payload_.bytes()}};
}

}  // namespace actionnet
