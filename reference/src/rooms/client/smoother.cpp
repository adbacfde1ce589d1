#include "actionnet/rooms/smoother.hpp"
#include "actionnet/internal/rooms/blend.hpp"
#include "actionnet/internal/rooms/interpolation_clock.hpp"
#include "actionnet/internal/world/rigid_body/body_blend.hpp"
#include "actionnet/internal/world/rigid_body/corrections.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {

struct Smoother::Impl {
  const Picture& draw(const ActionNetClient& client, Time now);
  void take_ghost(const State& ghost, Time now);
  void draw_confirmed(const Solvers& solvers, Time now);
  void draw_predicted(const Predictor& world, Q20 fraction, Seat own);

  IsPredicted is_predicted_;
  RingBuffer<State> confirmed_{limits::blended_ticks};
  std::optional<InterpolationClock> interpolation_clock_;
  Corrections corrections_;
  std::optional<Time> last_drawn_;
  State last_predicted_;
  Picture picture_;
  Picture predicted_;  // Kept for its memory.
};

const Picture& Smoother::Impl::draw(const ActionNetClient& client, Time now) {
  const Predictor* world = client.predictor();
  if (world == nullptr) return picture_;
  if (const std::optional<Time> last = std::exchange(last_drawn_, now)) {
    corrections_.fade(us_between(*last, now));
    if (const State* redone = world->snapshots().find(last_predicted_.tick)) {
      corrections_.correct(last_predicted_, *redone);
      corrections_.forget_replaced(last_predicted_, *redone);
    }
  }
  copy_state(last_predicted_, world->predicted());
  take_ghost(world->ghost(), now);
  draw_confirmed(world->game().schema().solvers, now);
  draw_predicted(*world, client.fraction(), client.seat().value_or(Seat::none));
  return picture_;
}

void Smoother::Impl::take_ghost(const State& ghost, Time now) {
  if (!interpolation_clock_) interpolation_clock_.emplace(tick_rate_of(ghost));
  if (confirmed_.size() > 0) {
    const int32_t ticks = ticks_between(confirmed_.back().tick, ghost.tick);
    if (ticks <= 0) return;
    if (ticks <= limits::blended_ticks) corrections_.cut(confirmed_.back(), ghost);
    if (ticks > limits::blended_ticks) confirmed_.truncate(0);
  }
  copy_state(confirmed_.append(), ghost);
  interpolation_clock_->tell(ghost.tick, now);
}

void Smoother::Impl::draw_confirmed(const Solvers& solvers, Time now) {
  const SubtickTime place = interpolation_clock_->advance(now);
  const auto parts_after = [place](const State& state) {
    return subticks_between(subtick_time(state.tick, 0), place);
  };
  const size_t passed =
      confirmed_.count_while([&](const State& state) { return parts_after(state) >= 0; });
  const State& earlier = confirmed_[std::max<size_t>(passed, 1) - 1];
  const State& later = confirmed_[std::min(passed, confirmed_.size() - 1)];
  blend(earlier, later,
        static_cast<uint16_t>(std::clamp<int32_t>(parts_after(earlier), 0, UINT16_MAX)), picture_,
        solvers);
}

void Smoother::Impl::draw_predicted(const Predictor& world, Q20 fraction, Seat own) {
  const bool has_previous = world.previous().tick != world.predicted().tick;
  const int32_t parts = has_previous ? raw(fraction) / (q20_one / subticks_per_tick) : 0;
  const Solvers& solvers = world.game().schema().solvers;
  blend(world.previous(), world.predicted(), static_cast<uint16_t>(parts), predicted_, solvers);
  for (const Solver* solver : solvers) {
    if (solver == &rigid_body_solver()) {
      // The game chooses which bodies are predicted, and their corrections are blended away.
      replace_bodies(
          picture_, predicted_, [&](const Body& body) { return is_predicted_(body, own); },
          [this](Body& body) { corrections_.apply(body); });
    } else if (own != Seat::none) {
      solver->replace_owned(own, predicted_, picture_);
    }
  }
}

Smoother::Smoother(IsPredicted is_predicted) : impl_(new Impl{std::move(is_predicted)}) {}
Smoother::Smoother(const Smoother& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}
Smoother::~Smoother() = default;

Smoother& Smoother::operator=(const Smoother& other) {
  if (this != &other) *impl_ = *other.impl_;
  return *this;
}

const Picture& Smoother::draw(const ActionNetClient& client, Time now) {
  return impl_->draw(client, now);
}
const Picture& Smoother::picture() const { return impl_->picture_; }

int32_t Smoother::delay_milliticks() const {
  return impl_->interpolation_clock_ ? milliticks_in(impl_->interpolation_clock_->delay()) : 0;
}

}  // namespace actionnet
