"""Settings and scenes that several tests share."""

from tests.support.model_server import ModelServer
from tests.support.story import CHINESE_STORY, prose_of
from tests.vscode.support.window import Window

_WORDS = {"nihao": "你好", "shijie": "世界", "menhou": "门后", "huxi": "呼吸", "dengguang": "灯光"}


def use_provider(vscode: Window, model: ModelServer) -> None:
    provider = model.provider(timeoutSeconds=120)
    vscode.configure({f"impetus.provider.{key}": value for key, value in provider.items()})


def loki(delete_chance: float, seconds: float = 0.3, away_after: int = 1) -> dict[str, object]:
    """Loki strikes once and then takes the writer to be away, unless told otherwise."""
    return {
        "impetus.loki.minSeconds": seconds,
        "impetus.loki.maxSeconds": seconds,
        "impetus.loki.deleteChance": delete_chance,
        "impetus.awayAfter": away_after,
    }


def compose_under_fire(vscode: Window, strikes: int = 4) -> None:
    """Writes Chinese through the input method until Loki has struck, and checks every word."""
    vscode.open(CHINESE_STORY)
    vscode.configure(loki(delete_chance=0, seconds=0.3, away_after=0))
    vscode.set_mode("loki")
    written = CHINESE_STORY
    for _ in range(strikes):
        with vscode.until_a_lock_lands():
            for pinyin, word in _WORDS.items():
                vscode.spell(pinyin)
                vscode.commit(word)
                vscode.page.wait_for_timeout(60)
                written += word
    vscode.set_mode("off")
    text = vscode.text
    assert text.splitlines()[0] == prose_of(text) == written, text
