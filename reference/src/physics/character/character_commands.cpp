// [character.commands]

#include <algorithm>
#include <string>

#include "actionnet/internal/base/sorted.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/sleep.hpp"

namespace actionnet {

// [character.settings]
RangeCheck check_character_settings(const CharacterSettings& settings) {
  RangeCheck check;
  if (settings.up != Direction{}) check_direction("up", settings.up, check);
  check.between("max_slope", raw(settings.max_slope), 0, raw(limits::max_slope));
  check.between("snap_length", settings.snap_length, 0, limits::step_height);
  check.between("step_height", settings.step_height, 0, limits::step_height);
  check.between("push_force", settings.push_force, 0, limits::force);
  return check;
}

const Character* find_character(const World& world, BodyId id) {
  return find_key(world.characters, id);
}

Refusal set_character(World& world, BodyId id, const CharacterSettings& settings) {
  if (Refusal refusal = check_revision(world, "a character")) return refusal;
  const Body* found = find_body(world, id);
  if (found == nullptr) return no_such_body(id);
  if (!is_dynamic(*found)) {
    return Error{ErrorCode::not_dynamic, "body " + std::to_string(raw(id)) +
                                             " is not dynamic, so it cannot be a character"};
  }
  if (Refusal refusal = check_character_settings(settings).refusal()) return refusal;

  Body body = *found;
  body.lock_rotation = true;
  body.spin = body.rim_acceleration = 0;
  if (Refusal refusal = replace_motion(world, body)) return refusal;
  auto character = place_of_key(world.characters, id);
  if (character == world.characters.end() || character->body != id) {
    character = world.characters.insert(character, {id});
  }
  if (character->settings.up != settings.up) *character = {.body = id, .settings = settings};
  character->settings = settings;
  return std::nullopt;
}

Refusal remove_character(World& world, BodyId id) {
  if (Refusal refusal = check_revision(world, "a character")) return refusal;
  if (find_body(world, id) == nullptr) return no_such_body(id);
  std::erase_if(world.characters, [id](const Character& one) { return one.body == id; });
  disturb(world, id);
  return std::nullopt;
}

}  // namespace actionnet
