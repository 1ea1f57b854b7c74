"""What each setting accepts. Importing this loads pydantic, which is too slow for start-up."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, StrictBool, StrictStr, TypeAdapter

from impetus_lock.text.language import Phrase


class Rule(NamedTuple):
    type: Any
    expects: Phrase

    def check(self, value: object) -> object:
        """The value as the settings hold it, or ``ValueError``."""
        return TypeAdapter(self.type).validate_python(value)


def _one_of(*choices: str) -> Rule:
    quoted = [f'"{choice}"' for choice in choices]
    return Rule(Literal[choices], Phrase(" or ".join(quoted), " 或 ".join(quoted)))


def _number(**bounds: Any) -> Any:
    return Annotated[float, Field(strict=True, allow_inf_nan=False, **bounds)]


_SECONDS = Rule(
    _number(gt=0, le=86_400),
    Phrase("a number of seconds above 0 and at most 86400", "大于 0 且不超过 86400 的秒数"),
)
_SWITCH = Rule(StrictBool, Phrase("true or false", "true 或 false"))

RULES = {
    "mode": Rule(
        Literal["off", "muse"],
        Phrase(
            '"off" or "muse" (Loki is never a default: choose it on a document)',
            '"off" 或 "muse"（Loki 不能作为默认模式，请在文档上单独开启）',
        ),
    ),
    "exclude": Rule(
        tuple[StrictStr, ...],
        Phrase('a list of globs such as ["notes/**"]', '通配符列表，例如 ["notes/**"]'),
    ),
    "language": _one_of("auto", "zh", "en"),
    "sound": _SWITCH,
    # Some editors send every number as a float.
    "awayAfter": Rule(
        Annotated[_number(ge=0, le=1_000_000, multiple_of=1), AfterValidator(int)],
        Phrase("a whole number from 0 to 1000000", "0 到 1000000 之间的整数"),
    ),
    "muse.idleSeconds": _SECONDS,
    "muse.stuckSeconds": _SECONDS,
    "loki.minSeconds": _SECONDS,
    "loki.maxSeconds": _SECONDS,
    "loki.deleteChance": Rule(
        _number(ge=0, le=1), Phrase("a number from 0 to 1", "0 到 1 之间的数")
    ),
    "provider.kind": _one_of("offline", "openai", "service"),
    "provider.baseUrl": Rule(
        Annotated[StrictStr, Field(pattern=r"^(?i:https?)://[^\s/]\S*$")],
        Phrase(
            "an address that starts with http:// or https://", "以 http:// 或 https:// 开头的地址"
        ),
    ),
    "provider.model": Rule(StrictStr, Phrase("a model's name, in quotes", "带引号的模型名称")),
    "provider.timeoutSeconds": _SECONDS,
    "provider.fallback": _SWITCH,
}
