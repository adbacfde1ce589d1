#include "replays/page.hpp"

#include <fmt/format.h>

#include "actionnet/world/text.hpp"
#include "io/text.hpp"
#include "replays/tracks.hpp"
#include "runner/embedded.hpp"

namespace actionnet::kit {
namespace {

// A moving body takes about 25 bytes of the page for each tick.
constexpr size_t most_mover_ticks = 4'000'000;

Json tracks_of(const ReplayFile& file, Oracle& oracle, size_t first, size_t last) {
  const Replay& replay = file.replay;
  Tracks tracks(replay.schema, replay.names);
  Playback playback(oracle, replay, first);
  size_t mover_ticks = 0;
  for (size_t position = first; position <= last; ++position) {
    playback.play_to(position);
    const State state = playback.state();
    tracks.add(state, replay.hashes[position],
               position == first ? std::vector<Effect>{} : playback.effects());
    mover_ticks += state.world.awake.size();
    if (mover_ticks > most_mover_ticks) {
      throw InputError(fmt::format(
          "{}: the page would be too large for a browser; choose a part, such as --from {} --to {}",
          file.name, raw(replay.tick_at(first)), raw(replay.tick_at(position - 1))));
    }
  }
  return tracks.to_json();
}

// Inside a script element, "</script>" or "<!--" in a name would end or change it.
std::string for_a_script(const Json& json) {
  std::string out;
  for (const char letter : made_printable(dump(json))) {
    if (letter == '<') {
      out += "\\u003c";
    } else {
      out += letter;
    }
  }
  return out;
}

}  // namespace

std::string replay_page(const ReplayFile& file, Oracle& oracle, size_t first, size_t last,
                        const std::string& note) {
  const Replay& replay = file.replay;
  const Schema& schema = replay.schema;
  Json data = tracks_of(file, oracle, first, last);
  data["firstTick"] = raw(replay.tick_at(first));
  data["tickRate"] = replay.keyframes.front().state.world.settings.tick_rate;
  data["buttons"] = schema.buttons;
  data["axes"] = to_json(schema.axes);
  data["effectNames"] = schema.effects;

  const EmbeddedFiles& files = embedded_files();
  const std::string game = schema.name.empty()
                               ? "a world with no game"
                               : fmt::format("{}, version {}", schema.name, schema.version);
  return fmt::format(
      fmt::runtime(files.at("player.html")),
      fmt::arg("title", escaped(printable(std::filesystem::path(file.name).filename().string()))),
      fmt::arg("game", escaped(printable(game))), fmt::arg("note", escaped(printable(note, 1000))),
      fmt::arg("palette", files.at("palette.css")), fmt::arg("style", files.at("player.css")),
      fmt::arg("data", for_a_script(data)),
      fmt::arg("script",
               fmt::format("{}\n{}\n{}\n{}\n{}", files.at("tracks.js"), files.at("outlines.js"),
                           files.at("stage.js"), files.at("inspector.js"), files.at("player.js"))));
}

}  // namespace actionnet::kit
