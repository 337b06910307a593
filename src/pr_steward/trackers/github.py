"""GitHub's issues as a tracker."""

import re
from http import HTTPStatus

from pr_steward.domain.cards import CardNotation, CardStatus, TrackerTraits
from pr_steward.domain.errors import NotFound, Refused
from pr_steward.domain.pulls import PullRequest
from pr_steward.github.client import Client
from pr_steward.trackers.base import Tracker
from pr_steward.trackers.ids import BRANCH_PREFIX, ID_END, NUMBER, URL_TAIL

_PAGE = 100
_REPOSITORY = r"[\w-]{1,39}/[\w.-]{1,100}"
# In a branch's name, these numbers mean something else unless `issue-` comes first: a status, a year or a quantity.
_STATUSES = "|".join(str(status.value) for status in HTTPStatus if status >= HTTPStatus.MULTIPLE_CHOICES)
_NO_ISSUE = (
    rf"(?:{_STATUSES}|20[23]\d)[-_]"
    r"|\d+[-_](?:bits?|bytes?|factor|way|steps?|col(?:umn)?s?|digits?|typos|more|(?:second|minute|hour|day)s?)(?![a-z])"
)


class GitHubIssues:
    def __init__(self, client: Client) -> None:
        self._client = client

    def read(self, card_id: str) -> CardStatus:
        issue = self._client.get(self._url(card_id), f"read issue {card_id}", "issues: read").body
        if "pull_request" in issue:
            raise NotFound(f"{card_id} is a pull request, not an issue.")
        comments = []
        if count := issue["comments"]:
            last_page = {"per_page": _PAGE, "page": (count - 1) // _PAGE + 1}
            url = self._url(card_id, "/comments")
            comments = self._client.get(url, f"read the comments of {card_id}", "issues: read", **last_page).body
        bodies = tuple(comment.get("body", "") for comment in comments)
        state, text = issue["state"], f"{issue['title']}\n\n{issue.get('body') or ''}"
        return CardStatus(state=state, done=state == "closed", url=issue["html_url"], text=text, comments=bodies)

    def finish(self, card_id: str) -> None:
        change = {"state": "closed", "state_reason": "completed"}
        self._client.write("PATCH", self._url(card_id), f"close issue {card_id}", "issues: write", change)
        if not self.read(card_id).done:
            raise Refused(f"GitHub accepted closing issue {card_id}, but it is still open. Close it by hand.")

    def comment(self, card_id: str, text: str) -> None:
        url = self._url(card_id, "/comments")
        self._client.write("POST", url, f"comment on issue {card_id}", "issues: write", {"body": text})

    def _url(self, card_id: str, rest: str = "") -> str:
        repository, _, number = card_id.partition("#")
        return self._client.url(f"/issues/{number}{rest}", repository)


def _card_id(match: re.Match[str], repository: str) -> str:
    """Return `#9` or `owner/name#9`, or an empty string for a link to a host that is not GitHub."""
    parts = match.groupdict(default="")
    home = (parts.get("linked") or parts.get("named") or repository).lower()
    if home == repository.lower():
        return f"#{parts['number']}"
    host = parts["host"].lower()
    return f"{home}#{parts['number']}" if not host or "github" in host or host.endswith(".ghe.com") else ""


def _card_url(card_id: str, pull: PullRequest) -> str:
    repository, _, number = card_id.partition("#")
    server = pull.url.rpartition(f"/{pull.repository}/")[0]
    return f"{server}/{repository or pull.repository}/issues/{number}"


_NOTATION = CardNotation(
    in_text=re.compile(
        rf"(?<![\w/&#.-])(?:https?://(?P<host>[\w.:-]+)/(?P<linked>{_REPOSITORY})/issues/"
        rf"|(?P<named>{_REPOSITORY})?#|gh-)(?P<number>{NUMBER}){ID_END}(?(host){URL_TAIL})",
        re.I,
    ),
    in_branch=re.compile(
        rf"(?:^|/)(?:(?P<marked>(?:{BRANCH_PREFIX})?(?:issues?|gh)[-_/]?))?"
        rf"(?(marked)|(?!{_NO_ISSUE}))(?P<number>{NUMBER}){ID_END}(?(marked)|(?=[-_][^\W\d]))",
        re.I,
    ),
    card_id=_card_id,
    prefilter=re.compile(r"[#-]\d|/issues/\d"),
    takes_lists=False,
)

TRACKER = Tracker(
    TrackerTraits(notation=_NOTATION, card_url=_card_url, closed_by_github=True, needs_issues_permission=True),
    lambda connection: GitHubIssues(connection.client),
)
