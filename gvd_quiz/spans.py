from gvd_quiz.cardtext.spans import *  # noqa: F403
