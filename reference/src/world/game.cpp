// [rollback.schema] A game's declarations, and the random bot.

#include "actionnet/world/game.hpp"
#include "actionnet/internal/world/random_input.hpp"

#include <utility>

namespace actionnet {
namespace {

template <class Handle, class T>
Handle declare(std::vector<T>& list, T declaration, size_t first_number = 0) {
  list.push_back(std::move(declaration));
  return static_cast<Handle>(list.size() - 1 + first_number);
}

Blueprint& declared_blueprint(Schema& schema, BlueprintId id) {
  if (find_blueprint(schema, id) == nullptr) panic("a blueprint was used before it was declared");
  return schema.blueprints[raw(id) - 1U];
}

class RandomBot : public Bot {
 public:
  RandomBot(const Schema& schema, uint64_t seed) : schema_(schema), random_(seeded_random(seed)) {}

  Input think(const GameView& /*view*/) override {
    return input_ = next_random_input(input_, schema_, random_);
  }

 private:
  const Schema& schema_;
  Random random_;
  Input input_;
};

}  // namespace

std::unique_ptr<Bot> Game::make_bot(Seat /*seat*/, uint64_t seed) const {
  return make_random_bot(schema_, seed);
}

BlueprintId Game::add_blueprint(std::string name, SpawnWhen when, const Body& body,
                                std::vector<Collider> colliders) {
  return declare<BlueprintId>(schema_.blueprints,
                              {std::move(name), when, body, std::move(colliders)}, 1);
}

void Game::make_character(BlueprintId blueprint, const CharacterSettings& settings) {
  declared_blueprint(schema_, blueprint).character = settings;
}

Body Game::add_part(BlueprintId whole, BlueprintId part, Vec2 offset, Angle angle) {
  const auto number =
      declare<BodyId>(declared_blueprint(schema_, whole).parts, {part, offset, angle}, 1);
  return {.id = number, .position = offset, .angle = angle};
}

void Game::add_joint(BlueprintId whole, const Joint& joint) {
  declared_blueprint(schema_, whole).joints.push_back(joint);
}

Button Game::add_button(std::string name) {
  return declare<Button>(schema_.buttons, std::move(name));
}

Axis Game::add_axis(std::string name, int16_t steps) {
  return declare<Axis>(schema_.axes, {std::move(name), steps});
}

WorldVariable Game::add_world_variable(std::string name, int32_t initial) {
  return declare<WorldVariable>(schema_.variables, {std::move(name), Scope::world, initial});
}

PlayerVariable Game::add_player_variable(std::string name, int32_t initial) {
  return declare<PlayerVariable>(schema_.variables, {std::move(name), Scope::player, initial});
}

BodyVariable Game::add_body_variable(std::string name, int32_t initial) {
  return declare<BodyVariable>(schema_.variables, {std::move(name), Scope::body, initial});
}

EffectKind Game::add_effect(std::string name) {
  return declare<EffectKind>(schema_.effects, std::move(name));
}

CommandId Game::add_command(std::string name, uint8_t arguments) {
  return declare<CommandId>(schema_.commands, {std::move(name), arguments});
}

const Game& no_game() {
  static const Game game;
  return game;
}

Input next_random_input(Input input, const Schema& schema, Random& random) {
  const auto buttons = static_cast<int32_t>(schema.buttons.size());
  const auto controls = buttons + static_cast<int32_t>(schema.axes.size());
  if (controls == 0 || random_between(random, 1, schema.settings.tick_rate) > 5) return input;
  const int32_t chosen = random_between(random, 0, controls - 1);
  if (chosen < buttons) {
    input.buttons ^= uint32_t{1} << chosen;
  } else {
    const int32_t steps = schema.axes[chosen - buttons].steps;
    input.axes[chosen - buttons] = static_cast<int16_t>(random_between(random, -steps, steps));
  }
  return input;
}

std::unique_ptr<Bot> make_random_bot(const Schema& schema, uint64_t seed) {
  return std::make_unique<RandomBot>(schema, seed);
}

}  // namespace actionnet
