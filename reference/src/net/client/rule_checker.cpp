#include "rule_checker.hpp"

#include <utility>

#include "net/view_check.hpp"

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
    if (frames.count == 0 || (first_base_ && ticks_between(*first_base_, frames.base) < 0)) {
      continue;
    }
    const State* end = baselines.find(tick_after(frames.base, frames.count));
    const State* start = end != nullptr ? baselines.find(frames.base) : nullptr;
    if (start == nullptr) continue;
    first_base_ = end->tick;
    const Interval interval{frames, *start, *end};
    std::optional<Mismatch> mismatch;
    if (const State* servers = servers_result(interval)) {
      play(interval, nullptr);
      checked_ticks_ += frames.count;
      if (world_.state() != *servers) mismatch = {evidence_of(interval), servers};
    }
    frames.count = 0;
    if (!mismatch) continue;
    first_base_ = tick_after(end->tick, world_.game().schema().settings.tick_rate);
    return mismatch;
  }
  return std::nullopt;
}

const State* RuleChecker::servers_result(const Interval& interval) {
  const auto& [frames, start, end] = interval;
  const Schema& schema = world_.game().schema();
  if (has_views_) {
    const bool is_bad =
        reader_.read(frames.bytes, &end, end.tick) || check_fit(schema, reader_.state());
    return is_bad ? nullptr : &reader_.state();
  }
  held_inputs(start, frame_.inputs);
  return decoder_.check(frames.bytes, frames.count, schema, frame_) ? nullptr : &end;
}

// Hashing each tick is slow, so only a mismatch is played again for its report. Rules that vary
// from run to run may then be right, so the report keeps the result that was wrong.
Evidence RuleChecker::evidence_of(const Interval& interval) {
  Evidence evidence{world_.state().tick, interval.start, {}, world_.state()};
  play(interval, &evidence.steps);
  evidence.steps.back().hash = hash_state(evidence.own);
  return evidence;
}

void RuleChecker::play(const Interval& interval, std::vector<Evidence::Step>* steps) {
  const auto& [frames, start, end] = interval;
  frame_between(start, has_views_ ? end : start, frame_);
  world_.restore(start);
  BitReader bits(frames.bytes);
  for (int left = frames.count; left > 0; --left) {
    if (!has_views_) static_cast<void>(read_frame(bits, world_.game().schema(), frame_));
    world_.step(frame_);
    if (steps != nullptr) steps->push_back({frame_, world_.hash()});
  }
}

}  // namespace actionnet
