// The rooms layer's cases on drawing and on lag compensation.

#include "actionnet/internal/rooms/blend.hpp"
#include "actionnet/internal/world/rigid_body/body_blend.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/parlour_helpers.hpp"

namespace actionnet::kit {
namespace {

Hex state_with(Tick tick, const std::vector<Body>& bodies, uint8_t tick_rate = 60) {
  State state = *make_state({.solver = first_solver_revision, .tick_rate = tick_rate});
  state.tick = tick;
  for (const Body& body : bodies) put(state.world, body);
  return hex_of(state);
}

void add_blends(Recorder& recorder) {
  recorder.begin_group("blend",
                       "Movers go straight, and turn by the shortest arc, across the ticks' wrap.",
                       {"rooms.blend"});
  const Hex earlier = state_with(Tick{UINT32_MAX}, {{.position = {-7, 10}, .angle = degrees(350)},
                                                    {.angle = degrees(10)},
                                                    {.angle = degrees(90)}});
  const Hex later = state_with(Tick{2}, {{.position = {-2000, 3001}, .angle = degrees(10)},
                                         {.angle = degrees(350)},
                                         {.angle = degrees(270)}});
  for (const int parts : {0, 1, 384, 767, 768}) {
    recorder.begin_case("rooms.blend", earlier, later, parts);
  }

  recorder.begin_group(
      "reckoning",
      "Past the later state a mover flies on for 100 ms, and no further than the limit.",
      {"rooms.blend"});
  for (const uint8_t rate : std::vector<uint8_t>{60, 25}) {
    const Hex flying = state_with(Tick{9},
                                  {{.velocity = {-px(300) - 1, 7}, .spin = -rad_per_s(20)},
                                   {.position = {limits::position - 5, 0}, .velocity = px(900, 0)}},
                                  rate);
    for (const int parts : {100, 1535, 1537, 65'535}) {
      recorder.begin_case("rooms.blend", flying, flying, parts);
    }
  }

  recorder.begin_group(
      "coming-and-going",
      "One that the later state lacks is reckoned, and one that only it has appears with it.",
      {"rooms.blend"});
  const Body runner{.velocity = px(60, 0)};
  const Hex pair = state_with(Tick{4}, {runner, runner});
  const Hex changed = state_with(Tick{6}, {runner, {.type = BodyType::fixed}, runner});
  for (const int parts : {511, 512}) recorder.begin_case("rooms.blend", pair, changed, parts);

  recorder.begin_group(
      "teleport", "A move that is one too long for its velocities is not blended; a bounce is.",
      {"rooms.teleport"});
  const Body still{};
  const Body fast{.velocity = px(600, 0)};
  recorder.begin_case(
      "rooms.blend", state_with(Tick{0}, {still, still, still, fast, fast, fast}),
      state_with(Tick{2}, {{.position = {8000, -8000}},
                           {.position = {8001, 0}},
                           {.position = {0, -8001}},
                           {.position = px(38, 0), .velocity = fast.velocity},
                           {.position = px(38, 0) + Vec2{1, 0}, .velocity = fast.velocity},
                           {.position = px(-19, 0), .velocity = -fast.velocity}}),
      256);
}

// Each body strays by the most that it may, or by one more, from where its velocities lead.
void add_teleport_edges(Recorder& recorder) {
  Rng rng = recorder.begin_group("teleport-edges",
                                 "Uneven velocities and spans, at the limit on either side.",
                                 {"rooms.teleport"});
  for (const int32_t ticks : {1, 7, 128}) {
    std::vector<Body> earlier;
    std::vector<Body> later;
    for (int i = 0; i < 8; ++i) {
      const Body from{.position = rng.within(px(500)), .velocity = rng.within(px(400))};
      Body to{.position = from.position, .velocity = rng.within(px(400))};
      to.position.y += (from.velocity.y + to.velocity.y) * ticks / 120;
      to.position.x += (from.velocity.x + to.velocity.x) * ticks / 120;
      const int32_t way = i % 4 < 2 ? 1 : -1;
      for (int32_t stride = 1 << 22; stride > 0; stride /= 2) {
        to.position.x += way * stride;
        if (was_teleported(from, to, ticks, 60)) to.position.x -= way * stride;
      }
      to.position.x += way * (i % 2);
      earlier.push_back(from);
      later.push_back(to);
    }
    recorder.begin_case("rooms.blend", state_with(Tick{0}, earlier),
                        state_with(tick_after(Tick{0}, ticks), later), 128 * ticks);
  }
}

void play_arrivals(Recorder& recorder, Rng& rng, int32_t jitter_us, int32_t pause_us) {
  recorder.begin_case("rooms.playhead", "p", 60);
  Json steps = Json::array();
  for (int32_t i = 0; i < 40; ++i) {
    const int64_t sent_us = UINT32_MAX - 300'000 + 33'333 * i + (i >= 20 ? pause_us : 0);
    const Time time = time_from_us(sent_us + rng.between(0, jitter_us));
    steps.push_back({{"time", raw(time)}});
    if (i == 0 || !rng.one_in(6)) steps.back()["tick"] = raw(tick_after(Tick{0xFFFFF0}, 2 * i));
  }
  recorder.step("rooms.advance_playhead", "p", steps);
}

void add_smoothing(Recorder& recorder) {
  Rng rng = recorder.begin_group(
      "playhead", "The delay grows with jitter and with gaps, and the place runs smoothly.",
      {"rooms.playhead"});
  for (const int32_t jitter_us : {0, 30'000, 60'000}) play_arrivals(recorder, rng, jitter_us, 0);
  rng = recorder.begin_group("playhead-stall",
                             "A short stall is eased away, and a long one is jumped.",
                             {"rooms.playhead"});
  for (const int32_t pause_us : {400'000, 700'000}) play_arrivals(recorder, rng, 0, pause_us);

  recorder.begin_group(
      "playhead-jump",
      "An error of exactly a quarter of a second is not jumped, and a part more is.",
      {"rooms.playhead"});
  for (const uint32_t back_us : {250'000, 250'050}) {
    recorder.begin_case("rooms.playhead", "p", 60);
    recorder.step("rooms.advance_playhead", "p",
                  Json{{{"time", 1'000'000}, {"tick", 100}}, {{"time", 1'000'000 - back_us}}});
  }

  recorder.begin_group("playhead-miss",
                       "A miss of exactly half a second is eased in, and a long step counts as a "
                       "quarter.",
                       {"rooms.playhead"});
  for (const uint32_t late_us : {500'000, 500'050}) {
    recorder.begin_case("rooms.playhead", "p", 60);
    recorder.step(
        "rooms.advance_playhead", "p",
        Json{{{"time", 0}, {"tick", 100}}, {{"time", 1'000'000 + late_us}, {"tick", 160}}});
  }

  const Hex guessed = state_with(Tick{5}, {{.position = {3001, -999}, .angle = degrees(5)},
                                           {.position = px(200, 0)},
                                           {.position = px(0, 200) + Vec2{0, 1}},
                                           {}});
  const Hex corrected = state_with(Tick{5}, {{.angle = degrees(300)}, {}, {}, {}});
  recorder.begin_group("corrections",
                       "Corrections add up and fade toward zero, and a long one is dropped.",
                       {"rooms.corrections"});
  recorder.begin_case("rooms.corrections", "c");
  for (int i = 0; i < 2; ++i) recorder.step("rooms.correct", "c", guessed, corrected);
  for (const int32_t us : {0, 16'667, 80'000, INT32_MAX, INT32_MAX}) {
    recorder.step("rooms.fade", "c", us);
  }

  recorder.begin_group("corrections-away", "Away from the origin, and for a mover that is new.",
                       {"rooms.corrections"});
  recorder.begin_case("rooms.corrections", "c");
  recorder.step("rooms.correct", "c", state_with(Tick{5}, {{.position = px(70, -30)}}),
                state_with(Tick{5}, {{.position = px(65, -21)}, {.position = px(1, 1)}}));

  recorder.begin_group("corrections-cut", "A teleport ends its body's offset, and no other.",
                       {"rooms.corrections", "rooms.teleport"});
  recorder.begin_case("rooms.corrections", "c");
  recorder.step("rooms.correct", "c", guessed, corrected);
  recorder.step("rooms.cut", "c", corrected, state_with(Tick{6}, {{.position = px(30, 0)}, {}}));
}

void add_rewinds(Recorder& recorder) {
  const auto at = [](int32_t index) { return tick_after(Tick{UINT32_MAX - 5}, index); };
  std::vector<Hex> kept;
  for (const int32_t index : {0, 4, 8, 10, 12, 14}) {
    const Body mover{.position = px(2 * index, 0), .velocity = px(120, 0)};
    Body own = mover;
    own.owner = one;
    kept.push_back(state_with(at(index), {mover, own}));
  }
  const auto claim = [&](Moment moment, Seat seat = one, int32_t now = 15) {
    recorder.begin_case("rooms.rewind", kept, at(now), 6, seat, moment);
  };
  recorder.begin_group(
      "rewind", "A claim within the cap gets its very picture, without the client's own movers.",
      {"rooms.rewind"});
  claim({at(10), 2, 100});
  claim({at(10), 2, 100}, Seat::none);
  claim({at(8), 2, 256});
  claim({at(4), 8, 1500});
  claim({at(14), 0, 700});

  recorder.begin_group("rewind-refused",
                       "One that is too old, too wide, in the future or of a state that was never "
                       "sent gets the nearest that it may have.",
                       {"rooms.rewind"});
  claim({at(8), 2, 255});
  claim({at(0), 12, 2900});
  claim({at(11), 1, 0});
  claim({at(12), 1, 300});
  claim({at(500), 0, 0});
  claim({at(14), 0, 0}, one, 30);
  claim({at(4), 0, UINT16_MAX}, one, 16);
  claim({at(4), 0, UINT16_MAX}, one, 17);
  recorder.begin_group("rewind-wide",
                       "The first state may be the nearest, and a span adds to a claim.",
                       {"rooms.rewind"});
  recorder.begin_case("rooms.rewind", kept, at(15), 20, one, Moment{at(1), 0, 0});
  for (const uint8_t span : Bytes{3, 5}) {
    recorder.begin_case("rooms.rewind", kept, at(15), 20, one, Moment{at(0), span, UINT16_MAX});
  }

  const auto drifting = [&](std::initializer_list<int32_t> indexes) {
    std::vector<Hex> states;
    for (const int32_t index : indexes) {
      states.push_back(
          state_with(at(index), {Body{.position = px(2 * index, 0), .velocity = px(120, 0)}}));
    }
    return states;
  };
  recorder.begin_group("rewind-ends",
                       "A span of 128 is exact and one of 129 is not; and a state is still kept "
                       "at twice the cap, when every tick has one.",
                       {"rooms.rewind"});
  for (const uint8_t span : Bytes{128, 129}) {
    recorder.begin_case("rooms.rewind", drifting({0, span}), at(130), 200, one,
                        Moment{at(0), span, 5000});
  }
  recorder.begin_case("rooms.rewind", drifting({0, 1, 2, 3, 4, 5, 6}), at(6), 3, one,
                      Moment{at(0), 6, 900});
}

void add_drawing(Recorder& recorder) {
  for (const auto add : {add_blends, add_teleport_edges, add_smoothing, add_rewinds}) add(recorder);
}

}  // namespace

void add_drawing_cases(VectorFiles& files) {
  add_files(files, "rooms", {{"drawing", add_drawing}});
}

}  // namespace actionnet::kit
