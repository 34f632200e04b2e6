"""Runs a Python program once for each request: `serve.py [mutants] share|fork PROGRAM`.

`share` runs it in this interpreter with fresh globals and streams, and refuses
any program that could carry state from one run to the next. `fork` runs it in
a child. With `mutants` the program is a copy of mutants.py, and it is the
source inside it that counts.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import contextlib
import functools
import io
import os
import struct
import sys
from collections.abc import Callable
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # Runs in the globals that it is given.
    Program = Callable[[dict[str, Any]], None]

if sys.platform == "win32":
    REQUESTS = os.open(os.environ["BANRYE_REQUESTS"], os.O_RDONLY | os.O_BINARY)
    REPLIES = os.open(os.environ["BANRYE_REPLIES"], os.O_WRONLY | os.O_BINARY)
else:
    REQUESTS, REPLIES = 11, 12
# How a fresh interpreter's streams treat line ends.
NEWLINE = None if sys.platform == "win32" else "\n"
PEAK_UNITS_PER_KILOBYTE = 1024 if sys.platform == "darwin" else 1
READY, UNFIT, SIGNALLED = -1, -2, 256
ALL_OUTPUT = -1
MAX_REQUEST = 256
FLUSH_FAILED = 120
YIELDS = (ast.Yield, ast.YieldFrom)

# Modules with no state that a program changes by calling them.
STATELESS = frozenset(
    ["__future__", "array", "bisect", "collections", "copy", "dataclasses", "enum", "functools", "heapq"]
    + ["io", "itertools", "math", "operator", "pprint", "queue", "re", "string", "typing"]
)
# Modules whose only state is seeded again for each run.
RESEEDED = frozenset(["random"])
# The parts of stateful modules that are reset for each run, or cannot be changed.
PARTLY_SAFE = {
    "sys": frozenset(
        ["argv", "stdin", "stdout", "stderr", "exit", "maxsize", "setrecursionlimit", "getrecursionlimit"]
    ),
    "os": frozenset(["read", "write", "fstat"]),
}
REFLECTIVE = frozenset(
    ["setattr", "delattr", "getattr", "exec", "eval", "vars", "globals", "locals", "__import__", "__builtins__"]
)


def reply(code: int, kilobytes: int = 0) -> None:
    os.write(REPLIES, struct.pack("iii", code, kilobytes, ALL_OUTPUT))


def refuse(reason: str) -> None:
    os.write(2, f"\n{reason}\n".encode())
    reply(UNFIT)
    os.read(REQUESTS, 1)
    os._exit(0)


def imported_modules(tree: ast.AST) -> set[str]:
    names = {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    return names | {node.module or "." for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}


def risk_in(node: ast.AST, parent: ast.AST) -> str | None:
    """What this node does that could outlive a run."""
    if isinstance(node, ast.alias):
        if isinstance(parent, ast.Import) and node.name in PARTLY_SAFE and node.asname:
            return f"renames {node.name}"
        module = parent.module if isinstance(parent, ast.ImportFrom) else None
        if module in PARTLY_SAFE and node.name not in PARTLY_SAFE[module]:
            return f"uses {module}.{node.name}"
    elif isinstance(node, ast.Name):
        # PyPy closes a dropped file late, which could be during another run.
        if node.id in REFLECTIVE or (node.id == "open" and sys.implementation.name != "cpython"):
            return f"uses {node.id}"
        if node.id in PARTLY_SAFE and getattr(parent, "attr", None) not in PARTLY_SAFE[node.id]:
            return f"uses {node.id}.{getattr(parent, 'attr', '*')}"
    elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) not in ("self", "sys"):
        if not isinstance(node.ctx, ast.Load):
            return f"sets the attribute {node.attr}"
        if node.attr.startswith("_") and node.attr != "__init__":
            return f"uses {node.attr}"
    return None


def reason_not_to_share(tree: ast.AST) -> str | None:
    for module in sorted(imported_modules(tree) - STATELESS - RESEEDED - PARTLY_SAFE.keys()):
        return f"imports {module}"
    risks = (risk_in(node, parent) for parent in ast.walk(tree) for node in ast.iter_child_nodes(parent))
    return next(filter(None, risks), None)


def fresh_streams() -> None:
    reader = io.BufferedReader(io.FileIO(0, "r", closefd=False))
    out, err = (io.BufferedWriter(io.FileIO(number, "w", closefd=False)) for number in (1, 2))
    sys.stdin = io.TextIOWrapper(reader, "utf-8", newline=NEWLINE)
    sys.stdout = io.TextIOWrapper(out, "utf-8", newline=NEWLINE)
    sys.stderr = io.TextIOWrapper(err, "utf-8", "backslashreplace", newline=NEWLINE)


def runs_code_at_exit(tree: ast.AST) -> bool:
    """Finalizers run as an interpreter ends, in an order that only its real end can give."""
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        guarded = (node for node in ast.walk(function) if isinstance(node, (ast.Try, ast.With)))
        if function.name == "__del__" or any(isinstance(inner, YIELDS) for node in guarded for inner in ast.walk(node)):
            return True
    return False


def flush(*streams: object) -> bool:
    """False if output was lost, as it is when the program has closed the descriptor."""
    for stream in streams:
        try:
            stream.flush()  # type: ignore[attr-defined]
        except (AttributeError, ValueError):
            pass  # The program closed, detached or replaced the stream.
        except OSError:
            return False
    return True


def complain(message: str) -> int:
    with contextlib.suppress(OSError):
        os.write(2, f"{message}\n".encode(errors="replace"))
    return 1


def execute(program: Program, is_last: bool) -> int:
    """Runs the program as `__main__`, and returns its exit status."""
    main = ModuleType("__main__")
    main.__dict__.update(__file__=sys.argv[0], __builtins__=builtins)
    sys.modules["__main__"] = main
    stdout = sys.stdout
    status = 0
    try:
        program(main.__dict__)
    except SystemExit as leaving:
        if isinstance(leaving.code, int):
            status = leaving.code & 0xFF
        elif leaving.code is not None:
            status = complain(str(leaving.code))
    except BaseException as error:  # noqa: BLE001
        # As in a fresh process: only the traceback tells one bare `assert` from another.
        sys.__excepthook__(type(error), error, error.__traceback__)
        status = 1
    if is_last:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
    if not flush(sys.stdout, stdout):
        status = FLUSH_FAILED
    # Files that the program opened are flushed as their last references go.
    main.__dict__.clear()
    return status


def next_request() -> bool:
    """Waits for a request, and makes its words the program's arguments."""
    request = os.read(REQUESTS, MAX_REQUEST)
    sys.argv[1:] = request.decode().split()
    return bool(request)


def serve_shared(program: Program, modules: list[ModuleType]) -> None:
    originals = [(module.__dict__, dict(module.__dict__)) for module in [builtins, *modules]]
    descriptors = [os.dup(number) for number in range(3)]
    recursion_limit = sys.getrecursionlimit()
    reply(READY)
    while next_request():
        fresh_streams()
        for module in modules:
            if module.__name__ in RESEEDED:
                module.seed()
        status = execute(program, is_last=False)
        # `open(0)` closes the descriptor when it is dropped, so drop it first.
        sys.stdin = sys.stdout = sys.stderr = None
        for number, saved in enumerate(descriptors):
            os.dup2(saved, number)
        sys.setrecursionlimit(recursion_limit)
        if any(now != before for now, before in originals):
            refuse("the program changes a module")
        reply(status)


def serve_forked(program: Program) -> None:
    reply(READY)
    while next_request():
        child = os.fork()
        if child == 0:
            status = 1
            try:
                status = execute(program, is_last=True)
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        kilobytes = usage.ru_maxrss // PEAK_UNITS_PER_KILOBYTE
        reply(os.WEXITSTATUS(status) if os.WIFEXITED(status) else SIGNALLED + os.WTERMSIG(status), kilobytes)


def serve(mode: str, path: str, has_mutants: bool) -> None:
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    program: Program = functools.partial(exec, code)
    if has_mutants:
        holder: dict[str, Any] = {"__name__": "banrye_mutants"}
        program(holder)
        tree, program = holder["prepare"](is_shared=mode == "share")
    else:
        tree = ast.parse(source)
    modules = [__import__(name) for name in sorted(imported_modules(tree) & (STATELESS | RESEEDED))]
    if runs_code_at_exit(tree):
        refuse("the program has a __del__, or a yield inside try or with")
    elif mode == "fork":
        serve_forked(program)
    elif reason := reason_not_to_share(tree):
        refuse(f"the program {reason}")
    else:
        serve_shared(program, modules)


if __name__ == "__main__":
    # The program takes over `__main__`; this keeps our own globals alive.
    sys.modules["banrye_serve"] = sys.modules["__main__"]
    HAS_MUTANTS = sys.argv[1] == "mutants"
    # The program's own arguments may follow, and come again with each request.
    serve(sys.argv[1 + HAS_MUTANTS], sys.argv[2 + HAS_MUTANTS], HAS_MUTANTS)
