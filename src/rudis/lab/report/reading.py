"""All that a report says about one version of the rules."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from rudis.analysis.ardor.solution import ArdorSolution
from rudis.analysis.gladius.solution import GladiusSolution
from rudis.analysis.results import Progress, quiet
from rudis.ardor.game import Ardor
from rudis.base.game import Ending, Game
from rudis.lab.ardor import charts as ardor_charts
from rudis.lab.ardor import findings as ardor_findings
from rudis.lab.ardor.usage import usage
from rudis.lab.ardor.variants import alike
from rudis.lab.charts.shapes import Chart, Table
from rudis.lab.finding import Finding, Kind
from rudis.lab.gladius import charts as gladius_charts
from rudis.lab.gladius import findings as gladius_findings
from rudis.lab.gladius.latitude import Latitude
from rudis.lab.report import charts, findings
from rudis.lab.report.study import Effort, Study, study


@dataclass
class Reading:
    """`charts` are by the section of the page."""

    label: str
    study: Study
    findings: list[Finding] = field(default_factory=list)
    charts: dict[str, list[Chart]] = field(default_factory=dict)
    mixes: dict[str, Table] = field(default_factory=dict)
    virtues: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        found, figures = self.study, ("value", "win", "draw", "loss", "mean_length")
        return {
            "game": found.game.name,
            "fighters": list(found.names),
            "findings": [asdict(finding) for finding in self.findings],
            **{key: getattr(found.solution, key) for key in (*figures, "exploitability", "states")},
            "points": [
                {"fighter": found.names[seat], "of": what, "worth": worth}
                for (seat, what), worth in found.worths.items()
            ],
            "scores": [
                {"player": player, "against": other, "score": score}
                for (player, other), score in found.scores.items()
            ],
            "left_out": found.gaps,
        }


def read(game: Game, label: str, effort: Effort, progress: Progress = quiet) -> Reading:
    reading = Reading(label, study(game, effort, progress))
    progress("Reading the solution", 0.0)
    own = list(_read_ardor(reading) if isinstance(game, Ardor) else _read_gladius(reading))
    stalemate = any(finding.kind is Kind.STALEMATE for finding in own)
    own += findings.find(reading.study, stalemate=stalemate)
    reading.findings = sorted(own, key=lambda finding: list(Kind).index(finding.kind))
    reading.virtues = list(findings.virtues(reading.study, {finding.kind for finding in own}))
    reading.charts["endings"] = list(charts.endings(reading.study))
    reading.charts["edges"] = [*charts.worths(reading.study), *charts.ladder(reading.study)]
    return reading


def _read_ardor(reading: Reading) -> Iterator[Finding]:
    found = reading.study
    solution, game = found.solution, found.game
    assert isinstance(solution, ArdorSolution) and isinstance(game, Ardor)
    uses = usage(solution)
    reading.charts["habits"] = list(ardor_charts.habits(solution, uses, found.names))
    reading.charts["play"] = list(ardor_charts.best_play(solution, found.names, alike=alike(game)))
    return ardor_findings.find(solution, uses, found.names, found.chance(Ending.STANDOFF))


def _read_gladius(reading: Reading) -> Iterator[Finding]:
    assert isinstance(reading.study.solution, GladiusSolution)
    latitude = Latitude(reading.study.solution)
    survey = latitude.survey()
    if not survey.complete:
        reading.study.surveyed = False
        reading.study.gaps.append(
            f"Best play can reach more than {survey.positions:,} positions, so the search for "
            "idle moves and attacks was cut short. Lower round_limit or wounds_to_win."
        )
    reading.charts["habits"] = list(gladius_charts.habits(latitude))
    reading.charts["play"] = list(gladius_charts.best_play(latitude))
    reading.mixes = gladius_charts.mixes(latitude)
    return gladius_findings.find(latitude, survey)
