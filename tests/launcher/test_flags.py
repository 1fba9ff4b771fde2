import os
import sys

import pytest

from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher import flags


@pytest.mark.parametrize(
    ("platform", "user", "given", "in_process"),
    [
        ("linux", 0, {}, True),
        ("linux", 1000, {}, True),
        ("darwin", 1000, {"arg": ("--no-sandbox",)}, True),
        ("darwin", 1000, {}, False),
        ("linux", 1000, {"user_data_dir": "kept"}, False),
        ("linux", 0, {"arg": ("--enable-gpu",)}, False),
        ("linux", 0, {"headed": True}, False),
    ],
)
def test_the_gpu_keeps_its_process_where_that_matters(
    monkeypatch, tmp_path, platform, user, given, in_process
):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.delenv("VK_ICD_FILENAMES", raising=False)
    command = flags.browser_flags(Settings(**given), 1, tmp_path)
    assert ("--in-process-gpu" in command) is in_process
    assert ("VK_ICD_FILENAMES" in flags.browser_environment(tmp_path, command)) is in_process


def test_a_users_features_are_added_to_ours(tmp_path):
    command = flags.browser_flags(Settings(arg=("--enable-features=A,B",)), 1, tmp_path)
    (features,) = (flag for flag in command if flag.startswith("--enable-features="))
    assert features.endswith("NetworkServiceInProcess2,A,B")
