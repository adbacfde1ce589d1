"""Encryption, keys and owners through the command, and against other people's Noise."""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from workbench import ROOT, Workbench

# Of Debian's golang-github-flynn-noise-dev.
PUBLIC_VECTORS = Path("/usr/share/gocode/src/github.com/flynn/noise/vectors.txt")
BRIEFLY = ("--seconds", 1, "--least-on-time", 0)


class WithAdapter(Workbench):
    def answer_to(self, request):
        line = json.dumps({"id": 1} | request) + "\n"
        return json.loads(self.output_of("actionnet-adapter", given=line))["ok"]


class OtherImplementations(WithAdapter):
    def test_the_public_noise_vectors_pass(self):
        if not PUBLIC_VECTORS.exists():
            self.skipTest("golang-github-flynn-noise-dev is not installed")
        blocks = PUBLIC_VECTORS.read_text().split("\n\n")
        vectors = [dict(line.split("=") for line in block.split()) for block in blocks
                   if "=Noise_XX_25519_ChaChaPoly_SHA256\n" in block]
        self.assertEqual(len(vectors), 4)
        # There the initiator sends the first transport message. Each direction has its own nonces.
        order = (0, 1, 2, 4, 3)
        for vector in vectors:
            parties = [{"secret": vector[f"{who}_static"],
                        "ephemeral": vector[f"gen_{who}_ephemeral"]} for who in ("init", "resp")]
            payloads = [vector[f"msg_{i}_payload"] for i in order]
            answer = self.answer_to({"op": "sealing.noise",
                                     "args": [vector.get("prologue", ""), *parties, payloads]})
            self.assertEqual(answer["messages"], [vector[f"msg_{i}_ciphertext"] for i in order])

    def test_dissononce_completes_a_handshake_with_serve(self):
        pythons = [python for python in (sys.executable, "/usr/bin/python3") if shutil.which(python)
                   and not subprocess.run([python, "-c", "import dissononce"],
                                          capture_output=True).returncode]
        if not pythons:
            self.skipTest("python3-dissononce is not installed")
        _, address = self.serve("--key", "server.key")
        hello_of_no_version = (b"\x01ANET" + b"\xff" * 4).ljust(100, b"\0")
        key, reply = subprocess.check_output(
            [pythons[0], "-B", ROOT / "conformance/tests/noise_peer.py", address.split(":")[1],
             hello_of_no_version.hex()], text=True, timeout=60).split()
        self.assertEqual(key, self.actionnet("key", "server.key").strip())
        packet = self.answer_to({"op": "wire.decode", "args": [reply]})
        self.assertEqual(packet["refusal"]["reason"], "other_version")


class Keys(Workbench):
    def test_a_changed_key_is_refused_until_it_is_forgotten(self):
        server, address = self.serve()
        self.actionnet("bot", address, *BRIEFLY)
        server.kill()
        server.wait()
        self.serve("--key", "other.key", port=address.split(":")[1])
        said = self.said_by("bot", address, *BRIEFLY, status=3)
        self.assertIn("has changed", said)
        self.assertIn("actionnet key --forget", said)
        self.assertIn(self.actionnet("key", "other.key").strip(), said)
        self.actionnet("key", "--forget", address)
        self.actionnet("bot", address, *BRIEFLY)

    def test_a_client_accepts_only_the_key_that_it_is_given(self):
        _, address = self.serve("--key", "keys/server.key")
        self.assertEqual((self.folder / "keys/server.key").stat().st_mode & 0o777, 0o600)
        self.assertIn("not the server that was expected",
                      self.said_by("bot", address, "--server-key", "ab" * 32, *BRIEFLY, status=3))
        self.actionnet("bot", address, "--server-key",
                       self.actionnet("key", "keys/server.key").strip(), *BRIEFLY)

    def test_plaintext_needs_both_sides_and_a_mismatch_says_so(self):
        _, sealed = self.serve()
        _, plain = self.serve("--plaintext")
        for command in (("bot",), ("bot", "--game", "soccer"), ("fuzz", "server")):
            self.assertIn("does not encrypt", self.said_by(*command, plain, *BRIEFLY, status=3))
            said = self.said_by(*command, sealed, "--plaintext", *BRIEFLY, status=3)
            self.assertIn("only encrypted", said)
            self.assertNotIn("another version", said)
        self.actionnet("bot", plain, "--plaintext", *BRIEFLY)

    def test_a_new_key_is_announced_once(self):
        self.assertIn("Created a new key in a.key.", self.said_by("key", "a.key", status=0))
        self.assertNotIn("Created", self.said_by("key", "a.key", status=0))

    def test_a_file_that_is_no_key_is_left_alone(self):
        self.write("notes.txt", "Mine.")
        self.assertIn("not a secret key",
                      self.said_by("serve", "--port", 0, "--key", "notes.txt", status=2))
        self.assertEqual((self.folder / "notes.txt").read_text(), "Mine.")


class Owners(WithAdapter):
    def visit(self, address, key, status):
        return self.said_by("bot", address, "--identity", 42, "--key", key, "--count", 2,
                            "--seconds", 5, "--least-on-time", 0, status=status)

    def test_an_identity_in_a_file_of_format_1_goes_to_its_first_key_and_can_be_moved(self):
        games = self.answer_to({"op": "hello", "spec": 1})["games"]
        [tag] = [game for game in games if game["name"] == "tag"]
        entry = {"identity": "42", "name": "", "stacks": [{"item": 1, "count": 1}]}
        format_1 = self.answer_to({"op": "rooms.write_vault", "args": [tag, [entry]]})
        (self.folder / "guild.items").write_bytes(bytes.fromhex(format_1))
        serving = ("--game", "tag", "--inventories", "guild.items")
        server, address = self.serve(*serving)
        self.visit(address, "owner.key", 0)
        stranger = self.actionnet("key", "stranger.key").strip()
        self.assertIn(stranger, self.visit(address, "stranger.key", 1))
        self.await_line(server, r"from 127.0.0.1:\d+ was turned away: .*identity 42 .*" + stranger)
        moving = ("owners", "guild.items", "--move", 42, "--to", stranger)
        self.assertIn("a running server", self.said_by(*moving, status=2))
        server.terminate()
        server.wait()
        self.assertRegex(self.actionnet("owners", "guild.items"),
                         "42 +" + self.actionnet("key", "owner.key").strip())

        self.actionnet(*moving)
        self.actionnet("owners", "guild.items", "--release", 43)
        _, address = self.serve(*serving)
        self.assertIn("another key", self.visit(address, "owner.key", 1))

    def test_a_claim_outlives_a_server_that_is_killed_soon_after_it(self):
        server, address = self.serve("--game", "tag", "--inventories", "tag.items")
        self.start("bot", address, "--identity", 42, "--seconds", 20)
        self.await_line(server, "joined")
        time.sleep(1.5)
        server.kill()
        self.assertRegex(self.actionnet("owners", "tag.items"), "^42 ")


class Paths(Workbench):
    def test_a_capture_of_a_default_match_holds_no_name(self):
        for flags, expected in (((), False), (("--plaintext",), True)):
            _, address = self.serve("--game", "tag", *flags)
            capture = self.capture(address, "--game", "tag", "--count", 1, "--seconds", 2, *flags)
            self.assertGreater(len(capture), 2000)
            self.assertEqual([b"ANET" in capture, bool(re.search(rb"Bot \d", capture))],
                             [expected] * 2)

    def capture(self, address, *flags):
        server, captured = ("127.0.0.1", int(address.split(":")[1])), bytearray()
        tap = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        tap.bind(("127.0.0.1", 0))
        tap.settimeout(0.1)
        bot = self.start("bot", f"127.0.0.1:{tap.getsockname()[1]}", "--least-on-time", 0, *flags)
        client = None
        while bot.poll() is None:
            try:
                datagram, sender = tap.recvfrom(4096)
            except TimeoutError:
                continue
            client = client if sender == server else sender
            captured += datagram
            tap.sendto(datagram, client if sender == server else server)
        return captured

    def test_bots_play_on_through_a_narrow_relay_whose_address_keeps_changing(self):
        _, address = self.serve()
        relay = self.start("relay", address, "--port", 0, "--downlink", 16, "--rebind", 1,
                           "--seconds", 60)
        near = self.await_line(relay, r" on ([\d.:]+)")[1]
        report = json.loads(self.actionnet("bot", near, "--seconds", 4, "--least-on-time", 0,
                                           "--json"))
        self.assertEqual((report["joined"], report["dropped"]), (1, 0))
