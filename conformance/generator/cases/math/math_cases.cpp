#include <algorithm>
#include <bit>
#include <set>

#include "adapter/layers/math/math_operations.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/generate.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {
namespace {

using Args = std::vector<int64_t>;

// Records the groups of one operation.
class MathCases {
 public:
  MathCases(const MathOperation& operation, std::string clause)
      : operation_(operation), clause_(std::move(clause)) {}

  Rng group(const std::string& name, const std::string& purpose, const std::string& clause = "") {
    seen_.clear();
    return recorder_.begin_group(std::string(operation_.name) + "/" + name, purpose,
                                 {clause.empty() ? clause_ : clause});
  }

  // Passes over arguments that the operation does not take, and repeats.
  void add(const Args& args) {
    for (size_t i = 0; i < args.size(); ++i) {
      if (args[i] < operation_.domains[i].low || args[i] > operation_.domains[i].high) return;
    }
    if (operation_.compute(args).error == "bad_request" || !seen_.insert(args).second) return;
    Json strings = Json::array();
    for (const int64_t value : args) strings.push_back(std::to_string(value));
    recorder_.group().cases.emplace_back();
    recorder_.record("math." + std::string(operation_.name), strings);
  }

  void each_pair(const Args& firsts, const Args& seconds) {
    for (const int64_t a : firsts) {
      for (const int64_t b : seconds) add({a, b});
    }
  }

  const MathOperation& operation() const { return operation_; }
  VectorFile take() { return recorder_.take(); }

 private:
  Recorder recorder_{"math"};
  const MathOperation& operation_;
  std::string clause_;
  std::set<Args> seen_;
};

Args range_of(int64_t first, int64_t last) {
  Args values;
  for (int64_t value = first; value <= last; ++value) values.push_back(value);
  return values;
}

// As likely to have few bits as many.
int64_t of_any_width(Rng& rng, int most_bits) {
  const uint64_t high = next_random(rng.random);
  const uint64_t bits = high << 32 | next_random(rng.random);
  const int width = rng.one_in(3) ? most_bits : rng.between(1, most_bits);
  const auto size = static_cast<int64_t>(bits >> (64 - width));
  return rng.one_in(2) ? size : -size;
}

int64_t in_domain(Rng& rng, Domain domain, bool at_an_edge) {
  if (at_an_edge) {
    return std::clamp<int64_t>(
        rng.pick<int64_t>({domain.low, domain.low + 1, -1, 0, 1, domain.high - 1, domain.high}),
        domain.low, domain.high);
  }
  const int64_t value =
      of_any_width(rng, 64 - std::countl_zero(static_cast<uint64_t>(domain.high)));
  return std::clamp(domain.low >= 0 ? std::abs(value) : value, domain.low, domain.high);
}

void add_general_groups(MathCases& cases, int count) {
  for (const bool at_edges : {true, false}) {
    Rng rng = at_edges ? cases.group("limits",
                                     "Arguments at the ends of their ranges, where negating, "
                                     "adding or a 32-bit intermediate overflows.")
                       : cases.group("widths",
                                     "Arguments of every width, which a 32-bit integer, a float "
                                     "or a double cannot all hold.");
    for (int i = 0; i < count; ++i) {
      Args args;
      for (const Domain domain : cases.operation().domains) {
        args.push_back(in_domain(rng, domain, at_edges));
      }
      if (cases.operation().compute(args).error.empty()) cases.add(args);
    }
  }
}

void division_groups(MathCases& cases) {
  cases.group("signs", "Small numbers of each sign, where languages round differently.");
  cases.each_pair(range_of(-7, 7), {-4, -3, -2, -1, 1, 2, 3, 4});
  Rng rng = cases.group("ties",
                        "Large quotients at, just below and just above a whole number or a half.");
  for (int i = 0; i < 30; ++i) {
    const int64_t half = of_any_width(rng, 30) | 1;
    const int64_t whole = 2 * half * of_any_width(rng, 31);
    cases.each_pair({whole - 1, whole, whole + 1, whole + half - 1, whole + half, whole + half + 1},
                    {2 * half});
  }
  cases.group("errors", "A divisor of zero, and the one quotient that does not fit.",
              "math.div-errors");
  cases.each_pair({0, 1, INT64_MIN}, {0});
  cases.add({INT64_MIN, -1});
}

void shift_groups(MathCases& cases) {
  cases.group("signs", "Small numbers of each sign, where a logical shift or the wrong tie shows.");
  cases.each_pair(range_of(-9, 9), {0, 1, 2, 3});
  Rng rng = cases.group("ties",
                        "Values at and beside a half, for every count of bits, those past 31 too.");
  for (int bits = 1; bits <= 61; ++bits) {
    const int64_t tie =
        of_any_width(rng, 62 - bits) * (int64_t{1} << bits) + (int64_t{1} << (bits - 1));
    cases.each_pair({tie - 1, tie, -tie, 1 - tie}, {bits});
  }
}

void portion_groups(MathCases& cases) {
  cases.group("seconds",
              "Every part of a total of each sign, which floor division would spread differently.");
  for (const int64_t total : {1000, -1000, 7, -7}) {
    for (const int64_t index : range_of(0, 59)) cases.add({total, index, 60});
  }
}

void root_groups(MathCases& cases) {
  cases.group(
      "squares",
      "Squares and their neighbours up to the top of the range, where a double's root is wrong.");
  for (int64_t root = 3'037'000'499; root > 0; root = root * 6 / 7) {
    for (const int64_t offset : {-1, 0, 1}) cases.add({root * root + offset});
  }
  cases.group("errors", "A negative number has no root.");
  for (const int64_t value : {int64_t{-1}, INT64_MIN}) cases.add({value});
}

void scale_groups(MathCases& cases) {
  cases.group("ties", "Results at exactly a half: scale rounds them up, and ratio away from zero.");
  cases.each_pair(range_of(-9, 9), {1 << 19, -(1 << 19), 1 << 18, 1 << 21, -(1 << 21)});
}

void wide_scale_groups(MathCases& cases) {
  scale_groups(cases);
  cases.group("wide",
              "Products of more than 53 bits, 1 short of a tie, which a double takes for one.");
  for (const int64_t whole : {int64_t{1} << 36, -(int64_t{1} << 40)}) {
    for (const int64_t factor : {q20_one + 1, 3 * q20_one + 1}) {
      cases.add({whole + q20_one / 2 - 1, factor});
    }
  }
}

void table_groups(MathCases& cases) {
  cases.group("entries",
              "Every entry, since a table from the platform's trigonometry differs in some.");
  for (const int64_t index : range_of(0, cases.operation().domains[0].high)) cases.add({index});
}

void wave_groups(MathCases& cases) {
  Rng rng = cases.group(
      "quadrants",
      "Angles at and beside the axes and the table's entries, where an index is off by one.");
  for (int64_t eighth = 0; eighth <= 8; ++eighth) {
    for (const int64_t offset :
         {0, 1, 2, 511, 512, 1 << 19, (1 << 20) - 1, 1 << 20, (1 << 20) + 1}) {
      cases.add({eighth * (1 << 29) + offset});
      cases.add({eighth * (1 << 29) - offset});
    }
  }
  cases.group("circle",
              "Angles all round the circle, where the rounding of the interpolation shows.");
  for (int i = 0; i < 400; ++i) cases.add({raw(rng.angle())});
}

void plane_groups(MathCases& cases) {
  cases.group("near-origin", "The origin, the axes, the diagonals and the shortest vectors.");
  cases.each_pair(range_of(-6, 6), range_of(-6, 6));
  cases.group("lopsided",
              "One tiny component and one huge, and lengths at the edge of a power of two.");
  const Args large{(1 << 29) - 1, 1 << 29,   -(1 << 28), 1 << 30, INT32_MAX,
                   -INT32_MAX,    INT32_MIN, 46'341,     78'000};
  cases.each_pair({-1, 0, 1, 255}, large);
  cases.each_pair(large, {-1, 0, 1, 255});
  cases.each_pair(large, large);
}

void direction_groups(MathCases& cases) {
  Rng rng = cases.group("directions",
                        "True directions, and halves that show a sum rounded term by term or a "
                        "tie rounded away from zero.");
  for (int i = 0; i < 150; ++i) {
    const Vec2 d = i < 40 ? Vec2{rng.between(-2, 2) * (1 << 19), rng.between(-1, 1) * (1 << 19)}
                          : raw(rotation(rng.angle()));
    const Vec2 v = rng.within(i < 40 ? 5 : 1'000'000'000);
    cases.add(cases.operation().name == "along" ? Args{d.x, d.y, v.x} : Args{v.x, v.y, d.x, d.y});
  }
}

void range_groups(MathCases& cases) {
  Rng rng = cases.group(
      "rejection",
      "Ranges so wide that many draws are rejected, and ranges of one value, which still draw.");
  for (int i = 0; i < 120; ++i) {
    const Random r = seeded_random(next_random(rng.random));
    const auto [low, high] = rng.pick<std::pair<int32_t, int32_t>>(
        {{INT32_MIN, 0}, {-1, INT32_MAX}, {INT32_MIN, INT32_MAX}, {7, 7}, {1, 6}});
    cases.add({r.s0, r.s1, r.s2, r.s3, low, high});
  }
}

VectorFile hash_cases() {
  Recorder recorder("math");
  Rng rng = recorder.begin_group("xxhash32/lengths",
                                 "Every length around the 4- and 16-byte steps, with bytes that "
                                 "are negative as a signed char.",
                                 {"math.hash"});
  Bytes bytes;
  for (int length = 0; length <= 100; ++length) {
    recorder.begin_case("math.xxhash32", to_hex(bytes), "0");
    recorder.begin_case("math.xxhash32", to_hex(bytes),
                        std::to_string(length % 3 == 0 ? UINT32_MAX : next_random(rng.random)));
    bytes.push_back(static_cast<uint8_t>(rng.between(96, 255)));
  }
  return recorder.take();
}

VectorFile seed_cases() {
  Recorder recorder("math");
  recorder.begin_group("random_seed/bits",
                       "Seeds of every width, which a double or a signed integer cannot all hold.",
                       {"math.random-seed"});
  for (int bits = 0; bits < 64; ++bits) {
    recorder.begin_case("math.random_seed", std::to_string(UINT64_MAX >> bits));
  }
  recorder.begin_case("math.random_seed", "0");
  return recorder.take();
}

struct Plan {
  const char* clause;
  void (*special_groups)(MathCases&);
  int general_cases = 160;
};

const Plan& plan_for(std::string_view operation) {
  static const std::map<std::string_view, Plan> plans{
      {"div_trunc", {"math.div-trunc", division_groups}},
      {"div_floor", {"math.div-floor", division_groups}},
      {"div_ceil", {"math.div-ceil", division_groups}},
      {"div_nearest", {"math.div-nearest", division_groups}},
      {"rem_trunc", {"math.remainder", division_groups}},
      {"rem_floor", {"math.remainder", division_groups}},
      {"shift_floor", {"math.shift", shift_groups, 80}},
      {"shift_ceil", {"math.shift", shift_groups, 80}},
      {"shift_trunc", {"math.shift", shift_groups, 80}},
      {"shift_nearest", {"math.shift", shift_groups, 80}},
      {"shift_round", {"math.shift-round", shift_groups}},
      {"portion", {"math.portion", portion_groups}},
      {"isqrt", {"math.isqrt", root_groups}},
      {"scale", {"math.scale", wide_scale_groups}},
      {"ratio", {"math.scale", scale_groups}},
      {"turned", {"math.angle", nullptr, 100}},
      {"turn_between",
       {"math.angle",
        [](MathCases& cases) {
          cases.group("half-turns", "A half turn is negative, whichever way it is taken.");
          cases.each_pair({0, 1, half_turn - 1, half_turn},
                          {0, half_turn - 1, half_turn, half_turn + 1});
        },
        100}},
      {"sine_table", {"math.sine-table", table_groups, 0}},
      {"atan_table", {"math.atan-table", table_groups, 0}},
      {"sin", {"math.sin", wave_groups, 60}},
      {"cos", {"math.cos", wave_groups, 60}},
      {"atan2", {"math.atan2", plane_groups, 400}},
      {"dot", {"math.products", nullptr, 80}},
      {"cross", {"math.products", nullptr, 80}},
      {"length", {"math.length", plane_groups, 80}},
      {"normalise", {"math.normalise", plane_groups}},
      {"project", {"math.project", direction_groups, 50}},
      {"along", {"math.project", direction_groups, 50}},
      {"rotate", {"math.rotate", direction_groups, 50}},
      {"unrotate", {"math.rotate", direction_groups, 50}},
      {"random_next", {"math.random-next", nullptr, 60}},
      {"random_between", {"math.random-between", range_groups, 60}},
  };
  return plans.at(operation);
}

}  // namespace

std::string math_clause(std::string_view operation) { return plan_for(operation).clause; }

void add_math_cases(VectorFiles& files) {
  for (const MathOperation& operation : math_operations()) {
    const Plan& plan = plan_for(operation.name);
    MathCases cases(operation, plan.clause);
    if (plan.special_groups != nullptr) plan.special_groups(cases);
    if (plan.general_cases > 0) add_general_groups(cases, plan.general_cases);
    files["math/" + std::string(operation.name) + ".json"] = cases.take();
  }
  files["math/xxhash32.json"] = hash_cases();
  files["math/random_seed.json"] = seed_cases();
}

}  // namespace actionnet::kit
