import pytest

from impetus_lock.band import phrases


def wear(desk, minutes, pulse, motion=20):
    for _ in range(minutes):
        desk.now += 60
        desk.wearer.sample(motion=motion)
        desk.wearer.sample(heart_rate=pulse)


def test_a_minute_of_readings_is_logged_as_their_mean(desk, watch):
    for change, pulse, confidence in ((0.01, 60, 95), (0.03, 70, 90), (0.02, 180, 20)):
        watch.do("sense", "accel", {"diff": change})
        watch.do("sense", "HRM", {"bpm": pulse, "confidence": confidence})
    watch.do("wait", 120_000)
    desk.settle()

    assert desk.logged("sample") == [{"motion": 20}, {"heart_rate": 65}]


def test_turning_the_sensors_off_reaches_the_watch(desk, watch):
    desk.configure("band", sensors=False)
    desk.settle()
    watch.do("sense", "accel", {"diff": 0.5})
    watch.do("wait", 60_000)

    assert watch.did["heart sensor"] == [True, False]
    assert desk.arriving == []


def test_a_low_battery_is_told_once_whoever_owns_the_band(desk, watch):
    for percent in (16, 15, 16, 14):
        watch.do("battery", percent)
        watch.do("wait", 300_000)
        desk.settle(30)
    desk.take_over()
    desk.settle()

    assert [reading["percent"] for reading in desk.logged("battery")] == [80, 16, 15, 16, 14, 14]
    assert [notice.en for notice in desk.notices] == ["Band battery at 15%: charge it"]
    assert watch.messages == [desk.notices[0].en]


@pytest.mark.parametrize(
    ("pulse", "motion", "suggestions"),
    [
        (60, 10, [phrases.ENERGY_LOW]),
        (80, 25, [phrases.ENERGY_HIGH]),
        (71, 20, []),
        (100, 200, []),
    ],
    ids=["drowsy", "lively", "as usual", "walking about"],
)
def test_energy_is_suggested_once_and_never_set(desk, pulse, motion, suggestions):
    desk.configure("band", suggest_energy=True)
    wear(desk, 45, pulse=70)
    wear(desk, 20, pulse, motion)

    assert desk.notices == suggestions
    assert desk.journal.board().energy(desk.now) == "ok"


@pytest.mark.parametrize(("is_enabled", "minutes_known"), [(False, 45), (True, 10)])
def test_no_suggestion_unasked_or_from_too_little(desk, is_enabled, minutes_known):
    desk.configure("band", suggest_energy=is_enabled)
    wear(desk, minutes_known, pulse=70)
    wear(desk, 15, pulse=55, motion=5)

    assert desk.notices == []
