"""Training, exporting, and solving with what was exported."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

pytest.importorskip("torch", reason="the train extra is not installed")

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

import quod
from quod.cli.app import run
from quod.core.errors import SettingsError, StorageError
from quod.core.settings import Settings
from quod.core.trace import ignore
from quod.models.download import stored_path
from quod.pipeline.run import solve_problem
from quod.training import network
from quod.training.batches import to_item
from quod.training.corpus import BASE_MODEL, COURSES, find_file, read_corpus
from quod.training.run import train
from quod.training.trainer import Budget, Record, Trainer
from tests.scripted import ScriptedModel
from tests.training.samples import beads, crates, tiles, write_data

PEARS = crates(19, 33, 14)["question"]  # none of these numbers is in the training data


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_data(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """Threads that spin while they wait for each other crawl on a busy machine."""
    torch.set_num_threads(1)


def corpus_of(role, data):
    return read_corpus(find_file(COURSES[role], data), COURSES[role])


@pytest.fixture(scope="module")
def trained(data, t5_sliver, tmp_path_factory):
    """Settings for both models, trained until they know their few kinds of problem."""
    folder = tmp_path_factory.mktemp("t5")
    for role in COURSES:
        quiet = {"seed": 0, "listener": ignore, "on_step": ignore}
        train(corpus_of(role, data), t5_sliver, folder / role, Budget(120, None), **quiet)
    return Settings(provider="t5", t5_dir=str(folder), history=False)


def test_the_command_trains_t5_small_and_the_export_solves(data, t5_small, quod_home, capsys):
    shutil.copytree(t5_small, stored_path(BASE_MODEL, "config.json").parent)
    assert run(["train", "decomposer", "--data-dir", str(data), "--max-steps", "16"]) == 0
    assert "step 1  loss" in capsys.readouterr().err
    folder = quod_home / "models/t5/decomposer"
    assert "| steps | 16, with seed 0 |" in (folder / "README.md").read_text()
    assert (folder / "loss.png").read_bytes().startswith(b"\x89PNG")
    assert sum(graph.stat().st_size for graph in folder.glob("*.onnx")) < 50e6
    result = quod.solve(PEARS, provider="t5")
    assert (result.model, result.evidence) == ("t5/decomposer", "unchecked")
    assert quod.solve(result.reading, use_model=False).answer == result.answer
    shutil.rmtree(quod_home / "models")  # half a gigabyte


def test_the_layers_are_t5s_own(t5_small, monkeypatch):
    """With all six decoder layers and T5's vocabulary, the network still translates."""
    monkeypatch.setattr(network, "DECODER_LAYERS", 6)
    model = network.pretrained(t5_small).eval().requires_grad_(False)
    model.roles.weight.zero_()
    last_norm = load_file(t5_small / "model.safetensors")["decoder.final_layer_norm.weight"]
    tokenizer = Tokenizer.from_file(str(t5_small / "tokenizer.json"))
    text = torch.tensor([tokenizer.encode("translate English to German: The house is old.").ids])
    wanted = torch.tensor([[0, *tokenizer.encode("Das Haus ist alt.").ids]])
    zero = torch.zeros(1, 1).long()
    memories, *_ = model.encode(model.read(model.pieces(text), 0.0), 0.0, zero, zero)
    embedded = model.pieces(wanted[:, :-1]) / network.EMBEDDING_SCALE
    states, _ = model.decode(embedded, zero, memories, 0.0)
    assert ((states * last_norm) @ model.pieces.weight.T).argmax(-1).equal(wanted[:, 1:])


def test_the_decomposers_plan_is_an_ordinary_worksheet(trained):
    result = solve_problem(PEARS, trained)
    assert (result.answer, result.evidence) == ("613", "unchecked")
    assert result.reading.replace(" ", "") == "crates_pears=19*33\nleft_pears=crates_pears-14"
    assert [check.status for check in result.checks] == ["passed"]
    steps = [(step.stage, step.tool) for step in result.trace]
    assert steps[1:3] == [("translate", "t5/decomposer"), ("read", "quantities")]
    assert steps[-2:] == [("check", "quantities"), ("check", "critics")]
    assert solve_problem(beads(52, 17)["question"], trained).answer == "69"


def test_the_planner_takes_multiple_choice(trained):
    result = solve_problem(f"{tiles(19, 11)['Problem']}\nA) 209\nB) 361\nC) 350", trained)
    assert (result.answer, result.evidence, result.model) == ("C", "unchecked", "t5/planner")
    assert quod.solve(result.reading, use_model=False).answer == "C"


@pytest.mark.parametrize(
    ("problem", "reason"),
    [("Who owns the zebra?", "state numbers"), ("Ann has 3 old hens. " * 99 + "Why?", "512")],
    ids=["no numbers", "long"],
)
def test_a_problem_out_of_reach_is_unsolved(trained, problem, reason):
    result = solve_problem(problem, trained)
    assert result.outcome == "unsolved"
    assert reason in result.reason


def test_it_votes_only_when_asked(trained):
    settings = replace(trained, provider=None, aids="none")
    model = ScriptedModel("no reading", prose="The answer is 613.")
    assert solve_problem(PEARS, settings, model=model).evidence == "unchecked"
    joined = solve_problem(PEARS, replace(settings, t5_vote=True), model=model)
    assert (joined.answer, joined.evidence) == ("613", "corroborated")


def test_solving_does_not_import_torch(trained):
    code = (
        "import sys, quod; sys.modules.update(torch=None, onnx=None, safetensors=None);"
        f"print(quod.solve({PEARS!r}, provider='t5', t5_dir={trained.t5_dir!r}).answer)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "613\n", done.stderr


def test_missing_and_damaged_models_say_how_to_train(trained, tmp_path):
    with pytest.raises(SettingsError, match="`quod train decomposer` or `quod train planner`"):
        solve_problem(PEARS, Settings(provider="t5"))
    with pytest.raises(SettingsError, match="--model is decomposer or planner"):
        solve_problem(PEARS, replace(trained, model="gpt"))
    copy = shutil.copytree(trained.t5_dir, tmp_path / "copy")
    (copy / "decomposer/decoder.onnx").write_text("cut short")
    with pytest.raises(SettingsError, match=r"damaged. `quod train decomposer`"):
        solve_problem(PEARS, replace(trained, t5_dir=str(copy)))


def test_an_interrupted_run_resumes_to_the_same_weights(data, t5_sliver, tmp_path):
    tokenizer = Tokenizer.from_file(str(t5_sliver / "tokenizer.json"))

    def fit(name, report=ignore, identity="stories", budget=Budget(6, None)):  # noqa: B008
        torch.manual_seed(0)
        items = [to_item(example, tokenizer) for example in corpus_of("decomposer", data).training]
        trainer = Trainer(network.pretrained(t5_sliver), Record(identity, 0), tmp_path / name)
        trainer.run(items, items, budget, report)
        return trainer

    def interrupt(record):
        if len(record.losses) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit("broken.pt", interrupt)
    steps = []
    resumed, whole = fit("broken.pt", lambda r: steps.append(len(r.losses))), fit("whole.pt")
    assert steps == [4, 5, 6]
    assert resumed.record.losses == pytest.approx(whole.record.losses, 1e-5)
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict())
    assert len(fit("timed.pt", budget=Budget(None, 1e-9)).record.losses) == 1
    with pytest.raises(SettingsError, match="other data"):
        fit("whole.pt", identity="quizzes")
    (tmp_path / "whole.pt").write_text("cut short")
    with pytest.raises(StorageError, match="damaged"):
        fit("whole.pt")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "holds no gsm8k/train.jsonl"),
        (b"", "fewer than two usable"),
        (b'\n{"question": "Why', "line 2: Not valid JSON"),
        (b"\xff\xfe{", "UTF-8"),
        (b'[{"question": 3}]', 'no text under "question"'),
        (b'{"question": "Add 2 and 3", "answer": "<<2+3=5>>#### five"}', "malformed"),
    ],
)
def test_bad_data_is_refused_with_its_cause(tmp_path, capsys, content, message):
    if content is not None:
        (tmp_path / "train.jsonl").write_bytes(content)
    assert run(["train", "decomposer", "--data-dir", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err
