#include "actionnet/internal/transport/relay.hpp"

#include <map>
#include <utility>
#include <vector>

#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/transport/system.hpp"
#include "sockets.hpp"

namespace actionnet {
namespace {

constexpr size_t most_routes = 256;
constexpr int64_t idle_route_us = 60 * int64_t{second_us};

int64_t steady_us() { return steady_ns() / 1000; }

}  // namespace

class UdpSocket {
 public:
  UdpSocket() : handle_(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)) {}
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;
  ~UdpSocket() { enet_socket_destroy(handle_); }

  ENetSocket handle() const { return handle_; }

  bool bind(const Address& address) const {
    const ENetAddress own = for_enet(address);
    return enet_socket_bind(handle_, &own) == 0 &&
           enet_socket_set_option(handle_, ENET_SOCKOPT_NONBLOCK, 1) == 0;
  }

  /// Calls `take(sender, bytes)` for some of those that have come.
  void receive(auto take) const {
    std::array<uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> bytes;
    for (int left = 1024; left > 0; --left) {
      ENetAddress sender{};
      ENetBuffer buffer = buffer_of(bytes);
      const int size = enet_socket_receive(handle_, &sender, &buffer, 1);
      if (size == 0) return;
      if (size > 0) take(from_enet(sender), std::span(bytes).first(size));
    }
  }

  void send_arrivals(SimulatedLink& link, const Address& to, int64_t now_us) const {
    const ENetAddress address = for_enet(to);
    while (std::optional<Bytes> bytes = link.receive(now_us)) {
      const ENetBuffer buffer = buffer_of(*bytes);
      enet_socket_send(handle_, &address, &buffer, 1);
    }
  }

 private:
  // The order of its two fields differs by platform.
  static ENetBuffer buffer_of(std::span<uint8_t> bytes) {
    ENetBuffer buffer;
    buffer.data = bytes.data();
    buffer.dataLength = bytes.size();
    return buffer;
  }

  ENetSocket handle_;
};

class Relay::Routes {
 public:
  Routes(const Address& server, const LinkConditions& conditions, uint64_t seed)
      : server_(server), conditions_(conditions), seeds_(seeded_random(seed)) {}

  void wait(int32_t longest_us) const {
    std::vector<ENetSocket> sockets{front.handle()};
    int64_t due_us = steady_us() + longest_us;
    for (const auto& [client, route] : routes_) {
      sockets.push_back(route.back.handle());
      due_us = std::min({due_us, route.up.next_arrival_us(), route.down.next_arrival_us()});
    }
    wait_for_sockets(sockets, due_us - steady_us());
  }

  void pass_on(int64_t now_us) {
    front.receive([&](const Address& client, std::span<const uint8_t> bytes) {
      Route* route = route_for(client);
      if (route == nullptr) return;
      traffic.sent_bytes += std::ssize(bytes);
      route->last_used_us = now_us;
      route->up.send(bytes, now_us);
    });
    for (auto& entry : routes_) {
      Route& route = entry.second;
      route.back.receive([&](const Address& sender, std::span<const uint8_t> bytes) {
        if (sender != server_) return;
        traffic.received_bytes += std::ssize(bytes);
        route.down.send(bytes, now_us);
      });
      route.back.send_arrivals(route.up, server_, now_us);
      front.send_arrivals(route.down, entry.first, now_us);
    }
    std::erase_if(routes_, [&](const auto& entry) {
      return now_us - entry.second.last_used_us > idle_route_us;
    });
  }

  UdpSocket front;
  Traffic traffic;
  int64_t clients = 0;

 private:
  // A socket of its own, so that the server tells the clients apart.
  struct Route {
    Route(const LinkConditions& conditions, uint64_t seed)
        : up(conditions, 2 * seed), down(conditions, 2 * seed + 1) {}

    UdpSocket back;
    SimulatedLink up;
    SimulatedLink down;
    int64_t last_used_us = 0;
  };

  Route* route_for(const Address& client) {
    if (const auto found = routes_.find(client); found != routes_.end()) return &found->second;
    if (routes_.size() == most_routes) return nullptr;
    const auto added = routes_.try_emplace(client, conditions_, next_random(seeds_)).first;
    if (!added->second.back.bind(server_.is_loopback() ? Address{} : Address{{0, 0, 0, 0}})) {
      routes_.erase(added);
      return nullptr;
    }
    ++clients;
    return &added->second;
  }

  Address server_;
  LinkConditions conditions_;
  Random seeds_;
  std::map<Address, Route> routes_;
};

Result<Relay> Relay::open(uint16_t port, const Address& server, const LinkConditions& conditions,
                          uint64_t seed) {
  if (Refusal refusal = start_enet()) return *refusal;
  const Address own{.port = port};
  if (own == server) {
    return Error{ErrorCode::out_of_range, "a relay needs another port than its server's"};
  }
  auto routes = std::make_unique<Routes>(server, conditions, seed);
  if (!routes->front.bind(own)) return cannot_listen_on(own);
  return Relay(std::move(routes));
}

Relay::Relay(std::unique_ptr<Routes> routes) : routes_(std::move(routes)) {}
Relay::Relay(Relay&& other) noexcept = default;
Relay& Relay::operator=(Relay&& other) noexcept = default;
Relay::~Relay() = default;

Address Relay::own_address() const {
  ENetAddress address{};
  enet_socket_get_address(routes_->front.handle(), &address);
  return from_enet(address);
}

int64_t Relay::clients() const { return routes_->clients; }

Traffic Relay::traffic() const { return routes_->traffic; }

void Relay::pass_on(int32_t longest_wait_us) {
  routes_->wait(longest_wait_us);
  routes_->pass_on(steady_us());
}

}  // namespace actionnet
