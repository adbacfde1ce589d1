// The checks of allowed_requests.hpp for the layers links, sealing and identities.

#include "actionnet/net/client.hpp"
#include "adapter/layers/identities/identities_operations.hpp"
#include "adapter/layers/links/links_operations.hpp"
#include "fuzzer/variation/allowed_requests.hpp"
#include "fuzzer/variation/argument_checks.hpp"

namespace actionnet::kit::allowed {
namespace {

bool is_a_rate(const Json& number) { return is_between(number, 1000, 1'000'000'000); }
bool is_a_trip(const Json& number) { return is_between(number, 0, 10 * second_us); }

}  // namespace

bool controller(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && is_a_rate(args[1]) && is_between(args[2], 0, second_us);
}

bool confirmations(const Json& args, Earlier& earlier) {
  return each_of(args[1], [&](const Json& one) {
    const int64_t waited_us = distance(read<uint32_t>(member(one, "sent")), member(one, "time"));
    return moves_on(member(one, "time"), earlier) && is_a_trip(member(one, "rtt")) &&
           is_later(member(one, "sent"), earlier.last_tick, 0, most_us_apart) && waited_us >= 0 &&
           waited_us <= most_us_apart;
  });
}

bool pacer(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && is_a_rate(args[2]) && moves_on(args[3], earlier);
}

// A stamp that is 2^31 µs old would seem to be in the future.
bool pace(const Json& args, Earlier& earlier) {
  return each_of(args[1], [&](const Json& action) {
    const Json& fields = action.empty() ? action : action.front();
    const Json& size = member(fields, "size");
    const bool is_stamped = !read<std::string>(member(fields, "stamp")).empty();
    return is_later(member(fields, "time"), earlier.last_time, 0, 10 * second_us) &&
           (size.is_null() ||
            is_between(size, is_stamped ? Stamp::size_bytes : 1, limits::packet_bytes));
  });
}

bool track(const Json& args, Earlier& earlier) {
  return each_of(args[1], [&](const Json& one) {
    return is_later(member(one, "sent"), earlier.last_time, -10 * second_us, 10 * second_us);
  });
}

bool adapt(const Json& args, Earlier& earlier) {
  return each_of(args[1], [&](const Json& one) {
    return is_later(member(one, "time"), earlier.last_time, 0, 10 * second_us) &&
           is_a_trip(member(one, "rtt"));
  });
}

bool adaptive_server(const Json& args, Earlier& earlier) {
  return server(args, earlier) && is_between(member(args[4], "timeout_ms"), 0, 60'000) &&
         is_a_rate(member(args[4], "most"));
}

bool adaptive_client(const Json& args, Earlier& earlier) {
  const auto limits = read<DelayLimits>(args[2]);
  return client(args, earlier) && earlier.schema != nullptr && limits.least >= 0 &&
         limits.least <= limits.most &&
         limits.most <= most_input_delay(earlier.schema->settings.tick_rate) &&
         is_a_trip(limits.undelayed_us) && limits.undelayed_us % 1000 == 0 &&
         is_between(args[3], 0, 10'000);
}

bool channel(const Json& args, Earlier& earlier) {
  constexpr int64_t last_counter = int64_t{1} << 48;
  return opening(args, earlier) && is_between(member(args[1], "sent"), 0, last_counter) &&
         is_between(member(args[1], "received"), 0, last_counter);
}

bool skip(const Json& args, Earlier& /*earlier*/) { return is_between(args[1], 0, 1 << 20); }

bool sealing_server(const Json& args, Earlier& earlier) {
  return opening(args, earlier) && moves_on(args[2], earlier) &&
         each_of(args[1],
                 [](const Json& field) { return field.is_string() || is_between(field, 0, 4000); });
}

bool key(const Json& args, Earlier& earlier) {
  return is_between(args[1], 2, 999) && !earlier.origins.contains(read<PeerId>(args[1]));
}

bool load_vault(const Json& args, Earlier& earlier) {
  const std::string reserved_name = "756e636c61696d6564";  // "unclaimed"
  return earlier.origins.empty() && args[2] >= 0 &&
         read<std::string>(args[1]).find(reserved_name) == std::string::npos;
}

bool write_owned_vault(const Json& args, Earlier& earlier) {
  return write_vault(args, earlier) &&
         is_rising(args[2], [](const Json& owner) { return read<Owner>(owner).identity; });
}

}  // namespace actionnet::kit::allowed
