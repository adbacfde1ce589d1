"""An output replaces only a file of its own kind: every flag against every kind of file."""

import re
import shutil
import subprocess

from workbench import BIN, ROOT, Workbench

CERTIFY = "certify --vectors vectors"
PORT = f"-- {BIN}/actionnet-adapter"
SERVE = "serve --port 0 --seconds 0.01"
NETSIM = "netsim --clients 1 --seconds 2"

# Each command line writes its kind of file at {}.
FLAGS = [
    ("json report", f"{CERTIFY} --json {{}} {PORT}"),
    ("junit report", f"{CERTIFY} --junit {{}} {PORT}"),
    ("report page", f"{CERTIFY} --html {{}} {PORT}"),
    ("failure list", f"{CERTIFY} --save-failures {{}} {PORT}"),
    ("requests", f"{CERTIFY} --write-requests {{}}"),
    ("table page", "table report.json --html {}"),
    ("replay page", "replay drop.replay --html {}"),
    ("netsim page", f"{NETSIM} --html {{}}"),
    ("replay", "run drop.toml --record {}"),
    ("replay", f"{SERVE} --record {{}}"),
    ("replay", f"{NETSIM} --record {{}}"),
    ("replay", "mix --client reference --seconds 2 --record {}"),
    ("inventories", f"{SERVE} --game tag --inventories {{}}"),
    ("folder", "generate drop.toml --out {}"),
    ("folder", f"{NETSIM} --reports {{}}"),
    ("folder", "fuzz port --layer math --rounds 1 --out {}"),
    # These two go on to find that no server is there.
    ("folder", "bot 127.0.0.1:{port} --seconds 0.1 --reports {}"),
    ("folder", "fuzz server 127.0.0.1:{port} --resend absent --out {}"),
]


class Outputs(Workbench):
    def setUp(self):
        super().setUp()
        self.use_vectors("math/isqrt")
        self.write("drop.toml", "ticks = 5\n[[body]]\ncircle = 9\nposition = [0, 0]\n")
        self.actionnet("run", "drop.toml", "--record", "drop.replay")
        self.actionnet(*CERTIFY.split(), "--json", "report.json")

    def make_one_of_each_kind(self):
        kinds = self.folder / "kinds"
        (kinds / "folder").mkdir(parents=True)
        for kind, line in FLAGS:
            if not (kinds / kind).exists():
                self.actionnet(*[word.format(kinds / kind) for word in line.split()])
        self.write("kinds/answers", self.output_of("actionnet-adapter",
                                                   given=(kinds / "requests").read_text()))
        shutil.copy(self.folder / "drop.toml", kinds / "scenario")
        shutil.copy(ROOT / "vectors/v1/math/isqrt.json", kinds / "vector")
        shutil.copy(BIN / "faulty-port", kinds / "program")
        self.write("kinds/packets", '{"packets_format":1}\n')
        self.write("kinds/script", "#!/bin/sh\n# My port.\nexec ./port\n")
        self.write("kinds/other json", '{"format": 1, "name": "mine"}')
        self.write("kinds/other page", "<!DOCTYPE html><title>Mine</title>")
        return sorted(kinds.iterdir())

    def snapshot(self):
        return {path: path.lstat()[:7] + (path.lstat().st_mtime_ns,)
                for path in self.folder.rglob("*")}

    def run_line(self, line, path):
        words = [word.format(path, port=9) for word in line.split()]
        return subprocess.run([BIN / "actionnet", *words], cwd=self.folder, capture_output=True,
                              text=True, timeout=300)

    def test_every_flag_against_every_kind_of_file_and_a_link_to_one(self):
        samples = self.make_one_of_each_kind()
        self.assertEqual(len(samples), 19)
        target, link = self.folder / "target", self.folder / "link"
        link.symlink_to("target")
        for kind, line in FLAGS:
            for sample in samples:
                for path in (target, link):
                    if kind == sample.name and "{port}" in line:
                        continue
                    with self.subTest(line=line, over=sample.name, named=path.name):
                        shutil.rmtree(target) if target.is_dir() else target.unlink(True)
                        (shutil.copytree if sample.is_dir() else shutil.copy)(sample, target)
                        before = self.snapshot()
                        done = self.run_line(line, path.name)
                        self.assertEqual(done.returncode, 0 if kind == sample.name else 2,
                                         done.stderr)
                        self.assertTrue(link.is_symlink())
                        if kind != sample.name:
                            self.assertEqual(self.snapshot(), before)
                            self.assertRegex(done.stderr, f"{path.name}: .*not replaced")

    def test_the_table_has_every_flag_that_writes(self):
        tabled = {(line.split(" --")[0].split()[:1 + line.startswith("fuzz")][-1],
                   re.search(r"(--[\w-]+) \{}", line)[1]) for _, line in FLAGS}
        offered = set()
        for command in re.findall(r"^  ([a-z]+)  ", self.actionnet("--help"), re.M):
            for words in ([["fuzz", "port"], ["fuzz", "server"]] if command == "fuzz"
                          else [[command]]):
                flags = re.findall(r"^  (--[\w-]+) (?:FILE|DIR|REPLAY)",
                                   self.actionnet(*words, "--help"), re.M)
                offered |= {(words[-1], flag) for flag in flags}
        inputs = {("certify", "--vectors"), ("certify", "--known-failures"),
                  ("certify", "--answers"), ("ask", "--vectors"), ("server", "--resend")}
        # A key file is created if it is missing, and never written otherwise.
        inputs |= {(command, "--key") for command in ("serve", "bot", "server")}
        self.assertEqual(offered - inputs, tabled)

    def test_a_generated_vector_replaces_only_a_vector_and_then_nothing_is_written(self):
        self.write("first.toml", "ticks = 1")
        for sample in self.make_one_of_each_kind():
            if sample.is_dir():
                continue
            with self.subTest(sample.name):
                shutil.rmtree(self.folder / "golden", ignore_errors=True)
                (self.folder / "golden/world").mkdir(parents=True)
                shutil.copy(sample, self.folder / "golden/world/first.json")
                is_own = sample.name == "vector"
                self.said_by("generate", "drop.toml", "first.toml", "--out", "golden",
                             status=0 if is_own else 2)
                self.assertEqual((self.folder / "golden/shapes/drop.json").exists(), is_own)

    def test_one_refused_output_leaves_the_others_alone(self):
        before = self.snapshot()
        self.said_by(*CERTIFY.split(), "--json", "report.json", "--html", "drop.toml", status=2)
        self.assertEqual(self.snapshot(), before)

    def test_a_flag_that_took_the_name_of_a_missing_file_is_noticed(self):
        for line in (f"{CERTIFY} --json ./my-port", f"{CERTIFY} --html port.py",
                     "certify --oracle ./my-port", f"{CERTIFY} --json --junit {PORT}",
                     "table --html windows.json report.json",
                     "run drop.toml --record other.toml"):
            with self.subTest(line):
                before = self.snapshot()
                self.said_by(*line.split(), status=2)
                self.assertEqual(self.snapshot(), before)

    def test_a_report_that_was_saved_again_in_another_form_is_still_one(self):
        text = (self.folder / "report.json").read_text()
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "report.json").write_text(text.replace("\n", "\r\n"), encoding)
            self.actionnet(*CERTIFY.split(), "--json", "report.json")

    def test_a_file_beside_an_output_is_not_used_as_its_draft(self):
        self.write("report.json.partial", "mine")
        self.actionnet(*CERTIFY.split(), "--json", "report.json")
        self.assertEqual((self.folder / "report.json.partial").read_text(), "mine")

    def test_a_second_finding_of_one_seed_is_kept_beside_the_first(self):
        fuzz = "fuzz port --layer math --seed 1 --rounds 3 --".split() + [BIN / "faulty-port"]
        self.actionnet(*fuzz, "unquoted", status=1)
        [first] = (self.folder / "findings/math").iterdir()
        self.actionnet(*fuzz, "unquoted", status=1)
        self.assertEqual(list(first.parent.iterdir()), [first])
        edited = first.read_text().replace("A fresh case", "My note on a case")
        first.write_text(edited)
        self.actionnet(*fuzz, "unquoted", status=1)
        self.assertEqual(first.read_text(), edited)
        self.assertIn("all 2 cases", self.actionnet("certify", "--vectors", "findings"))
