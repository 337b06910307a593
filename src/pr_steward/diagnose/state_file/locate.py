"""Finds and reads a review service's state file and its configuration."""

import logging
from pathlib import Path

from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.state_file.reader import max_retries_in, records_in
from pr_steward.domain.errors import BadInput
from pr_steward.system.files import NoSuchFile, read_text

log = logging.getLogger(__name__)

DEFAULT_STATE_FILE = "data/state.json"
DEFAULT_MAX_RETRIES = 3
CONFIG_NAMES = ("config.yaml", "config.yml")
MAX_BYTES = 200_000_000


def dashboard_of(state_file: str, max_retries: int, repository: str) -> Dashboard:
    """Build the dashboard from a state file. With a `repository`, keep only its pull requests."""
    try:
        records = records_in(read_text(state_file, MAX_BYTES), state_file, max_retries)
    except NoSuchFile:
        return Dashboard(source=state_file, max_retries=max_retries, empty="no-file")
    if not records:
        return Dashboard(source=state_file, max_retries=max_retries, empty="empty-file")
    wanted = (record for record in records if repository.casefold() in ("", record.repository.casefold()))
    return Dashboard(source=state_file, max_retries=max_retries, records=tuple(wanted))


def retry_limit(named: str | None) -> int:
    """Read the retry limit from the service's configuration.

    An error in a file that was only found in the working folder is a warning, since it may be another program's.
    """
    config = named or next((name for name in CONFIG_NAMES if Path(name).is_file()), None)
    try:
        limit = max_retries_in(read_text(config, MAX_BYTES), config) if config else None
    except BadInput as error:
        if named:
            raise
        log.warning("%s The retry limit is taken to be %d.", error, DEFAULT_MAX_RETRIES)
        limit = None
    return DEFAULT_MAX_RETRIES if limit is None else limit
