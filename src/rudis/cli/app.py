"""The entry point: it finds the command, and turns bad input into exit status 2."""

import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from rudis.base.errors import RudisError
from rudis.cli import commands
from rudis.cli.output import note

BAD_INPUT = 2


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rudis {version('rudis')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A referee and solver for two sword duels, Gladius and Ardor."""


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """Load only the command that is asked for, so that each starts quickly."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [name for name in names if name in arguments[:1]] or names:
        app.command(name)(import_module(f"{commands.__name__}.{name}").command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A name must not crash a narrow console.
    try:
        build_app(arguments)(arguments, prog_name="rudis")
    except RudisError as error:
        note(f"rudis: {error}")
        sys.exit(BAD_INPUT)
