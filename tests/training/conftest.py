import json

import pytest

from quod.core.errors import ModelError, SettingsError
from quod.core.trace import ignore


@pytest.fixture(scope="session")
def t5_small(model_cache):
    """The real pretrained model, downloaded once."""
    from quod.training.run import fetch_base

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUOD_HOME", str(model_cache))
        try:
            return fetch_base(ignore)
        except (ModelError, SettingsError) as error:
            pytest.skip(f"t5-small cannot be downloaded: {error}")


@pytest.fixture(scope="session")
def t5_sliver(t5_small, tmp_path_factory):
    """A corner of each of its matrices: the same files, small enough to train in seconds."""
    from safetensors.torch import load_file, save_file

    folder = tmp_path_factory.mktemp("sliver")
    config = json.loads((t5_small / "config.json").read_text())
    config |= {"d_model": 64, "d_ff": 64, "num_heads": 1, "num_layers": 2}
    sizes = {512: 64, 2048: 64, 8: 1}
    weights = {
        name: tensor[tuple(slice(sizes.get(size)) for size in tensor.shape)].contiguous()
        for name, tensor in load_file(t5_small / "model.safetensors").items()
    }
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_bytes((t5_small / "tokenizer.json").read_bytes())
    return folder
