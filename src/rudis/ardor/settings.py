"""The settings of Ardor and the fighters' sheets, with their defaults and ranges."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictBool, StrictStr, model_validator

from rudis.ardor.ground import STARTS, WALL, Ground, parse_ground
from rudis.base.errors import RudisError, suggest
from rudis.base.game import Pair
from rudis.base.schema import BadSetting, Settings, check_terms, rate, whole
from rudis.base.text import MAX_NAME, clean_name, excerpt

MAX_MODIFIER = 20
MAX_TARGETS = 20
_RESERVED = ("engage", "strike", "hold", "parry", "block", "evade", "exposed", "drive", "heads")

Rate = Annotated[Decimal, *rate(0, 10)]
Score = Annotated[int, *whole(0, 100)]


def _name(name: str) -> str:
    try:
        return clean_name(name)
    except RudisError:
        raise ValueError(f"a name of 1 to {MAX_NAME} characters") from None


Name = Annotated[StrictStr, AfterValidator(_name)]


class Skills(Settings):
    engage: Score = Field(default=10, description="coins for an engagement")
    strike: Score = Field(default=10, description="coins for a strike")
    parry: Score = Field(default=10, description="coins for a parry")
    block: Score = Field(default=10, description="coins for a block")
    evade: Score = Field(default=10, description="coins for an evasion")


class Sheet(Settings):
    name: Name = Field(default="Red", description="what the fighter is called")
    ardor: Score = Field(default=10, description="full ardor, which is also the most momentum")
    vitality: Annotated[int, *whole(1, 1000)] = Field(
        default=12, description="trauma that ends the bout"
    )
    weapon: Name = Field(default="longsword", description="one of the rules' weapons")
    shield: StrictBool = Field(default=True, description="blocking needs one")
    skills: Skills = Field(default_factory=Skills, description="coins that each action flips")
    armor: dict[str, Score] = Field(
        default={"torso": 3, "shin": 0, "head": 3},
        description="taken off the force of a blow there",
    )


class Target(Settings):
    difficulty: Annotated[int, *whole(0, 20)] = Field(description="extra coins for the defender")
    severity: Annotated[int, *whole(1, 10)] = Field(description="multiplies the trauma")


class ArdorSettings(Settings):
    parry_momentum: Rate = Field(
        default=Decimal("0.5"), description="momentum for each point of a parry"
    )
    block_drain: Rate = Field(
        default=Decimal(1), description="ardor drained by each point of a block"
    )
    evade_recovery: Rate = Field(
        default=Decimal(2), description="ardor regained for each point evaded by"
    )
    rest_recovery: Annotated[int, *whole(0, 10)] = Field(
        default=1, description="ardor regained by a hold with no momentum"
    )
    standoff_holds: Annotated[int, *whole(4, 20)] = Field(
        default=6, description="idle holds in a row that make a draw"
    )
    ground: StrictStr = Field(default="", description="a map; empty for a level, endless field")
    targets: dict[str, Target] = Field(
        default_factory=lambda: {
            "torso": Target(difficulty=1, severity=1),
            "shin": Target(difficulty=2, severity=1),
            "head": Target(difficulty=3, severity=2),
        },
        description="where a strike may be aimed",
    )
    weapons: dict[Name, Annotated[int, *whole(1, 10)]] = Field(
        default={"dagger": 1, "gladius": 2, "longsword": 3},
        description="heft, which multiplies the margin",
    )
    footing: dict[str, Annotated[int, *whole(-MAX_MODIFIER, MAX_MODIFIER)]] = Field(
        default={".": 0, ",": -1, "~": -2, "^": 1},
        description="coins added on each sign of the map",
    )
    first: Sheet = Field(default_factory=Sheet, description="the first fighter's sheet")
    second: Sheet = Field(
        default_factory=lambda: Sheet(name="Blue"), description="the second fighter's sheet"
    )

    @property
    def sheets(self) -> Pair[Sheet]:
        return self.first, self.second

    @cached_property
    def map(self) -> Ground:
        return parse_ground(self.ground, self.footing)

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if not 1 <= len(self.targets) <= MAX_TARGETS:
            cause = f"there are {len(self.targets)} targets"
            raise BadSetting(("targets",), cause, f"There must be 1 to {MAX_TARGETS}.")
        check_terms("targets", self.targets, _RESERVED)
        for sign in self.footing:
            if len(sign) != 1 or sign in (*STARTS, WALL) or not sign.strip().isprintable():
                cause = f"'{excerpt(sign)}' cannot be a sign in [footing]"
                raise BadSetting(("footing", sign), cause, "Use one character, not 1, 2 or #.")
        for key, sheet in zip(("first", "second"), self.sheets, strict=True):
            if sheet.weapon not in self.weapons:
                cause = f"there is no weapon '{sheet.weapon}'"
                raise BadSetting((key, "weapon"), cause, suggest(sheet.weapon, self.weapons))
            for target in sheet.armor:
                if target not in self.targets:
                    cause = f"there is no target '{excerpt(target)}' for this armor"
                    raise BadSetting((key, "armor", target), cause, suggest(target, self.targets))
        _ = self.map
        return self
