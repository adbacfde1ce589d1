// Lag compensation.

#include "actionnet/internal/rooms/rewind_buffer.hpp"

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/rooms/blend.hpp"

namespace actionnet {

const State* RewindBuffer::find(Tick tick) const {
  const auto* found = kept_.find([tick](const auto& state) { return state->tick == tick; });
  return found != nullptr ? found->get() : nullptr;
}

const State& RewindBuffer::nearest_to(int64_t claimed_age, Tick now) const {
  const auto distance = [&](const State& state) {
    return magnitude(ticks_between(state.tick, now) - claimed_age);
  };
  const State* nearest = kept_.back().get();
  for (size_t i = kept_.size(); i-- > 0 && ticks_between(kept_[i]->tick, now) <= cap_;) {
    if (distance(*kept_[i]) <= distance(*nearest)) nearest = kept_[i].get();
  }
  return *nearest;
}

Rewound RewindBuffer::rewind(const Moment& moment, Tick now, Seat own) const {
  // Parts past these change nothing in the picture, and would only make it seem newer.
  const int32_t most_parts =
      moment.span * subticks_per_tick + extrapolation_limit(tick_rate_of(*kept_.back()));
  const int32_t claimed_ticks = std::min<int32_t>(moment.parts, most_parts) / subticks_per_tick;
  const int32_t claimed_age = ticks_between(tick_after(moment.tick, claimed_ticks), now);
  const State* earlier = find(moment.tick);
  const State* later = find(tick_after(moment.tick, moment.span));
  Rewound rewound;
  rewound.is_exact = moment.span <= limits::blended_ticks && claimed_age <= cap_ &&
                     earlier != nullptr && later != nullptr &&
                     ticks_between(moment.tick, now) <= 2 * cap_;
  if (!rewound.is_exact) earlier = later = &nearest_to(claimed_age, now);
  blend(*earlier, *later, rewound.is_exact ? moment.parts : uint16_t{0}, rewound.picture, solvers_);
  if (own == Seat::none) return rewound;
  for (const Solver* solver : solvers_) solver->replace_owned(own, Picture{}, rewound.picture);
  return rewound;
}

}  // namespace actionnet
