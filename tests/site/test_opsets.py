"""What the site says that each opset changed. These need no built site."""

from website.ops import indexes
from website.ops.catalog import catalog


def test_each_op_is_new_just_once():
    new = [op.name for x in indexes.opsets() for op in x.added + x.revised]
    assert sorted(new) == sorted(catalog())


def test_an_op_that_skips_an_opset_comes_back():
    shuffle, opsets = catalog()["ShuffleChannels-1"], indexes.opsets()
    assert [x.number for x in opsets if shuffle in x.added] == [1]
    assert next(x.number for x in opsets if shuffle in x.dropped) == 2
    assert [x.number for x in opsets if shuffle in x.restored] == [3]
    assert f"but not in opset2: {shuffle.link}" in indexes.pages()["opset3.md"]
