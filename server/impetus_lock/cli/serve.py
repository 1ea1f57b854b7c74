"""``impetus serve``: the HTTP service, so that a class or a writing group can share one model."""

import asyncio
import logging
from argparse import ArgumentParser, Namespace

from impetus_lock.cli import console
from impetus_lock.cli.providers import bare_provider, configured, sample_request
from impetus_lock.remote.endpoint import SERVICE_PORT, is_loopback, secret
from impetus_lock.settings.model import Settings
from impetus_lock.store.home import Home
from impetus_lock.text.language import ImpetusError, Phrase

_TOKEN = "IMPETUS_SERVE_TOKEN"
_SHORTEST_TOKEN = 16

_PORT = Phrase("default %(default)s; 0 takes any free port", "默认 %(default)s；0 表示任选空闲端口")
_HOST = Phrase(
    f"default %(default)s; any address but loopback needs {_TOKEN}",
    f"默认 %(default)s；回环以外的地址需要设置 {_TOKEN}",
)
_RATE = Phrase(
    "requests a minute from one address, default %(default)s",
    "每个地址每分钟的请求数，默认 %(default)s",
)
_BAD_RATE = Phrase("--rate must be 1 or more.", "--rate 不能小于 1。")
_NO_TOKEN = Phrase(
    "Others could reach {host}, so it needs a token. Set {name} to {length} or more random "
    "characters, and give them to the writers as their IMPETUS_API_KEY.",
    "其他人也能访问 {host}，因此需要令牌。请把 {name} 设为至少 {length} 个随机字符，"
    "并让各位作者把它设为自己的 IMPETUS_API_KEY。",
)
_ITS_OWN_CLIENT = Phrase(
    'The service cannot answer from another service. Set provider.kind to "openai" or "offline" '
    "in {path}.",
    '服务不能再由另一个服务来回答。请在 {path} 中把 provider.kind 设为 "openai" 或 "offline"。',
)
_SERVING = Phrase(
    "Serving the {kind} provider at {url} (Ctrl+C stops it)",
    "正在 {url} 提供 {kind} 服务（按 Ctrl+C 停止）",
)


def configure(parser: ArgumentParser) -> None:
    add, local = parser.add_argument, console.local
    add("--port", metavar="N", type=int, default=SERVICE_PORT, help=local(_PORT))
    add("--host", metavar="ADDRESS", default="127.0.0.1", help=local(_HOST))
    add("--rate", metavar="N", type=int, default=60, help=local(_RATE))


def run(args: Namespace) -> int:
    if args.rate < 1:
        raise ImpetusError(_BAD_RATE)
    token = token_for(args.host)
    home = Home.locate()
    settings, complaints = configured(home)
    for complaint in complaints:
        console.warn(complaint)
    if settings.provider.kind == "service":
        raise ImpetusError(_ITS_OWN_CLIENT.format(path=home.config))
    logging.getLogger("impetus_lock").addHandler(logging.StreamHandler())
    asyncio.run(_serve(args, home, settings, token))
    return 0


def token_for(host: str) -> str:
    token = secret(_TOKEN)
    if len(token) < _SHORTEST_TOKEN and not is_loopback(host):
        raise ImpetusError(_NO_TOKEN.format(host=host, name=_TOKEN, length=_SHORTEST_TOKEN))
    return token


async def _serve(args: Namespace, home: Home, settings: Settings, token: str) -> None:
    from impetus_lock.api.listening import listen, server_for, url_of
    from impetus_lock.api.service import Service, Terms

    provider = bare_provider(home, settings.provider)
    terms = Terms(token, args.rate, console.language(), settings.loki.delete_chance)
    with listen(args.host, args.port) as listener:
        try:
            await provider.warm_up(sample_request(terms.language))
        except ImpetusError as error:
            if settings.provider.kind != "offline" and not settings.provider.fallback:
                raise
            console.warn(error.phrase)
        serving = _SERVING.format(kind=settings.provider.kind, url=url_of(listener))
        print(console.local(serving), flush=True)
        await server_for(Service(provider, terms, console.warn).app).serve([listener])
