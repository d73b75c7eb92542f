import ast
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src/rudis"
LAYERS = [
    {"base"},
    {"gladius", "ardor"},
    {"bout"},
    {"analysis", "players", "post"},
    {"lab", "interop"},
    {"web"},
    {"cli"},
]


def imported_packages(package):
    for path in (SOURCE / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("rudis."):
                yield node.module.split(".")[1]


@pytest.mark.parametrize(
    "package", sorted(path.parent.name for path in SOURCE.glob("*/__init__.py"))
)
def test_imports_point_downward(package):
    level = next(number for number, layer in enumerate(LAYERS) if package in layer)
    assert set(imported_packages(package)) <= set().union(*LAYERS[: level + 1])
