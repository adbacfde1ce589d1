"""Runs the commands that the manual shows, a page at a time and in order, and follows its links."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess

from workbench import BIN, ROOT, Workbench

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

RUN_ELSEWHERE = {
    r"(\w+=\S+ )?ci/": "it is one of the checks itself",
    r".*(--headless|\./game )": "ci/godot runs its like",
    r"(sudo |cmake |c\+\+ |tar |unzip )": "ci/installed and ci/fresh-debian run it",
    r"(cargo|dotnet) build ": "ci/starters runs it",
    r"aarch64-linux-gnu-gcc|cp -r": "it needs files of the reader's own",
    r"RC_PARAMS|actionnet generate --builtin": "other tests do the same",
    r".*\[OPTIONS\]": "it is a synopsis",
}

# Whatever stands for a port is the reference's adapter.
STAND_INS = {
    "actionnet-adapter": ["my-port", "bin/node", "bin/qemu-s390x"],
    "actionnet": ["bin/actionnet", "build/release/bin/actionnet"],
    "sumo-play": ["build/sumo-play"],
    "sumo-kit": ["build/sumo-kit"],
    "sumo-adapter": ["build/sumo-adapter", "bin/qemu-aarch64", "bin/wine"],
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


def shortened(line):
    """One on the real clock takes a few seconds, and is not judged by the machine's load."""
    if re.match(r"actionnet (bot|fuzz|mix) ", line):
        line = re.sub(r" --seconds \d+", "", line)
        line = re.sub(r"^(actionnet (bot|fuzz \w+|mix))", r"\1 --seconds 2", line)
    line = line.replace("actionnet fuzz port --seconds 2", "actionnet fuzz port --rounds 1")
    line = line.replace("actionnet bot --seconds 2", "actionnet bot --least-on-time 0 --seconds 6")
    line = line.replace("actionnet fuzz server", "actionnet fuzz server --least-on-time 0")
    return line.replace("actionnet serve", "actionnet serve --port 9050")


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(Workbench):
    def furnish(self):
        for program, names in STAND_INS.items():
            for name in names:
                script = self.folder / name
                script.parent.mkdir(parents=True, exist_ok=True)
                arguments = "" if program.endswith("adapter") else '"$@"'
                real = shlex.quote(str(BIN / program))
                script.write_text(f"#!/bin/sh\nexec {real} {arguments}\n")
                script.chmod(0o755)
        (self.folder / "vectors").symlink_to(ROOT / "vectors")
        (self.folder / "adapter.py").symlink_to(ROOT / "conformance/ports/starter/adapter.py")
        for name in ("drop.toml", "scripted.toml"):
            (self.folder / name).write_text(blocks(ROOT / "docs/vectors.md", "toml")[0])
        (self.folder / "more-answers.jsonl").symlink_to("answers.jsonl")
        for name in ("match.replay", "other.replay"):
            self.actionnet("run", ROOT / "vectors/scenarios/soccer-bots.toml", "--record", name)
        self.actionnet("certify", "--layer", "tuning", "--json", "linux.json")
        for name in ("windows.json", "switch.json"):
            shutil.copy(self.folder / "linux.json", self.folder / name)

    def run_line(self, line):
        words = {"args": ["bash", "-c", re.sub("(.*)&$", r"exec \1", line)], "cwd": self.folder,
                 "env": os.environ | {"PATH": f"{self.folder}/bin:{os.environ['PATH']}"},
                 "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        if line.endswith("&"):
            server = self.enterContext(subprocess.Popen(**words))
            self.addCleanup(server.terminate)
            self.assertTrue(any(" on 127.0.0.1:" in said for said in server.stdout))
        else:
            done = subprocess.run(**words, timeout=300)
            self.assertEqual(done.returncode, 0, done.stdout)

    def follow(self, page):
        ports = {"9050": free_port(), "9051": free_port()}
        self.furnish()
        for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
            line = re.sub(r"\s+# .*|^#.*", "", line)
            reasons = [why for start, why in RUN_ELSEWHERE.items() if re.match(start, line)]
            with self.subTest(line):
                for script in re.findall(r"\bci/[\w-]+", line):
                    self.assertTrue(os.access(ROOT / script, os.X_OK))
                if reasons:
                    self.skipTest(reasons[0])
                if line:
                    self.run_line(re.sub("905[01]", lambda port: ports[port[0]], shortened(line)))

    def test_every_link_leads_somewhere(self):
        for page in [*PAGES, *(ROOT / "conformance/spec").glob("*.md")]:
            prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
            for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / file if file else page
                self.assertTrue(target.exists(), (page, file))
                if anchor:
                    self.assertIn(anchor, anchors_in(target), (page, file))

    def last_bodies_of(self, page):
        (self.folder / "example.toml").write_text(blocks(ROOT / "docs" / page, "toml")[0])
        report = json.loads(self.actionnet("run", "example.toml", "--json"))
        return {body["name"]: body for body in report["bodies"]}

    def test_the_belt_carries_the_hammer_to_the_hill(self):
        hammer = self.last_bodies_of("shapes.md")["hammer"]
        self.assertAlmostEqual(hammer["position"][0], 170, delta=30)

    def test_the_car_passes_the_bump_and_brakes(self):
        chassis = self.last_bodies_of("joints.md")["chassis"]
        self.assertGreater(chassis["position"][0], 500)
        self.assertEqual(chassis["velocity"], [0, 0])

    def test_the_character_ends_on_the_step_at_the_wall(self):
        hero = self.last_bodies_of("characters.md")["hero"]
        self.assertEqual(hero["character"]["floor"], "step")
        self.assertEqual(hero["position"], [491.98, -22.02])

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text("utf-8"))

    def test_the_examples_use_only_public_headers(self):
        for file in [*PAGES, *(ROOT / "docs/sumo").iterdir()]:
            self.assertNotIn('#include "actionnet/internal', file.read_text("utf-8"), file)


for _page in PAGES:
    if blocks(_page, "sh"):
        setattr(Manual, f"test_{_page.stem.replace('-', '_')}",
                lambda self, page=_page: self.follow(page))
