import pytest

from quod.core.errors import SettingsError
from quod.core.settings import load_settings


def test_arguments_override_variables_which_override_the_file(quod_home, monkeypatch):
    (quod_home / "config.toml").write_text('timeout = 5\neffort = "low"\nuse-model = false\n')
    monkeypatch.setenv("QUOD_TIMEOUT", "7")
    monkeypatch.setenv("QUOD_EFFORT", "High")
    settings = load_settings(timeout=9, effort=None)
    assert (settings.timeout, settings.effort, settings.use_model) == (9, "high", False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_file_as_windows_saves_it(quod_home, encoding):
    (quod_home / "config.toml").write_bytes("# café\r\nTimeout = 5\r\n".encode(encoding))
    assert load_settings().timeout == 5


def test_the_file_as_pasted_from_a_page(quod_home):
    (quod_home / "config.toml").write_text("effort\u00a0= “low”\naids = [‘parse’]", "utf-8")
    assert (load_settings().effort, load_settings().aids) == ("low", "parse")


def test_an_address_does_not_pass_to_another_provider(quod_home):
    (quod_home / "config.toml").write_text(
        'provider = "compatible"\nbase_url = "http://127.0.0.1:1"\nmodel = "mine"'
    )
    assert load_settings(provider="compatible").model == "mine"
    other = load_settings(provider="openai")
    assert (other.base_url, other.model) == (None, None)


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ("timeout = -1", "timeout in .*config.toml"),
        ("timeout = nan", "timeout"),
        ('effort = "max"', "low, medium or high"),
        ('web = "perhaps"', "true or false"),
        ('aids = "luck"', "luck"),
        ("timout = 3", "unknown setting 'timout'"),
        ("timeout = ", "not valid TOML"),
        ("web = True", "lower case"),
        ('data_dir = "C:\\Users"', "Windows path"),
        ('data_dir = "C:\\temp"', "Windows path"),
        ('model = ["a", "b"]', "one plain value"),
        ("[quod]\ntimeout = 3", r"Remove \[quod\]"),
        ("timeout = 3\nTimeout = 4", "twice"),
        ('api_key = "sk-secret"', "provider's variable"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep"),
    ],
)
def test_a_wrong_setting_is_named(quod_home, config, named):
    (quod_home / "config.toml").write_text(config)
    with pytest.raises(SettingsError, match=named):
        load_settings()


def test_a_key_is_not_shown():
    assert "sk-secret" not in repr(load_settings(api_key="sk-secret"))
