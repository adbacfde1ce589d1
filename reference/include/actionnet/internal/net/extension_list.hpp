#pragma once

#include <bit>
#include <string>
#include <vector>

#include "actionnet/base/error.hpp"
#include "actionnet/internal/net/links/stamp.hpp"

namespace actionnet {

/// The extensions of a server or of a client. `Extension` has a ProtocolExtension called
/// `protocol`.
template <class Extension>
class ExtensionList {
 public:
  /// It must outlive this. A bit or a kind of packet that is taken ends the program.
  void add(Extension& extension) {
    const ProtocolExtension& added = extension.protocol;
    bool is_free =
        std::has_single_bit(added.bit) &&
        ((bits_ | rule_check_extension.bit | links_extension.bit) & added.bit) == 0 &&
        (added.first_kind > Stamp::kind || added.last_kind < Stamp::kind) &&
        (added.first_kind == 0 || (added.first_kind >= ProtocolExtension::first_free_kind &&
                                   added.first_kind <= added.last_kind));
    for (const Extension* other : all_) {
      is_free = is_free && (added.first_kind == 0 || added.first_kind > other->protocol.last_kind ||
                            added.last_kind < other->protocol.first_kind);
    }
    if (!is_free) {
      panic("the extension \"" + std::string(added.name) +
            "\" needs one bit of its own, and kinds of packet of its own from 15");
    }
    bits_ |= added.bit;
    all_.push_back(&extension);
  }

  uint32_t bits() const { return bits_; }

  /// [rooms.packets] The one whose packet this is, if it is among the `agreed` bits; or else null.
  Extension* owner_of(std::span<const uint8_t> bytes, uint32_t agreed) const {
    for (Extension* one : all_) {
      if ((one->protocol.bit & agreed) != 0 && one->protocol.has_packet(bytes)) return one;
    }
    return nullptr;
  }

  /// In the order in which they were added.
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

 private:
  std::vector<Extension*> all_;
  uint32_t bits_ = 0;
};

}  // namespace actionnet
