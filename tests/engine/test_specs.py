from typing import Literal

import pytest
from pydantic import Field

from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.specs import Options, split_spec


class ToyOptions(Options):
    size: int = Field(4, ge=2, le=9)
    walls: bool = False
    noise: float = 0.5
    tail: Literal["free", "solid"] = "free"


def parsed(spec):
    return ToyOptions.parse(*split_spec(spec))


def test_values_take_their_options_types():
    assert parsed("toy:size=7,walls=true,noise=1e-1") == ToyOptions(size=7, walls=True, noise=0.1)


def test_spaces_and_stray_commas_change_nothing():
    assert split_spec(" toy : size = 7 ,, walls=true, ") == ("toy", {"size": "7", "walls": "true"})


def test_a_value_may_hold_colons_and_equals_signs():
    assert split_spec(r"toy:weights=C:\runs\a=1") == ("toy", {"weights": r"C:\runs\a=1"})


def test_equal_options_have_one_spec_which_leaves_out_the_defaults():
    assert parsed("toy:walls=yes,tail=free,size=7").spec("toy") == "toy:size=7,walls=true"
    assert parsed("toy:size=4").spec("toy") == "toy"


def test_a_resolved_spec_spells_out_the_defaults_and_reads_back():
    resolved = parsed("toy:size=7").spec("toy", resolved=True)
    assert resolved == "toy:size=7,walls=false,noise=0.5,tail=free"
    assert parsed(resolved) == parsed("toy:size=7")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("toy:colour=red", "unknown toy option 'colour'; choose from: size, walls, noise, tail"),
        ("toy:size=10", r"toy option size='10': .* \(its range is 2 to 9\)"),
        ("toy:size=big", "toy option size='big': .*integer"),
        ("toy:tail=long", "toy option tail='long': .*'free' or 'solid'"),
        ("toy:noise=nan", "toy option noise='nan': .*finite"),
        ("toy:size", "expected key=value in 'toy:size', not 'size'"),
        ("toy:size=3,size=4", "'size' is set twice"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause_and_the_choices(spec, message):
    with pytest.raises(InputError, match=message):
        parsed(spec)


def test_a_message_does_not_echo_pages_of_input():
    with pytest.raises(InputError) as refusal:
        parsed("toy:tail=" + "x" * 10_000)
    assert len(str(refusal.value)) < 200


def test_an_unknown_game_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r"unknown game 'chess'; choose from: .*2048"):
        make_game("chess")


def test_equal_specs_share_one_game():
    assert make_game("2048:start=empty") is make_game("2048")
