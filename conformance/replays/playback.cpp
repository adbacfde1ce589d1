#include "replays/playback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "actionnet/world/encoding.hpp"
#include "adapter/layers.hpp"
#include "io/file_kind.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace actionnet::kit {

bool is_replay_file(const std::filesystem::path& path) {
  return kind_of_file(path) == FileKind::replay || extension_in(path) == ".replay";
}

ReplayFile read_replay_file(const std::filesystem::path& path) {
  const std::string content = read_bytes(path);
  Result<Replay> replay = read_replay(Bytes(content.begin(), content.end()), known_features());
  if (!replay) {
    const char* advice =
        path.extension() == ".toml" ? "; make one from a scenario with `run --record`" : "";
    throw InputError(
        fmt::format("{}: {}{}", path.string(), printable(replay.error().message, 600), advice));
  }
  return {path.string(), content.size(), std::move(*replay)};
}

std::string cut_short_note(const ReplayFile& file) {
  if (file.replay.complete) return "";
  return fmt::format(
      "{} was cut short, as by a crash, or is still being recorded; its last whole record ends at "
      "tick {}.\n",
      printable(file.name), raw(file.replay.tick_at(file.replay.ticks())));
}

Refusal check_game_of(const ReplayFile& file, Oracle& oracle) {
  const Schema& recorded = file.replay.schema;
  const std::optional<Schema> own = oracle.schema_of(recorded.name);
  if (!own) {
    throw InputError(fmt::format(
        "{}: {} does not know its game, \"{}\"; use a command that was built with it, or add "
        "--oracle with its adapter",
        file.name, oracle.name(), printable(recorded.name)));
  }
  return check_same_schema(*own, recorded);
}

void refuse_overcrowding(const Json& tick) {
  if (std::string cause; from_json(member(tick, "overcrowded"), cause)) {
    throw InputError("the match cannot be played: " + printable(cause));
  }
}

Playback::Playback(Oracle& oracle, const Replay& replay, size_t position)
    : oracle_(oracle), replay_(replay), cursor_(replay, replay.keyframe_before(position).position) {
  const auto [op, args] = load_request(replay.schema, replay.keyframe_before(position).state);
  if (const Answer answer = oracle.perform(op, args); !answer.error.empty()) {
    throw PortError(fmt::format("{} refused the replay's keyframe: {}", oracle.name(),
                                printable(answer.error + " " + answer.message)));
  }
}

std::optional<size_t> Playback::play_to(size_t position) {
  while (cursor_.position() < position) {
    const size_t from = cursor_.position();
    const size_t count =
        std::min(position - from,
                 ticks_per_request(count_bodies(replay_.keyframe_before(from).state.world)));
    std::vector<Frame> frames;
    while (frames.size() < count) frames.push_back(cursor_.next());
    const Json ticks = oracle_.perform("world.step", Json::array({"w", to_json(frames)})).ok;
    for (size_t i = 0; i < count; ++i) {
      const bool is_answered = ticks.is_array() && i < ticks.size();
      if (!is_answered || member(ticks[i], "hash") != hash_text(replay_.hashes[from + i + 1])) {
        if (is_answered) refuse_overcrowding(ticks[i]);
        return from + i + 1;
      }
    }
  }
  return std::nullopt;
}

std::vector<Effect> Playback::effects() {
  if (replay_.schema.effects.empty()) return {};
  return oracle_.ask<std::vector<Effect>>("rollback.effects", std::string("w"));
}

}  // namespace actionnet::kit
