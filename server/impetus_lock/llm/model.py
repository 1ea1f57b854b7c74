"""Asking the configured model for a pydantic model. The libraries are loaded on first use."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from impetus_lock.remote.endpoint import Endpoint
from impetus_lock.remote.line import Line
from impetus_lock.remote.loading import Loaded
from impetus_lock.settings.model import ProviderSettings

if TYPE_CHECKING:
    from impetus_lock.llm.shaped import Asker, Messages, Shape

T = TypeVar("T")


class Model:
    def __init__(self, settings: ProviderSettings) -> None:
        self._settings = settings
        self._line = Line(Endpoint.of(settings))
        self._asker = Loaded(self._build)

    async def warm_up(self) -> None:
        await self._asker.get()

    async def ask(
        self, messages: "Messages", shape: "type[Shape]", accept: "Callable[[Shape], T]"
    ) -> T:
        """What ``accept`` makes of the answer, or ``ImpetusError``.

        If the answer is misshapen, or ``accept`` raises ``Unusable``, the model is asked once more.
        """
        asker = await self._asker.get()

        async def attempt(headers: dict[str, str]) -> T:
            return accept(await asker.ask(messages, shape, headers))

        return await self._line.call(attempt)

    def _build(self) -> "Asker":
        from impetus_lock.llm.shaped import Asker

        return Asker(self._settings)
