#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/internal/wire/snapshot.hpp"
#include "fuzzer/families/families.hpp"
#include "fuzzer/random/random_packets.hpp"
#include "generator/cases/physics/situations.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {
namespace {

void draw_packets(Draft& draft) {
  Rng& rng = draft.rng;
  for (int i = 0; i < 60; ++i) {
    const Bytes packet = any_packet(rng);
    const Answer decoded =
        draft.recorder.begin_case("wire.decode", Hex{i % 2 == 0 ? packet : mangled(rng, packet)});
    if (decoded.error.empty()) draft.recorder.begin_case("wire.encode", decoded.ok);
  }
}

void draw_short_ticks(Draft& draft) {
  for (int i = 0; i < 20; ++i) {
    const Tick near = any_tick(draft.rng);
    const Tick far = tick_after(near, edgy(draft.rng, INT16_MIN, INT16_MAX));
    draft.recorder.begin_case("wire.expand", shorten(far), near);
  }
}

// `read(bytes)` for what the last step wrote, and for mangled copies.
void read_back(Draft& draft, const Answer& written, auto read) {
  Hex good;
  from_json(written.ok, good);
  for (int i = 0; i < 6; ++i) read(i == 0 ? good : Hex{mangled(draft.rng, good.bytes)});
}

void draw_input_runs(Draft& draft) {
  Rng& rng = draft.rng;
  Layout layout{60, 4, static_cast<uint8_t>(edgy(rng, 0, limits::buttons))};
  for (int64_t left = edgy(rng, 0, limits::axes); left > 0; --left) {
    layout.axes.push_back(static_cast<int16_t>(edgy(rng, 1, INT16_MAX)));
  }
  InputRun inputs;
  Input held;
  for (int64_t left = edgy(rng, 0, InputRun::max_size()); left > 0; --left) {
    if (rng.one_in(2)) held = any_input(rng, schema_with(layout));
    inputs.push_back(held);
  }
  read_back(draft, draft.recorder.begin_case("wire.write_inputs", layout, inputs),
            [&](const Hex& bits) {
              draft.recorder.begin_case("wire.read_inputs", layout, inputs.size(), bits);
            });
}

State drill_after(Rng& rng, const State& start, size_t ticks, std::vector<TimedEffect>& effects) {
  WorldManager match(drill(), start);
  for (const Frame& frame : random_frames(rng, start, ticks)) {
    for (const Effect& effect : match.step(frame).effects) {
      effects.push_back({match.state().tick, effect});
    }
  }
  return match.state();
}

void draw_frame_runs(Draft& draft) {
  Rng& rng = draft.rng;
  std::vector<TimedEffect> effects;
  const State start = drill_after(rng, two_players(), 12, effects);
  std::vector<SeatInput> held;
  held_inputs(start, held);
  const Frames frames = random_frames(rng, start, rng.between(1, 8));
  read_back(draft, draft.recorder.begin_case("wire.write_frames", drill_id(), held, frames),
            [&](const Hex& bits) {
              draft.recorder.begin_case("wire.read_frames", drill_id(), held, frames.size(), bits);
            });
}

void ask_for_snapshot(Draft& draft, const State& baseline, const State& state,
                      const std::vector<TimedEffect>& effects) {
  const Hex from{draft.rng.one_in(4) ? Bytes{} : encode_state(baseline)};
  read_back(
      draft,
      draft.recorder.begin_case("wire.write_snapshot", from, Hex{encode_state(state)}, effects),
      [&](const Hex& content) {
        draft.recorder.begin_case("wire.read_snapshot", from, state.tick, content);
      });
}

void draw_snapshots(Draft& draft) {
  Rng& rng = draft.rng;
  std::vector<TimedEffect> effects;
  const State played = drill_after(rng, two_players(any_tick(rng)), 20, effects);
  effects.clear();
  const State later = drill_after(rng, played, rng.between(1, 20), effects);
  ask_for_snapshot(draft, played, later, effects);

  State baseline = settled_scene(rng);
  if (rng.one_in(2)) baseline.world = extreme_world(rng, 5);
  State moved = baseline;
  moved.world = after(baseline.world, rng.between(1, 6));
  moved.tick = tick_after(baseline.tick, edgy(rng, 1, limits::snapshot_age));
  ask_for_snapshot(draft, baseline, moved, {});
}

}  // namespace

Families wire_families() {
  return {{"wire", "packets", "wire.decoding", draw_packets},
          {"wire", "short-ticks", "wire.short-ticks", draw_short_ticks},
          {"wire", "inputs", "wire.inputs", draw_input_runs},
          {"wire", "frames", "wire.frames", draw_frame_runs},
          {"wire", "snapshots", "wire.snapshot", draw_snapshots}};
}

}  // namespace actionnet::kit
