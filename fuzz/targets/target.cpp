#include "targets/target.hpp"

namespace actionnet::kit::targets {

const std::vector<Target>& all_targets() {
  static const std::vector<Target> targets{
      packet_target(), snapshot_target(), state_target(),   world_target(), replay_target(),
      vault_target(),  scenario_target(), vectors_target(), reply_target(), server_target(),
      client_target(), sealing_target(),  stamp_target(),   rpc_target()};
  return targets;
}

}  // namespace actionnet::kit::targets
