// [rollback.state]

#include "actionnet/world/controls.hpp"

#include <algorithm>

#include "actionnet/internal/world/kept_revision.hpp"
#include "actionnet/world/step.hpp"

namespace actionnet {
namespace {

int32_t clamped_sum(int32_t a, int32_t b) {
  return narrow(std::clamp<int64_t>(int64_t{a} + b, INT32_MIN, INT32_MAX));
}

}  // namespace

int32_t GameView::get(WorldVariable variable) const {
  return read_variable(state_->values, {Scope::world, 0, raw(variable)});
}

int32_t GameView::get(PlayerVariable variable, Seat seat) const {
  return read_variable(state_->values, {Scope::player, raw(seat), raw(variable)});
}

int32_t GameView::get(BodyVariable variable, BodyId id) const {
  return read_variable(state_->values, {Scope::body, raw(id), raw(variable)});
}

// [rollback.tick]
Refusal Controls::apply(const Command& command) {
  if (const std::optional<Configure> kept = keeping_revision(command, changing_.world)) {
    return apply(*kept);
  }
  Refusal refusal = apply_command(game_, changing_, command, workspace_);
  if (!refusal && given_ != nullptr) given_->push_back(command);  // [games.logic]
  if (refusal && !workspace_.suspect && !is_about_the_absent(*refusal)) {
    const std::string name =
        std::visit([](const auto& chosen) { return std::string(chosen.name); }, command);
    workspace_.suspect = {refusal->code, "at tick " + std::to_string(raw(changing_.tick)) +
                                             " the game's own " + name +
                                             " command was refused: " + refusal->message};
  }
  return refusal;
}

void Controls::set(WorldVariable variable, int32_t value) {
  apply(SetVariable{raw(variable), 0, value});
}

void Controls::set(PlayerVariable variable, Seat seat, int32_t value) {
  apply(SetVariable{raw(variable), raw(seat), value});
}

void Controls::set(BodyVariable variable, BodyId id, int32_t value) {
  apply(SetVariable{raw(variable), raw(id), value});
}

void Controls::add(WorldVariable variable, int32_t amount) {
  set(variable, clamped_sum(get(variable), amount));
}

void Controls::add(PlayerVariable variable, Seat seat, int32_t amount) {
  set(variable, seat, clamped_sum(get(variable, seat), amount));
}

void Controls::add(BodyVariable variable, BodyId id, int32_t amount) {
  set(variable, id, clamped_sum(get(variable, id), amount));
}

void Simulation::save(Savepoint& point) const {
  copy_state(point.state, changing_);
  point.effects = workspace_.effects.size();
  point.solver_events = workspace_.solver_events.size();
}

void Simulation::restore(const Savepoint& point) {
  changing_ = point.state;
  workspace_.effects.resize(point.effects);
  workspace_.solver_events.resize(point.solver_events);
}

}  // namespace actionnet
