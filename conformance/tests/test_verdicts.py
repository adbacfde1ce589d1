"""A pass means that the check ran, in full, and held."""

import json
import os
import re
import resource
import shutil
import subprocess

from workbench import BIN, ROOT, Workbench

ADAPTER = BIN / "actionnet-adapter"
CERTIFY = ("certify", "--vectors", "vectors")
DROP = "ticks = 5\n[[body]]\ncircle = 9\nposition = [0, 0]\n"


class Answers(Workbench):
    def setUp(self):
        super().setUp()
        self.use_vectors("math/div_trunc", "world/head-on")
        self.actionnet(*CERTIFY, "--write-requests", "requests.jsonl")
        self.good = self.answers_of("actionnet-adapter")

    def answers_of(self, port, requests="requests.jsonl"):
        return self.output_of(port, given=(self.folder / requests).read_text()).splitlines(True)

    def judge(self, *runs, status):
        """In one log and in a file each, in either order."""
        for ordered in (runs, runs[::-1]):
            self.write("log", "".join(map("".join, ordered)))
            said = self.said_by(*CERTIFY, "--answers", "log", status=status)
            flags = [f"--answers={self.write(f'run{i}', ''.join(run))}"
                     for i, run in enumerate(ordered)]
            self.said_by(*CERTIFY, *flags, status=status)
        return said

    def test_a_good_run_does_not_hide_wrong_answers(self):
        said = self.judge(self.good[:2] + self.answers_of("mutant-floor-division")[2:], self.good,
                          status=2)
        self.assertRegex(said, r"log:\d+ and log:\d+ give different answers .* math/div_trunc")

    def test_an_old_run_does_not_certify_one_that_stopped(self):
        for lines in (2, 20):
            self.assertIn("stopped after", self.judge(self.good, self.good[:lines], status=2))
        self.write("old", "".join(self.good))
        said = self.said_by(*CERTIFY, "--answers", "old", "--answers", self.write("new", ""),
                            status=2)
        self.assertIn("new: it holds no answer", said)

    def test_two_builds_do_not_add_up_to_one(self):
        newer = [line.replace('"version":"', '"version":"9') for line in self.good[:2]]
        self.assertIn("different builds",
                      self.judge(self.good[:20], newer + self.good[20:], status=2))

    def test_a_run_twice_and_a_log_with_each_line_twice_are_certified(self):
        self.judge(self.good, self.good, status=0)
        self.judge([line + line for line in self.good], status=0)

    def test_other_objects_with_an_id_in_a_log_are_passed_over(self):
        others = [f'{{"id":{number},"name":"audio"}}\n' for number in (1, 42)]
        self.judge(others + self.good[:20] + others + self.good[20:], status=0)

    def test_a_run_that_stopped_inside_a_case_is_finished_by_another(self):
        self.write("first", "".join(self.good[:-1]))
        self.actionnet(*CERTIFY, "--answers", "first", "--write-requests", "more.jsonl", status=1)
        self.judge(self.good[:-1], self.answers_of("actionnet-adapter", "more.jsonl"), status=0)


class Selections(Workbench):
    def test_vectors_in_a_linked_folder_or_in_capitals_are_used(self):
        self.use_vectors("math/isqrt")
        for name in ("linked/a.json", "vectors/B.JSON", "vectors/.hidden.json"):
            self.write(name, json.dumps({"format": 1, "layer": "math", "groups": [
                {"id": "math/" + name, "purpose": "", "clauses": ["math.isqrt"],
                 "cases": [{"op": "math.isqrt", "args": ["4"], "ok": "3"}]}]}))
        (self.folder / "vectors/more").symlink_to("../linked")
        (self.folder / "vectors/loop").symlink_to(".")
        report = json.loads(self.actionnet(*CERTIFY, "--json", "-", status=1))
        self.assertEqual(report["totals"]["failed"], 3)

    def test_a_dangling_link_is_named(self):
        self.use_vectors("math/isqrt")
        (self.folder / "vectors/more").symlink_to("../gone")
        self.assertIn("vectors/more: this link leads nowhere", self.said_by(*CERTIFY, status=2))

    def test_generate_checks_scenarios_in_capitals_and_orphans(self):
        self.write("scenes/a.toml", DROP)
        self.actionnet("generate", "scenes", "--out", "golden")
        self.write("scenes/b.TOML", DROP)
        self.assertIn("b.json", self.actionnet("generate", "scenes", "--out", "golden", "--check",
                                               status=1))
        self.actionnet("generate", "scenes", "--out", "golden")
        self.actionnet("generate", "scenes", "--out", "golden", "--check")
        (self.folder / "scenes/b.TOML").unlink()
        for source in ("scenes", "scenes/a.toml"):
            self.assertIn("nothing here generates golden/shapes/b.json",
                          self.actionnet("generate", source, "--out", "golden", "--check",
                                         status=1))

    def test_each_filter_must_match(self):
        self.use_vectors("math/isqrt", "physics/flight")
        for more in (["--filter", "flihgt"], ["--filter", "flight", "--layer", "math"]):
            self.assertIn(f"--filter {more[1]}: it matches no case",
                          self.said_by(*CERTIFY, "--filter", "isqrt", *more, status=2))

    def test_a_misspelt_layer_in_hello_is_named(self):
        port = ("--", "sh", "-c", f"{ADAPTER} | sed -u '1s/\"rooms\"/\"room\"/'")
        for command in (["certify"], ["fuzz", "port", "--rounds", 1]):
            self.assertIn('"room", which this kit does not have; did you mean "rooms"?',
                          self.said_by(*command, *port, status=3))
        self.assertIn("Not run: math,", self.actionnet("certify", "--layer", "tuning", *port))


class Ports(Workbench):
    def setUp(self):
        super().setUp()
        self.use_vectors("math/isqrt")

    def test_what_a_port_prints_and_how_it_ends_are_shown(self):
        said = self.said_by(*CERTIFY, "--", "sh", "-c",
                            f"echo runtime error >&2; {ADAPTER}; exit 23", status=0)
        self.assertRegex(said, "standard error ends:\nruntime error\n.* exited with status 23")

    def test_the_kits_own_suspension_is_not_the_ports_delay(self):
        port = f"sleep 0.2; kill -STOP $PPID; sleep 3; kill -CONT $PPID; sleep 0.1; exec {ADAPTER}"
        self.actionnet(*CERTIFY, "--timeout", 2.5, "--", "sh", "-c", port)

    def test_with_no_port_a_list_of_failures_is_not_emptied(self):
        known = self.write("known.txt", "math/isqrt/*\n")
        self.assertIn("name the port", self.said_by(*CERTIFY, "--known-failures", known,
                                                    "--save-failures", known, status=2))

    def test_with_no_port_the_fuzzer_says_so(self):
        self.assertIn("No port was tested",
                      self.actionnet("fuzz", "port", "--layer", "math", "--rounds", 1))


class TheAction(Workbench):
    ACTION = ROOT / ".github/actions/certify"

    def run_action(self, **given):
        """As a runner does: only an input that is left out has its default."""
        text = (self.ACTION / "action.yml").read_text()
        inputs = {name: default.strip('"') for name, default in
                  re.findall(r"^  ([\w-]+):\n    description: .*\n    default: (.*)", text, re.M)}
        inputs |= given
        self.assertNotRegex(text, r"if: .*inputs")
        variables = {variable: inputs[name] for variable, name in
                     re.findall(r"(\w+): \$\{\{ inputs\.([\w-]+)", text)}
        variables |= {"GITHUB_STEP_SUMMARY": "summary", "GITHUB_OUTPUT": "output",
                      "PATH": f"{BIN}:{os.environ['PATH']}"}
        return subprocess.run([self.ACTION / "certify"], cwd=self.folder, env=variables, text=True,
                              capture_output=True, timeout=300)

    def test_an_unset_variable_is_an_error_and_leaves_no_old_report(self):
        for given, name in (({"port": ""}, "port"), ({"answers": " "}, "answers"),
                            ({"port": str(ADAPTER), "vectors": ""}, "vectors"),
                            ({"layers": "math"}, "port")):
            with self.subTest(given):
                passed = self.run_action(port=str(ADAPTER), layers="tuning")
                self.assertEqual(passed.returncode, 0, passed.stdout + passed.stderr)
                done = self.run_action(**given)
                self.assertEqual(done.returncode, 2)
                self.assertIn(f"`{name}`", done.stdout)
                self.assertFalse((self.folder / "actionnet-reports/report.json").exists())

    def test_a_name_needs_a_port_and_may_have_a_folder(self):
        self.assertEqual(self.run_action(name="linux").returncode, 2)
        done = self.run_action(port=str(ADAPTER), layers="tuning", name="ports/linux")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_it_replaces_no_other_text(self):
        notes = self.write("actionnet-reports/report.txt", "notes")
        self.assertEqual(self.run_action(port=str(ADAPTER)).returncode, 2)
        self.assertEqual((self.folder / notes).read_text(), "notes")

    def test_with_no_input_it_certifies_nothing(self):
        self.assertEqual(self.run_action().returncode, 0)
        self.assertEqual((self.folder / "output").read_text(), "certified=false\n")


class Tables(Workbench):
    def setUp(self):
        super().setUp()
        self.use_vectors("math/isqrt", "physics/flight")
        self.actionnet(*CERTIFY, "--json", "full.json")

    def test_the_verdict_says_what_was_covered(self):
        self.actionnet(*CERTIFY, "--layer", "math", "--json", "math.json")
        self.assertRegex(self.actionnet("table", "math.json"),
                         r"1 of 1, for \d+ cases of math, on the vectors in vectors .* "
                         r"Not run: physics\.")
        self.assertIn("not for the same cases",
                      self.actionnet("table", "full.json", "math.json", status=1))

    def test_a_report_whose_keys_were_sorted_is_still_alike_and_still_a_report(self):
        self.use_vectors("world/head-on", "wire/" + min((ROOT / "vectors/v1/wire").iterdir()).stem)
        self.actionnet(*CERTIFY, "--json", "full.json")
        report = json.loads((self.folder / "full.json").read_text())
        self.actionnet("table", "full.json",
                       self.write("sorted.json", json.dumps(report, sort_keys=True)))
        self.actionnet(*CERTIFY, "--json", "sorted.json")

    def test_a_report_of_another_version_of_the_port_does_not_pass_as_alike(self):
        report = json.loads((self.folder / "full.json").read_text())
        report["port"]["version"] = "0.1"
        self.write("old.json", json.dumps(report))
        self.assertIn("not for the same version",
                      self.actionnet("table", "full.json", "old.json", status=1))
        self.assertIn("named twice", self.said_by("table", "full.json", "./full.json", status=2))

    def test_no_old_report_survives_a_run_that_fails_to_start(self):
        (self.folder / "link.json").symlink_to("target.json")
        slips = [["--layr", "math"], ["--"], ["--layer", ""], ["--timeout", "soon"],
                 ["--answers", "a", "--", "port"], ["--", "./absent"], []]
        for name in ("now.json", "link.json"):
            for slip in slips:
                with self.subTest(name=name, slip=slip):
                    shutil.copy(self.folder / "full.json", self.folder / name)
                    self.said_by(*CERTIFY, f"--json={name}", *slip,
                                 status=3 if "./absent" in slip else 2,
                                 env={} if slip else {"ACTIONNET_CODE_PATH": "sse"})
                    self.assertIn("no report", self.actionnet("table", name, status=1))

    def test_no_old_page_survives_either(self):
        for line in ("table full.json", "netsim --clients 1 --seconds 2"):
            self.actionnet(*line.split(), "--html", "page.html")
            self.said_by(*line.split(), "--html", "page.html", "--sead", status=2)
            self.assertFalse((self.folder / "page.html").exists())


class Matches(Workbench):
    NETSIM = ("netsim", "--clients", 2)
    MIX = ("mix", "--client", "reference")

    def test_an_unplayable_match_fails_unless_the_flag_allows_it(self):
        for command in (self.NETSIM, self.MIX, (*self.MIX, "--replication", "state")):
            with self.subTest(command):
                # Only the steady policy, which `mix` uses, fails at a round trip of 2 s.
                link = ("--loss", 25, "--burst", 20) if command == self.NETSIM else ("--rtt", 2000)
                slow = (*command, *link, "--seconds", 30)
                self.assertIn("unplayable", self.actionnet(*slow, status=1))
                self.actionnet(*slow, "--least-on-time", 0)
                self.actionnet(*slow, "--least-on-time", 85, status=1)
                self.actionnet(*command, "--rtt", 600, "--loss", 25, "--seconds", 30)

    def test_no_recovery_is_claimed_that_never_came(self):
        figures = json.loads(self.actionnet(*self.NETSIM, "--rtt-at", "2:4000", "--seconds", 20,
                                            "--json", status=1))
        self.assertNotIn("recovery_s", figures)
        self.assertIn("never recovered", figures["conclusion"])

    def test_a_blackout_that_is_recovered_from_is_no_failure(self):
        self.assertIn("on time again", self.actionnet(*self.NETSIM, "--blackout", "2:4",
                                                      "--seconds", 10))

    def test_a_seat_that_was_lost_is_a_failure(self):
        self.assertIn("its seat was gone", self.actionnet(
            *self.NETSIM, "--game", "tag", "--blackout", "4:75", "--seconds", 95,
            "--least-on-time", 0, status=1))

    def test_a_match_with_no_round_fails(self):
        self.assertIn("never played", self.actionnet("netsim", "--game", "tag", "--clients", 1,
                                                     "--seconds", 5, status=1))

    def test_a_corruption_that_is_not_noticed_fails(self):
        self.assertIn("1 corruption not noticed",
                      self.actionnet(*self.NETSIM, "--corrupt", 2.99, "--seconds", 3, status=1))

    def test_a_mix_that_compared_nothing_fails(self):
        tickless = self.write("tickless", f"{ADAPTER} | sed -u 's/\"tick\":/\"tik\":/'")
        self.assertIn("no tick that could be compared",
                      self.actionnet("mix", "--client", f"sh {tickless}", "--seconds", 5, status=1))

    def test_replays_with_no_tick_in_common_do_not_agree(self):
        self.actionnet("serve", "--port", 0, "--seconds", 0.001, "--seed", 1,
                       "--record", "0.replay")
        cut = (self.folder / "0.replay").read_bytes()
        # Down to the shortest that still has its first state.
        while b"ticks 0 to 0" not in subprocess.run(
                [BIN / "actionnet", "diff", "0.replay", "0.replay"], cwd=self.folder,
                capture_output=True).stdout:
            cut = cut[:-1]
            self.assertTrue(cut)
            (self.folder / "0.replay").write_bytes(cut)
        self.assertIn("Not compared", self.actionnet("diff", "0.replay", "0.replay", status=1))

    def test_a_fuzzer_that_is_stopped_short_fails(self):
        for flags in (["--rounds", 1_000_000], ["--seconds", 100]):
            fuzzer = self.start("fuzz", "port", "--layer", "math", *flags)
            self.await_line(fuzzer, "Fuzzing")
            fuzzer.terminate()
            self.assertIn("Not a pass: it was stopped", fuzzer.communicate()[0])
            self.assertEqual(fuzzer.returncode, 1)
        self.assertIn("Not a pass", self.actionnet("fuzz", "port", "--rounds", 1_000_000,
                                                   "--seconds", 0.1, status=1))


class Names(Workbench):
    def test_none_changes_the_direction_or_breaks_a_line_of_a_report(self):
        name = "a\u202eb\u2028c\u2066d\ne"
        self.write("n.toml", f"{DROP}name = {json.dumps(name)}\n")
        port = self.write("port.py", "import sys, subprocess\n"
                          f"for line in subprocess.Popen([{str(ADAPTER)!r}], stdout=-1).stdout:\n"
                          f"    line = line.decode().replace('\"actionnet-reference\"', "
                          f"{json.dumps(name)!r})\n"
                          "    print(line, end='', flush=True)\n")
        said = self.actionnet("run", "n.toml", "--record", "n.replay")
        self.assertIn("a?b?c?d e", said)
        as_json = self.actionnet("run", "n.toml", "--json")
        self.assertEqual(json.loads(as_json)["bodies"][0]["name"], name)
        said += as_json + self.actionnet("replay", "n.replay", "--html", "n.html")
        said += self.actionnet("certify", "--layer", "tuning", "--json", "r.json", "--html",
                               "r.html", "--", "python3", port)
        said += self.actionnet("table", "r.json") + self.said_by("run", name, status=2)
        for file in ("n.html", "r.json", "r.html"):
            said += (self.folder / file).read_text("utf-8")
        self.assertEqual(set(said) & set("\u202e\u2028\u2066"), set())


class Memory(Workbench):
    def within(self, megabytes, *arguments, status):
        if b"__asan_init" in (BIN / "actionnet").read_bytes():
            self.skipTest("AddressSanitizer cannot run under a limit on its address space")
        limit = (megabytes << 20, megabytes << 20)
        return self.said_by(*arguments, status=status,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))

    def test_bodies_on_one_spot_are_refused(self):
        for count in (1000, 4000):
            self.write("spot.toml", f"{DROP}grid = [{count}, 1]\nspacing = [0, 0]\n")
            for command in (["run"], ["synctest"], ["generate", "--out", "golden"]):
                self.assertIn("at tick 1, too many bodies overlap",
                              self.within(256, *command, "spot.toml", status=2))

    def test_a_long_vector_is_streamed(self):
        self.write("long.toml", DROP.replace("5", "250000"))
        self.within(96, "generate", "long.toml", "--out", "golden", status=0)
        self.assertGreater((self.folder / "golden/shapes/long.json").stat().st_size, 10_000_000)
        self.within(96, "generate", "long.toml", "--out", "golden", "--check", status=0)
        self.within(96, "certify", "--vectors", "golden", status=0)
