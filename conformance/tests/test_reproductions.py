"""What the reports say about reproducing a failure. Each command is run as it is printed."""

import html
import json
import re
import subprocess
from xml.etree import ElementTree

from workbench import BIN, Workbench

FLOAT_SOLVER = BIN / "mutant-float-solver"


class Reproductions(Workbench):
    def certify(self, *arguments):
        """The first failure."""
        self.text = self.actionnet("certify", "--vectors", "vectors", "--json", "report.json",
                                   *arguments, status=1)
        return json.loads((self.folder / "report.json").read_text())["failures"][0]

    def shell(self, line, status=0):
        done = subprocess.run(line, shell=True, cwd=self.folder, capture_output=True, text=True,
                              timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout.splitlines()

    def ops_that_reproduce(self, failure):
        """Checks that the port is wrong at the last request, and no sooner."""
        reproduction = failure["reproduction"]
        self.assertEqual(self.shell(reproduction["command"].rsplit(" | ", 1)[0]),
                         reproduction["requests"])
        actual = self.shell(reproduction["command"])
        expected = [line for line in self.shell(reproduction["reference"]) if line[0] == "{"]
        self.assertEqual(actual[:-1], expected[:-1])
        self.assertNotEqual(actual[-1], expected[-1])
        return [json.loads(line)["op"] for line in reproduction["requests"]]

    def port_that(self, change, adapter="actionnet-adapter"):
        """The reference, with `change` run on each `request` and its `answer`."""
        self.write("port.py", f"""
import json, subprocess, sys
inner = subprocess.Popen([{str(BIN / adapter)!r}], stdin=-1, stdout=-1, text=True)
for line in sys.stdin:
    print(line, end="", file=inner.stdin, flush=True)
    request, answer = json.loads(line), json.loads(inner.stdout.readline())
    {change}
    print(json.dumps(answer, separators=(",", ":")), flush=True)
""")
        return "python3", "port.py"

    def test_a_short_request_is_in_the_command(self):
        self.use_vectors("math/div_trunc")
        failure = self.certify("--", BIN / "faulty-port", "unquoted")
        self.assertEqual(self.ops_that_reproduce(failure), ["math.div_trunc"])
        self.assertIn("""  reproduce echo '{"id":1,"op":"math.div_trunc",""", self.text)

    def test_a_wrong_tick_is_one_request_for_its_stage_with_the_trace_of_its_record(self):
        self.use_vectors("world/heavy-on-light")
        failure = self.certify("--html", "page.html", "--junit", "junit.xml", "--", FLOAT_SOLVER)
        found = failure["reproduction"]
        self.assertEqual(self.ops_that_reproduce(failure), [failure["stage"].split()[0]])
        whole = self.shell(found["reference"])[:-1]
        self.assertEqual(whole[found["trace_start"]:][:24], found["trace"])
        self.assertEqual(len(whole), found["trace_length"])
        for line in whole:
            self.assertIn(str(found["body"]), re.search(r"(body|pair)=(\S+)", line)[2].split(","))
        junit = ElementTree.parse(self.folder / "junit.xml").find(".//failure").text
        for report in (self.text, junit, html.unescape((self.folder / "page.html").read_text())):
            for part in (found["command"], found["reference"], found["trace"][-1],
                         f"body {found['body']} is the first to differ in {found['op']}"):
                self.assertIn(part, report)

    def test_a_stage_is_reproduced_by_the_earliest_stage_that_differs(self):
        self.use_vectors("physics/solve")
        failure = self.certify("--", BIN / "mutant-unread-cache")
        self.assertEqual(self.ops_that_reproduce(failure), ["physics.cache"])
        pair = failure["reproduction"]["pair"]
        self.assertRegex(self.text, rf"trace     physics.cache pair={pair['a']},{pair['b']} ")

    def test_the_trace_of_the_whole_solver_starts_after_the_pass_that_was_right(self):
        self.use_vectors("physics/solve")
        port = self.port_that('if request["op"] == "physics.solve" and answer["ok"]["contacts"]: '
                              'answer["ok"]["contacts"][0]["friction"] += 1')
        found = self.certify("--", *port)["reproduction"]
        self.assertIn("substep=0 pass=relax", found["trace"][0])
        self.assertIn(f"after {found['trace_start']} lines", self.text)

    def test_the_record_may_be_one_that_the_port_lacks_or_adds(self):
        self.use_vectors("physics/pairs")
        is_pairs = 'if request["op"] == "physics.pairs" and answer["ok"]: '
        port = self.port_that(is_pairs + 'answer["ok"].append({"a": 1, "b": 999})')
        added = self.certify("--", *port)
        self.assertEqual(added["reproduction"]["pair"], {"a": 1, "b": 999})
        self.assertIn("the reference computes nothing for it there", self.text)
        lacking = self.certify("--", *self.port_that(is_pairs + 'del answer["ok"][0]'))
        self.assertEqual(lacking["reproduction"]["pair"],
                         json.loads(self.shell(lacking["reproduction"]["reference"])[-1])["ok"][0])

    def test_a_tick_whose_stages_are_right_is_a_load_and_one_frame(self):
        for vector, *loads, step in (
            ("world/pyramid", "world.load", "world.step"),
            ("rollback/drill-brawl", "rollback.load", "world.step"),
            ("games/soccer-bots", "rollback.load", "games.host", "games.serve"),
        ):
            with self.subTest(vector):
                self.use_vectors(vector)
                groups = json.loads((self.folder / f"vectors/{vector}.json").read_text())["groups"]
                ticks = next(one["ok"] for one in groups[0]["cases"][0] if one["op"] == step)
                change = f'json.dumps(answer).replace("{ticks[4]["hash"]}", "00000000")'
                port = self.port_that(f"answer = json.loads({change})")
                failure = self.certify("--filter", vector, "--", *port)
                self.assertEqual(self.ops_that_reproduce(failure), [*loads, step])

    def test_an_oracle_gives_the_state_of_a_game_that_the_command_lacks(self):
        self.output_of("sumo-kit", "netsim", "--game", "sumo", "--seconds", 5, "--least-on-time", 0,
                       "--record", "match.replay")
        self.output_of("sumo-kit", "generate", "match.replay", "--out", "vectors")
        vector = next((self.folder / "vectors").rglob("*.json")).read_text()
        wrong = re.findall(r'"hash": ?"(\w+)"', vector)[9]
        change = f'json.dumps(answer).replace("{wrong}", "00000000")'
        port = self.port_that(f"answer = json.loads({change})", "sumo-adapter")
        found = self.certify("--oracle", BIN / "sumo-adapter", "--", *port)["reproduction"]
        self.assertEqual(len(found["requests"]), 2)
        self.assertIn('"hash":"00000000"', self.shell(found["command"])[-1])
        self.assertIn(wrong, self.shell(found["reference"])[-1])

    def test_a_mistake_that_a_load_would_hide_keeps_the_steps_before_it(self):
        self.use_vectors("world/heavy-on-light")
        ops = self.ops_that_reproduce(self.certify("--", BIN / "mutant-unsaved-cache"))
        self.assertEqual((ops[0], ops[-1]), ("world.create", "world.restore"))

    def test_a_crash_and_a_timeout_have_the_requests_that_led_to_them(self):
        self.use_vectors("world/pyramid")
        crash = self.certify("--", BIN / "faulty-port", "exit", "world.step")["reproduction"]
        self.assertEqual(len(self.shell(crash["command"], status=7)), 1)
        self.assertIn(crash["command"], self.text)
        hang = self.certify("--timeout", 1, "--", BIN / "faulty-port", "hang", "world.step")
        self.assertEqual(hang["reproduction"]["requests"], crash["requests"])

    def test_a_step_with_no_handle_needs_none_of_the_steps_before_it(self):
        self.use_vectors("wire/packets")
        port = self.port_that('if request["op"] == "wire.decode": answer["ok"] = 0')
        failure = self.certify("--", *port)
        self.assertIn("step 2 of the case", failure["request"])
        self.assertEqual(self.ops_that_reproduce(failure), ["wire.decode"])

    def test_a_port_with_no_pipe_gets_the_same_from_its_second_file(self):
        self.use_vectors("world/heavy-on-light")
        piped = self.certify("--", FLOAT_SOLVER)["reproduction"]
        self.actionnet("certify", "--vectors", "vectors", "--write-requests", "1.jsonl")
        self.shell(f"'{FLOAT_SOLVER}' <1.jsonl >a.jsonl")
        self.certify("--answers", "a.jsonl", "--write-requests", "2.jsonl")
        self.shell(f"'{FLOAT_SOLVER}' <2.jsonl >b.jsonl")
        filed = self.certify("--answers", "a.jsonl", "--answers", "b.jsonl",
                             "--write-requests", "3.jsonl")["reproduction"]
        self.assertFalse((self.folder / "3.jsonl").exists())
        self.assertEqual(filed, piped | {"command": piped["command"].rsplit(" | ", 1)[0]})

    def test_a_finding_of_the_fuzzer_is_reproduced_from_its_file(self):
        summary = self.actionnet("fuzz", "port", "--layer", "physics", "--seed", 1, "--json",
                                 "--max-failures", 1, "--", FLOAT_SOLVER, status=1)
        self.assertEqual(len(self.ops_that_reproduce(json.loads(summary)["failures"][0])), 1)
