import pytest

from tests.support.races import race


@pytest.mark.parametrize("seed", range(3))
def test_eight_processes_make_one_rerun_one_rule_comment_one_notice_and_one_status_comment(bare_stage, seed):
    assert race(bare_stage, seed) == []
