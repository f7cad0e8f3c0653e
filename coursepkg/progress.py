"""The progress bar for long work."""

from tqdm import tqdm

QUIET_SECONDS = 3


def progress_bar(total: int, description: str, unit: str = "points") -> tqdm:
    """Return a bar that shows itself only once the work has proved slow. Use it in ``with``."""
    return tqdm(total=total, desc=description, unit=f" {unit}", delay=QUIET_SECONDS, leave=False)
