from pr_steward.settings.agent_notes import reviewer_defaults, tracker_defaults


def test_the_settings_own_names_work_there_too():
    notes = "# Reviews\r\nreview-bots: coderabbitai[bot]\r\nescalate-to: [ada, octo-org/core]\r\n"
    assert reviewer_defaults(notes) == {"review-bots": "coderabbitai[bot]", "escalate-to": "ada, octo-org/core"}
    assert tracker_defaults("- done-state: Shipped\r\n") == {"done-state": "Shipped"}
