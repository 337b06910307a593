import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.issues import ago, verdict

DISPUTED, NEEDS_READING = "block:maintainer-disputed", "ambiguous:needs-reading"
REFUSALS = [
    "That other type cannot be serialised either, I'm unsure what you are asking for.",
    "`Style` can't be serialized either. Not sure what you're asking for here?",
    "I'm not really sure what you want.",
    "I don't see why we would need this.",
    "Working as intended.",
    "Duplicate of #3.",
    "I don't consider this a bug.",
    "Nice idea, but it belongs in a plugin.",
    "It's intended, but a PR for the docs is welcome.",
    "Even if you send a patch, we won't merge it.",
]
ROUTINE = [
    "Thanks for the report! I'll take a look this weekend.",
    "Added the bug label.",
    "Hi @eve, could you share your config? Which version are you on?",
    "Good catch, this is a bug.",
    "> Not a bug, won't fix.\n\nConfirmed.",
]
NOT_PLAIN = [
    "Why would we write escape codes into a pipe?",
    "There's a flag for that: `--no-cache`.",
    "C'est voulu.",
    "这是预期行为。",
    "👎",
    "Yes.",
    "This is a bug in your code.",
    "Could you add this to your config?",
    "Can you share why this config matters?",
    "Please don't open a PR.",
    "I don't see why not.",
    "Upgrading won't fix this.",
    "I'm closing #45 as a duplicate of this one.",
    "I tried on Linux and it works as intended.",
    "The warning is expected behavior, the crash is not.",
    "This isn't by design, it's just a case nobody thought about.",
    "I don't think this is intended.",
    "Is this out of scope?",
    "I will close this once the fix lands.",
    "We are keeping it as it is. As always, contributions are welcome.",
    "If we hear nothing for a month, we will close this.",
    "Skipping empty files is deliberate. Yours is not empty though.",
    "It's not a bug. PRs welcome.",
    "That is how floats are, so the README should say so. PRs welcome.",
    "```\nwontfix: out of scope\n```",
    'The log says "out of scope". ~~By design.~~',
]
INVITATIONS = ["PRs welcome!", "The loop skips a line, so feel free to send a pull request.", "Want to open a PR?"]


@pytest.mark.parametrize(
    ("said", "status"),
    [
        *((said, DISPUTED) for said in REFUSALS),
        *((said, "proceed") for said in ROUTINE + INVITATIONS),
        *((said, NEEDS_READING) for said in NOT_PLAIN),
    ],
)
def test_what_a_maintainers_words_come_to(said, status):
    assert verdict(f"ada: {said}").status == status
    assert verdict(f"k8s-ci-robot: {said}").status == "proceed"


@pytest.mark.parametrize("said", REFUSALS)
def test_an_outsiders_no_is_no_dispute(said):
    assert verdict(f"eve: {said}").status == "proceed"


@given(st.lists(st.sampled_from(ROUTINE), max_size=3), st.sampled_from(REFUSALS + NOT_PLAIN), st.integers(0, 3))
def test_routine_comments_never_settle_a_possible_no(routine, said, place):
    thread = [f"bob: {each}" for each in routine]
    thread.insert(place, f"ada: {said}")
    assert verdict(*thread).status != "proceed"


@given(st.sampled_from(ROUTINE + INVITATIONS), st.from_regex(r"[bdfgkpz]{2,8}( [bdfgkpz]{2,8}){0,3}", fullmatch=True))
def test_unknown_words_after_plain_ones_are_quoted_for_reading(known, unknown):
    found = verdict(f"ada: {known}\n\n{unknown}")
    assert (found.status, found.needs_reading) == (NEEDS_READING, True)
    assert f'ada (OWNER) on 2026-11-30: "{unknown}"' in found.reason


@given(st.lists(st.sampled_from(NOT_PLAIN), min_size=1, max_size=3), st.sampled_from(INVITATIONS))
def test_an_invitation_settles_only_what_came_before_it(unread, invitation):
    thread = [f"ada: {each}" for each in unread]
    assert verdict(*thread, f"bob: {invitation}").status == "proceed"
    assert verdict(f"bob: {invitation}", *thread).status == NEEDS_READING
    assert verdict(*thread, f"eve: {invitation}").status == NEEDS_READING


@pytest.mark.parametrize(
    ("thread", "status"),
    [
        (["ada: By design.", "ada: Scratch that, I misread."], "proceed"),
        (["ada: PR welcome.", "ada: I take that back."], NEEDS_READING),
        (["ada: By design.", "ada: PR welcome."], "proceed"),
        (["ada: By design.", "ada: I was wrong. It is worse than that."], NEEDS_READING),
        (["ada: By design.", "ada: I can reproduce it."], DISPUTED),
        (["ada: Out of scope.", "bob: +1"], DISPUTED),
        (["ada: Good idea.", "bob: I'm against it."], "ambiguous:maintainer-disagreement"),
        (["ada: This needs a design discussion first."], "block:discussion-not-patch"),
        (["eve: I'll work on this.", "ada: Won't fix."], DISPUTED),
        (["eve: I have a branch somewhere.", "ada: PR welcome."], "proceed"),
    ],
)
def test_a_thread_is_weighed_in_order(thread, status):
    assert verdict(*thread).status == status


def test_a_label_has_no_date_and_so_settles_nothing():
    assert verdict("ada: See the FAQ.", labels=["help wanted"]).status == NEEDS_READING


def test_words_after_a_refusal_need_reading_and_words_before_it_do_not():
    assert verdict("ada: Won't fix.", "bob: I disagree.").needs_reading
    assert not verdict("ada: See the FAQ.", "bob: Won't fix.").needs_reading


@pytest.mark.parametrize(
    "said",
    [
        "I'll take it if nobody minds.",
        "Easy one, I'll knock it out tomorrow.",
        "I'd work on this if I knew any Rust.",
        "Sure, I'll knock it out.",
        "My patch is nearly there.",
        "I can do this one.",
        "Беру на себя.",
    ],
)
def test_a_possible_claim_needs_reading_unless_it_is_ones_own(said):
    found = verdict(f"eve: {said}")
    assert (found.status, "may be a claim: eve (NONE)" in found.reason) == (NEEDS_READING, True)
    assert verdict(f"eve: {said}", asked_by="Eve").status == "proceed"


def test_proceed_says_that_a_person_must_write_the_description():
    found = verdict(contributing_md="AI tools are welcome. Do not use AI to write descriptions.")
    assert (found.status, "a person must write the description" in found.reason) == ("proceed", True)


def test_a_possible_no_is_quoted_before_a_possible_claim():
    assert '"See the FAQ."' in verdict("ada: See the FAQ.", "eve: I might send a patch.").reason


def test_a_yes_to_ones_own_request_is_understood():
    assert verdict("eve: Can I take this?", "ada: Sure, go ahead!", asked_by="eve").status == "proceed"


def test_the_reason_names_who_their_role_the_date_and_their_words():
    found = verdict((3, "ada: Thanks. Skipping `.git` is **intentional**."))
    assert found.reason == 'disputed by ada (OWNER) on 2026-11-28: "Skipping `.git` is intentional."'


@pytest.mark.parametrize(
    ("thread", "holder"),
    [
        (["eve: /assign"], "eve"),
        ([(14, "eve: I'll work on this")], "eve"),
        (["eve: Picking this up 🙋"], "eve"),
        (["eve: Got a fix locally, just writing tests."], "eve"),
        (["eve: Can I try?", "ada: Sure!"], "eve"),
        (["eve: Can I try?", "joe: May I take this?", "ada: @eve go ahead"], "eve"),
        (["eve: Can I try?", "ada: PR welcome."], "eve"),
        (["ada: @eve is already working on this."], "eve"),
        ([(40, "eve: On it."), "joe: That went quiet, so I'm picking it up."], "joe"),
        ([(40, "eve: On it."), "eve: Almost done, sorry for the delay."], "eve"),
        (["eve: On it.", "eve: I don't have time this week, but I'll send a patch on Monday."], "eve"),
        (["eve: Can I try?"], None),
        (["eve: Can I try?", "joe: Sure!"], None),
        (["eve: Happy to send a PR if you want it."], None),
        (["eve: I'll work around this for now."], None),
        (["eve: I'm not working on this."], None),
        (["eve: > I'll work on this\n\nAny news?"], None),
        (["eve: - [ ] I will work on this"], None),
        (["eve: /assign", "eve: /unassign"], None),
        (["eve: I'll take this", "eve: never mind, too hard for me"], None),
        (["eve: I'll take this", "ada: Up for grabs again."], None),
        (["helper[bot]: /assign"], None),
    ],
)
def test_who_holds_the_claim(thread, holder):
    found = verdict(*thread)
    assert found.status == ("yield:claimed" if holder else "proceed")
    assert [signal.who for signal in found.signals if signal.id == "claim"] == ([holder] if holder else [])


def test_a_claim_goes_stale_after_14_days_unless_its_holder_has_a_pull_request():
    claim = (14.1, "eve: I'll work on this")
    assert verdict(claim).status == "yield:stale-claim"
    pull = {"number": 13, "author": "eve", "title": "Groundwork", "body": "Part of #12"}
    assert verdict(claim, related_open_prs=[pull]).status == "yield:claimed"


def test_an_assignee_with_no_date_is_as_young_as_the_last_update():
    assert verdict(assignees=["eve"], updated_at=ago(2)).status == "yield:claimed"
    assert verdict(assignees=[{"login": "eve"}], updated_at=ago(20)).status == "yield:stale-claim"


@pytest.mark.parametrize(
    ("title", "body", "is_one"),
    [
        ("[RFC] Hooks", "", True),
        ("Proposal: a new scheduler", "", True),
        ("Should we drop Python 3.9?", "Curious what people think.", True),
        ("New config format", "I'd like feedback on the design before implementing anything.", True),
        ("Discussion page crashes on load", "When I open a discussion thread, it crashes.", False),
        ("RFC 7231: HEAD must have no body", "This RFC is widely used.", False),
        ("Add --quiet", "### Problem\nNoise.\n\n### Proposal\nI propose a flag.", False),
    ],
)
def test_an_issue_that_presents_itself_as_a_discussion(title, body, is_one):
    assert verdict(issue_title=title, issue_body=body).status == ("block:discussion-not-patch" if is_one else "proceed")


def test_half_an_emoji_does_not_turn_a_refusal_into_a_question():
    assert verdict("ada: This works as intended \ud83d").status == "block:maintainer-disputed"
