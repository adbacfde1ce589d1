#pragma once

#include "actionnet/transport/sealed_transport.hpp"
#include "support/networks.hpp"

namespace actionnet::testing {

inline KeyPair key_number(uint8_t number) {
  Secret secret;
  secret.bytes.fill(number);
  return KeyPair(secret);
}

inline KeyPair servers_key() { return key_number(200); }

inline std::unique_ptr<Transport> seal_server(Transport& carrier, std::function<Time()> clock) {
  return std::make_unique<SealedTransport>(
      SealedTransport::server(carrier, servers_key(), std::move(clock)));
}

inline TransportWrapper seal_client(uint8_t key,
                                    const PublicKey& server = servers_key().public_key()) {
  return [=](Transport& carrier, std::function<Time()> clock) {
    return std::make_unique<SealedTransport>(
        SealedTransport::client(carrier, key_number(key), server, std::move(clock)));
  };
}

}  // namespace actionnet::testing
