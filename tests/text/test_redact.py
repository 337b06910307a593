"""Secrets stay out of what is quoted. The samples are assembled, so that scanners do not take them for real ones."""

import pytest

from pr_steward.ci.logs.classify import classify
from pr_steward.text.redact import redact

BODY = "Zq7x" * 9
HIDDEN = {
    "GitHub token": f"ghp_{BODY}",
    "long installation token": f"ghs_123_eyJ{BODY}.{BODY * 12}.{BODY}-_a",
    "fine-grained token": f"github_pat_11_{BODY}",
    "AWS secret": f"AWS_SECRET_ACCESS_KEY={BODY}",
    "Google key": f"AIza{BODY}",
    "JWT": f"eyJ{BODY}.{BODY}.{BODY}",
    "URL credentials": f"https://me:p@{BODY}@example.com/a",
    "signed URL": f"https://example.com/a?sv=1&sig={BODY}&X-Amz-Signature={BODY}",
    "header": f"Authorization: Basic {BODY}",
    "pair": f"db password={BODY}",
    "JSON pair": f'{{"client_secret": "a {BODY}"}}',
    "flag": f"login --password {BODY}",
    "private key": "-----BEGIN RSA " + f"PRIVATE KEY-----\n{BODY}\nZq7x==\n-----END RSA PRIVATE KEY-----",
    "webhook": f"https://hooks.slack.com/services/T0/B0/{BODY}",
}


@pytest.mark.parametrize("text", HIDDEN.values(), ids=HIDDEN)
def test_secrets_are_hidden(text: str) -> None:
    assert "Zq7x" not in redact(text)
    assert redact(text).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "Unexpected token: }",
        "assert password == other",
        "https://r.example/@scope/a",
        "tests/highs_solver_options_test.py",
    ],
)
def test_other_text_stays(text: str) -> None:
    assert redact(text) == text


def test_given_values_are_hidden_also_in_urls() -> None:
    assert redact("a s3/cret b s3%2Fcret", ["s3/cret", ""]) == "a *** b ***"


@pytest.mark.parametrize("padding", [100, 280, 1480])
def test_clipping_leaves_no_part_of_a_secret(padding: int) -> None:
    finding = classify([f"error: {'a' * padding} {BODY} {'b ' * 400}".encode()], secrets=[BODY])
    assert finding.cause and "Zq7" not in finding.cause + finding.excerpt
