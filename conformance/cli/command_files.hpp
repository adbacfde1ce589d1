#pragma once

// The files that each command reads and writes. No command runs until its outputs have been
// checked.

#include "cli/commands/commands.hpp"
#include "cli/commands/fuzz_commands.hpp"
#include "cli/commands/key_commands.hpp"
#include "cli/commands/match_commands.hpp"
#include "io/outputs.hpp"

namespace actionnet::kit {

/// Throws InputError if a report's flag seems to have taken the port's name.
CommandFiles files_of(const CertifyOptions& options);

inline CommandFiles files_of(const TableOptions& options) {
  return {{{"--html", FileKind::table_page, options.html}}, options.reports};
}

/// It checks each vector's path once it knows them.
inline CommandFiles files_of(const GenerateOptions& options) {
  return {{{"--out", FileKind::folder, options.out, options.check}}};
}

inline CommandFiles files_of(const RunOptions& options) {
  return {{{"--record", FileKind::replay, options.record}}, {options.scenario}};
}

inline CommandFiles files_of(const ReplayOptions& options) {
  return {{{"--html", FileKind::replay_page, options.html}}, {options.replay}};
}

inline CommandFiles files_of(const ServeOptions& options) {
  return {{{"--inventories", FileKind::inventories, options.inventories},
           {"--record", FileKind::replay, options.hosting.record}},
          {options.key}};
}

inline CommandFiles files_of(const BotOptions& options) {
  return {{{"--reports", FileKind::folder, options.match_stats.reports, true}}};
}

inline CommandFiles files_of(const NetsimOptions& options) {
  return {{{"--record", FileKind::replay, options.hosting.record},
           {"--html", FileKind::netsim_page, options.html},
           {"--reports", FileKind::folder, options.match_stats.reports, true}}};
}

inline CommandFiles files_of(const MixOptions& options) {
  return {{{"--record", FileKind::replay, options.hosting.record}}};
}

inline CommandFiles files_of(const FuzzPortOptions& options) {
  return {{{"--out", FileKind::folder, options.run.out}}};
}

inline CommandFiles files_of(const FuzzServerOptions& options) {
  return {{{"--out", FileKind::folder, options.run.out}}};
}

inline CommandFiles files_of(const AskOptions& /*options*/) { return {}; }
inline CommandFiles files_of(const DiffOptions& /*options*/) { return {}; }
inline CommandFiles files_of(const SynctestOptions& /*options*/) { return {}; }
inline CommandFiles files_of(const KeyOptions& /*options*/) { return {}; }
/// It locks and checks its file itself.
inline CommandFiles files_of(const OwnersOptions& /*options*/) { return {}; }
inline CommandFiles files_of(const RelayOptions& /*options*/) { return {}; }

}  // namespace actionnet::kit
