"""What the tests in Python share. BIN_DIR names the folder of the built programs."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["BIN_DIR"]).resolve()


class Workbench(unittest.TestCase):
    """Runs programs in a scratch folder."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.keys = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, ACTIONNET_KEYS=str(self.keys)))

    def output_of(self, program, *arguments, given=None, status=0):
        done = subprocess.run([BIN / program, *map(str, arguments)], cwd=self.folder, input=given,
                              capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def said_by(self, *arguments, status, **options):
        """Both of the command's outputs."""
        done = subprocess.run([BIN / "actionnet", *map(str, arguments)], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300,
                              **options)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
        return name

    def use_vectors(self, *names):
        for name in names:
            self.write(f"vectors/{name}.json", (ROOT / f"vectors/v1/{name}.json").read_text())

    def start(self, *arguments, **options):
        """A command that runs beside the test, with both of its outputs in one pipe."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        process = self.enterContext(subprocess.Popen(
            [BIN / "actionnet", *map(str, arguments)], cwd=self.folder, text=True, **options))
        self.addCleanup(process.kill)
        return process

    def await_line(self, process, pattern):
        for line in process.stdout:
            if found := re.search(pattern, line):
                return found
        self.fail(f"{process.args} never said {pattern}")

    def serve(self, *arguments, port=0, **options):
        """A server on loopback, and its address."""
        server = self.start("serve", "--port", port, "--seconds", 120, *arguments, **options)
        return server, self.await_line(server, r" on ([\d.:]+),")[1]

    def actionnet(self, *arguments, status=0):
        return self.output_of("actionnet", *arguments, status=status)
