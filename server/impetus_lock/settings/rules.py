"""What each setting accepts.

These are pydantic's core schemas. Its full models would add a fifth to the server's memory.
"""

from functools import partial
from typing import NamedTuple

from pydantic_core import SchemaValidator, core_schema

from impetus_lock.text.language import Phrase


class Rule(NamedTuple):
    schema: core_schema.CoreSchema
    expects: Phrase

    def check(self, value: object) -> object:
        """The value as the settings hold it, or ``ValueError``."""
        return SchemaValidator(self.schema).validate_python(value)


def _one_of(*choices: str) -> Rule:
    quoted = [f'"{choice}"' for choice in choices]
    expects = Phrase(" or ".join(quoted), " 或 ".join(quoted))
    return Rule(core_schema.literal_schema(list(choices)), expects)


_number = partial(core_schema.float_schema, strict=True, allow_inf_nan=False)
_text = partial(core_schema.str_schema, strict=True)

_SECONDS = Rule(
    _number(gt=0, le=86_400),
    Phrase("a number of seconds above 0 and at most 86400", "大于 0 且不超过 86400 的秒数"),
)
_CHANCE = Rule(_number(ge=0, le=1), Phrase("a number from 0 to 1", "0 到 1 之间的数"))
_SWITCH = Rule(core_schema.bool_schema(strict=True), Phrase("true or false", "true 或 false"))
_ADDRESS = Rule(
    _text(pattern=r"^(?i:https?)://[^\s/]\S*$"),
    Phrase("an address that starts with http:// or https://", "以 http:// 或 https:// 开头的地址"),
)

RULES = {
    "mode": Rule(
        _one_of("off", "muse").schema,
        Phrase(
            '"off" or "muse" (Loki is never a default: choose it on a document)',
            '"off" 或 "muse"（Loki 不能作为默认模式，请在文档上单独开启）',
        ),
    ),
    "exclude": Rule(
        core_schema.tuple_schema([_text()], variadic_item_index=0),
        Phrase('a list of globs such as ["notes/**"]', '通配符列表，例如 ["notes/**"]'),
    ),
    "language": _one_of("auto", "zh", "en"),
    "sound": _SWITCH,
    # Some editors send every number as a float.
    "awayAfter": Rule(
        core_schema.no_info_after_validator_function(
            int, _number(ge=0, le=1_000_000, multiple_of=1)
        ),
        Phrase("a whole number from 0 to 1000000", "0 到 1000000 之间的整数"),
    ),
    "dareChance": _CHANCE,
    "dismissAnswered": _SWITCH,
    "muse.idleSeconds": _SECONDS,
    "muse.stuckSeconds": _SECONDS,
    "muse.circles": _SWITCH,
    "loki.minSeconds": _SECONDS,
    "loki.maxSeconds": _SECONDS,
    "loki.deleteChance": _CHANCE,
    "loop.dayStartsAt": Rule(
        _number(ge=0, lt=24), Phrase("an hour from 0 to below 24", "不小于 0 且小于 24 的钟点")
    ),
    "loop.quietFocus": _SWITCH,
    "band.sensors": _SWITCH,
    "band.suggestEnergy": _SWITCH,
    "voice.enabled": _SWITCH,
    "voice.model": Rule(
        _text(pattern=r"\S"), Phrase("a model's name or folder", "模型的名称或所在文件夹")
    ),
    "voice.language": _one_of("auto", "zh", "en"),
    "voice.baseUrl": _ADDRESS,
    "provider.kind": _one_of("offline", "openai", "service"),
    "provider.baseUrl": _ADDRESS,
    "provider.model": Rule(_text(), Phrase("a model's name, in quotes", "带引号的模型名称")),
    "provider.timeoutSeconds": _SECONDS,
    "provider.fallback": _SWITCH,
    "provider.outputMode": _one_of("json_schema", "tools", "json", "md_json"),
    "provider.maxTokens": Rule(
        core_schema.no_info_after_validator_function(
            int, _number(ge=1, le=1_000_000, multiple_of=1)
        ),
        Phrase("a whole number from 1 to 1000000", "1 到 1000000 之间的整数"),
    ),
    "provider.museReads": _SWITCH,
}
