"""From the libraries' exceptions, whose texts quote the manuscript, to friendly ones."""

from collections.abc import Iterator
from contextlib import contextmanager

import openai
from instructor.core import IncompleteOutputException, InstructorRetryException

from impetus_lock.remote import failures
from impetus_lock.remote.endpoint import Endpoint
from impetus_lock.text.language import ImpetusError, Phrase

_TOO_LONG = Phrase(
    "was cut off at the limit of provider.maxTokens", "在 provider.maxTokens 的上限处被截断"
)
_MISSHAPEN = Phrase(
    "was not in the form that provider.outputMode asks for", "不符合 provider.outputMode 要求的格式"
)


@contextmanager
def explained(endpoint: Endpoint) -> Iterator[None]:
    """Whatever is raised inside comes out as an ``ImpetusError`` that is safe to show and log."""
    try:
        yield
    except ImpetusError:
        raise
    except Exception as error:
        raise _explain(error, endpoint) from None


def _explain(error: BaseException, endpoint: Endpoint) -> ImpetusError:
    match error:
        case InstructorRetryException() if error.failed_attempts:
            return failures.Unusable(_MISSHAPEN)
        case InstructorRetryException() if error.__cause__:
            return _explain(error.__cause__, endpoint)
        case IncompleteOutputException():
            return failures.Unusable(_TOO_LONG)
        case openai.APIStatusError():
            return failures.refused(endpoint, error.status_code, error.response.headers)
        case openai.APITimeoutError():
            return failures.timed_out(endpoint)
        case openai.APIConnectionError():
            return failures.unreachable(endpoint)
    return failures.unintelligible(endpoint, error)
