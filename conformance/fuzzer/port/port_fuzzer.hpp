#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "fuzzer/families/families.hpp"
#include "fuzzer/port/shrink.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

/// Lowest layer first.
Families all_families();

/// Soccer, which the games layer is made of, and each of the user's that the port has too.
Games games_in_common(const PortIdentity& identity, const Games& own);

/// A fresh case that a port fails.
struct FuzzFinding {
  const Family* family = nullptr;
  std::string id;  ///< It names the family, the seed and the round.
  Failure failure;
};

/// As a file for `certify`.
VectorFile vector_of(const FuzzFinding& caught);

struct FuzzCounts {
  int64_t cases = 0;
  int64_t requests = 0;
  int64_t failures = 0;
  int64_t cost = 0;         ///< An estimate of their time, in no unit.
  int64_t unsupported = 0;  ///< Cases that were passed over, and are not among `cases`.
};

/// A *round* gives each family a turn, in which it makes cases until it has used its shares of the
/// time. A family that overran makes none in its next turns. The time is estimated from the cases,
/// so they depend only on the seed, the round and the family. A family that has found a failure
/// has no more turns.
class PortFuzzer {
 public:
  /// `games` are those of the user's own. It varies the cases of `suite`, which must outlast it.
  PortFuzzer(PortUnderTest& port, const PortIdentity& identity, const Games& games,
             const Suite& suite, const std::vector<std::string>& layers, uint64_t seed);

  /// A case with an operation that the port lacks is then passed over.
  bool is_unfinished = false;

  std::optional<FuzzFinding> take_turn();

  /// How many are complete.
  uint64_t rounds() const { return turns_ / families_.size(); }
  bool has_more() const { return retired_.size() < families_.size(); }
  /// By layer.
  const std::map<std::string, FuzzCounts>& tried() const { return tried_; }

 private:
  std::optional<FuzzFinding> try_draft(const Family& family, const std::string& name,
                                       int64_t& credit);

  PortUnderTest& port_;
  Games own_games_;
  Games shared_games_;
  Families families_;
  std::vector<int64_t> credits_;  // The time that each family has left, as `cost_of` counts it.
  uint64_t seed_;
  uint64_t turns_ = 0;
  std::set<const Family*> retired_;
  std::map<std::string, FuzzCounts> tried_;
};

}  // namespace actionnet::kit
