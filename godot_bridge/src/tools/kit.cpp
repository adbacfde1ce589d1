// The conformance kit, on games that are scripts.

#include <iostream>
#include <sstream>

#include "actionnet/rollback/replay_player.hpp"
#include "actionnet/rollback/sync_test.hpp"
#include "game/script_game.hpp"
#include "glue/paths.hpp"
#include "io/file_kind.hpp"
#include "replays/requests.hpp"
#include "runner/vectors/vector_file.hpp"
#include "tools/tools.hpp"

namespace actionnet::godot {
namespace {

struct Kit : Native {
  static constexpr const char* class_name = "ActionNetKit";
};

struct SyncChoices : SyncTestOptions {
  static constexpr auto fields() {
    return field_list(
        Field{"ticks", &SyncTestOptions::ticks}, Field{"players", &SyncTestOptions::players},
        Field{"depth", &SyncTestOptions::depth}, Field{"seed", &SyncTestOptions::seed});
  }
};

struct OpenGames {
  std::vector<std::shared_ptr<ScriptGame>> owned;
  kit::Games games;
};

Result<OpenGames> open_all(const std::vector<Ref<Declarations>>& scripts) {
  OpenGames all;
  for (const Ref<Declarations>& script : scripts) {
    const Result<std::shared_ptr<ScriptGame>> game = ScriptGame::open(script);
    if (!game) return game.error();
    all.owned.push_back(*game);
    all.games.push_back(game->get());
  }
  return all;
}

Dictionary verdict(bool has_passed, const std::string& message) {
  return Dictionary().with("passed", has_passed).with("message", message);
}

Dictionary run_sync_test(const Ref<Declarations>& script, const Ref<Declarations>& twin,
                         const Dictionary& options, const Variant& third) {
  SyncChoices choices;
  if (const Refusal refusal = read_fields("options", options, choices)) {
    return verdict(false, refusal->message);
  }
  Ref<Declarations> latecomer;
  const bool has_latecomer = !from_variant(third, latecomer);
  const Result<OpenGames> all = open_all({script, twin, has_latecomer ? latecomer : twin});
  if (!all) return verdict(false, all.error().message);
  Coverage coverage;
  all->owned[0]->note_coverage_in(coverage);
  const Game& second = *all->games[&*twin == &*script ? 0 : 1];
  const SyncResult result =
      sync_test(*all->games[0], second, has_latecomer ? *all->games[2] : second, choices);
  for (const std::shared_ptr<ScriptGame>& game : all->owned) {
    if (!game->faults().first().empty()) return verdict(false, game->faults().first());
  }
  return verdict(result.passed, result.message)
      .with("rules", std::vector(coverage.rules.begin(), coverage.rules.end()))
      .with("commands", std::vector(coverage.commands.begin(), coverage.commands.end()));
}

// `kind` is what ActionNetTools writes: "vector", "answers" or "replay".
std::string check_output(const std::string& path, const std::string& kind) {
  using enum kit::FileKind;
  const Refusal refusal = kit::check_output(
      path_of(path), kind == "vector" ? vector : (kind == "answers" ? answers : replay));
  return refusal ? refusal->message : "";
}

Result<std::string> vector_text(const Ref<Declarations>& script, const Bytes& file,
                                const std::string& name) {
  const Result<OpenGames> one = open_all({script});
  if (!one) return one.error();
  const Result<Replay> replay = read_replay(file);
  if (!replay) return replay.error();
  if (replay->ticks() == 0) return mistake("it holds no tick, so its vector would prove nothing");
  if (Refusal refusal = verify_replay(*one->games[0], *replay)) return *refusal;
  if (const std::string& fault = one->owned[0]->faults().first(); !fault.empty()) {
    return mistake(fault);
  }
  kit::Adapter adapter(one->games);
  return kit::format_vector_file(kit::vector_of_replay(
      *replay, name,
      [&](std::string_view op, const kit::Json& args) { return adapter.perform(op, args); }));
}

Dictionary make_vector(const Ref<Declarations>& script, const Bytes& file,
                       const std::string& name) {
  const Result<std::string> text = vector_text(script, file, name);
  return text ? verdict(true, "").with("text", *text) : verdict(false, text.error().message);
}

Result<bool> answer(const std::vector<Ref<Declarations>>& scripts, std::istream& in,
                    std::ostream& out) {
  const Result<OpenGames> all = open_all(scripts);
  if (!all) return all.error();
  if (Refusal refusal = kit::check_games(all->games)) return *refusal;
  kit::Adapter(all->games, "actionnet-godot").serve(in, out);
  return true;
}

Result<std::string> answer_text(const std::vector<Ref<Declarations>>& scripts,
                                const std::string& requests) {
  std::istringstream in(requests);
  std::ostringstream out;
  const Result<bool> answered = answer(scripts, in, out);
  return answered ? Result(out.str()) : answered.error();
}

}  // namespace

void describe_kit() {
  Class<Kit>("The conformance kit's own code. [ActionNetTools] gives it files.")
      .function("sync_test(game, twin, options, latecomer)",
                "Rolls back on every tick, on the twin. The options may have ticks, players, depth "
                "and seed. "
                "Gives \"passed\", \"message\", and the \"rules\" and \"commands\" that ran.",
                &run_sync_test, Dictionary(), Variant())
      .function("_check_output(path, kind)", "", &check_output)
      .function("make_vector(game, replay, name)",
                "Gives \"passed\", \"message\", and the vector file's \"text\".", &make_vector)
      .function(
          "answer_input(games)", "Is an adapter until standard input ends.",
          +[](const std::vector<Ref<Declarations>>& games) {
            return answer(games, std::cin, std::cout);
          })
      .function("answer(games, requests)", "The answers to a file of requests.", &answer_text);
}

}  // namespace actionnet::godot
