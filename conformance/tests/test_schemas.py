"""The JSON Schemas accept what the kit and the reference write, and refuse what is wrong."""

import copy
import functools
import json
import re
import shlex
import subprocess
import unittest

from workbench import BIN, ROOT, Workbench

SPEC = ROOT / "conformance/spec"
SCHEMAS = SPEC / "schemas"
VALIDATOR = ROOT / "conformance/tests/schemas"
RELEASE_1 = ROOT / "conformance/tests/promises/release-1"
VECTOR_FILES = sorted((ROOT / "vectors/v1").rglob("*.json"))
LAYERS = {file.name.split(".")[0]: json.loads(file.read_text("utf-8"))
          for file in (SCHEMAS / "layers").iterdir()}
OPERATIONS = {op for layer in LAYERS.values() for op in layer["properties"]["op"]["enum"]}


def setUpModule():
    global validator
    if not (VALIDATOR / "node_modules").exists():
        raise unittest.SkipTest("Ajv is not installed; ci/test installs it if there is npm")
    validator = unittest.enterModuleContext(subprocess.Popen(
        ["node", VALIDATOR / "validate.js", SCHEMAS], stdin=subprocess.PIPE,
        stdout=subprocess.PIPE, encoding="utf-8"))


def faults_of(schema, **subject):
    """For each of `values`, or for the one `file`: what is wrong with it, or None."""
    name, mark, pointer = schema.partition("#")
    question = {"schema": f"{name}.schema.json{mark}{pointer}"} | subject
    print(json.dumps(question), file=validator.stdin, flush=True)
    return json.loads(validator.stdout.readline())


def definition_of(op):
    """An operation's schema, or that of the other operation to which it refers."""
    schema = LAYERS[op.split(".")[0]]["$defs"][op]
    return definition_of(schema["$ref"].rpartition("/")[2]) if "$ref" in schema else schema


def values_in(lines):
    return [json.loads(line) for line in lines.split("\n") if line]


def parts_of(value, path=()):
    """Each part of a JSON value, with its path. The first two items stand for a long list."""
    yield path, value
    if isinstance(value, dict):
        for key, part in value.items():
            yield from parts_of(part, (*path, key))
    elif isinstance(value, list):
        for index, part in enumerate(value if path == ("args",) else value[:2]):
            yield from parts_of(part, (*path, index))


def with_part(value, path, part):
    if not path:
        return part
    changed = copy.copy(value)
    changed[path[0]] = with_part(value[path[0]], path[1:], part)
    return changed


def without(record, key):
    return {name: value for name, value in record.items() if name != key}


def of_another_type(value):
    return 1 if isinstance(value, (str, bool)) else True


@functools.cache
def sample_steps():
    """Steps of the vectors that between them have each key of each operation."""
    samples = {}
    for file in VECTOR_FILES:
        for group in json.loads(file.read_text("utf-8"))["groups"]:
            for case in group["cases"]:
                for step in case if isinstance(case, list) else [case]:
                    step = without(step, "packets")
                    for path, _ in parts_of(step):
                        keys = [key for key in path if isinstance(key, str)]
                        samples.setdefault((step["op"], *keys), step)
    return list({id(step): step for step in samples.values()}.values())


def operations_in(chapter):
    """Those in the first column of a table of operations, or that a paragraph introduces."""
    tables = re.findall(r"^\| Operation \|.*\n((?:\|.*\n)+)", chapter, re.M)
    cells = re.findall(r"^\|([^|]*)", "".join(tables), re.M)
    cells += re.findall(r"\n\n(`\S+`) runs ", chapter)
    return set(re.findall(r"`(\w+\.\w+)`", "".join(cells)))


class SchemaTest(Workbench):
    def assert_valid(self, schema, values):
        self.assertTrue(values)
        faults = [f"{fault[:500]}: {json.dumps(value)[:500]}"
                  for value, fault in zip(values, faults_of(schema, values=values), strict=True)
                  if fault]
        if faults:
            self.fail(f"{schema} refuses {len(faults)} values:\n" + "\n".join(faults[:5]))

    def assert_refused(self, schema, values):
        self.assertTrue(values)
        passed = [json.dumps(value)[:500]
                  for value, fault in zip(values, faults_of(schema, values=values), strict=True)
                  if not fault]
        if passed:
            self.fail(f"{schema} accepts {len(passed)} values:\n" + "\n".join(passed[:5]))

    def assert_conversation_valid(self, requests, answers):
        self.assert_valid("request", requests)
        self.assert_valid("answer", answers)
        self.assert_valid("step", [request | answer
                                   for request, answer in zip(requests, answers, strict=True)])

    def answers_to(self, requests):
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        return values_in(self.output_of("actionnet-adapter", given=lines))


class Completeness(SchemaTest):
    def test_the_operations_are_those_of_the_specification(self):
        chapters = [file.read_text("utf-8") for file in SPEC.glob("*.md")]
        self.assertEqual(set().union(*map(operations_in, chapters)), OPERATIONS)

    def test_a_new_row_in_a_chapter_would_be_noticed(self):
        chapter = (SPEC / "math.md").read_text("utf-8")
        longer = chapter.replace("| `math.isqrt` |", "| `math.isqrt`, `math.icbrt` |")
        self.assertEqual(operations_in(longer) - OPERATIONS, {"math.icbrt"})

    def test_the_operations_are_those_of_the_reference(self):
        # An adapter cannot list its operations, so it is asked for each name in its source.
        [hello] = self.answers_to([{"id": 1, "op": "hello", "spec": 1}])
        self.assertEqual(set(hello["ok"]["layers"]), set(LAYERS))
        source = "".join(file.read_text("utf-8")
                         for file in (ROOT / "conformance/adapter").rglob("*.?pp"))
        words = set(re.findall(r'"(?:\w+\.)?(\w+)"', source))
        names = sorted(OPERATIONS | {f"{layer}.{word}" for layer in LAYERS for word in words})
        answers = self.answers_to({"id": 1, "op": name, "args": []} for name in names)
        self.assertEqual({name for name, answer in zip(names, answers, strict=True)
                          if answer.get("error") != "unsupported"}, OPERATIONS)

    def test_every_operation_has_a_sample_for_the_other_tests(self):
        self.assertEqual({step["op"] for step in sample_steps() if "ok" in step}, OPERATIONS)

    def test_the_list_of_errors_has_those_of_every_operation(self):
        named = {error for op in OPERATIONS
                 for error in definition_of(op)["properties"]["error"]["enum"]}
        common = json.loads((SCHEMAS / "common.schema.json").read_text("utf-8"))
        self.assertEqual(named, set(common["$defs"]["error"]["enum"]))

    def test_every_operation_cites_a_clause_and_every_cited_clause_exists(self):
        chapters = "".join(file.read_text("utf-8") for file in SPEC.glob("*.md"))
        clauses = set(re.findall(r"^### `([\w.-]+)`", chapters, re.M))
        for file in SCHEMAS.rglob("*.json"):
            cited = set(re.findall(r"\[(\w+\.[\w-]+)\]", file.read_text("utf-8")))
            self.assertEqual(cited - clauses, set(), file)
        for op in OPERATIONS:
            self.assertRegex(LAYERS[op.split(".")[0]]["$defs"][op]["description"], r"^\[\w+\.", op)

    def test_every_command_that_prints_json_has_a_schema(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.actionnet("--help"), re.M)
        commands += [f"fuzz {command}" for command in
                     re.findall(r"^  ([a-z]+)  ", self.actionnet("fuzz", "--help"), re.M)]
        printing = {command.replace(" ", "-") for command in commands
                    if re.search(r"^  --json", self.actionnet(*command.split(), "--help"), re.M)}
        self.assertIn("fuzz-port", printing)
        described = {file.name.split(".")[0] for file in (SCHEMAS / "reports").iterdir()}
        self.assertEqual(printing - described, set())


class Protocol(SchemaTest):
    def test_the_suites_requests_and_the_references_answers_are_valid(self):
        for layer in LAYERS:
            with self.subTest(layer):
                self.actionnet("certify", "--layer", layer, "--write-requests", "requests.jsonl")
                lines = (self.folder / "requests.jsonl").read_text("utf-8")
                answers = self.output_of("actionnet-adapter", given=lines)
                self.assert_conversation_valid(values_in(lines), values_in(answers))

    def test_the_fuzzers_requests_and_their_answers_are_valid(self):
        adapter = shlex.quote(str(BIN / "actionnet-adapter"))
        self.actionnet("fuzz", "port", "--seed", 1, "--rounds", 1, "--",
                       "sh", "-c", f"tee requests.jsonl | {adapter}")
        # The kit may end `tee` before it has copied the last line.
        lines = (self.folder / "requests.jsonl").read_text("utf-8").rpartition("\n")[0]
        requests = values_in(lines)
        self.assert_conversation_valid(requests, self.answers_to(requests))

    def test_the_specifications_examples_are_valid(self):
        chapters = "".join(file.read_text("utf-8") for file in SPEC.glob("*.md"))
        requests, answers = ([json.loads(line) for line in
                              re.findall(rf"^ *{arrow} (.*)", chapters, re.M)] for arrow in "→←")
        unknown = [request["op"] for request in requests].index("no.such_op")
        self.assert_refused("request", [requests.pop(unknown)])
        self.assert_valid("answer", [answers.pop(unknown)])
        self.assert_conversation_valid(requests, answers)

    def requests(self):
        return [{"id": 2, "op": step["op"], "args": step["args"]} for step in sample_steps()]

    def test_a_request_with_a_wrong_number_of_arguments_is_refused(self):
        self.assert_refused("request", [
            request | {"args": args} for request in self.requests()
            for args in (request["args"][:-1], request["args"] + request["args"][-1:])])

    def test_a_request_with_an_unknown_key_at_any_depth_is_refused(self):
        self.assert_refused("request", [
            with_part(request, path, part | {"unknown": 1}) for request in self.requests()
            for path, part in parts_of(request) if isinstance(part, dict)])

    def test_a_wrong_type_at_any_depth_is_refused(self):
        self.assert_refused("step", [
            with_part(step, path, of_another_type(part))
            for step in sample_steps() for path, part in parts_of(step)])

    def test_a_missing_field_is_refused_unless_it_may_be_omitted(self):
        settings = LAYERS["physics"]["$defs"]["settings"]["properties"].keys()
        frame = LAYERS["world"]["$defs"]["frame"]["properties"].keys()
        optional = {("world.step", "effects"), ("rollback.play", "effects"),
                    ("rooms.advance_playhead", "tick")}

        sparse = [LAYERS[layer]["$defs"][name]["properties"].keys() for layer, name in (
            ("shapes", "collider"), ("shapes", "outline"), ("joints", "joint"),
            ("character", "character"), ("character", "settings"))]
        added_by_revision_2 = {
            "collider_a", "collider_b", "piece_a", "piece_b", "rolling", "geometries", "joints",
            "joint_cache", "characters", "surface_speed", "rolling_resistance", "colliders",
            "parts", "character", "joint", "collider", "path"}

        def may_omit(op, record, key):
            if op.startswith(("shapes.", "joints.", "character.", "world.")) and (
                    key in added_by_revision_2 or any(record.keys() <= keys for keys in sparse)):
                return True
            is_body = "shape" in record and "path" not in record
            is_report = op == "net.advance" and "hash" in record
            return (is_body and key != "shape" or is_report or (op, key) in optional
                    or record.keys() <= settings or record.keys() <= frame)

        self.assert_refused("step", [
            with_part(step, path, without(part, key)) for step in sample_steps()
            for path, part in parts_of(step) if isinstance(part, dict)
            for key in part if not may_omit(step["op"], part, key)])

    def test_an_answer_may_have_extra_keys_at_any_depth(self):
        self.assert_valid("step", [
            with_part(step, path, part | {"extra": 1}) for step in sample_steps()
            for path, part in parts_of(step) if isinstance(part, dict) and "args" not in path[:1]])

    def test_an_error_of_another_operation_is_refused(self):
        steps = [without(request, "id") for request in self.requests()]
        self.assert_valid("step", [step | {"error": "unsupported"} for step in steps])
        self.assert_refused("step", [
            step | {"error": "desync" if step["op"].startswith("math.") else "overflow"}
            for step in steps])

    def test_a_decimal_string_is_checked_on_both_sides_of_its_range(self):
        for name, low, high in (("int64", -2**63, 2**63 - 1), ("int32", -2**31, 2**31 - 1),
                                ("uint32", 0, 2**32 - 1), ("component", 1 - 2**31, 2**31 - 1),
                                ("total", 1 - 2**48, 2**48 - 1), ("bits", 0, 62),
                                ("unit", -2**20, 2**20), ("rotated_component", -2**30, 2**30)):
            numbers = {end + sign * 10**power for end in (0, low, high) for sign in (-1, 0, 1)
                       for power in range(21)}
            schema = f"layers/math#/$defs/{name}"
            self.assert_valid(schema, [str(n) for n in numbers if low <= n <= high])
            self.assert_refused(schema, [str(n) for n in numbers if not low <= n <= high])
            self.assert_refused(schema, ["", "-0", "01", "+1", "1.0", " 1", 1])

    def test_a_value_outside_its_clause_is_refused(self):
        ball = {"shape": {"circle": 1000}}
        load = {"linear": [0, 0], "offset": [0, 0], "angular": 0}
        for op, good, bad in (
                ("math.random_seed", [str(2**64 - 1)], [str(2**64)]),
                ("math.sine_table", ["1024"], ["1025"]),
                ("physics.body", [ball | {"mass": 99}], [ball | {"mass": 2**31}]),
                ("physics.body", [ball], [{"shape": {"circle": 1000, "box": [1000, 1000]}}]),
                ("physics.force", [ball | {"mass": 100}, load], [ball | {"mass": 99}, load]),
                ("world.apply", ["w", {"despawn": {"id": 5}}], ["w", {"despawn": {"id": 5.5}}]),
                ("rollback.delay", ["p", 60], ["p", 61]),
                ("wire.decode", ["0a"], ["0A"]),
                ("wire.decode", [""], ["0"]),
                ("net.hold", ["n", {"buttons": 0, "axes": [0, 1]}],
                 ["n", {"buttons": 0, "axes": [1, 0]}])):
            self.assert_valid("request", [{"id": 2, "op": op, "args": good}])
            self.assert_refused("request", [{"id": 2, "op": op, "args": bad}])

    def test_a_wrong_envelope_is_refused(self):
        hello = {"id": 1, "op": "hello", "spec": 1}
        root = {"id": 2, "op": "math.isqrt", "args": ["4"]}
        self.assert_refused("request", [
            without(hello, "spec"), hello | {"args": []}, without(root, "id"), root | {"ok": "2"},
            root | {"id": 2**31}, root | {"op": "math.icbrt"}, root | {"op": "isqrt"}])
        self.assert_valid("answer", [{"id": 2, "error": "any_name", "message": "Why.", "more": 1}])
        self.assert_refused("answer", [{"id": 2}, {"ok": "2"}, {"id": 2, "error": 1},
                                       {"id": 2, "ok": "2", "error": "overflow"}])
        self.assert_valid("step", [hello | {"ok": {"name": "mine", "layers": []}},
                                   hello | {"spec": 2, "error": "any_name"}])
        self.assert_refused("step", [hello | {"ok": {"name": "mine"}},
                                     hello | {"ok": {"name": "mine", "layers": ["maths"]}}])

    def test_only_a_vector_may_have_part_of_a_report(self):
        step = next(step for step in sample_steps() if step["op"] == "net.advance")
        self.assert_valid("step", [step])
        self.assert_refused("step", [step | {"id": 2}])


class VectorFiles(SchemaTest):
    def test_every_vector_file_is_valid(self):
        self.assertTrue(VECTOR_FILES)
        for file in [*VECTOR_FILES, *(RELEASE_1 / "golden").rglob("*.json")]:
            with self.subTest(str(file.relative_to(ROOT))):
                self.assertEqual(faults_of("vector-file", file=str(file)), [None])

    def test_a_wrong_file_is_refused(self):
        root = {"op": "math.isqrt", "args": ["4"], "ok": "2"}
        advance = {"op": "net.advance", "args": ["n", {"from": 0, "every": 1, "count": 1}, []],
                   "ok": {}}
        group = {"id": "a", "purpose": "A test.", "clauses": ["math.isqrt"], "cases": [root]}
        file = {"format": 1, "layer": "math", "groups": [group]}

        def with_case(case):
            return file | {"groups": [group | {"cases": [case]}]}

        def with_rules(**rules):
            return with_case(advance | {"packets": rules})

        self.assert_valid("vector-file", [
            file, with_case([root, root]), with_rules(few=[{"packet": {}, "most": 1}]),
            with_rules(all=[{"pong": {"tick": {"between": [1, 2]}}}])])
        self.assert_refused("vector-file", [
            *(without(file, key) for key in file),
            *(file | {"groups": [without(group, key)]} for key in group),
            file | {"format": 2}, file | {"spec": 2}, file | {"layer": "maths"},
            with_case([]), with_case([root | {"ok": 2}]), with_case(root | {"id": 2}),
            with_case(root | {"error": "out_of_range"}), with_case(root | {"packets": {}}),
            with_rules(any=[]), with_rules(few=[{"packet": {}}]), with_rules(some=[{"pong": 1}]),
            with_rules(all=[{"pong": {"tick": {"between": [1]}}}])])


class Reports(SchemaTest):
    def check(self, name, report):
        """It is valid and may gain keys, but may not lose its verdict or change a type."""
        schema = f"reports/{name}"
        self.assert_valid(schema, [report])
        self.assert_valid(schema, [
            with_part(report, path, part | {"extra": 1}) for path, part in parts_of(report)
            if isinstance(part, dict) and path[-1:] != ("layers",)])
        [verdict] = report.keys() & {"passed", "certified", "hash"}
        self.assert_refused(schema, [without(report, verdict), report | {verdict: 1},
                                     report | {"bodies" if name == "run" else "failures": [{}]}])
        return report

    def report_of(self, name, *arguments, status=0):
        return self.check(name, json.loads(self.actionnet(*arguments, status=status)))

    def test_certify(self):
        self.check("certify", json.loads((RELEASE_1 / "report.json").read_text("utf-8")))
        self.report_of("certify", "certify", "--layer", "tuning", "--json", "-")

    def test_ask(self):
        lines = values_in(self.actionnet("ask", "--json", "--case", "physics/solve/colliding/1"))
        self.assertIn("pair", {key for line in lines for key in line})
        self.assert_valid("reports/ask", lines)
        self.assert_refused("reports/ask", [{"clause": "math.sin"}, {"id": 1}])

    def test_certify_with_each_kind_of_failure(self):
        self.use_vectors("math/isqrt")
        self.write("vectors/world.json", (RELEASE_1 / "golden/world/world.json").read_text())
        certify = ["certify", "--vectors", "vectors", "--json", "-"]
        verdicts = set()
        for fault in ("unquoted", "unsupported", "exit", "wrong-hash", "hang"):
            limits = ["--timeout", 1, "--max-failures", 1] if fault == "hang" else []
            report = self.report_of("certify", *certify, *limits, "--", BIN / "faulty-port", fault,
                                    status=1)
            verdicts |= {failure["verdict"] for failure in report["failures"]}
        report = self.report_of("certify", *certify, "--known-failures",
                                self.write("known.txt", "math/*\n"), status=1)
        verdicts |= {failure["verdict"] for failure in report["failures"]}
        self.assertEqual(verdicts,
                         {"passed", "failed", "unsupported", "crashed", "timed_out", "not_run"})

    def test_certify_with_a_known_mistake(self):
        report = self.report_of("certify", "certify", "--layer", "math", "--layer", "world",
                                "--json", "-", "--", BIN / "mutant-floor-division", status=1)
        self.assertTrue(any("body" in failure for failure in report["failures"]))

    def test_fuzz_port(self):
        fuzz = "fuzz port --layer math --seed 1 --rounds 1 --json".split()
        self.report_of("fuzz-port", *fuzz)
        report = self.report_of("fuzz-port", *fuzz, "--", BIN / "faulty-port", "unquoted", status=1)
        finding = self.folder / report["failures"][0]["file"]
        self.assertEqual(faults_of("vector-file", file=str(finding)), [None])

    def test_fuzz_port_that_is_stopped(self):
        fuzzer = self.start("fuzz", "port", "--layer", "math", "--json", stderr=subprocess.PIPE)
        self.assertIn("Fuzzing", fuzzer.stderr.readline())
        fuzzer.terminate()
        self.assertIn("unfinished", self.check("fuzz-port", json.loads(fuzzer.communicate()[0])))

    def test_fuzz_server_and_bot(self):
        # Their verdicts depend on the machine's load, so either one will do.
        _, address = self.serve()
        for name in ("bot", "fuzz-server"):
            command = self.start(*name.split("-"), address, "--seconds", 2, "--json",
                                 stderr=subprocess.DEVNULL)
            self.check(name, json.loads(command.communicate()[0]))

    def test_bot_that_never_plays(self):
        # A round of tag does not begin for one player.
        _, address = self.serve("--game", "tag")
        self.report_of("bot", "bot", address, "--seconds", 2, "--json", status=1)

    def test_fuzz_server_with_a_server_that_fails(self):
        server = self.enterContext(subprocess.Popen(
            [BIN / "faulty-server", "desync", "--port", "0", "--seconds", "120"],
            stdout=subprocess.PIPE, text=True))
        self.addCleanup(server.kill)
        address = self.await_line(server, r" on ([\d.:]+),")[1]
        report = self.report_of("fuzz-server", "fuzz", "server", address, "--seed", 1, "--seconds",
                                30, "--stall", 9, "--json", status=1)
        lines = values_in((self.folder / report["failures"][0]["file"]).read_text("utf-8"))
        self.assert_valid("reports/fuzz-server-packets", lines)
        self.assert_refused("reports/fuzz-server-packets", [without(lines[1], "packets")])

    def test_netsim(self):
        netsim = "netsim --clients 2 --seconds 15 --json".split()
        self.report_of("netsim", *netsim, "--game", "tag", "--runs", 2)
        self.assertIn("recovery_s", self.report_of("netsim", *netsim, "--blackout", "2:0.3",
                                                   "--least-on-time", 0))
        self.assertTrue(self.report_of("netsim", *netsim, "--replication", "inputs",
                                       "--corrupt", 2)["reports"])
        self.assertTrue(self.report_of("netsim", *netsim, "--loss", 100, status=1)["failures"])

    def test_mix(self):
        mix = "mix --seconds 2 --json --client".split()
        self.report_of("mix", *mix, "reference")
        wrong = shlex.join([str(BIN / "faulty-port"), "wrong-hash"])
        self.assertTrue(self.report_of("mix", *mix, wrong, status=1)["failures"])

    def test_run(self):
        self.report_of("run", "run", RELEASE_1 / "world.toml", "--json")
        self.assertIn("players", self.report_of("run", "run", RELEASE_1 / "match.toml", "--json"))
