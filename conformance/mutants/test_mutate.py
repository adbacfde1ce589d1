import json
import unittest

from mutate.catalogue import SIGNATURES, locate, read_catalogue
from mutate.coverage import FileCoverage, Function, add_file
from mutate.project import ToolError
from mutate.specified import lines_of


class Coverage(unittest.TestCase):
    def test_a_line_counts_as_run_if_any_unit_ran_it(self):
        covered = FileCoverage()
        for count in (1, 0):
            line = {"line_number": 1, "function_name": "f", "count": count,
                    "branches": [{"count": 0}]}
            function = {"name": "f", "demangled_name": "f()", "start_line": 1, "end_line": 1}
            add_file(covered, "unit", {"functions": [function], "lines": [line]})
        self.assertEqual((covered.lines, covered.branches), ({1: True}, {(1, 0): False}))

    def test_a_function_is_found_by_its_own_name_alone(self):
        names = ["n::Line::stats() const", "n::Line::stats_of(int)", "n::f(n::Line::stats<int>)"]
        covered = FileCoverage([Function("", "", n, range(i, i + 1)) for i, n in enumerate(names)])
        self.assertEqual(lines_of("Line::stats", covered), {0})


class Catalogue(unittest.TestCase):
    def test_every_mistake_applies_and_is_signed_in_its_present_words(self):
        signed = [(one["id"], one["says"], one["how"])
                  for one in json.loads(SIGNATURES.read_text("utf-8"))]
        self.assertEqual([(one.id, one.says, one.how) for one in read_catalogue()], signed)

    def test_an_edit_that_is_not_in_one_place_is_refused(self):
        for right in ("no such text", "return"):
            with self.assertRaisesRegex(ToolError, "needs this once in math/random.cpp"):
                locate("some-mistake", "math/random.cpp", right, "")
