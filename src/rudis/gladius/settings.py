"""The settings of Gladius, with their defaults and ranges."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictBool, model_validator

from rudis.base.schema import BadSetting, Settings, check_terms, whole

MAX_ATTACKS = 6
_RESERVED = ("forward", "stand", "retire", "guard", "yield")


def _distinct(moves: tuple[int, ...]) -> tuple[int, ...]:
    if not moves:
        raise ValueError("a list of at least one move, each from -3 to 3")
    return tuple(sorted(set(moves)))


Moves = Annotated[tuple[Annotated[int, *whole(-3, 3)], ...], AfterValidator(_distinct)]


class GladiusSettings(Settings):
    wounds_to_win: Annotated[int, *whole(1, 9)] = Field(
        default=1, description="wounds that end the bout"
    )
    lethal: StrictBool = Field(default=False, description="the story calls the last wound a kill")
    start_distance: Annotated[int, *whole(0, 20)] = Field(
        default=4, description="paces apart at first"
    )
    round_limit: Annotated[int, *whole(1, 1000)] = Field(
        default=30, description="rounds after which fewer wounds win"
    )
    moves: Moves = Field(default=(-1, 0, 1, 2), description="paces forward that may be ordered")
    opening_moves: Moves = Field(default=(0, 1, 2), description="the same, for round 1")
    attacks: dict[str, Annotated[int, *whole(0, 5)]] = Field(
        default={"blow": 0, "stab": 1, "lunge": 2},
        description="the distance at which each attack reaches",
    )

    @model_validator(mode="after")
    def _check_attacks(self) -> Self:
        if not 1 <= len(self.attacks) <= MAX_ATTACKS:
            raise BadSetting(
                ("attacks",),
                f"there are {len(self.attacks)} attacks, counting the standard ones",
                f"There must be 1 to {MAX_ATTACKS}.",
            )
        check_terms("attacks", self.attacks, _RESERVED)
        return self
