from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from lsme_env.scenes.streams import Stream


def test_a_stream_is_shake_128_of_its_name():
    # The standard's digest of the empty message begins 7f 9c 2b a4.
    assert Stream("").uniforms(1)[0] == 0xA42B9C7F / 2**32


@given(st.integers(1, 50), st.integers(1, 50), st.text(st.characters(codec="utf-8")))
def test_distinct_repeats_nothing_until_it_runs_out(count, among, name):
    drawn = Stream(name).distinct(count, among)
    assert len(drawn) == count
    for start in range(0, count, among):
        round_ = drawn[start : start + among]
        assert len(set(round_)) == len(round_)
        assert set(round_) <= set(range(among))


def test_every_order_is_equally_likely():
    counts = Counter(tuple((Stream("test") / i).distinct(3, 4)) for i in range(4800))
    assert len(counts) == 24
    assert chisquare(list(counts.values())).pvalue > 0.01
