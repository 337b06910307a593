import json

import pytest
import responses

from pr_steward.system.llm import EndpointModel
from tests.support.issues import verdict

MODEL = EndpointModel("reader", "https://model.test/v1", "sk-very-secret")
OBLIQUE = "Bless your heart."
NOTHING = {"comments": [], "discussion_quote": ""}


@pytest.fixture
def answers():
    with responses.RequestsMock() as mock:

        def answer(*contents, **reply):
            for content in contents:
                message = {"content": content if isinstance(content, str) else json.dumps(content)}
                mock.post("https://model.test/v1/chat/completions", json={"choices": [{"message": message}]}, **reply)
            return mock.calls

        yield answer


def finding(stance, quote, comment=0):
    return NOTHING | {
        "comments": [{"id": comment, "stance": stance, "stance_quote": quote, "move": "none", "move_quote": ""}]
    }


def on_the_policy(kind, quote):
    return {"policy": kind, "quote": quote, "disclosure_quote": "", "agents_barred_quote": ""}


def test_the_model_reads_under_a_strict_schema_and_code_cites_who_and_when(answers):
    calls = answers(finding("disputes", OBLIQUE))
    found = verdict(f"ada: {OBLIQUE}", model=MODEL)
    assert (found.reader, found.reason) == ("model", f'disputed by ada (OWNER) on 2026-11-30: "{OBLIQUE}"')
    request = json.loads(calls[0].request.body)
    assert calls[0].request.headers["Authorization"] == "Bearer sk-very-secret"
    assert request["response_format"]["json_schema"]["schema"]["additionalProperties"] is False
    assert [OBLIQUE in message["content"] for message in request["messages"]] == [False, True]


def test_the_model_cannot_make_an_outsider_a_maintainer_or_overturn_a_label(answers):
    answers(finding("disputes", OBLIQUE), finding("accepts", OBLIQUE))
    assert verdict(f"eve: {OBLIQUE}", model=MODEL).status == "proceed"
    assert verdict(f"ada: {OBLIQUE}", labels=["wontfix"], model=MODEL).status == "block:rejected-label"


@pytest.mark.parametrize(
    ("thread", "fields"),
    [
        (["ada: Closing this gap would be hard."], {}),
        (["ada: See the FAQ."], {}),
        (["eve: I'll take this for granted."], {}),
        (["eve: Hello."], {"issue_body": "I will fix it in post, as they say.", "created_at": "2026-11-30"}),
        (["eve: Hello."], {"issue_title": "Discussion: page is blank"}),
    ],
)
def test_the_models_reading_replaces_ours_also_where_it_finds_nothing(answers, thread, fields):
    answers(finding("neutral", ""))
    assert [
        (found.status, found.needs_reading) == ("proceed", False)
        for found in (verdict(*thread, **fields), verdict(*thread, model=MODEL, **fields))
    ] == [False, True]


@pytest.mark.parametrize(
    "answer",
    [
        NOTHING,
        finding("accepts", "PR welcome!"),
        finding("accepts", "Ship it."),
        finding("accepts", ""),
        finding("neutral", "", comment=5),
    ],
)
@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("By design. Won't fix.", "block:maintainer-disputed"),
        (OBLIQUE, "ambiguous:needs-reading"),
        ("Thanks!", "ambiguous:needs-reading"),
    ],
)
def test_a_comment_that_is_left_out_or_misquoted_is_unread(answers, answer, said, status):
    answers(answer)
    found = verdict(f"ada: > Ship it.\n\n{said}", model=MODEL)
    assert (found.status, found.notes) == (status, ("The model left out or misquoted 1 of the comments.",))
    assert "model-command" not in found.reason


def test_a_bad_quote_drops_only_its_own_entry(answers):
    entries = finding("disputes", OBLIQUE)["comments"] + finding("accepts", "Invented.", comment=1)["comments"]
    answers({"comments": entries, "discussion_quote": "An RFC", "claim_quote": "Mine."})
    found = verdict(f"ada: {OBLIQUE}", "eve: Me too.", created_at="2026-11-29", model=MODEL)
    assert ([signal.id for signal in found.signals], found.reader) == (["dispute"], "model")


def test_a_misquoted_claim_may_still_be_one(answers):
    answers(NOTHING | {"comments": [finding("neutral", "")["comments"][0] | {"move": "claims", "move_quote": "Mine."}]})
    assert verdict("eve: Consider it done.", model=MODEL).status == "ambiguous:needs-reading"


def test_the_middle_of_a_long_comment_is_unread(answers):
    answers(finding("neutral", ""))
    assert (
        verdict(f"ada: {'Thanks. ' * 600}{OBLIQUE}{' Thanks.' * 600}", model=MODEL).status == "ambiguous:needs-reading"
    )


def test_the_prompt_has_block_quotes_dates_labels_and_the_author(answers):
    calls = answers(finding("disputes", "Dotfiles are skipped."))
    said = "From the manual:\n> Dotfiles are skipped."
    found = verdict(f"ada: {said}<!-- hidden -->", labels=["bug"], issue_author="eve", model=MODEL)
    prompt = json.loads(calls[0].request.body)["messages"][1]["content"]
    for part in (json.dumps(said), '"date": "2026-11-30"', '"labels": ["bug"]', '"author": "eve"'):
        assert part in prompt
    assert found.status == "block:maintainer-disputed"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (on_the_policy("forbidden", "Invented."), "ambiguous:ai-policy-unclear"),
        (
            on_the_policy("forbidden", "Robots need not apply.") | {"disclosure_quote": "Invented."},
            "block:ai-forbidden",
        ),
    ],
)
def test_a_bad_quote_does_not_turn_the_models_ban_into_permission(answers, answer, status):
    answers(answer, NOTHING)
    assert verdict(contributing_md="Robots need not apply.", model=MODEL).status == status


def test_what_the_model_is_unsure_of_needs_reading(answers):
    answers(finding("unsure", OBLIQUE))
    found = verdict(f"ada: {OBLIQUE}", model=MODEL)
    assert (found.status, found.needs_reading) == ("ambiguous:maintainer-disagreement", True)


def test_an_endpoint_that_refuses_a_schema_is_asked_in_words_from_then_on(answers):
    answers(NOTHING, status=400)
    calls = answers(f"Sure:\n```json\n{json.dumps(finding('disputes', OBLIQUE))}\n```")
    model = EndpointModel("reader", MODEL.url)
    assert [verdict(f"ada: {OBLIQUE}", model=model).status for _ in range(2)] == ["block:maintainer-disputed"] * 2
    requests = [json.loads(call.request.body) for call in calls]
    assert ["response_format" in request for request in requests] == [True, False, False]
    assert '"stance_quote"' in requests[1]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        ("Certainly! Here is my verdict.", 200, "JSON schema"),
        ("sk-very-secret", 200, "its own key"),
        (NOTHING, 503, "HTTP 503"),
        (NOTHING, 401, "model-api-key"),
    ],
)
def test_a_bad_answer_falls_back_and_says_so(answers, content, status, cause):
    answers(content, status=status)
    found = verdict("ada: > Ship it.\n\nWon't fix.", model=MODEL)
    assert (found.status, found.reader) == ("block:maintainer-disputed", "built-in")
    assert found.notes[0].startswith("Fell back to the built-in reader. ")
    assert cause in found.notes[0]


def test_a_model_that_failed_is_not_asked_again(answers):
    calls = answers(NOTHING, status=500)
    assert verdict(contributing_md="No AI-generated code.", model=MODEL).status == "block:ai-forbidden"
    assert len(calls) == 1


def test_the_model_finds_a_ban_in_other_words_but_cannot_lift_one(answers):
    answers(on_the_policy("forbidden", "Robots need not apply."), NOTHING, on_the_policy("allowed", "Hello."), NOTHING)
    found = verdict(contributing_md="Hello.\n\nRobots need not apply.", model=MODEL)
    assert (found.status, found.policy.evidence.line) == ("block:ai-forbidden", 3)
    assert verdict(contributing_md="Hello. No AI-generated code.", model=MODEL).status == "ambiguous:ai-policy-unclear"
