"""The embedding model and the built index, made once and lent to each test's home."""

import shutil

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import ModelError


@pytest.fixture(scope="session")
def knowledge_cache(model_cache):
    """The model's folder and the index file."""
    from quod.knowledge.index import Index
    from quod.knowledge.rule import built_in_rules
    from quod.knowledge.vectors import vectors_path
    from quod.models.download import stored_path
    from quod.models.embedding import REPOSITORY, open_embedder

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUOD_HOME", str(model_cache))
        try:
            Index(built_in_rules(), open_embedder(Deadline(600)), Deadline(600))
        except ModelError as error:
            pytest.skip(f"the embedding model cannot be downloaded: {error}")
        return stored_path(REPOSITORY, "tokenizer.json").parent, vectors_path()


@pytest.fixture
def knowledge(knowledge_cache, quod_home):
    """Makes retrieval work in this test's home, and in commands that it starts."""
    model, index = knowledge_cache
    for folder in ("models", "knowledge"):
        (quod_home / folder).mkdir(exist_ok=True)
    (quod_home / "models" / model.name).symlink_to(model)
    shutil.copy(index, quod_home / "knowledge")
