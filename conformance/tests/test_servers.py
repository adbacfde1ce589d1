"""`serve`, `bot` and `fuzz server` as processes on loopback, when something goes wrong."""

import fcntl
import json
import os
import re
import resource
import signal
import subprocess
import time

from workbench import BIN, Workbench

# The machine's load must not decide a test.
ANY_LATENESS = ("--least-on-time", 0)


def suspend(process, seconds):
    process.send_signal(signal.SIGSTOP)
    time.sleep(seconds)
    process.send_signal(signal.SIGCONT)


class Bots(Workbench):
    def failure_when(self, upset, *serving, seconds=4):
        server, address = self.serve(*serving)
        bots = self.start("bot", address, "--count", 2, "--seconds", seconds, *ANY_LATENESS)
        self.await_line(server, r"tick \d+, .* late")
        upset(server, address.split(":")[1])
        said = bots.communicate(timeout=100)[0]
        self.assertEqual(bots.returncode, 1, said)
        return said

    def test_fail_if_the_server_is_killed(self):
        self.assertIn("ran no tick", self.failure_when(lambda server, _: server.kill()))

    def test_fail_if_the_server_is_suspended(self):
        self.assertIn("ran no tick",
                      self.failure_when(lambda server, _: server.send_signal(signal.SIGSTOP)))

    def test_fail_if_the_server_keeps_freezing_for_less_than_a_stall(self):
        server, address = self.serve()
        bots = self.start("bot", address, "--seconds", 5)
        self.await_line(server, r"tick \d+, .* late")
        while bots.poll() is None:
            suspend(server, 1.5)
            time.sleep(0.4)
        self.assertRegex(bots.stdout.read(), "Failed: the server ran (only|no tick)")

    def test_do_not_blame_the_server_for_their_own_suspension(self):
        server, address = self.serve()
        bots = self.start("bot", address, "--seconds", 2, *ANY_LATENESS)
        self.await_line(server, r"tick \d+, .* late")
        suspend(bots, 0.5)
        self.assertIn("Failed: this command was itself suspended", bots.communicate()[0])

    def test_fail_if_the_server_is_stopped(self):
        self.assertIn("the server closed after",
                      self.failure_when(lambda server, _: server.terminate(), seconds=60))

    def test_fail_if_the_server_is_restarted(self):
        def restart(server, port):
            server.kill()
            server.wait()
            self.serve("--game", "tag", port=port)

        self.assertIn("seat was gone", self.failure_when(restart, "--game", "tag", seconds=15))

    def test_fail_if_no_round_begins(self):
        _, address = self.serve("--game", "tag")
        self.assertIn("Failed: 1 client never played",
                      self.actionnet("bot", address, "--seconds", 2, *ANY_LATENESS, status=1))


class FuzzServer(Workbench):
    def test_fails_if_it_got_no_seat(self):
        _, address = self.serve("--seats", 1)
        report = json.loads(self.actionnet("fuzz", "server", address, "--seconds", 1, "--stall", 9,
                                           "--json", *ANY_LATENESS, status=1))
        self.assertIn("no bad client got a seat", report["failures"][0]["message"])

    def test_fails_if_it_is_stopped_short(self):
        _, address = self.serve()
        fuzzer = self.start("fuzz", "server", address, "--stall", 9, *ANY_LATENESS)
        self.await_line(fuzzer, r"packets on")
        fuzzer.terminate()
        self.assertIn("Not a pass: it was stopped", fuzzer.communicate()[0])
        self.assertEqual(fuzzer.returncode, 1)


class Files(Workbench):
    BRIEFLY = ("serve", "--game", "tag", "--port", 0, "--seconds", 0.01)

    def test_no_two_servers_share_inventories_or_a_replay(self):
        server, _ = self.serve("--game", "tag", "--inventories", "tag.items",
                               "--record", "m.replay")
        (self.folder / "link").symlink_to("tag.items")
        self.write("drop.toml", "ticks = 1")
        for arguments in ((*self.BRIEFLY, "--inventories", "tag.items"),
                          (*self.BRIEFLY, "--inventories", "link"),
                          (*self.BRIEFLY, "--record", "m.replay"),
                          ("run", "drop.toml", "--record", "m.replay")):
            self.assertIn("a running server", self.said_by(*arguments, status=2))
        self.await_line(server, r"tick \d+")
        server.kill()
        server.wait()
        self.assertIn("Verified", self.actionnet("replay", "m.replay"))
        self.actionnet(*self.BRIEFLY, "--inventories", "tag.items", "--record", "m.replay")
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_live_replay_that_is_removed_is_written_again(self):
        server, _ = self.serve("--bots", 2, "--record", "m.replay")
        (self.folder / "m.replay").unlink()
        self.await_line(server, r"tick \d+")
        server.terminate()
        self.assertEqual(server.wait(), 0)
        self.assertNotIn("cut short", self.actionnet("replay", "m.replay"))

    def test_another_file_that_is_put_over_the_inventories_is_kept(self):
        server, _ = self.serve("--game", "tag", "--inventories", "tag.items",
                               env=os.environ | {"TMPDIR": str(self.folder)})
        self.write("tag.items", "my own notes")
        server.terminate()
        self.await_line(server, "they are saved in")
        self.assertEqual((self.folder / "tag.items").read_text(), "my own notes")

    def test_a_replay_goes_neither_to_a_pipe_nor_to_the_next_flag(self):
        os.mkfifo(self.folder / "pipe")
        self.assertIn("a pipe", self.said_by(*self.BRIEFLY, "--record", "pipe", status=2))
        self.assertIn("a file's name must follow",
                      self.said_by("serve", "--record", "--seconds", 1, status=2))

    def test_a_full_disk_does_not_kill_the_server(self):
        server, _ = self.serve(
            "--bots", 8, "--record", "m.replay",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)))
        self.await_line(server, "cannot write it.*the match goes on")
        server.terminate()
        self.assertEqual(server.wait(), 2)

    def test_a_last_save_that_fails_leaves_a_copy(self):
        (self.folder / "saves").mkdir()
        server, _ = self.serve("--game", "tag", "--inventories", "saves/tag.items",
                               env=os.environ | {"TMPDIR": str(self.folder)})
        (self.folder / "saves").rename(self.folder / "unmounted")
        server.terminate()
        copy = self.await_line(server, "they are saved in (.*)")[1]
        self.assertEqual(server.wait(), 2)
        self.assertEqual((self.folder / copy).read_bytes(),
                         (self.folder / "unmounted/tag.items").read_bytes())


class Logs(Workbench):
    def assert_serves(self, address):
        self.actionnet("bot", address, "--seconds", 1.5, *ANY_LATENESS)

    def test_the_server_outlives_its_logs_reader(self):
        server, address = self.serve()
        server.stdout.close()
        self.assert_serves(address)
        server.terminate()
        self.assertEqual(server.wait(), 0)

    def test_the_server_does_not_wait_for_its_logs_reader(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        self.actionnet("key")  # Or the first thing in the pipe would be about a new key.
        server = self.start("serve", "--port", 0, "--seconds", 100, stdout=writer, stderr=writer)
        address = re.search(r" on ([\d.:]+),", os.read(reader, 1000).decode())[1]
        if not hasattr(fcntl, "F_GETPIPE_SZ"):
            self.skipTest("only Linux says how much a pipe holds")
        os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ)))
        self.assert_serves(address)
        server.terminate()
        self.assertEqual(server.wait(30), 0)

    def test_the_log_does_not_go_into_the_replay_if_the_outputs_are_closed(self):
        subprocess.run(f"{BIN}/actionnet serve --port 0 --seconds 1.2 --bots 2 "
                       "--record m.replay <&- >&- 2>&-", shell=True, cwd=self.folder, check=True)
        self.assertNotRegex((self.folder / "m.replay").read_bytes(), b"Serving|ms each")
        self.assertNotIn("cut short", self.actionnet("replay", "m.replay"))
