"""The command line."""

import argparse
import sys

from .commands import catalogue_command, coverage_command
from .fuzzing import fuzz_command
from .project import ToolError
from .unseen import set_numbers, unseen_command


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("ci/mutants", description="Measure what the vectors catch.")
    commands = parser.add_subparsers(dest="command", required=True)
    coverage = commands.add_parser("coverage", help="the lines and branches that they run")
    coverage.add_argument("--lines", action="store_true", help="list the lines that none does")
    catalogue = commands.add_parser("catalogue", help="try the catalogued mistakes")
    catalogue.add_argument("ids", nargs="*", metavar="ID", help="only these")
    catalogue.add_argument("--sign", action="store_true",
                           help="write their wrong answers into signatures.json")
    unseen = commands.add_parser("unseen", help="try the mistakes made in the TypeScript port")
    unseen.add_argument("ids", nargs="*", metavar="ID", help="only these")
    unseen.add_argument("--set", type=int, choices=set_numbers(), default=set_numbers()[-1],
                        help="the newest by default")
    unseen.add_argument("--layer", action="append", default=[], help="certify only this layer")
    unseen.add_argument("--fuzz", action="store_true", help="with `fuzz port`, not `certify`")
    unseen.add_argument("--seed", type=int, default=1)
    fuzz = commands.add_parser("fuzz", help="try `actionnet fuzz port` on the catalogued mistakes")
    fuzz.add_argument("ids", nargs="*", metavar="ID", help="only these")
    fuzz.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    try:
        if arguments.command == "coverage":
            is_met = coverage_command(arguments.lines)
        elif arguments.command == "catalogue":
            is_met = catalogue_command(arguments.ids, arguments.sign)
        elif arguments.command == "fuzz":
            is_met = fuzz_command(arguments.seed, arguments.ids)
        else:
            is_met = unseen_command(arguments.set, arguments.ids, arguments.layer,
                                    arguments.seed if arguments.fuzz else None)
    except ToolError as error:
        print(f"ci/mutants: {error}", file=sys.stderr)
        return 2
    return 0 if is_met else 1


sys.exit(main())
