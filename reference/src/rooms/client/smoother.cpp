#include "actionnet/rooms/smoother.hpp"
#include "actionnet/internal/rooms/blend.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {

const Picture& Smoother::draw(const ActionNetClient& client, Time now) {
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
  draw_confirmed(now);
  draw_predicted(*world, client.fraction(), client.seat().value_or(Seat::none));
  return picture_;
}

void Smoother::take_ghost(const State& ghost, Time now) {
  if (!interpolation_clock_) interpolation_clock_.emplace(ghost.world.settings.tick_rate);
  if (confirmed_.size() > 0) {
    const int32_t ticks = ticks_between(confirmed_.back().tick, ghost.tick);
    if (ticks <= 0) return;
    if (ticks <= limits::blended_ticks) corrections_.cut(confirmed_.back(), ghost);
    if (ticks > limits::blended_ticks) confirmed_.truncate(0);
  }
  copy_state(confirmed_.append(), ghost);
  interpolation_clock_->tell(ghost.tick, now);
}

void Smoother::draw_confirmed(Time now) {
  const SubtickTime place = interpolation_clock_->advance(now);
  const auto parts_after = [place](const State& state) {
    return subticks_between(subtick_time(state.tick, 0), place);
  };
  const size_t passed =
      confirmed_.count_while([&](const State& state) { return parts_after(state) >= 0; });
  const State& earlier = confirmed_[std::max<size_t>(passed, 1) - 1];
  const State& later = confirmed_[std::min(passed, confirmed_.size() - 1)];
  blend(earlier, later,
        static_cast<uint16_t>(std::clamp<int32_t>(parts_after(earlier), 0, UINT16_MAX)), picture_);
}

void Smoother::draw_predicted(const Predictor& world, Q20 fraction, Seat own) {
  const bool has_previous = world.previous().tick != world.predicted().tick;
  const int32_t parts = has_previous ? raw(fraction) / (q20_one / subticks_per_tick) : 0;
  blend(world.previous(), world.predicted(), static_cast<uint16_t>(parts), predicted_);
  std::vector<Body>& movers = picture_.world.awake;
  std::erase_if(movers, [&](const Body& body) { return is_predicted_(body, own); });
  const size_t confirmed = movers.size();
  for (Body body : predicted_.world.awake) {
    // A predicted spawn may have guessed the id of a body that has since come into view.
    if (!is_predicted_(body, own) ||
        find_in(std::span(movers).first(confirmed), body.id) != nullptr) {
      continue;
    }
    corrections_.apply(body);
    movers.push_back(body);
  }
  std::sort(movers.begin(), movers.end(), [](const Body& a, const Body& b) { return a.id < b.id; });
}

}  // namespace actionnet
