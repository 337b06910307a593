"""The annotations that the step writes and the sweep reads."""

from hypothesis import given
from hypothesis import strategies as st

from pr_steward.ci.retry_records import RetryRecord, messages_for, records_in
from pr_steward.domain.findings import FailedTest

TEXT = st.lists(st.sampled_from(['"', "\\", "\n", "##[", ", error ", "%0A"]) | st.text(max_size=9), max_size=6).map(
    "".join
)
FAILURES = st.builds(FailedTest, TEXT, TEXT, st.just("0a1b2c"), st.lists(TEXT, max_size=3).map(tuple))
RECORDS = st.builds(RetryRecord, FAILURES, st.sampled_from(["passed", "failed", "excused"]))
TOTAL = RetryRecord(FailedTest("test_cart.py::test_total", "assert 30 == 31", "0a1b2c", ("test_cart.py",)), "passed")


def test_a_person_can_read_a_record():
    assert messages_for([TOTAL]) == [
        'Passed on a retry: "test_cart.py::test_total", error "assert 30 == 31", '
        'fingerprint 0a1b2c, in ["test_cart.py"]'
    ]


@given(st.lists(RECORDS, max_size=5))
def test_any_records_come_back_as_they_were_written(records):
    messages = messages_for(records)
    assert [record for message in messages for record in records_in(message)] == records
    assert "##[" not in "".join(messages)


def test_many_records_share_a_few_messages_that_the_runner_will_not_cut():
    messages = messages_for([TOTAL] * 100)
    assert len(messages) == 3 and max(map(len, messages)) < 4096
    assert sum(len(records_in(message)) for message in messages) == 100


@given(st.integers(0, 112), TEXT)
def test_a_damaged_line_costs_no_other_record(place, junk):
    (line,) = messages_for([TOTAL])
    assert records_in(f"{line[:place]}{junk}{line[place + 1 :]}\r\n{line}")[-1] == TOTAL
