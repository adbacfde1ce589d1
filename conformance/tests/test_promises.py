"""What was stored with a release, or written against it, works with this build.

Nothing under promises/ may ever change. A later release adds a folder of its own.
"""

import hashlib
import json
import re

from workbench import ROOT, Workbench

RELEASE = ROOT / "conformance/tests/promises/release-1"


def lines_of(name):
    return [json.loads(line) for line in (RELEASE / name).read_text("utf-8").splitlines()]


def kept_part(now, then):
    """All of `now` that `then` has too, since a later release may add keys."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: kept_part(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [kept_part(*pair) for pair in zip(now, then)]
    return now


def keys_in(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, path)}
    if not isinstance(value, dict):
        return {path}
    return {key for name, item in value.items() for key in keys_in(item, f"{path}.{name}")}


class Promises(Workbench):
    def assert_pinned(self, manifest, folder):
        pinned = {name: digest for digest, name in
                  re.findall(r"^(\w{64})  (.+)$", manifest.read_text(), re.MULTILINE)}
        files = [file for file in folder.rglob("*") if file.is_file() and file.suffix != ".uid"]
        found = {str(file.relative_to(folder.parent)): hashlib.sha256(file.read_bytes()).hexdigest()
                 for file in files}
        self.assertEqual(sorted(pinned.items() ^ found.items()), [])

    def answers_to(self, requests):
        given = "".join(json.dumps({"id": 1} | request) + "\n" for request in requests)
        return [json.loads(line)
                for line in self.output_of("actionnet-adapter", given=given).splitlines()]

    def test_the_stored_files_are_unchanged(self):
        self.assert_pinned(RELEASE.with_suffix(".sha256"), RELEASE)
        godot = ROOT / "godot_bridge/tests/promises/release-1"
        self.assert_pinned(godot.with_suffix(".sha256"), godot)

    def test_the_vectors_are_those_of_the_manifest(self):
        manifest = ROOT / "vectors/v1.sha256"
        self.assert_pinned(manifest, ROOT / "vectors/v1")
        digest = re.search(r"^# digest (\w+)$", manifest.read_text(), re.MULTILINE)[1]
        self.assertRegex(self.actionnet("--version"),
                         rf"^actionnet \d+\.\d+\.\d+\nspecification 1\nvectors {digest} ")

    def test_scenarios_end_where_they_did(self):
        for name in ("world", "match", "axes"):
            then = json.loads((RELEASE / f"{name}.end.json").read_text())
            # The changelog's upgrade step. A game has its own revision.
            text = (RELEASE / f"{name}.toml").read_text("utf-8")
            text = text.replace("[world]", "[world]\nsolver = 1")
            (self.folder / "s.toml").write_text(text, "utf-8")
            now = json.loads(self.actionnet("run", "s.toml", "--json"))
            self.assertEqual(kept_part(now, then), then)

    def test_vectors_certify(self):
        report = self.actionnet("certify", "--vectors", RELEASE / "golden")
        self.assertIn("all 2 cases passed", report)

    def test_a_replay_is_reproduced_and_is_what_its_scenario_records(self):
        self.actionnet("replay", RELEASE / "match.replay")
        self.actionnet("run", RELEASE / "match.toml", "--record", "now.replay")
        self.actionnet("diff", RELEASE / "match.replay", "now.replay")

    def test_a_report_goes_into_a_table(self):
        self.assertIn("Certified: 1 of 1", self.actionnet("table", RELEASE / "report.json"))

    def test_the_program_prints_what_it_did_and_reads_its_inventories(self):
        printed = self.output_of("release-1-program", RELEASE / "guild.items", "now.items")
        # Its new worlds get the newest revision, which is part of a state's hash.
        state_hash = re.compile(r"(?m)^(world|match \d+) \d+")
        self.assertEqual(state_hash.sub(r"\1", printed),
                         state_hash.sub(r"\1", (RELEASE / "program.txt").read_text("utf-8")))

    def test_each_operation_of_the_adapter_answers_as_it_did(self):
        steps = lines_of("transcript.jsonl")
        answers = self.answers_to({"op": step["op"], "args": step["args"]} for step in steps)
        for step, answer in zip(steps, answers, strict=True):
            then = {key: step[key] for key in ("ok", "error") if key in step}
            self.assertEqual(kept_part(answer, then), then, step["op"])

    def test_each_side_follows_what_the_other_once_sent(self):
        for name in ("plain", "room"):
            opening, *packets, outcome = lines_of(f"{name}-conversation.jsonl")
            for side, peer in (("server", 2), ("client", 1)):
                requests = [opening[side]]
                for now in range(0, opening["until"], opening["every"]):
                    heard = [{"peer": peer, "origin": 0, "bytes": packet["bytes"]}
                             for packet in packets if packet["to"] == side and packet["at"] == now]
                    updates = {"from": now, "every": 0, "count": 1}
                    requests.append({"op": "net.advance", "args": [side, updates, heard]})
                last = self.answers_to(requests)[-1]["ok"]
                self.assertEqual(kept_part(last, outcome[side]), outcome[side], (name, side))

    def test_every_command_still_has_its_flags(self):
        for line in (RELEASE / "flags.txt").read_text().splitlines():
            command, flags = line.split(":")
            offered = re.findall(r"--[a-z-]+", self.actionnet(*command.split()[1:], "--help"))
            self.assertLessEqual(set(flags.split()), set(offered), command)

    def test_json_still_has_its_keys(self):
        for output in lines_of("outputs.jsonl"):
            now = json.loads(self.actionnet(*output["arguments"]))
            self.assertLessEqual(set(output["keys"]), keys_in(now), output["arguments"])
