// The rooms layer's operations for interest, drawing and lag compensation.

#include <algorithm>

#include "actionnet/internal/rooms/blend.hpp"
#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/internal/rooms/interpolation_clock.hpp"
#include "actionnet/internal/rooms/rewind_buffer.hpp"
#include "actionnet/internal/world/rigid_body/corrections.hpp"
#include "adapter/handles.hpp"
#include "adapter/layers/rooms/operation_groups.hpp"
#include "adapter/layers/rooms/room_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Answer with_state_of(const Game& game, const Hex& encoded, auto function) {
  const Result<State> state = decode_state_of(game, encoded);
  return state ? function(*state) : answer_of(state.error());
}

Answer view_of(const RoomGame& game, const Hex& encoded, Viewer viewer, std::vector<BodyId> shown) {
  return with_state_of(game, encoded, [&](const State& state) {
    std::sort(shown.begin(), shown.end());
    Interest interest(game);
    interest.index(state);
    State view;
    interest.make_view(viewer, shown, view);
    return Answer{to_hex(encode_state(view))};
  });
}

Answer audible_of(const RoomGame& game, const Hex& encoded, Viewer viewer,
                  const std::vector<Effect>& effects) {
  return with_state_of(game, encoded, [&](const State& state) {
    const RoomVisibility visibility(game, state, viewer);
    return Answer{list_of(effects, [&](const Effect& effect) { return visibility.shows(effect); })};
  });
}

Answer with_two_states(const Hex& first, const Hex& second, int32_t least, int32_t most,
                       auto function) {
  const Result<State> earlier = decode_state(first.bytes, Features{});
  const Result<State> later = decode_state(second.bytes, Features{});
  if (!earlier || !later) return answer_of(earlier ? later.error() : earlier.error());
  const int32_t ticks = ticks_between(earlier->tick, later->tick);
  if (ticks < least || ticks > most) return bad_request("the two states' ticks do not suit it");
  return function(*earlier, *later);
}

Answer blend_two(const Hex& first, const Hex& second, uint16_t parts) {
  return with_two_states(first, second, 0, limits::blended_ticks,
                         [parts](const State& earlier, const State& later) {
                           Picture picture;
                           blend(earlier, later, parts, picture);
                           return Answer{movers_in(picture)};
                         });
}

Answer rewind_among(const std::vector<Hex>& kept, Tick now, uint8_t cap, Seat seat, Moment moment) {
  RewindBuffer rewind_buffer(cap);
  for (const Hex& encoded : kept) {
    const Result<State> state = decode_state(encoded.bytes, Features{});
    if (!state) return answer_of(state.error());
    rewind_buffer.keep(std::make_shared<State>(*state));
  }
  if (rewind_buffer.is_empty()) return bad_request("it needs a state");
  const Rewound rewound = rewind_buffer.rewind(moment, now, seat);
  return {{{"exact", rewound.is_exact}, {"movers", movers_in(rewound.picture)}}};
}

void add_interpolation_clock(Operations& operations) {
  const Handles<InterpolationClock> clocks;
  operations["rooms.playhead"] =
      taking<std::string, uint8_t>([clocks](const std::string& handle, uint8_t rate) {
        clocks.open(handle, rate);
        return Answer{};
      });
  operations["rooms.advance_playhead"] = clocks.on<std::vector<PlayheadStep>>(
      [](InterpolationClock& interpolation_clock, const auto& steps) {
        return Answer{list_of(steps, [&](const PlayheadStep& step) {
          if (step.tick) interpolation_clock.tell(*step.tick, step.time);
          const SubtickTime place = interpolation_clock.advance(step.time);
          return Json{{"delay", interpolation_clock.delay()}, {"place", raw(place)}};
        })};
      });
}

Answer offsets_in(const Corrections& corrections) {
  return {list_of(corrections.offsets(), to_json<Offset>)};
}

void add_corrections(Operations& operations) {
  const Handles<Corrections> sets;
  const auto of_two_states = [&](auto change, int32_t least, int32_t most) {
    return sets.on<Hex, Hex>([=](Corrections& corrections, const Hex& first, const Hex& second) {
      return with_two_states(first, second, least, most, [&](const State& a, const State& b) {
        (corrections.*change)(a, b);
        return offsets_in(corrections);
      });
    });
  };
  operations["rooms.corrections"] = taking<std::string>([sets](const std::string& handle) {
    sets.open(handle);
    return Answer{};
  });
  operations["rooms.correct"] = of_two_states(&Corrections::correct, 0, 0);
  operations["rooms.cut"] = of_two_states(&Corrections::cut, 1, limits::blended_ticks);
  operations["rooms.fade"] = sets.on<int32_t>([](Corrections& corrections, int32_t elapsed_us) {
    corrections.fade(elapsed_us);
    return offsets_in(corrections);
  });
}

}  // namespace

Json movers_in(const Picture& picture) {
  return list_of(picture.world.awake, [](const Body& body) {
    return Json{
        {"id", raw(body.id)}, {"position", to_json(body.position)}, {"angle", raw(body.angle)}};
  });
}

void add_view_operations(Operations& operations, const Games& games) {
  operations["rooms.view"] = on_room_game<Hex, Viewer, std::vector<BodyId>>(games, view_of);
  operations["rooms.audible"] = on_room_game<Hex, Viewer, std::vector<Effect>>(games, audible_of);
  operations["rooms.blend"] = taking<Hex, Hex, uint16_t>(blend_two);
  operations["rooms.rewind"] = taking<std::vector<Hex>, Tick, uint8_t, Seat, Moment>(rewind_among);
  add_interpolation_clock(operations);
  add_corrections(operations);
}

}  // namespace actionnet::kit
