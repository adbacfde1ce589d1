#include "game/script_game.hpp"

#include "game/script_logic.hpp"

namespace actionnet::godot {
namespace {

// A command that gives itself would otherwise overflow the machine's stack before GDScript's.
constexpr size_t deepest_rule = 32;

class ScriptBot : public Bot {
 public:
  ScriptBot(const ScriptGame& game, Variant script)
      : game_(game),
        script_(std::move(script)),
        view_(Ref<View>::make(game.shared_schema())),
        held_(Ref<HeldInput>::make(game.shared_schema())) {}

  Input think(const GameView& view) override {
    static const LastingName function("_think");
    const ScopedView lending(*view_, view.state());
    try_call(game_.faults(), script_, function, view_, held_);
    return held_->input;
  }

 private:
  const ScriptGame& game_;
  Variant script_;
  Ref<View> view_;
  Ref<HeldInput> held_;
};

}  // namespace

Result<std::shared_ptr<ScriptGame>> ScriptGame::open(const Ref<Declarations>& script,
                                                     std::vector<Variant> handlers) {
  static const LastingName options_method("_actionnet_room_options");
  const Result<Schema> schema = script->finished();
  if (!schema) return schema.error();
  std::shared_ptr<ScriptGame> game(new ScriptGame(script, *schema, std::move(handlers)));
  ScriptedOptions options;
  if (const ConversionError complaint =
          from_variant(call(script.value(), options_method), options)) {
    return mistake("the game" + *complaint);
  }
  game->options_ = options;
  return game;
}

ScriptGame::ScriptGame(const Ref<Declarations>& script, const Schema& schema,
                       std::vector<Variant> handlers)
    : RoomGame(schema),
      script_(script),
      built_in_(script->built_in),
      shared_schema_(std::make_shared<const Schema>(schema)),
      handlers_(std::move(handlers)),
      view_(Ref<View>::make(shared_schema_)),
      faults_(script.value()) {}

const RoomGame* ScriptGame::built_in_room() const {
  return built_in_ != nullptr ? room_game_of(*built_in_) : nullptr;
}

void ScriptGame::run_rule(Simulation& sim, const LastingName& rule, const auto&... args) const {
  if (depth_ == deepest_rule) return complain("commands have given one another without end");
  if (depth_ == sims_.size()) sims_.push_back(Ref<SimulationHandle>::make(shared_schema_));
  const Ref<SimulationHandle>& handle = sims_[depth_++];
  const ScopedView lending(*handle, sim.state());
  ScriptCall script_call(faults_, rule, true);
  if (coverage_ != nullptr) coverage_->rules.insert(rule.text);
  handle->begin(sim);
  if (is_suspended(call(script(), rule, handle, args...))) {
    script_call.fail("await", "a rule must end within its tick; count ticks in a variable instead");
  }
  handle->end(!script_call.has_failed());
  --depth_;
}

void ScriptGame::start(Simulation& sim) const {
  static const LastingName rule("_start");
  built_in_ != nullptr ? built_in_->start(sim) : run_rule(sim, rule);
}

void ScriptGame::joined(Simulation& sim, Seat seat) const {
  static const LastingName rule("_joined");
  built_in_ != nullptr ? built_in_->joined(sim, seat) : run_rule(sim, rule, seat);
}

void ScriptGame::leaving(Simulation& sim, Seat seat) const {
  static const LastingName rule("_leaving");
  built_in_ != nullptr ? built_in_->leaving(sim, seat) : run_rule(sim, rule, seat);
}

void ScriptGame::before_physics(Simulation& sim) const {
  static const LastingName rule("_before_physics");
  built_in_ != nullptr ? built_in_->before_physics(sim) : run_rule(sim, rule);
}

void ScriptGame::after_physics(Simulation& sim, std::span<const Event> events) const {
  static const LastingName rule("_after_physics");
  if (built_in_ != nullptr) return built_in_->after_physics(sim, events);
  run_rule(sim, rule, std::vector(events.begin(), events.end()));
}

void ScriptGame::command(Simulation& sim, const GameCommand& given) const {
  static const LastingName rule("_command");
  if (built_in_ != nullptr) return built_in_->command(sim, given);
  if (coverage_ != nullptr) coverage_->commands.insert(given.command);
  run_rule(sim, rule, given.command, Numbers(given.args.begin(), given.args.end()));
}

bool ScriptGame::shows_body(const GameView& view, Seat viewer, const Body& body,
                            bool is_near) const {
  static const LastingName function("_shows_body");
  if (const RoomGame* room = built_in_room()) return room->shows_body(view, viewer, body, is_near);
  const ScopedView lending(*view_, view.state());
  return try_ask(faults_, script(), function, view_, viewer, body.id, is_near);
}

bool ScriptGame::shows_effect(const GameView& view, Seat viewer, const Effect& effect,
                              bool is_near) const {
  static const LastingName function("_shows_effect");
  if (const RoomGame* room = built_in_room()) {
    return room->shows_effect(view, viewer, effect, is_near);
  }
  const ScopedView lending(*view_, view.state());
  const EffectNotice notice{.tick = view.state().tick, .effect = effect};
  return try_ask(faults_, script(), function, view_, viewer, notice, is_near);
}

std::unique_ptr<RoomLogic> ScriptGame::make_room_logic() const {
  static const LastingName function("_make_logic");
  static const LastingName accepts("_actionnet_accepts_logic");
  std::vector<Variant> handlers = handlers_;
  const std::optional<Variant> own = try_call(faults_, script(), function);
  bool is_whole = false;
  if (own) static_cast<void>(from_variant(call(script(), accepts, *own), is_whole));
  if (is_whole && own->object() != nullptr) handlers.insert(handlers.begin(), *own);
  return std::make_unique<ScriptLogic>(*this, std::move(handlers), is_whole);
}

std::unique_ptr<Bot> ScriptGame::make_bot(Seat seat, uint64_t seed) const {
  static const LastingName function("_actionnet_seat_bot");
  Variant bot = try_call(faults_, script(), function, seat, seed).value_or(Variant{});
  if (bot.object() != nullptr) return std::make_unique<ScriptBot>(*this, std::move(bot));
  return built_in_ != nullptr ? built_in_->make_bot(seat, seed) : RoomGame::make_bot(seat, seed);
}

std::unique_ptr<RoomBot> ScriptGame::make_room_bot(uint64_t seed) const {
  const RoomGame* room = built_in_room();
  return room != nullptr ? room->make_room_bot(seed) : RoomGame::make_room_bot(seed);
}

}  // namespace actionnet::godot
