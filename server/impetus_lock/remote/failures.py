"""The ways a call fails, each with its own message.

A message never quotes the other side, whose errors may hold the key or the manuscript.
"""

import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from math import ceil, isfinite

from impetus_lock.remote.endpoint import Endpoint
from impetus_lock.text.language import ImpetusError, Phrase

_LONGEST_WAIT = 3600

_REFUSALS = {
    400: Phrase(
        "{url} did not understand the request (400). "
        "Check provider.model, or try another provider.outputMode.",
        "{url} 无法理解请求（400）。请检查 provider.model，或换一种 provider.outputMode。",
    ),
    401: Phrase(
        "{url} did not accept the key (401). Put the right one in IMPETUS_API_KEY.",
        "{url} 不接受此密钥（401）。请在 IMPETUS_API_KEY 中填入正确的密钥。",
    ),
    402: Phrase(
        "{url} wants payment (402). Add credit to the key's account.",
        "{url} 要求付费（402）。请为此密钥的账户充值。",
    ),
    403: Phrase(
        "{url} does not allow this request (403). Check what the key may use.",
        "{url} 不允许此请求（403）。请检查此密钥的权限。",
    ),
    404: Phrase(
        "{url} has no such model or path (404). Check provider.model and provider.baseUrl; "
        "a model's address usually ends in /v1.",
        "{url} 上没有这个模型或路径（404）。请检查 provider.model 和 provider.baseUrl；"
        "模型的地址通常以 /v1 结尾。",
    ),
    422: Phrase(
        "{url} rejected the request's fields (422). "
        "Check provider.kind, or try another provider.outputMode.",
        "{url} 拒绝了请求中的字段（422）。请检查 provider.kind，或换一种 provider.outputMode。",
    ),
    429: Phrase(
        "{url} is limiting requests (429). Wait a little, or check the account's quota.",
        "{url} 正在限制请求（429）。请稍后再试，或检查账户的额度。",
    ),
}
_WAIT = Phrase(
    "{url} is limiting requests (429). Try again in {seconds} s.",
    "{url} 正在限制请求（429）。请在 {seconds} 秒后再试。",
)
_BROKEN = Phrase(
    "{url} has a fault of its own ({status}). Try again later.",
    "{url} 自身出现故障（{status}）。请稍后再试。",
)
_ODD_STATUS = Phrase(
    "{url} answered with status {status}. Check provider.baseUrl; redirects are not followed.",
    "{url} 返回了状态码 {status}。请检查 provider.baseUrl；重定向不会被跟随。",
)
_TIMED_OUT = Phrase(
    "{url} did not answer within {seconds:g} s. Try again, or raise provider.timeoutSeconds.",
    "{url} 在 {seconds:g} 秒内没有响应。请重试，或调大 provider.timeoutSeconds。",
)
_UNREACHABLE = Phrase(
    "{url} cannot be reached. Check that it is running, the network, and provider.baseUrl.",
    "AI 暂时无法连接（{url}）。请检查它是否在运行、网络是否正常，以及 provider.baseUrl。",
)
_UNINTELLIGIBLE = Phrase(
    "The reply of {url} could not be read ({kind}). Check provider.kind and provider.baseUrl.",
    "无法读取 {url} 的回复（{kind}）。请检查 provider.kind 和 provider.baseUrl。",
)
_UNUSABLE = Phrase(
    "The model's answer {flaw}, so it was not used. If this goes on, try a larger model.",
    "模型的回答{flaw}，因此未被采用。如果反复出现，请换一个更大的模型。",
)


class Throttled(ImpetusError):
    def __init__(self, endpoint: Endpoint, seconds: float | None) -> None:
        phrase = _REFUSALS[429] if seconds is None else _WAIT
        super().__init__(phrase.format(url=endpoint.url, seconds=ceil(seconds or 0)))
        self.seconds = seconds
        """How long the other side asked to be left alone, if it said."""


class Unusable(ImpetusError):
    """An answer came, and a second asking may bring a better one."""

    def __init__(self, flaw: Phrase) -> None:
        super().__init__(_UNUSABLE.format(flaw=flaw))


def refused(endpoint: Endpoint, status: int, headers: Mapping[str, str]) -> ImpetusError:
    if status == 429:
        return Throttled(endpoint, _seconds_until(headers.get("retry-after", "")))
    phrase = _REFUSALS.get(status, _BROKEN if status >= 500 else _ODD_STATUS)
    return ImpetusError(phrase.format(url=endpoint.url, status=status))


def timed_out(endpoint: Endpoint) -> ImpetusError:
    return ImpetusError(_TIMED_OUT.format(url=endpoint.url, seconds=endpoint.seconds))


def unreachable(endpoint: Endpoint) -> ImpetusError:
    return ImpetusError(_UNREACHABLE.format(url=endpoint.url))


def unintelligible(endpoint: Endpoint, cause: BaseException) -> ImpetusError:
    return ImpetusError(_UNINTELLIGIBLE.format(url=endpoint.url, kind=type(cause).__name__))


def _seconds_until(retry_after: str) -> float | None:
    """The header holds either seconds or a date."""
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return min(max(seconds, 0), _LONGEST_WAIT) if isfinite(seconds) else None
