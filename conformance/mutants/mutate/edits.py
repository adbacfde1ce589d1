"""A change to one file of the reference."""

from dataclasses import dataclass

from .project import ROOT, ToolError

FOLDERS = ("reference/src/", "reference/include/actionnet/internal/",
           "reference/include/actionnet/")


@dataclass(frozen=True)
class Edit:
    file: str  # From the project's root.
    start: int  # In characters, like the next.
    end: int
    wrong: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.wrong + text[self.end:]

    def lines(self) -> range:
        """Those that it replaces, counted from 1."""
        text = source_of(self.file)
        return range(text.count("\n", 0, self.start) + 1, text.count("\n", 0, self.end) + 2)


def source_of(file: str) -> str:
    return (ROOT / file).read_text(encoding="utf-8")


def reference_file(name: str) -> str:
    """The path of "net/endpoint.cpp" or "math/angle.hpp", whether it is a source or a header."""
    for folder in FOLDERS:
        if (ROOT / folder / name).is_file():
            return folder + name
    raise ToolError(f"the reference has no file {name}")


def short_name(file: str) -> str:
    return next((file.removeprefix(one) for one in FOLDERS if file.startswith(one)), file)
