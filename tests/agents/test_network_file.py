"""n-tuple weights on disk."""

import numpy as np
import pytest

from qcade.agents.g2048.network import blank_network
from qcade.agents.g2048.network_file import load_network, save_network
from qcade.agents.roster import make_learner
from qcade.agents.weights_file import WEIGHTS_FILE, compress, read_tensors, write_tensors
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

KIND = "2048 ntuple weights"


def saved(path, spread=3000, precision=32):
    network, dice = blank_network("small"), np.random.default_rng(0)
    network.weights[:] = dice.normal(0, spread, len(network.weights))
    kept = dice.random(len(network.weights)) < 0.01
    save_network(path, network, kept, precision)
    return network.weights * kept


@pytest.mark.parametrize("precision", [32, 0.01], ids=["as asked", "coarser, to fit sixteen bits"])
def test_kept_weights_come_back_to_within_half_a_step_and_the_rest_as_zero(tmp_path, precision):
    expected = saved(tmp_path / "w", precision=precision)
    network, _ = load_network(tmp_path / "w")
    assert network.scale == pytest.approx(max(precision, np.abs(expected).max() / 32767))
    assert np.abs(network.weights * network.scale - expected).max() <= network.scale * 0.51


@pytest.mark.parametrize(
    "damage",
    [
        {"patch_size": np.array(9)},
        {"patch_size": np.array(6)},
        {"scale": np.array(np.nan)},
        {"low_bytes": compress(np.zeros(5, np.uint8))},
        {"present": np.zeros(50, np.uint8)},
        {"present": np.zeros((5, 5), np.float32)},
    ],
)
def test_a_damaged_file_is_refused_before_it_reaches_a_kernel(tmp_path, damage):
    saved(tmp_path / "w")
    write_tensors(tmp_path / "w", KIND, dict(read_tensors(tmp_path / "w", KIND)) | damage)
    with pytest.raises(InputError, match="is damaged"):
        load_network(tmp_path / "w")


def test_other_files_are_refused(tmp_path):
    write_tensors(tmp_path / "other", "snake dqn weights", {})
    with pytest.raises(InputError, match="holds snake dqn weights"):
        load_network(tmp_path / "other")
    (tmp_path / "text").write_text("not weights")
    with pytest.raises(InputError, match="cannot read"):
        load_network(tmp_path / "text")


def test_keep_bounds_how_many_weights_are_saved(tmp_path):
    learner = make_learner(
        make_game("2048"), "ntuple:size=small,keep=1000,optimism=50000,late=0.5,restarts=4", 1
    )
    learner.start(2**52)
    while learner.readings()["coverage"] < 0.01:
        learner.learn(0)
    learner.save(tmp_path)
    assert 900 < np.count_nonzero(load_network(tmp_path / WEIGHTS_FILE)[0].weights) <= 1000
