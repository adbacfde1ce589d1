"""A client of the sealing layer whose Noise is dissononce's.

    noise_peer.py PORT HEX_PACKET

It sends the packet to a server on loopback, and prints the server's key and first reply.
"""

import socket
import struct
import sys

from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

protocol = NoiseProtocolFactory().get_noise_protocol("Noise_XX_25519_ChaChaPoly_SHA256")
handshake = protocol.create_handshakestate()
handshake.initialize(protocol.pattern, True, b"ActionNet sealing 1",
                     s=protocol.dh.generate_keypair())

with socket.socket(type=socket.SOCK_DGRAM) as line:
    line.settimeout(20)
    line.connect(("127.0.0.1", int(sys.argv[1])))
    first, slot, third = bytearray(), bytearray(), bytearray()
    handshake.write_message(b"", first)
    line.send((b"\xc1" + bytes(16) + first).ljust(100, b"\0"))
    handshake.read_message(line.recv(2000)[1:], slot)
    sending, receiving = handshake.write_message(b"", third)
    line.send(b"\xc4" + slot + third)

    header = struct.pack("<BBH", 0x40 + slot[1], slot[0], 0)
    line.send(header + sending.encrypt_with_ad(header, bytes.fromhex(sys.argv[2])))
    reply = b""
    while not reply:
        datagram = line.recv(2000)
        reply = receiving.decrypt_with_ad(datagram[:4], datagram[4:])
    print(handshake.rs.data.hex(), reply.hex())
