"""`triage`: says why a job failed, from its log or a test report."""

import re
from argparse import ArgumentParser, Namespace
from functools import partial
from itertools import chain

from msgspec.structs import replace

from pr_steward.ci.logs.classify import classify_jobs
from pr_steward.ci.logs.failed_tests.junit import BadReport, is_xml, read_report
from pr_steward.ci.logs.failed_tests.listing import finding_of_report
from pr_steward.commands.support import flags, targets
from pr_steward.commands.support.connect import connect, overrides_of, workspace
from pr_steward.commands.support.process import Process
from pr_steward.commands.support.repository_files import settings_file_in
from pr_steward.domain.errors import BadInput
from pr_steward.domain.findings import Finding
from pr_steward.github.actions.job_logs import read_job
from pr_steward.render.findings import findings_document, findings_for_terminal
from pr_steward.render.reports import as_json
from pr_steward.settings.sources import resolve
from pr_steward.system.files import open_input

_JOB_URL = re.compile(r"(https?://[^/]+/[^/]+/[^/]+)/(?:actions/runs/\d+/(?:attempts/\d+/)?jobs?|runs)/(\d+)([/?#].*)?")
_CHUNK_BYTES = 1 << 20
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")


EXAMPLES = """\
pr-steward triage job.log
pr-steward triage junit.xml --json
pr-steward triage https://github.com/octo-org/widgets/actions/runs/1/job/2"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="a log or a JUnit XML report, - for standard input, or a job's URL")
    parser.set_defaults(repo=None)  # a job's URL names its repository
    flags.add_json(parser)
    flags.add_settings(parser, ["log-signatures"])


def main(arguments: Namespace, process: Process) -> int:
    from_github = arguments.log.startswith(("http://", "https://"))
    jobs = {"": _of_a_job(arguments, process)} if from_github else _of_a_file(arguments, process)
    process.stdout.write(as_json(findings_document(jobs)) if arguments.json else findings_for_terminal(jobs))
    return 0


def _of_a_job(arguments: Namespace, process: Process) -> Finding:
    found = _JOB_URL.fullmatch(arguments.log)
    if found is None:
        raise BadInput("that is not a job's URL. Open the failed job; its URL ends in /actions/runs/RUN/job/JOB.")
    connection = connect(arguments, process, targets.repository(found[1]), read_only=True)
    connection.read_settings()
    return read_job(connection.client, int(found[2]), connection.settings.log_signatures)


def _of_a_file(arguments: Namespace, process: Process) -> dict[str, Finding]:
    """Read a file. The settings are the clone's, so that signatures can be tried before they are committed."""
    signatures = resolve(overrides_of(arguments, process), settings_file_in(workspace(process))).log_signatures
    try:
        with open_input(arguments.log) as file:
            start = file.read(_CHUNK_BYTES)
            if start.startswith(_ARCHIVES):
                raise BadInput(f"{arguments.log} is an archive. Unpack it, and name the log of the failed job.")
            chunks = chain([start], iter(partial(file.read, _CHUNK_BYTES), b""))
            if is_xml(start) or arguments.log.casefold().endswith((".xml", ".trx")):
                # A runner that stopped early or crashed writes a report all the same.
                return {"": finding_of_report(replace(read_report(chunks, process.secrets), complete=False))}
            return classify_jobs(chunks, signatures, process.secrets)
    except BadReport as error:
        raise BadInput(f"could not read {arguments.log}: {error}. Give a JUnit XML report, or the job's log.") from None
    except OSError as error:
        raise BadInput(f"could not read {arguments.log} ({error.strerror}). Give a file, - or a job's URL.") from None
