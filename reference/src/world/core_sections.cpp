// [world.sections], [rollback.state] The sections that every state has, whatever its solvers are.

#include <algorithm>
#include <array>

#include "actionnet/internal/world/comparison.hpp"
#include "actionnet/internal/world/list_section.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/internal/world/visibility.hpp"

namespace actionnet {

namespace delta {

/// [wire.records] A snapshot has CORE and SETS as this one record.
struct Core {
  int32_t phase = 0;
  BodyId next_id{};
  Random random;
  Settings settings;
};

template <>
struct Form<Core> : TiedForm<Core> {
  static constexpr size_t keys = 0;
  static constexpr size_t often = 2;
  static auto fields(Core& core) {
    auto& [s0, s1, s2, s3] = core.random;
    Settings& set = core.settings;
    return std::tie(core.phase, core.next_id, s0, s1, s2, s3, set.solver, set.tick_rate,
                    set.gravity.x, set.gravity.y, set.size.x, set.size.y, set.wall_restitution,
                    set.wall_friction, set.bounce_threshold, set.sleep_speed);
  }
};

template <>
struct Form<Player> : TiedForm<Player> {
  static constexpr size_t keys = 1;
  static constexpr size_t often = 2;
  static auto fields(Player& player) {
    auto& [a0, a1, a2, a3, a4, a5, a6, a7] = player.input.axes;
    return std::tie(player.seat, player.input.buttons, player.before, player.body, a0, a1, a2, a3,
                    a4, a5, a6, a7);
  }
};

// [wire.records]
template <>
struct Form<Value> : TiedForm<Value> {
  static constexpr size_t keys = 3;
  static constexpr size_t often = 1;
  static auto fields(Value& value) {
    return std::tie(value.key.scope, value.key.holder, value.key.variable, value.value);
  }
  static bool restore(const Value& flat, const Features& /*features*/, Value& value) {
    value = flat;
    return value.key.scope <= Scope::body;
  }
};

}  // namespace delta

namespace {

struct Counters {
  Tick tick{};
  int32_t phase = 0;
  BodyId next_id{};
  Random random;

  static constexpr auto fields() {
    return field_list(Field{"tick", &Counters::tick}, Field{"phase", &Counters::phase},
                      Field{"next_id", &Counters::next_id}, Field{"random", &Counters::random});
  }
};

class CoreSection final : public Section {
 public:
  using Section::Section;

  bool is_empty(const State& /*state*/) const override { return false; }
  void encode(const State& state, Bytes& out) const override {
    write_value(out, counters_of(state));
  }
  void decode(ByteReader& in, State& state) const override {
    const auto counters = in.read<Counters>();
    state.tick = counters.tick;
    state.world.phase = counters.phase;
    state.world.next_id = counters.next_id;
    state.random = counters.random;
  }
  uint32_t hash(const State& state) const override {
    return hash_all(std::array{counters_of(state)});
  }

  // [wire.snapshot]
  void write_delta(const DeltaBase& base, const State& state, BitWriter& out) const override {
    write_record(out, delta::Edit::changed, expected_core(base), core_of(state),
                 delta::NoExtrapolation{});
  }
  // [wire.snapshot]
  bool read_delta(const DeltaBase& base, BitReader& in, State& state) const override {
    delta::Core core;
    if (!read_record(in, base.features, delta::Edit::changed, expected_core(base), core,
                     delta::NoExtrapolation{})) {
      return false;
    }
    state.world.phase = core.phase;
    state.world.next_id = core.next_id;
    state.random = core.random;
    state.world.settings = core.settings;
    return true;
  }

  void compare(ComparePass pass, const State& left, const State& right,
               Comparison& comparison) const override {
    comparison.set_subject(StatePart::state);
    if (pass == ComparePass::tick) comparison.compare("tick", left.tick, right.tick);
    if (pass == ComparePass::counters) {
      comparison.compare("phase", left.world.phase, right.world.phase);
      comparison.compare("next_id", left.world.next_id, right.world.next_id);
      comparison.compare("random", left.random, right.random);
    }
  }

  // [rooms.view]
  void copy_visible(StateView& view) const override {
    view.state.tick = view.whole.tick;
    view.state.random = view.whole.random;
    view.state.world.phase = view.whole.world.phase;
    view.state.world.next_id = view.whole.world.next_id;
    // The true one would count every hidden spawn.
    if (view.bodies) {
      view.state.world.next_id =
          view.shown.empty() ? BodyId::first : BodyId{raw(view.shown.back()) + 1};
      // [joints.view]
      for (const Joint& joint : view.whole.world.joints.all()) {
        if (is_shown(joint, view)) {
          view.state.world.next_id = std::max(view.state.world.next_id, BodyId{raw(joint.id) + 1});
        }
      }
    }
  }

 private:
  static Counters counters_of(const State& state) {
    return {state.tick, state.world.phase, state.world.next_id, state.random};
  }
  static delta::Core core_of(const State& state) {
    return {state.world.phase, state.world.next_id, state.random, state.world.settings};
  }
  // [wire.snapshot] Only the rigid bodies' step moves the phase.
  static delta::Core expected_core(const DeltaBase& base) {
    delta::Core core = core_of(base.state);
    if (base.features.has(rigid_body_solver())) {
      core.phase = narrow(rem_floor(core.phase + base.age, core.settings.tick_rate));
    }
    return core;
  }
};

class SettingsSection final : public Section {
 public:
  using Section::Section;

  bool is_empty(const State& /*state*/) const override { return false; }
  void encode(const State& state, Bytes& out) const override {
    write_value(out, state.world.settings);
  }
  void decode(ByteReader& in, State& state) const override {
    state.world.settings = in.read<Settings>();
  }
  uint32_t hash(const State& state) const override {
    return hash_all(std::array{state.world.settings});
  }

  // The delta of CORE has the settings.
  void write_delta(const DeltaBase& /*base*/, const State& /*state*/,
                   BitWriter& /*out*/) const override {}
  bool read_delta(const DeltaBase& /*base*/, BitReader& /*in*/, State& /*state*/) const override {
    return true;
  }

  void compare(ComparePass pass, const State& left, const State& right,
               Comparison& comparison) const override {
    if (pass != ComparePass::settings) return;
    comparison.set_subject(StatePart::settings);
    comparison.compare("", left.world.settings, right.world.settings);
  }

  // [rooms.view]
  void copy_visible(StateView& view) const override {
    view.state.world.settings = view.whole.world.settings;
  }
};

class PlayersSection final : public ListSection<PlayersSection> {
 public:
  using ListSection::ListSection;

  static const std::vector<Player>& list_in(const State& state) { return state.players; }
  static std::vector<Player>& list_in(State& state) { return state.players; }

  void compare(ComparePass pass, const State& left, const State& right,
               Comparison& comparison) const override {
    if (pass != ComparePass::players) return;
    comparison.compare_sorted<Player>(StatePart::player, {left.players}, {right.players});
  }

  // [rooms.view] A player's input is sent only to those who see the player.
  void copy_visible(StateView& view) const override {
    view.state.players = view.whole.players;
    for (Player& player : view.state.players) {
      if (find_body(view.state.world, player.body) != nullptr) continue;
      player.body = BodyId::none;
      if (!is_shown(player.seat, view)) player = {player.seat};
    }
  }

 private:
  // [rooms.view]
  static bool is_shown(Seat seat, const StateView& view) {
    const Solvers& solvers = view.visibility.schema().solvers;
    return view.visibility.is_own(seat) ||
           std::any_of(solvers.begin(), solvers.end(),
                       [&](const Solver* solver) { return solver->shows_player(view, seat); });
  }
};

class ValuesSection final : public ListSection<ValuesSection> {
 public:
  using ListSection::ListSection;

  static const Values& list_in(const State& state) { return state.values; }
  static Values& list_in(State& state) { return state.values; }

  void compare(ComparePass pass, const State& left, const State& right,
               Comparison& comparison) const override {
    if (pass != ComparePass::variables && pass != ComparePass::body_variables) return;
    walk_sorted<Value>(
        {left.values}, {right.values}, [&](ValueKey key, const Value* x, const Value* y) {
          if ((key.scope == Scope::body) != (pass == ComparePass::body_variables)) return;
          compare_value(key, x != nullptr ? x->value : 0, y != nullptr ? y->value : 0, comparison);
        });
  }

  // [rooms.view]
  void copy_visible(StateView& view) const override {
    const Values& all = view.whole.values;
    view.state.values.clear();
    for (auto next = all.begin(); next != all.end();) {
      const ValueKey& key = next->key;
      const Body* body =
          key.scope == Scope::body ? find_body(view.state.world, BodyId{key.holder}) : nullptr;
      if (key.scope == Scope::body && body == nullptr) {
        // On to the next body that is shown.
        const auto later =
            std::lower_bound(view.shown.begin(), view.shown.end(), BodyId{key.holder});
        if (later == view.shown.end()) return;
        next = std::partition_point(
            next, all.end(), [&](const Value& value) { return value.key.holder < raw(*later); });
        continue;
      }
      if (is_shown(key, body != nullptr ? body->owner : seat_numbered(key.holder),
                   view.visibility)) {
        view.state.values.push_back(*next);
      }
      ++next;
    }
  }

 private:
  static void compare_value(ValueKey key, int32_t left, int32_t right, Comparison& comparison) {
    if (left == right) return;
    comparison.set_subject(StatePart::state);
    if (key.scope == Scope::player) {
      comparison.set_subject(StatePart::player, static_cast<Seat>(key.holder));
    }
    if (key.scope == Scope::body) comparison.set_subject(StatePart::body, BodyId{key.holder});
    const std::vector<VariableDef>& declared = comparison.schema().variables;
    const std::string number = "[" + std::to_string(key.variable) + "]";
    const std::string& name = key.variable < declared.size() ? declared[key.variable].name : number;
    comparison.within("variables", [&] { comparison.compare(name, left, right); });
  }

  // [rooms.view]
  static bool is_shown(const ValueKey& key, Seat owner, const Visibility& visibility) {
    const Audience audience = audience_of(visibility.schema(), Subject::variable, key.variable);
    if (audience == Audience::opener) return visibility.has_opened(BodyId{key.holder});
    return audience == Audience::nearby ||
           (audience == Audience::owner && visibility.is_own(owner));
  }
};

// The rigid bodies have the ranks between.
constexpr CoreSection core_section("CORE", 0);
constexpr SettingsSection settings_section("SETS", 1);
constexpr PlayersSection players_section("PLAY", 8);
constexpr ValuesSection values_section("VARS", 9);

}  // namespace

std::span<const Section* const> core_sections() {
  static constexpr std::array<const Section*, 4> all{&core_section, &settings_section,
                                                     &players_section, &values_section};
  return all;
}

}  // namespace actionnet
