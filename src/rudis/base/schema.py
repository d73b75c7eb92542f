"""The pieces from which each game declares its settings."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal, InvalidOperation
from typing import Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from rudis.base.errors import SettingsError
from rudis.base.text import excerpt
from rudis.base.words import NUMBERS, is_grammar, split_words

MAX_TERM = 24
_RATE_PLACES = 20
_TERM = re.compile(r"[^\W\d_][^\W_]*(?:[ _-][^\W\d_][^\W_]*)*")

Path = tuple[str, ...]


class Settings(BaseModel):
    """A validated, immutable table of settings."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def as_json(self) -> dict[str, Any]:
        """Every setting, with rates as exact decimal strings."""
        return self.model_dump(mode="json")


class BadSetting(SettingsError):
    """A fault found by looking at several settings, with the key that is to blame."""

    def __init__(self, path: Path, cause: str, mend: str) -> None:
        super().__init__(cause, mend)
        self.path = path


def whole(low: int, high: int) -> tuple[Any, ...]:
    """Annotations for a whole number in a range."""

    def check(value: object) -> int:
        if _is_number(value):
            number = Decimal(str(value))
            if number.is_finite() and low <= number <= high and number == int(number):
                return int(number)
        raise ValueError(f"a whole number from {low} to {high}")

    return Field(ge=low, le=high), BeforeValidator(check)


def rate(low: int, high: int) -> tuple[Any, ...]:
    """Annotations for an exact decimal in a range. A float counts as the digits that it prints."""

    def check(value: object) -> Decimal:
        try:
            number = Decimal(str(value))
            if low <= number <= high and number == round(number, _RATE_PLACES):
                return Decimal(f"{abs(number).normalize():f}")
        except InvalidOperation:
            pass
        raise ValueError(f"a number from {low} to {high}, with at most {_RATE_PLACES} decimals")

    return Field(ge=low, le=high), BeforeValidator(check)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def check_terms(table: str, terms: Iterable[str], reserved: Collection[str]) -> None:
    """Refuse a name for an attack or a target that no order could say unmistakably."""
    seen: dict[tuple[str, ...], str] = {}
    for term in terms:
        path, words = (table, term), tuple(split_words(term))
        if len(term) > MAX_TERM or not _TERM.fullmatch(term):
            raise BadSetting(
                path,
                f"'{excerpt(term, 30)}' cannot be a name in [{table}]",
                f"Use words that start with a letter, {MAX_TERM} characters at most.",
            )
        if words[0] in reserved or any(word in NUMBERS or is_grammar(word) for word in words):
            raise BadSetting(
                path, f"'{term}' already means something in an order", "Choose another name."
            )
        if words in seen:
            raise BadSetting(
                path, f"'{term}' and '{seen[words]}' read alike", f"Write it as {seen[words]}."
            )
        seen[words] = term
