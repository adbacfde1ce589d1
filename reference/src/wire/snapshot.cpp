#include "actionnet/internal/wire/snapshot.hpp"

#include "actionnet/world/encoding.hpp"
#include "edits.hpp"

namespace actionnet {
namespace delta {
namespace {

const State& or_blank(const State* baseline) {
  static const State blank;
  return baseline != nullptr ? *baseline : blank;
}

Extrapolation extrapolation_from(const State* baseline, Tick tick) {
  const World& world = or_blank(baseline).world;
  return {world.phase, world.settings.tick_rate,
          baseline != nullptr ? ticks_between(baseline->tick, tick) : 0};
}

Core core_of(const State& state) {
  return {state.world.phase, state.world.next_id, state.random, state.world.settings};
}

Core expected_core(const State& baseline, const Extrapolation& motion) {
  Core core = core_of(baseline);
  core.phase = narrow(rem_floor(motion.phase + motion.age, motion.rate));
  return core;
}

// Calls `visit(the baseline's list, the state's, how its records move)` until one gives false.
bool for_each_list(const State& old, auto& state, const Extrapolation& motion, auto visit) {
  const World& was = old.world;
  auto& is = state.world;
  return visit(was.statics, is.statics, NoExtrapolation{}) &&
         visit(was.sleepers, is.sleepers, NoExtrapolation{}) &&
         visit(was.sleeping_contacts, is.sleeping_contacts, NoExtrapolation{}) &&
         visit(was.awake, is.awake, motion) &&
         visit(was.contacts, is.contacts, NoExtrapolation{}) &&
         visit(was.overlaps, is.overlaps, NoExtrapolation{}) &&
         visit(old.players, state.players, NoExtrapolation{}) &&
         visit(old.values, state.values, NoExtrapolation{});
}

template <class T>
void write_list(BitWriter& out, const std::vector<T>& old, const std::vector<T>& list,
                const auto& motion) {
  write_edits<T>(out, old, list, motion);
}

// A level that has not been edited is not even looked at.
template <class T>
void write_list(BitWriter& out, const SharedList<T>& old, const SharedList<T>& list,
                NoExtrapolation motion) {
  if (list.shares_with(old)) return out.write_flag(false);
  write_edits<T>(out, old.all(), list.all(), motion);
}

template <class T>
bool read_list(BitReader& in, const std::vector<T>& old, std::vector<T>& list, const auto& motion) {
  return read_edits<T>(in, old, list, motion);
}

// And it stays shared with the baseline, hash and all.
template <class T>
bool read_list(BitReader& in, const SharedList<T>& old, SharedList<T>& list,
               NoExtrapolation motion) {
  list = old;
  if (BitReader(in).read_flag()) return read_edits<T>(in, old.all(), list.edit(), motion);
  in.read_flag();
  return true;
}

bool read_core(BitReader& in, const Core& expected, State& state) {
  Core core;
  if (!read_record(in, Edit::changed, expected, core, NoExtrapolation{})) return false;
  state.world.phase = core.phase;
  state.world.next_id = core.next_id;
  state.random = core.random;
  state.world.settings = core.settings;
  return true;
}

bool read_effects(BitReader& in, Tick tick, std::vector<TimedEffect>& effects) {
  effects.clear();
  for (TimedEffect effect{tick}; in.read_flag(); effects.push_back(effect)) {
    if (effects.size() == limits::snapshot_effects ||
        !read_record(in, Edit::added, TimedEffect(effect), effect, NoExtrapolation{})) {
      return false;
    }
  }
  return !in.has_overrun();
}

Error not_a_snapshot() { return {ErrorCode::malformed, "it is not written as a snapshot is"}; }

}  // namespace
}  // namespace delta

void write_snapshot(BitWriter& out, const State* baseline, const State& state, uint32_t hash,
                    std::span<const TimedEffect> effects) {
  using namespace delta;
  const State& old = or_blank(baseline);
  const Extrapolation extrapolation = extrapolation_from(baseline, state.tick);
  out.clear();
  out.write(hash, 32);
  write_record(out, Edit::changed, expected_core(old, extrapolation), core_of(state),
               NoExtrapolation{});
  delta::for_each_list(old, state, extrapolation,
                       [&](const auto& was, const auto& is, const auto& motion) {
                         write_list(out, was, is, motion);
                         return true;
                       });
  TimedEffect before{state.tick};
  for (const TimedEffect& effect : effects) {
    out.write_flag(true);
    write_record(out, Edit::added, std::exchange(before, effect), effect, NoExtrapolation{});
  }
  out.write_flag(false);
}

Refusal SnapshotReader::read(std::span<const uint8_t> content, const State* baseline, Tick tick) {
  using namespace delta;
  const State& old = or_blank(baseline);
  const Extrapolation extrapolation = extrapolation_from(baseline, tick);
  BitReader in(content);
  const auto read_one = [&](const auto& was, auto& is, const auto& motion) {
    return read_list(in, was, is, motion);
  };
  const uint32_t hash = in.read(32);
  state_.tick = tick;
  if (!read_core(in, expected_core(old, extrapolation), state_) ||
      !delta::for_each_list(old, state_, extrapolation, read_one) ||
      !read_effects(in, tick, effects_)) {
    return not_a_snapshot();
  }
  if (Refusal refusal = check_state(state_, old)) return refusal;
  write_snapshot(again_, baseline, state_, hash, effects_);
  if (!again_.matches(content)) return not_a_snapshot();
  if (hash_state(state_) == hash) return std::nullopt;
  return Error{ErrorCode::desync, "the state that it gives does not have the sender's hash"};
}

}  // namespace actionnet
