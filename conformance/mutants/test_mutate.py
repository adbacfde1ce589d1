import json
import unittest

from mutate.catalogue import SIGNATURES, locate, read_catalogue
from mutate.coverage import FileCoverage, Function, add_file
from mutate.edits import source_of
from mutate.mechanical import mutants_of, read_equivalents, shuffled
from mutate.operators import changes_to
from mutate.project import ROOT, ToolError
from mutate.specified import SpecifiedFile, lines_of

RANDOM = "reference/src/math/random.cpp"


def mutated(line, previous=""):
    return {(line[:c.start] + c.wrong + line[c.end:]).strip() for c in changes_to(line, previous)}


class Operators(unittest.TestCase):
    def test_each_kind_of_change_is_made_once(self):
        self.assertEqual(mutated("  if (!a && b < 9) return;"), {
            "if (a && b < 9) return;", "if (!a || b < 9) return;", "if (!a && b <= 9) return;",
            "if (!a && b < 10) return;", ";"})

    def test_text_comments_templates_and_assertions_are_left_alone(self):
        for line in ['  return "a + 1";  // b - 2', "  std::vector<int32_t> list;",
                     "  assert(a < 1);"]:
            self.assertEqual(mutated(line), set(), line)

    def test_a_number_with_separators_is_one_number(self):
        self.assertEqual(mutated("  return 1'000'000;"), {"return 1000001;"})

    def test_the_end_of_a_longer_statement_is_not_dropped(self):
        self.assertEqual(mutated("      call(a);", "  const int b ="), set())


class Samples(unittest.TestCase):
    def mutants(self, left_out=()):
        return list(mutants_of(SpecifiedFile(RANDOM, "math", frozenset(left_out)), FileCoverage()))

    def test_a_mutant_changes_its_line_and_no_other(self):
        text = source_of(RANDOM)
        self.assertGreater(len(self.mutants()), 20)
        for mutant in self.mutants():
            pairs = zip(text.split("\n"), mutant.edit.applied_to(text).split("\n"))
            self.assertEqual([(a.strip(), b.strip()) for a, b in pairs if a != b],
                             [(mutant.right, mutant.wrong)])

    def test_a_seed_keeps_its_order_when_other_mutants_go(self):
        fewer = shuffled(self.mutants(range(20)), 1)
        self.assertLess(len(fewer), len(self.mutants()))
        self.assertEqual([one for one in shuffled(self.mutants(), 1) if one in fewer], fewer)
        self.assertNotEqual(shuffled(fewer, 2), fewer)

    def test_every_equivalent_still_exists_and_has_a_reason(self):
        everywhere = FileCoverage([Function("", "", "", range(2000))])
        files = [str(path.relative_to(ROOT)) for path in ROOT.glob("reference/[si]*/**/*.?pp")
                 if "transport" not in path.parts]
        ids = {mutant.id for file in files
               for mutant in mutants_of(SpecifiedFile(file, "", frozenset()), everywhere)}
        for mutant, reason in read_equivalents().items():
            self.assertTrue(mutant in ids, mutant)
            self.assertGreater(len(reason), 10)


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
