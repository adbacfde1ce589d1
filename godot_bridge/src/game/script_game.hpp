#pragma once

#include <deque>
#include <set>
#include <string>

#include "actionnet/world/world_manager.hpp"
#include "game/controls.hpp"
#include "game/declarations.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {

/// What of a game has run.
struct Coverage {
  std::set<std::string> rules;
  std::set<CommandId> commands;
};

/// An ActionNetGame as the reference sees it, with the declarations that it had when this was made.
class ScriptGame : public RoomGame {
 public:
  /// `handlers` are LogicHandlers that run after the game's own.
  static Result<std::shared_ptr<ScriptGame>> open(const Ref<Declarations>& script,
                                                  std::vector<Variant> handlers = {});

  const Variant& script() const { return script_.value(); }
  const Game* built_in() const { return built_in_; }
  const std::shared_ptr<const Schema>& shared_schema() const { return shared_schema_; }
  ErrorLog& faults() const { return faults_; }
  /// It must outlive this.
  void note_coverage_in(Coverage& coverage) { coverage_ = &coverage; }
  /// Tells the script if the world's last tick was refused.
  void report_overcrowding(const WorldManager& world) const {
    if (const Refusal& refusal = world.overcrowding()) {
      faults_.add("overcrowding", "Nothing moves, because " + refusal->message + ".");
    }
  }

  void start(Simulation& sim) const override;
  void joined(Simulation& sim, Seat seat) const override;
  void leaving(Simulation& sim, Seat seat) const override;
  void before_physics(Simulation& sim) const override;
  void after_physics(Simulation& sim, std::span<const Event> events) const override;
  void command(Simulation& sim, const GameCommand& given) const override;

  bool shows_body(const GameView& view, Seat viewer, const Body& body, bool is_near) const override;
  bool shows_effect(const GameView& view, Seat viewer, const Effect& effect,
                    bool is_near) const override;

  RoomOptions room_options() const override { return options_; }
  std::unique_ptr<RoomLogic> make_room_logic() const override;
  std::unique_ptr<Bot> make_bot(Seat seat, uint64_t seed) const override;
  std::unique_ptr<RoomBot> make_room_bot(uint64_t seed) const override;

 private:
  ScriptGame(const Ref<Declarations>& script, const Schema& schema, std::vector<Variant> handlers);

  const RoomGame* built_in_room() const;
  void run_rule(Simulation& sim, const LastingName& rule, const auto&... args) const;

  Ref<Declarations> script_;
  const Game* built_in_;
  std::shared_ptr<const Schema> shared_schema_;
  std::vector<Variant> handlers_;
  RoomOptions options_;
  Ref<View> view_;
  // None of these affects a result.
  Coverage* coverage_ = nullptr;
  mutable ErrorLog faults_;
  mutable std::deque<Ref<SimulationHandle>> sims_;  // One for each rule that is inside another.
  mutable size_t depth_ = 0;
};

}  // namespace actionnet::godot
