#include "actionnet/transport/address.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <functional>

#include "sockets.hpp"

namespace actionnet {
namespace {

constexpr IpAddress v6_loopback{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};

Error bad_address(std::string_view text, const char* why) {
  return {ErrorCode::malformed, "\"" + std::string(text) + "\" " + why};
}

// At most two of each family, so that a host with many of one is still tried on the other.
decltype(Address::hosts) look_up(const std::string& host, int flags) {
  addrinfo hints{};
  hints.ai_flags = flags;
  hints.ai_socktype = SOCK_DGRAM;
  addrinfo* first = nullptr;
  decltype(Address::hosts) hosts;
  if (getaddrinfo(host.c_str(), nullptr, &hints, &first) != 0) return hosts;
  for (const addrinfo* one = first; one != nullptr; one = one->ai_next) {
    const IpAddress found = from_system(one->ai_addr).host;
    const auto is_like = [&](const IpAddress& other) { return other.is_v4() == found.is_v4(); };
    if (std::count_if(hosts.begin(), hosts.end(), is_like) < 2 &&
        std::find(hosts.begin(), hosts.end(), found) == hosts.end()) {
      hosts.push_back(found);
    }
  }
  freeaddrinfo(first);
  return hosts;
}

// Names that differ only in case, or in a final dot, are one host.
std::string canonical_name(std::string_view host) {
  std::string name(host.substr(0, host.size() - (host.ends_with('.') ? 1 : 0)));
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  return name;
}

}  // namespace

bool Address::is_loopback() const {
  return std::all_of(hosts.begin(), hosts.end(), std::mem_fn(&IpAddress::is_loopback));
}

IpAddress any_address(const IpAddress& like) {
  IpAddress any;
  std::fill(any.bytes.begin() + (like.is_v4() ? IpAddress::v4_offset : 0), any.bytes.end(), 0);
  return any;
}

SystemAddress for_system(const SocketAddress& address, bool is_v4_socket) {
  SystemAddress converted;
  const auto store = [&](const auto& typed) {
    converted.size = sizeof typed;
    std::memcpy(&converted.storage, &typed, sizeof typed);
  };
  if (is_v4_socket) {
    sockaddr_in v4{};
    v4.sin_family = AF_INET;
    v4.sin_port = htons(address.port);
    std::memcpy(&v4.sin_addr, address.host.bytes.data() + IpAddress::v4_offset, sizeof v4.sin_addr);
    store(v4);
  } else {
    sockaddr_in6 v6{};
    v6.sin6_family = AF_INET6;
    v6.sin6_port = htons(address.port);
    v6.sin6_scope_id = address.host.scope;
    std::memcpy(&v6.sin6_addr, address.host.bytes.data(), sizeof v6.sin6_addr);
    store(v6);
  }
  return converted;
}

SocketAddress from_system(const sockaddr* address) {
  SocketAddress converted;
  if (address->sa_family == AF_INET) {
    sockaddr_in v4{};
    std::memcpy(&v4, address, sizeof v4);
    std::memcpy(converted.host.bytes.data() + IpAddress::v4_offset, &v4.sin_addr,
                sizeof v4.sin_addr);
    converted.port = ntohs(v4.sin_port);
  } else {
    sockaddr_in6 v6{};
    std::memcpy(&v6, address, sizeof v6);
    std::memcpy(converted.host.bytes.data(), &v6.sin6_addr, sizeof v6.sin6_addr);
    converted.host.scope = v6.sin6_scope_id;
    converted.port = ntohs(v6.sin6_port);
  }
  return converted;
}

Result<Address> resolve(std::string_view host, uint16_t port) {
  if (Refusal refusal = start_sockets()) return *refusal;
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  Address address{look_up(std::string(host), AI_NUMERICHOST), port};
  if (!address.hosts.empty()) return address;
  if (host.find(':') != std::string_view::npos) {
    return bad_address(host, "is neither a host's name nor an IP address");
  }
  address.name = canonical_name(host);
  // It is always loopback (RFC 6761), even on a system so bare that it has no hosts file.
  if (address.name == "localhost") return Address{{IpAddress{}, v6_loopback}, port, address.name};
  if (!host.empty()) address.hosts = look_up(std::string(host), 0);
  if (!address.hosts.empty()) return address;
  return Error{ErrorCode::network, "no host called \"" + std::string(host) + "\" was found"};
}

Result<Address> resolve(std::string_view host_and_port) {
  const size_t colon = host_and_port.rfind(':');
  if (colon == std::string_view::npos || colon == 0 || host_and_port.ends_with(']')) {
    return bad_address(host_and_port, "needs a host and a port, as in localhost:9050");
  }
  const std::string_view host = host_and_port.substr(0, colon);
  if (host.find(':') != std::string_view::npos && !host.starts_with('[')) {
    return bad_address(host_and_port, "needs brackets around an IPv6 address, as in [::1]:9050");
  }
  const char* const end = host_and_port.data() + host_and_port.size();
  uint16_t port = 0;
  if (std::from_chars(host_and_port.data() + colon + 1, end, port).ptr != end || port == 0) {
    return bad_address(host_and_port, "needs a port from 1 to 65535");
  }
  return resolve(host, port);
}

std::string to_string(const Address& address) {
  const IpAddress& host = address.hosts[0];
  SystemAddress converted = for_system({host, address.port}, host.is_v4());
  std::array<char, NI_MAXHOST> text{};
  if (!start_sockets()) {
    getnameinfo(converted.data(), converted.size, text.data(), text.size(), nullptr, 0,
                NI_NUMERICHOST);
  }
  const std::string numeric = text.data();
  return (host.is_v4() ? numeric : "[" + numeric + "]") + ":" + std::to_string(address.port);
}

std::string server_name(const Address& address) {
  return address.name.empty() ? to_string(address)
                              : address.name + ":" + std::to_string(address.port);
}

}  // namespace actionnet
