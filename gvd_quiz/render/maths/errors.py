class MathsError(Exception):
    """Why a formula cannot be typeset."""
