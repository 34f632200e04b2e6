"""Runs one mutant of a Python program. mod.rs describes the two files, and fills in HELD.

Each top-level statement is compiled apart, so a mutant costs only the compiling of its own.
"""

from __future__ import annotations
import __future__

import ast
import bisect
import contextlib
import json
import signal
import sys
import time
import warnings
from collections.abc import Callable
from types import CodeType, FrameType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Globals = dict[str, Any]

# The source, and for each mutant its span in bytes and its replacement.
HELD = "[]"
RUN, COVER, TIME = range(3)
OUT_OF_STEPS = 113
# Counting steps would slow every run down, so a timer of CPU time stands for them.
SECONDS_PER_STEP = 2e-8
TICK_SECONDS = 0.002
# Modules that take longer to import than a mutant takes to run, and do nothing by being imported.
SLOW_IMPORTS = frozenset(["numpy", "scipy", "networkx", "sortedcontainers", "decimal", "fractions", "statistics"])
NUMPY_TOTALS = frozenset(["sum", "prod", "cumsum", "cumprod", "dot", "convolve", "matmul"])
WRAPPING = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Pow: "pow", ast.MatMult: "matmul"}


class Mutants:
    def __init__(self, is_shared: bool) -> None:
        text, self.edits = json.loads(HELD)
        self.source: bytes = text.encode()
        self.tree = ast.parse(text)
        self.is_shared = is_shared
        self.flags = __future__.annotations.compiler_flag if "__future__ import annotations" in text else 0
        self.starts = self.statement_starts()
        self.ends = [*self.starts[1:], len(self.source)]
        self.parts = [self.compiled(self.source[start:end]) for start, end in zip(self.starts, self.ends)]
        self.last: tuple[int, list[CodeType]] = (0, self.parts)

    def statement_starts(self) -> list[int]:
        line_starts = [0]
        for line in self.source.splitlines(keepends=True):
            line_starts.append(line_starts[-1] + len(line))
        starts = [0]
        for before, statement in zip(self.tree.body, self.tree.body[1:]):
            first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
            # A mutant may join two `if`s into one.
            is_branch = isinstance(before, ast.If) and isinstance(statement, ast.If)
            if statement.col_offset == 0 and first > (before.end_lineno or first) and not is_branch:
                starts.append(line_starts[first - 1])
        return starts

    def compiled(self, text: bytes) -> CodeType:
        code: CodeType = compile(text.decode(), "<mutant>", "exec", self.flags, dont_inherit=True)
        return code

    def parts_of(self, number: int) -> list[CodeType]:
        if number == 0:
            return self.parts
        if number != self.last[0]:
            start, end, replacement = self.edits[number - 1]
            index = bisect.bisect_right(self.starts, start) - 1
            text = self.source[self.starts[index] : start] + replacement.encode() + self.source[end : self.ends[index]]
            self.last = (number, [*self.parts[:index], self.compiled(text), *self.parts[index + 1 :]])
        return self.last[1]

    def run(self, variables: Globals) -> None:
        with open("banrye-choice", "rb", buffering=0) as file:
            number, _, steps, mode = map(int, file.read().split())
        if mode != RUN:
            Profiler(mode == TIME).run(self.tree, variables)
            return
        try:
            parts = self.parts_of(number)
            set_timer(steps * SECONDS_PER_STEP)
            for part in parts:
                exec(part, variables)  # noqa: S102
        except Exception:  # noqa: BLE001
            # A traceback takes longer to print than most runs take.
            raise SystemExit(1) from None
        finally:
            # Elsewhere the timer goes on, for any thread that the program has started.
            if self.is_shared:
                set_timer(0)


def set_timer(seconds: float) -> None:
    """Windows has no such timer, and leaves a loop to the time limit."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)


def stop(_number: int, _frame: FrameType | None) -> None:
    raise SystemExit(OUT_OF_STEPS)


def type_name(value: object, depth: int = 0) -> str:
    """As C++ would write it, such as `list<int>`."""
    if isinstance(value, (list, tuple, dict)):
        first = next(iter(value.values() if isinstance(value, dict) else value), None)
        return f"list<{type_name(first, depth + 1) if depth < 4 else 'unknown'}>"
    name = type(value).__name__
    # Either stands in for a value that is yet to come.
    if value is None or (isinstance(value, float) and abs(value) == float("inf")):
        return "unknown"
    return "list<unknown>" if name in ("ndarray", "deque", "set", "range") else name.rstrip("0123456789")


class Profiler(ast.NodeTransformer):
    """Runs a copy of the program that tells of its lines, its types and its overflows."""

    def __init__(self, is_timed: bool) -> None:
        self.is_timed = is_timed
        self.has_numpy = False
        self.file = open("banrye-profile", "w", buffering=1, encoding="utf-8")  # noqa: SIM115
        self.written: set[str] = set()
        self.skipped: set[int] = set()
        self.last_line, self.last_tick = 0, time.perf_counter()

    def run(self, tree: ast.Module, variables: Globals) -> None:
        self.has_numpy = "numpy" in imported_packages(tree) and not self.is_timed
        code = compile(ast.fix_missing_locations(self.visit(tree)), "<profiled>", "exec", dont_inherit=True)
        variables.update(banrye_skipped=self.skipped, banrye_at=self.at, banrye_checked=self.checked)
        exec(code, variables)  # noqa: S102

    def write(self, record: str) -> None:
        if record not in self.written:
            self.written.add(record)
            self.file.write(record + "\n")

    def at(self, line: int) -> None:
        if self.is_timed:
            now = time.perf_counter()
            if now - self.last_tick > TICK_SECONDS:
                self.file.write(f"time {self.last_line} {int((now - self.last_tick) * 1e6)}\n")
                self.last_tick = now
            self.last_line = line
            return
        self.skipped.add(line)
        self.write(f"ran {line}")
        for name, value in list(sys._getframe(1).f_locals.items()):
            self.write(f"type {name} {type_name(value)}")

    def checked(self, line: int, work: Callable[..., Any] | str, *operands: Any, **options: Any) -> Any:
        """Does `work`, and again in reals if it gave numpy's integers, which wrap round in silence."""
        import operator

        function = getattr(operator, work) if isinstance(work, str) else work
        result = function(*operands, **options)
        if getattr(getattr(result, "dtype", None), "kind", "") in ("i", "u"):
            with contextlib.suppress(Exception):
                real = [part.astype(float) if hasattr(part, "astype") else part for part in operands]
                owner = getattr(function, "__self__", None)
                again = getattr(owner.astype(float), function.__name__) if hasattr(owner, "astype") else function  # type: ignore[union-attr]
                exact = again(*real, **{name: value for name, value in options.items() if name == "axis"})
                if (abs(exact - result) > 100 + abs(exact) / 1e6).any():
                    self.write(f"overflow {line}")
        return result

    def checking(self, node: ast.expr | ast.stmt, work: ast.expr, *operands: ast.expr) -> ast.Call:
        return ast.Call(ast.Name("banrye_checked", ast.Load()), [ast.Constant(node.lineno), work, *operands], [])

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = WRAPPING.get(type(node.op))
        return self.checking(node, ast.Constant(name), node.left, node.right) if name and self.has_numpy else node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """The check comes first, and so only where working out both sides twice changes nothing."""
        self.generic_visit(node)
        name = WRAPPING.get(type(node.op))
        calls = (inner.func for inner in ast.walk(node) if isinstance(inner, ast.Call))
        if not name or not self.has_numpy or any(getattr(call, "id", "") != "banrye_checked" for call in calls):
            return [node]
        target = ast.parse(ast.unparse(node.target), mode="eval").body
        guard = ast.parse(f"hasattr({ast.unparse(target)}, 'dtype')", mode="eval").body
        check = ast.BoolOp(ast.And(), [guard, self.checking(node, ast.Constant(name), target, node.value)])
        return [ast.copy_location(ast.Expr(check), node), node]

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        if not self.has_numpy or getattr(node.func, "attr", getattr(node.func, "id", "")) not in NUMPY_TOTALS:
            return node
        call = self.checking(node, node.func, *node.args)
        call.keywords = node.keywords
        return call

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for field, block in ast.iter_fields(node):
            if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                setattr(node, field, [step for statement in block for step in self.told(statement)])
        return node

    def told(self, statement: ast.stmt) -> list[ast.stmt]:
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if is_text or isinstance(statement, ast.ImportFrom):
            return [statement]
        return [*ast.parse(f"{statement.lineno} in banrye_skipped or banrye_at({statement.lineno})").body, statement]


def imported_packages(tree: ast.Module) -> dict[str, list[str]]:
    """The modules that it imports, by their packages."""
    packages: dict[str, list[str]] = {}
    for node in ast.walk(tree):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for name in [node.module] if isinstance(node, ast.ImportFrom) and node.module else names:
            packages.setdefault(name.split(".")[0], []).append(name)
    return packages


def prepare(is_shared: bool) -> tuple[ast.Module, Callable[[Globals], None]]:
    warnings.simplefilter("ignore")
    mutants = Mutants(is_shared)
    if is_shared and sys.platform != "win32":
        signal.signal(signal.SIGPROF, stop)
    for package, modules in imported_packages(mutants.tree).items():
        for module in modules if package in SLOW_IMPORTS and not is_shared else []:
            with contextlib.suppress(ImportError):
                __import__(module)
    return mutants.tree, mutants.run


if __name__ == "__main__":
    # The program takes over `__main__`; this keeps our own globals alive.
    sys.modules["banrye_mutants"] = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    warnings.simplefilter("ignore")
    Mutants(is_shared=False).run(sys.modules["__main__"].__dict__)
