from impetus_lock.band.outbox import CAPACITY, Outbox
from tests.band.desk import command

NOW = 1_800_000_000


def drain(outbox, now=NOW, quiet_focus=False):
    played = []
    while waiting := outbox.next(now, quiet_focus=quiet_focus):
        played.append(waiting.message.en)
        outbox.acknowledge(waiting, now)
    return played


def test_each_priority_goes_stale_in_its_own_time(journal):
    outbox = Outbox(journal, NOW)
    for priority, ages in {"low": (16, 14), "normal": (61, 59), "high": (301, 299)}.items():
        journal.append(*(command(str(age), NOW - age, priority=priority) for age in ages))

    assert drain(outbox) == ["14", "59", "299"]


def test_overflow_drops_the_least_important_and_then_the_oldest(journal):
    outbox = Outbox(journal, NOW)
    steps = [str(number) for number in range(CAPACITY + 5)]
    journal.append(command("milestone", NOW, priority="high"))
    journal.append(*(command(step, NOW) for step in steps), command("aside", NOW, priority="low"))

    assert drain(outbox) == ["milestone", *steps[6:]]


def test_quiet_focus_silences_only_low_priority_commands_of_a_focus(journal):
    outbox = Outbox(journal, NOW)
    journal.append(
        command("silenced", NOW, priority="low", in_focus=True),
        command("idle", NOW, priority="low"),
        command("step", NOW, in_focus=True),
    )

    assert drain(outbox, quiet_focus=True) == ["idle", "step"]


def test_a_new_owner_goes_on_after_the_last_command_played(journal):
    first = Outbox(journal, NOW)
    journal.append(command("skipped", NOW, priority="low", in_focus=True))
    journal.append(command("played", NOW), command("waiting", NOW))
    first.acknowledge(first.next(NOW, quiet_focus=True), NOW)

    second = Outbox(journal, NOW)
    journal.append(command("new", NOW))

    assert drain(second) == ["waiting", "new"]
