"""Which provider the settings name."""

from impetus_lock.provoke.provider import Provider
from impetus_lock.settings.model import ProviderSettings
from impetus_lock.store.home import Home
from impetus_lock.text.language import ImpetusError, Phrase

_UNAVAILABLE = Phrase(
    'This version has no "{kind}" provider. Set provider.kind to "offline".',
    '此版本没有 "{kind}" 提供方。请把 provider.kind 设为 "offline"。',
)


def provider_for(home: Home, settings: ProviderSettings) -> Provider:
    if settings.kind != "offline" and not settings.fallback:
        raise ImpetusError(_UNAVAILABLE.format(kind=settings.kind))

    from impetus_lock.provoke.offline import OfflineProvider

    return OfflineProvider(home.decks)
