from copy import deepcopy

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.groups.changes import as_json
from campaign.groups.patches import Edit, differences, patched, stands

names = st.sampled_from("abcd")


def keyed(values):
    member = st.fixed_dictionaries({"key": names}, optional={"a": values, "b": values})
    return st.lists(member, max_size=4, unique_by=lambda each: each["key"])


values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | names,
    lambda inner: (
        keyed(inner) | st.lists(inner, max_size=2) | st.dictionaries(names | st.just("key"), inner, max_size=3)
    ),
    max_leaves=6,
)
documents = st.fixed_dictionaries({"list": keyed(values), "any": values})


def same(one, other):
    """Stricter than ==, to which True is 1."""
    return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")


def undone(document, edits):
    assert all(stands(document, edit) for edit in edits)
    return patched(document, [edit.reversed() for edit in reversed(edits)])


@settings(max_examples=100)
@given(documents, documents)
def test_stored_edits_lead_there_and_back(before, after):
    untouched = deepcopy(before)
    edits = msgspec.convert(as_json(list(differences(before, after))), list[Edit])
    assert same(patched(before, edits), after)
    assert same(undone(after, edits), before)
    assert same(before, untouched)


def test_true_is_not_one():
    assert list(differences({"a": [1]}, {"a": [True]})) == [Edit(("a",), [1], [True])]


def test_a_list_whose_keys_are_not_names_is_one_value():
    for key in (1, ["a"]):
        before, after = [{"key": key, "a": 1}], [{"key": key, "a": 2}]
        assert list(differences({"list": before}, {"list": after})) == [Edit(("list",), before, after)]


def test_null_is_not_absence():
    [edit] = differences({}, {"a": None})
    assert undone({"a": None}, [edit]) == {}
    assert not stands({}, edit)


def test_edits_to_two_wounds_do_not_stand_in_each_others_way():
    arm, leg, head = ({"key": key, "points": 2} for key in ("arm", "leg", "head"))
    edits = list(differences({"wounds": [arm, leg]}, {"wounds": [leg]}))
    later = {"wounds": [{**leg, "points": 5}, head]}
    assert undone(later, edits) == {"wounds": [arm, {**leg, "points": 5}, head]}


def test_an_edit_falls_when_its_value_or_its_parent_changes():
    [edit] = differences({"skills": {"dodge": 30}}, {"skills": {"dodge": 35}})
    assert stands({"skills": {"dodge": 35, "climb": 40}}, edit)
    assert not stands({"skills": {"dodge": 36}}, edit)
    [removal] = differences({"skills": {"dodge": 30}}, {"skills": {}})
    assert not stands({}, removal)


def test_edits_overlap_along_one_path():
    whole, part, beside = Edit(("skills",)), Edit(("skills", "dodge")), Edit(("skills", "climb"))
    assert (whole.overlaps(part), part.overlaps(whole), part.overlaps(beside)) == (True, True, False)
