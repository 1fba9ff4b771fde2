import os

import pytest

from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher import flags


@pytest.mark.parametrize(
    ("user", "given", "in_process"),
    [
        (0, {}, True),
        (1000, {"arg": ("--no-sandbox",)}, True),
        (1000, {}, False),
        (0, {"arg": ("--enable-gpu",)}, False),
        (0, {"headed": True}, False),
    ],
)
def test_the_gpu_keeps_its_process_where_that_matters(
    monkeypatch, tmp_path, user, given, in_process
):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.delenv("VK_ICD_FILENAMES", raising=False)
    command = flags.browser_flags(Settings(**given), 1, tmp_path)
    assert ("--in-process-gpu" in command) is in_process
    assert ("VK_ICD_FILENAMES" in flags.browser_environment(tmp_path, command)) is in_process


def test_a_users_features_are_added_to_ours(tmp_path):
    command = flags.browser_flags(Settings(arg=("--enable-features=A,B",)), 1, tmp_path)
    (features,) = (flag for flag in command if flag.startswith("--enable-features="))
    assert features.endswith("NetworkServiceInProcess2,A,B")
