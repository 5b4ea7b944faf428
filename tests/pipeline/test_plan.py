import pytest

from quod.core.settings import AIDS, Settings, load_settings
from quod.pipeline.plan import aids_for, takes_examples


@pytest.mark.parametrize(
    "name", ["HuggingFaceTB/SmolLM2-1.7B-Instruct", "SmolLM2-135M-Instruct-Q8_0", "qwen3:0.6b"]
)
def test_a_small_model_makes_no_preparing_calls_unless_asked(name):
    assert aids_for(Settings(), name, "story") == {"critics"}
    assert aids_for(Settings(), name, "symbolic") == {"hints", "critics"}
    assert aids_for(Settings(web=True), name, "story") == {"hints", "classifier", "critics"}
    assert aids_for(Settings(aids="all"), name, "story") == set(AIDS)


@pytest.mark.parametrize(("variable", "small", "large"), [("", 0, 1), ("on", 1, 1), ("off", 0, 0)])
def test_a_small_model_gets_past_examples_only_when_asked(monkeypatch, variable, small, large):
    monkeypatch.setenv("QUOD_MEMORY", variable)
    assert takes_examples(load_settings(), "qwen3:0.6b") == small
    assert takes_examples(load_settings(), "qwen3:8b") == large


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
    assert aids_for(Settings(), name, "story") == set(AIDS)
