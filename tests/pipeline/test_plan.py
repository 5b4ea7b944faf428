import pytest

from quod.core.settings import AIDS, Settings
from quod.pipeline.plan import aids_for


@pytest.mark.parametrize(
    "name", ["HuggingFaceTB/SmolLM2-1.7B-Instruct", "SmolLM2-135M-Instruct-Q8_0", "qwen3:0.6b"]
)
def test_a_small_model_makes_no_preparing_calls_unless_asked(name):
    assert aids_for(Settings(), name) == {"hints", "critics"}
    assert aids_for(Settings(web=True), name) == {"hints", "classifier", "critics"}
    assert aids_for(Settings(aids="all"), name) == set(AIDS)


@pytest.mark.parametrize(
    "name",
    [
        "Qwen/Qwen3-4B-GGUF:Qwen3-4B-Q4_K_M.gguf",
        "deepseek-r1:8b",
        "openai/gpt-oss-120b:free",
        "claude-haiku-4-5",
        "qwen-turbo-1m",
        "glm-4-2bit",
    ],
)
def test_other_models_get_every_aid(name):
    assert aids_for(Settings(), name) == set(AIDS)
