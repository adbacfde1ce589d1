#include "rule_checker.hpp"

#include <utility>

namespace actionnet {

void RuleChecker::take(const packets::Frames& frames, Tick ghost) {
  Waiting& waiting = waiting_.append();
  waiting.base = expand(frames.base, ghost);
  waiting.count = frames.count;
  waiting.bytes.reserve(limits::packet_bytes);
  waiting.bytes.assign(frames.bytes.begin(), frames.bytes.end());
}

std::optional<RuleChecker::Mismatch> RuleChecker::check(const Baselines& baselines) {
  for (size_t i = 0; i < waiting_.size(); ++i) {
    Waiting& frames = waiting_[i];
    if (frames.count == 0 || (first_base_ && ticks_between(*first_base_, frames.base) < 0))
      continue;
    const State* end = baselines.find(tick_after(frames.base, frames.count));
    const State* start = end != nullptr ? baselines.find(frames.base) : nullptr;
    if (start == nullptr) continue;
    first_base_ = end->tick;
    const bool is_played = play(frames, *start, nullptr);
    checked_ticks_ += is_played ? frames.count : 0;
    std::optional<Mismatch> mismatch;
    if (is_played && world_.state() != *end) {
      mismatch = {evidence_of(frames, *start), end};
      first_base_ = tick_after(end->tick, world_.game().schema().settings.tick_rate);
    }
    frames.count = 0;
    if (mismatch) return mismatch;
  }
  return std::nullopt;
}

// Hashing each tick is slow, so only a mismatch is played again for its report. Rules that vary
// from run to run may then be right, so the report keeps the result that was wrong.
Evidence RuleChecker::evidence_of(const Waiting& frames, const State& start) {
  Evidence evidence{world_.state().tick, start, {}, world_.state()};
  play(frames, start, &evidence.steps);
  evidence.steps.back().hash = hash_state(evidence.own);
  return evidence;
}

bool RuleChecker::play(const Waiting& frames, const State& start,
                       std::vector<Evidence::Step>* steps) {
  const Schema& schema = world_.game().schema();
  held_inputs(start, frame_.inputs);
  if (decoder_.check(frames.bytes, frames.count, schema, frame_)) return false;
  held_inputs(start, frame_.inputs);
  world_.restore(start);
  BitReader bits(frames.bytes);
  for (int left = frames.count; left > 0; --left) {
    static_cast<void>(read_frame(bits, schema, frame_));
    world_.step(frame_);
    if (steps != nullptr) steps->push_back({frame_, world_.hash()});
  }
  return true;
}

}  // namespace actionnet
