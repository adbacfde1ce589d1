#include "actionnet/internal/transport/relay.hpp"

#include <algorithm>
#include <functional>
#include <list>
#include <utility>
#include <vector>

#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/transport/system.hpp"
#include "udp_socket.hpp"

namespace actionnet {
namespace {

constexpr size_t most_routes = 256;
constexpr int64_t idle_route_us = 60 * int64_t{second_us};

int64_t steady_us() { return steady_ns() / 1000; }

void send_arrivals(SimulatedLink& link, const UdpSocket& socket, const SocketAddress& to,
                   int64_t now_us) {
  while (const std::optional<Bytes> bytes = link.receive(now_us)) {
    socket.send({to, socket.own().host}, *bytes);
  }
}

}  // namespace

class Relay::Routes {
 public:
  Routes(UdpSocket socket, const SocketAddress& server, const LinkConditions& conditions,
         uint64_t seed)
      : front(std::move(socket)),
        server_(server),
        conditions_(conditions),
        seeds_(seeded_random(seed)) {}

  void wait(int32_t longest_us) const {
    std::vector<SocketHandle> sockets{front.handle()};
    int64_t due_us = steady_us() + longest_us;
    for (const Route& route : routes_) {
      sockets.push_back(route.back->handle());
      due_us = std::min({due_us, route.up.next_arrival_us(), route.down.next_arrival_us()});
    }
    wait_for_sockets(sockets, due_us - steady_us());
  }

  void pass_on(int64_t now_us) {
    receive_some(front, [&](const SocketAddress& client, std::span<const uint8_t> bytes) {
      Route* route = route_for(client);
      if (route == nullptr) return;
      traffic.sent_bytes += std::ssize(bytes);
      route->last_used_us = now_us;
      route->up.send(bytes, now_us);
    });
    for (Route& route : routes_) {
      receive_some(*route.back, [&](const SocketAddress& sender, std::span<const uint8_t> bytes) {
        if (sender != server_) return;
        traffic.received_bytes += std::ssize(bytes);
        route.down.send(bytes, now_us);
      });
      send_arrivals(route.up, *route.back, server_, now_us);
      send_arrivals(route.down, front, route.client, now_us);
    }
    routes_.remove_if([&](const Route& one) { return now_us - one.last_used_us > idle_route_us; });
  }

  void change_addresses() {
    for (Route& route : routes_) {
      if (Result<UdpSocket> socket = UdpSocket::open_for(server_.host)) {
        route.back.emplace(std::move(*socket));
      }
    }
  }

  const UdpSocket front;
  Traffic traffic;
  int64_t clients = 0;

 private:
  // It has a socket of its own, so that the server tells the clients apart.
  struct Route {
    SocketAddress client;
    std::optional<UdpSocket> back;  // Never empty.
    SimulatedLink up;
    SimulatedLink down;
    int64_t last_used_us = 0;
  };

  void receive_some(const UdpSocket& socket, auto take) {
    for (int left = 1024; left > 0; --left) {
      const std::optional<UdpSocket::Datagram> datagram = socket.receive(buffer_);
      if (!datagram) return;
      take(datagram->route.remote, datagram->bytes);
    }
  }

  Route* route_for(const SocketAddress& client) {
    const auto found = std::find_if(routes_.begin(), routes_.end(),
                                    [&](const Route& route) { return route.client == client; });
    if (found != routes_.end()) return &*found;
    if (routes_.size() == most_routes) return nullptr;
    Result<UdpSocket> back = UdpSocket::open_for(server_.host);
    if (!back) return nullptr;
    ++clients;
    const uint64_t seed = next_random(seeds_);
    return &routes_.emplace_back(Route{client,
                                       std::move(*back),
                                       {conditions_, 2 * seed},
                                       {conditions_, 2 * seed + 1, LinkDirection::down}});
  }

  SocketAddress server_;
  LinkConditions conditions_;
  Random seeds_;
  std::list<Route> routes_;
  UdpSocket::Buffer buffer_{};
};

Result<Relay> Relay::open(uint16_t port, const Address& server, const LinkConditions& conditions,
                          uint64_t seed) {
  // A relay cannot try each of a host's addresses, and more servers listen on IPv4.
  const auto* v4 =
      std::find_if(server.hosts.begin(), server.hosts.end(), std::mem_fn(&IpAddress::is_v4));
  const SocketAddress remote{v4 != server.hosts.end() ? *v4 : server.hosts[0], server.port};
  const SocketAddress own{.port = port};
  if (own == remote) {
    return Error{ErrorCode::out_of_range, "a relay needs another port than its server's"};
  }
  Result<UdpSocket> front = UdpSocket::open(own);
  if (!front) return front.error();
  return Relay(std::make_unique<Routes>(std::move(*front), remote, conditions, seed));
}

Relay::Relay(std::unique_ptr<Routes> routes) : routes_(std::move(routes)) {}
Relay::Relay(Relay&& other) noexcept = default;
Relay& Relay::operator=(Relay&& other) noexcept = default;
Relay::~Relay() = default;

Address Relay::own_address() const { return address_of_sockets({&routes_->front, 1}); }

int64_t Relay::clients() const { return routes_->clients; }

Traffic Relay::traffic() const { return routes_->traffic; }

void Relay::change_addresses() { routes_->change_addresses(); }

void Relay::pass_on(int32_t longest_wait_us) {
  routes_->wait(longest_wait_us);
  routes_->pass_on(steady_us());
}

}  // namespace actionnet
