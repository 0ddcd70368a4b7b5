import pytest

from lib.scores import read_scores


@pytest.mark.parametrize("mark", ['""""', "〃", "''", "”"])
def test_a_ditto_mark_stands_for_the_name_above(mark):
    rows = [("Old", 12), (mark, 14), (mark, 11), ("New", 17), (mark, 19), ("Old", 13), (mark, 15)]
    data = "recipe,score\n" + "".join(f"{name},{score}\n" for name, score in rows)
    scores = read_scores(data.encode(), "tasting.csv")
    assert {name: list(own) for name, own in scores.items()} == {"Old": [12, 14, 11, 13, 15], "New": [17, 19]}


def test_an_option_may_be_called_ditto():
    data = b"method,accuracy\nFedAvg,81\nFedAvg,82\nDitto,88\nDitto,87\n"
    assert list(read_scores(data, "runs.csv")) == ["FedAvg", "Ditto"]
