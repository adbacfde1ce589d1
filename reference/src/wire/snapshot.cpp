// [wire.snapshot]

#include <algorithm>
#include <utility>

#include "actionnet/internal/wire/snapshot.hpp"
#include "actionnet/internal/world/delta/list_edits.hpp"
#include "actionnet/world/encoding.hpp"

namespace actionnet {

namespace delta {

template <>
struct Form<TimedEffect> : TiedForm<TimedEffect> {
  static constexpr size_t keys = 1;
  static constexpr size_t often = 5;
  static auto fields(TimedEffect& timed) {
    Effect& effect = timed.effect;
    return std::tie(timed.tick, effect.kind, effect.key, effect.position.x, effect.position.y,
                    effect.strength);
  }
};

}  // namespace delta

namespace {

DeltaBase delta_base(const State* baseline, Tick tick, const SectionTable& sections) {
  static const State blank{.world = {.settings = baseline_settings}};
  if (baseline == nullptr) return {blank, 0, sections.features()};
  return {*baseline, ticks_between(baseline->tick, tick), sections.features()};
}

void write_effects(BitWriter& out, Tick tick, std::span<const TimedEffect> effects) {
  TimedEffect before{tick};
  for (const TimedEffect& effect : effects) {
    out.write_flag(true);
    write_record(out, delta::Edit::added, std::exchange(before, effect), effect,
                 delta::NoExtrapolation{});
  }
  out.write_flag(false);
}

bool read_effects(BitReader& in, const Features& features, Tick tick,
                  std::vector<TimedEffect>& effects) {
  effects.clear();
  for (TimedEffect effect{tick}; in.read_flag(); effects.push_back(effect)) {
    if (effects.size() == limits::snapshot_effects ||
        !read_record(in, features, delta::Edit::added, TimedEffect(effect), effect,
                     delta::NoExtrapolation{})) {
      return false;
    }
  }
  return true;
}

Error not_a_snapshot() { return {ErrorCode::malformed, "it is not written as a snapshot is"}; }

}  // namespace

void write_snapshot(BitWriter& out, const State* baseline, const State& state, uint32_t hash,
                    std::span<const TimedEffect> effects, const SectionTable& sections) {
  const DeltaBase base = delta_base(baseline, state.tick, sections);
  out.clear();
  out.write(hash, 32);
  for (const Section* section : sections.released()) section->write_delta(base, state, out);
  write_effects(out, state.tick, effects);
  for (const Section* section : sections.optional()) {
    if (section->belongs_in(state)) section->write_delta(base, state, out);
  }
}

Refusal SnapshotReader::read(std::span<const uint8_t> content, const State* baseline, Tick tick) {
  const DeltaBase base = delta_base(baseline, tick, sections_);
  BitReader in(content);
  // The revision has been read by the time that an optional section depends on it.
  const auto read_delta = [&](const Section* section) {
    const bool is_sent =
        section->rank < Section::first_optional_rank || section->belongs_in(state_);
    return !is_sent || section->read_delta(base, in, state_);
  };
  const auto read_deltas = [&](std::span<const Section* const> sections) {
    return std::all_of(sections.begin(), sections.end(), read_delta);
  };

  const uint32_t hash = in.read(32);
  state_.tick = tick;
  if (!read_deltas(sections_.released()) || !read_effects(in, base.features, tick, effects_) ||
      !read_deltas(sections_.optional()) || in.has_overrun()) {
    return not_a_snapshot();
  }
  if (Refusal refusal = check_state(state_, base.features, base.state)) return refusal;
  write_snapshot(again_, baseline, state_, hash, effects_, sections_);
  if (!again_.matches(content)) return not_a_snapshot();
  if (hash_state(state_) == hash) return std::nullopt;
  return Error{ErrorCode::desync, "the state that it gives does not have the sender's hash"};
}

}  // namespace actionnet
