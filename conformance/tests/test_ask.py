"""`actionnet ask`: the reference's answers and its trace."""

import json
import re
import subprocess

from workbench import BIN, ROOT, Workbench

EXAMPLE = re.findall(r"(?ms)^```exchange\n.*?^```\n",
                     (ROOT / "conformance/spec/physics.md").read_text("utf-8"))[-1]
BOUNCE, _, TICK = re.findall(r"→ (.*)", EXAMPLE)
ANSWERS = re.findall(r"← (.*)", EXAMPLE)
DIVIDE = '{"op":"math.div_trunc","args":["-7","2"]}'


def request(op, *args):
    return json.dumps({"op": op, "args": args})


def world_of(*bodies, **settings):
    return {"settings": settings, "phase": 0, "bodies": bodies, "contacts": [], "overlaps": []}


def ball(number, x, y, **fields):
    return {"id": number, "shape": {"circle": 10000}, "position": [x, y]} | fields


class Asking(Workbench):
    def ask(self, *arguments, given=""):
        return self.output_of("actionnet", "ask", *arguments, given=given).splitlines()


class Trace(Asking):
    def test_it_has_the_values_of_the_worked_example_and_then_the_answer(self):
        lines = self.ask(BOUNCE)
        self.assertEqual(lines[-1], ANSWERS[0])
        for line in (
            "physics.sweep pair=4,5 stage=3: before=0 time=421109 m.separation=-8 c=5000",
            "physics.start-gaps pair=4,5 point=0 stage=3: closed=2008 gap=2000",
            "physics.impact pair=4,5 point=0 stage=4 round=1: overshoot=180000 end_speed=300000",
            "physics.solve-normal pair=4,5 stage=4 round=1 pass=1: "
            "a.X=0,0,0 b.X=0,300000,0 need0=450000 p0=450000",
        ):
            self.assertIn(line, lines)

    def test_a_whole_tick_has_its_nine_stages_in_order(self):
        stages = re.findall(r" stage=(\d)", "\n".join(self.ask(TICK)))
        self.assertEqual(stages, sorted(stages))
        self.assertEqual(set(stages), set("123456789"))

    def test_json_has_the_same_lines(self):
        lines = [json.loads(line) for line in self.ask(TICK, "--json")]
        self.assertEqual(len(lines), len(self.ask(TICK)))
        self.assertEqual(lines[-1], json.loads(ANSWERS[2]))
        self.assertIn({"clause": "physics.soft-pass", "pair": {"a": 4, "b": 5}, "stage": 5,
                       "substep": 0, "pass": "soft", "values": {"wanted": [0, 0]}}, lines)

    def test_it_can_be_restricted_or_left_out(self):
        world = world_of(ball(5, 0, 0), ball(6, 19000, 0), ball(7, 90000, 0))
        tick = request("physics.tick", world)

        def found(pattern, *flags):
            return {re.search(pattern, line)[0] for line in self.ask(tick, *flags)[:-1]}

        record = r"(body|pair)=\S+"
        self.assertEqual(found(record, "--body", 5), {"body=5", "pair=5,6"})
        self.assertEqual(found(record, "--pair", "6,5", "--body", 7), {"pair=5,6", "body=7"})
        self.assertEqual(found(r"stage=\d", "--stage", 2, "--stage", 9), {"stage=2", "stage=9"})
        self.assertEqual(found(r"\S+ \S+", "--clause", "physics.rows,physics.doze", "--body", 7),
                         {"physics.doze body=7"})
        self.assertEqual(self.ask(TICK, "--no-trace"), ANSWERS[2:])
        self.assertIn("the flags select none", self.said_by("ask", TICK, "--body", 9, status=0))

    def test_the_shortcuts_of_the_reference_leave_out_no_step(self):
        # Neither body bounces or overlaps, and one has no contact.
        world = world_of(ball(5, 50000, 90000), ball(6, 20000, 20000), size=[100000, 100000])
        trace = "\n".join(self.ask(request("physics.tick", world)))
        for start in ("physics.gravity body=6", "physics.impact pair=4,5", "physics.parting body=6",
                      "physics.substeps body=6 stage=5 substep=3",
                      "physics.solve-normal pair=4,5 stage=6 pass=4"):
            self.assertIn("\n" + start, trace)

    def test_a_body_is_traced_once_although_waking_launches_it_again(self):
        world = world_of(ball(5, 0, 0, drag=500), ball(6, 20000, 0, drag=500, asleep=True))
        lines = self.ask(request("physics.flight", world), "--clause", "physics.drag,physics.wake")
        self.assertEqual([line.split(" stage")[0] for line in lines[:-1]],
                         ["physics.drag body=5"] * 2 + ["physics.wake body=6"]
                         + ["physics.drag body=6"] * 2)

    def test_later_requests_use_earlier_handles_and_each_tick_is_numbered(self):
        lines = self.ask("--clause", "physics.finish", given="\n".join([
            request("world.create", "w", {}, "1", [ball(0, 0, 0, velocity=[60, 0])]),
            request("world.step", "w", [{}, {}])]))
        self.assertEqual(lines[3],
                         "physics.finish body=5 tick=2 stage=8: position=2,0 angle=0 idle=0")
        self.assertEqual(json.loads(lines[-1])["id"], 2)


class Input(Asking):
    def test_files_as_people_save_them_read_like_clean_ones(self):
        clean = f"{DIVIDE}\n{BOUNCE}\n"
        pretty = "".join(json.dumps(json.loads(one), indent=2) + "\n\n" for one in (DIVIDE, BOUNCE))
        expected = self.ask(given=clean)
        self.assertEqual(expected[0], '{"id":1,"ok":"-3"}')
        for data in (("\ufeff" + pretty.replace("\n", "\r\n")).encode(), pretty.encode("utf-16"),
                     clean.replace("\n", "\r").encode(), clean.strip().encode()):
            (self.folder / "saved.json").write_bytes(data)
            self.assertEqual(self.ask("saved.json"), expected)
            with open(self.folder / "saved.json", "rb") as file:
                piped = self.said_by("ask", "-", stdin=file, status=0)
            self.assertEqual(piped.splitlines(), expected)

    def test_an_exchange_can_be_pasted_from_the_specification(self):
        self.assertEqual(self.ask("--no-trace", given=EXAMPLE), ANSWERS)
        self.assertEqual(self.ask("--no-trace", "→ " + BOUNCE), ANSWERS[:1])
        self.assertEqual(self.ask("--requests", given=EXAMPLE), re.findall(r"→ (.*)", EXAMPLE))

    def test_each_request_is_answered_before_the_next_is_read(self):
        process = self.start("ask", stdin=subprocess.PIPE)
        print(DIVIDE, file=process.stdin, flush=True)
        self.assertEqual(process.stdout.readline(), '{"id":1,"ok":"-3"}\n')

    def test_an_error_that_the_specification_defines_is_an_answer(self):
        answer = json.loads(self.ask(request("math.div_trunc", "1", "0"))[0])
        self.assertEqual(answer["error"], "division_by_zero")

    def test_bad_input_is_refused_with_its_place_and_its_cause(self):
        for text, cause in (
            ("", "bad.json: it holds no request"),
            (f"{DIVIDE}\r\n\r\n{DIVIDE[:-1]}", "bad.json:3: the request that begins here"),
            ('{"op":"math.sin,\n"args":[]}', "a line break inside a string"),
            (DIVIDE[:-1], "has no closing brace"),
            ('{"op":"math.sin",}', "not valid JSON"),
            (f"\n[{DIVIDE}]", "bad.json:2: a request is a JSON object"),
            ("x", "but this is: x"),
            (ANSWERS[0], "this is an answer"),
            ("{“op”:“hello”}", "such as a curly quote"),
            (request("physics.body", ball(5, 0, 0, postion=[1, 2])), ": postion is unknown"),
            (request("physics.tick", world_of(ball(5, 0, 0), ball(6, 0.5, 0), ball(7, "x", 0))),
             "argument 1 has the wrong form: bodies[1].position is"),
            (request("world.apply", "w", {"spawn": {"body": {"shape": {"circle": "1"}}}}),
             "argument 2 has the wrong form: spawn.body.shape.circle is"),
            ('{"args":[]}', 'names its operation in "op"'),
            ('{"op":"math.sin","args":"1"}', '"args" must be a list'),
            ('{"id":"a","op":"hello"}', '"id" must be an integer'),
            (request("physics.soft-pass"), "did you mean physics.soft_pass?"),
            (request("math.sin"), "math.sin: it takes 1 argument"),
            (request("world.hash", "w"), "nothing of that kind has that handle"),
            ('{"a":' * 100 + "1" + "}" * 100, "nested"),
        ):
            with self.subTest(text):
                self.assertIn(cause, self.said_by("ask", self.write("bad.json", text), status=2))

    def test_bad_flags_are_refused(self):
        self.use_vectors("world/pyramid")
        case = ("--vectors", "vectors", "--case", "world/pyramid")
        for arguments, cause in (
            (("missing.jsonl",), "missing.jsonl: cannot read it"),
            ((TICK, "--pair", "4"), "such as 4,5"),
            ((TICK, "--clause", "physics.impakt"), "did you mean physics.impact?"),
            ((TICK, "--stage", 10), "from 1 to 9"),
            ((TICK, "--step", 1), "--step requires --case"),
            ((TICK, "--no-trace", "--body", 5), "excludes"),
            ((*case[:3], "pyramid"), "did you mean world/pyramid?"),
            ((*case, "--frame", 1), "choose one with --step"),
            ((*case, "--step", 99), "--step 99: the case has"),
            ((*case, "--step", 1, "--frame", 1), "is world.create, and runs 0 frames"),
            ((*case, "--step", 1, "--op", "physics.solve"), "there is no world before step 1"),
            ((*case, "--step", 2, "--op", "solve"), "the operations of the stages are"),
        ):
            with self.subTest(arguments):
                self.assertIn(cause, self.said_by("ask", *arguments, status=2))

    def test_only_a_games_own_command_knows_the_game(self):
        games = json.loads(self.output_of("sumo-kit", "ask", '{"op":"hello"}'))["ok"]["games"]
        sumo = next(game for game in games if game["name"] == "sumo")
        requests = request("rollback.start", "m", sumo, "1") + request("world.step", "m", [{}])
        self.assertIn('does not know the game "sumo"', self.said_by("ask", requests, status=2))
        self.assertIn(" tick=1 stage=1: ", self.output_of("sumo-kit", "ask", requests))


class Cases(Asking):
    def setUp(self):
        super().setUp()
        self.use_vectors("world/pyramid")
        self.case = ("--vectors", "vectors", "--case", "world/pyramid")

    def test_the_requests_of_a_case_give_the_same_answers_on_a_port(self):
        requests = "\n".join(self.ask(*self.case, "--requests"))
        self.assertEqual(self.output_of("actionnet-adapter", given=requests).splitlines(),
                         self.ask(*self.case, "--no-trace"))

    def test_one_frame_gives_the_same_hash_from_the_start_and_from_the_state_before(self):
        frame = (*self.case, "--step", 2, "--frame", 7, "--no-trace")
        ticks = json.loads(self.ask(*frame)[-1])["ok"]
        self.assertEqual(len(ticks), 7)
        self.assertEqual(json.loads(self.ask(*frame, "--from-state")[-1])["ok"], ticks[-1:])

    def test_a_long_trace_is_streamed_and_stops_when_its_reader_does(self):
        with subprocess.Popen([BIN / "actionnet", "ask", *self.case], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            self.await_line(process, "^physics.solve-normal .* tick=2 ")
            process.stdout.close()
            self.assertIn("cannot write to standard output", process.stderr.read())
