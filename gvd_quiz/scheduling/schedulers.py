"""Choosing a scheduler. The database records by name which one its schedule was folded with."""

from functools import cache

from gvd_quiz.scheduling.schedule import Scheduler
from gvd_quiz.scheduling.sm2 import sm2
from gvd_quiz.settings import Settings


def scheduler_name(settings: Settings) -> str:
    return f"fsrs:{settings.desired_retention}" if settings.scheduler == "fsrs" else "sm2"


def uses_ease(settings: Settings) -> bool:
    return settings.scheduler == "sm2"


@cache
def scheduler_named(name: str) -> Scheduler:
    if name == "sm2":
        return sm2
    from gvd_quiz.scheduling.fsrs_scheduler import fsrs_scheduler

    return fsrs_scheduler(float(name.removeprefix("fsrs:")))
