"""Prints a copy of a program that counts the blocks that it runs: `instrument.py PROGRAM`.

The first line is a comment that lists the source line of each site.
"""

from __future__ import annotations

import ast
import sys

# The program's statements take the place of `pass`.
FRAME = """
import os
_banrye_counts = [0] * {sites}
_banrye_left = [100_000]
def _banrye_hit(site):
    _banrye_counts[site] += 1
    _banrye_left[0] -= 1
    if _banrye_left[0] < 0:
        raise SystemExit
def _banrye_print(write=os.write):
    total = 100_000 - _banrye_left[0]
    words = [f"{{total}}{{'+' if _banrye_left[0] < 0 else ''}}"]
    site = 0
    for count in _banrye_counts:
        if count:
            words.append(f"{{site}}:{{count}}")
        site += 1
    write(1, ("\\nBANRYE_TRACE " + " ".join(words) + "\\n").encode())
try:
    pass
finally:
    _banrye_print()
"""


class Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.lines: list[int] = []

    def hit(self, node: ast.stmt | ast.expr) -> ast.expr:
        """A call that counts a new site, and gives None."""
        self.lines.append(node.lineno)
        return ast.parse(f"_banrye_hit({len(self.lines) - 1})", mode="eval").body

    def counted(self, node: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [self.hit(node), node])

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.BoolOp:
        self.generic_visit(node)
        node.values[1:] = map(self.counted, node.values[1:])
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.IfExp:
        self.generic_visit(node)
        node.body = self.counted(node.body)
        node.orelse = self.counted(node.orelse)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs.append(ast.UnaryOp(ast.Not(), self.hit(node.iter)))
        return node

    def with_sites(self, block: list[ast.stmt]) -> list[ast.stmt]:
        """Counts a block's start, and each place that a branch or a loop may never get to."""
        result: list[ast.stmt] = []
        starts_anew = True
        for statement in block:
            if starts_anew and not isinstance(statement, (ast.Global, ast.Nonlocal)):
                result.append(ast.Expr(self.hit(statement)))
                starts_anew = False
            result.append(statement)
            starts_anew |= isinstance(statement, (ast.If, ast.For, ast.While, ast.Try))
        return result

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for field, value in ast.iter_fields(node):
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                setattr(node, field, self.with_sites(value))
        return node


def instrumented(source: bytes) -> str:
    program = ast.parse(source)
    futures = [line for line in program.body if isinstance(line, ast.ImportFrom) and line.module == "__future__"]
    program.body = [line for line in program.body if line not in futures]
    instrumenter = Instrumenter()
    instrumenter.visit(program)
    frame = ast.parse(FRAME.format(sites=len(instrumenter.lines)))
    guard = frame.body[-1]
    assert isinstance(guard, ast.Try)
    guard.body = program.body or guard.body
    frame.body[:0] = futures
    return f"# {' '.join(map(str, instrumenter.lines))}\n{ast.unparse(frame)}\n"


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:
        sys.stdout.buffer.write(instrumented(file.read()).encode())
