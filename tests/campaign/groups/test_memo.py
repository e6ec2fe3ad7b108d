from campaign.groups.memo import Memo


def test_it_forgets_what_was_used_longest_ago():
    memo, worked = Memo(most=2), []
    for key in "abacab":
        assert memo.once(key, lambda key=key: worked.append(key) or key.upper()) == key.upper()
    assert worked == ["a", "b", "c", "b"]
