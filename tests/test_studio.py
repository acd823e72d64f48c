"""Tests the OBS application through obs-websocket. Arguments: the module and the source directory.

obs-websocket listens on every interface, so tests/offline runs this in a network namespace of its own.
"""

import base64
import hashlib
import json
import os
import random
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import websocket

WIDTH, HEIGHT = 128, 72
MODULE_PATH, SOURCE_DIRECTORY = map(Path, sys.argv[1:3])
INPUT_NAME = "Mein Meer"
PASSWORD = "test-password"


def wait_until(condition, description, timeout_s=150):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out after {timeout_s} s waiting for {description}"
        time.sleep(0.25)
    return result


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def encode_hash(text):
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def install_plugin(config):
    plugin = config / "plugins/spectral-ocean"
    shutil.copytree(SOURCE_DIRECTORY / "locale", plugin / "data/locale")
    (plugin / "bin/64bit").mkdir(parents=True)
    shutil.copy(MODULE_PATH, plugin / "bin/64bit")
    write_file(config / "basic/scenes/demo.json", (SOURCE_DIRECTORY / "data/scenes/demo.json").read_text())
    write_file(
        config / "global.ini",
        "[General]\nFirstRun=true\nLastVersion=999999999\nConfirmOnExit=false\n"
        "[Basic]\nProfile=test\nProfileDir=test\nSceneCollection=Spectral Ocean Demo\nSceneCollectionFile=demo\n"
        "[BasicWindow]\nEditPropertiesMode=true\nSwapScenesMode=false\n"
        f"[OBSWebSocket]\nFirstLoad=false\nServerEnabled=true\nAuthRequired=true\nServerPassword={PASSWORD}\n",
    )
    write_file(
        config / "basic/profiles/test/basic.ini",
        f"[General]\nName=test\n[Video]\nBaseCX={WIDTH}\nBaseCY={HEIGHT}\nOutputCX={WIDTH}\nOutputCY={HEIGHT}\n"
        "FPSType=1\nFPSInt=4\n",
    )


class ObsSession:
    def __init__(self, config_home):
        self.config_home, self.events, self.rejection_count = config_home, [], 0

    def __enter__(self):
        self.log = tempfile.TemporaryFile("w+")
        environment = dict(os.environ, XDG_CONFIG_HOME=str(self.config_home))
        self.process = subprocess.Popen(["obs", "--multi"], env=environment, stdout=self.log, stderr=self.log)
        self.socket = wait_until(self.try_connect, "obs-websocket")
        challenge = json.loads(self.socket.recv())["d"]["authentication"]
        response = encode_hash(encode_hash(PASSWORD + challenge["salt"]) + challenge["challenge"])
        self.socket.send(json.dumps({"op": 1, "d": {"rpcVersion": 1, "authentication": response}}))
        self.socket.recv()
        wait_until(lambda: len(self.send_request("GetSceneList")["scenes"]) > 1, "the scene collection")
        return self

    def __exit__(self, exception_type, *unused):
        self.socket.close()
        self.process.send_signal(signal.SIGKILL if exception_type else signal.SIGINT)
        exit_code = self.process.wait(150)
        self.log.seek(0)
        log = self.log.read()
        if exception_type or exit_code != 0:
            print(log[-3000:])
        assert exception_type or (exit_code == 0 and "cannot draw" not in log)
        assert exception_type or log.count("ignores a setting") == self.rejection_count

    def try_connect(self):
        assert self.process.poll() is None, "OBS exited before accepting a connection"
        try:
            return websocket.create_connection("ws://127.0.0.1:4455", timeout=60)
        except ConnectionError:
            return None

    def send_request(self, request, **data):
        self.socket.send(json.dumps({"op": 6, "d": {"requestType": request, "requestId": "", "requestData": data}}))
        while (message := json.loads(self.socket.recv()))["op"] != 7:
            self.events.append(message["d"])
        assert message["d"]["requestStatus"]["result"], message
        return message["d"].get("responseData")

    def get_settings(self):
        settings = self.send_request("GetInputSettings", inputName=INPUT_NAME)["inputSettings"]
        return {key: value for key, value in settings.items() if not key.startswith("obs_clock_")}

    def call_vendor(self, request_type, **request):
        fields = {"requestData": request} if request else {}
        response = self.send_request(
            "CallVendorRequest", vendorName="spectral-ocean", requestType=request_type, **fields
        )
        return response["responseData"] or {}

    def set_settings(self, **request):
        """Returns the error, if any."""
        return self.call_vendor("SetSettings", **request).get("error")

    def get_vendor_events(self, event_type):
        events = [event["eventData"] for event in self.events if event["eventType"] == "VendorEvent"]
        return [event["eventData"] for event in events if event["eventType"] == event_type]

    def update_input(self, **settings):
        self.send_request("SetInputSettings", inputName=INPUT_NAME, inputSettings=settings)
        time.sleep(0.8)

    def get_status(self):
        return next(source for source in self.call_vendor("GetStatus")["sources"] if source["inputName"] == INPUT_NAME)

    def take_screenshot(self):
        image = self.send_request("GetSourceScreenshot", sourceName=INPUT_NAME, imageFormat="ppm")["imageData"]
        return base64.b64decode(image.partition(",")[2])[-3 * WIDTH * HEIGHT :]

    def wait_for_cli_image(self):
        """Waits until a screenshot matches the CLI's image for the source's settings, and returns that image."""
        path = self.config_home / "settings.json"
        path.write_text(json.dumps(self.get_settings()))
        rgba = subprocess.check_output([MODULE_PATH.parent.parent / "spectral-ocean", "render", path, "-o", "-"])
        rgb = b"".join(pixel for (pixel,) in struct.iter_unpack("3sx", rgba))
        wait_until(lambda: max(abs(a - b) for a, b in zip(self.take_screenshot(), rgb)) <= 1, "the CLI's image")
        return rgb


def check_remote_errors(obs):
    initial_settings = obs.get_settings()
    assert "wind_speed_mps: 55" in obs.set_settings(inputName=INPUT_NAME, settings={"haze": 0.9, "wind_speed_mps": 55})
    assert "inputName" in obs.set_settings(inputName="Show", settings={"haze": 0.9})
    obs.update_input(wind_speed_mps=55, water="海" * 40)
    assert {rejection["key"] for rejection in obs.get_status()["rejectedSettings"]} == {"wind_speed_mps", "water"}
    assert obs.get_settings() == initial_settings
    obs.rejection_count += 2

    initial_wind_speed_mps = initial_settings["wind_speed_mps"]
    obs.update_input(preset="Golden hour", wind_speed_mps=initial_wind_speed_mps, water=initial_settings["water"])
    settings = obs.get_settings()
    assert (settings["preset"], settings["wind_speed_mps"]) == ("golden-hour", initial_wind_speed_mps)
    assert obs.get_status()["rejectedSettings"] == []
    assert obs.set_settings(settings={"day_mode": "still", "time_of_day_h": 9}) is None
    assert obs.get_status()["hour"] == 9


def check_program_copy(obs):
    """With Duplicate Sources, a request without a name reaches the original too."""
    obs.send_request("TriggerStudioModeTransition")
    time.sleep(2)
    assert obs.set_settings(settings={"haze": 0.125}) is None
    assert obs.get_settings()["haze"] == 0.125
    assert [source["inputName"] for source in obs.call_vendor("GetStatus")["sources"]].count(INPUT_NAME) == 1


def send_random_triggers(obs, generator, count):
    """Mixes them with a user's edits, and asserts that the settings hold those alone. Returns the triggers' IDs."""
    requests = [
        {"preset": "storm"},
        {"preset": "moonlit", "settings": {"haze": 0.9}},
        {"settings": {"wind_speed_mps": 30, "dimming": 0.8}},
        {"settings": {"cirrus": 1, "camera": "aerial"}, "inputName": INPUT_NAME},
        {"event": "squall"},
    ]
    expected_settings, trigger_ids = obs.get_settings(), []
    while len(trigger_ids) < count:
        durations = {key: generator.uniform(0, 0.4) for key in ("attackSeconds", "holdSeconds", "releaseSeconds")}
        reply = obs.call_vendor("Trigger", **generator.choice(requests), **durations)
        if "error" in reply:
            assert "limit" in reply["error"], reply
            time.sleep(0.1)
            continue
        trigger_ids.append(reply["triggerId"])
        if generator.random() < 0.05:
            obs.call_vendor("CancelTrigger", triggerId=reply["triggerId"])
        if generator.random() < 0.04:
            edit = {generator.choice(("haze", "cirrus", "dimming")): generator.randrange(32) / 64}
            obs.send_request("SetInputSettings", inputName=INPUT_NAME, inputSettings=edit)
            expected_settings |= edit
    # The checksums follow the edits.
    wait_until(lambda: obs.get_settings() | {"obs_applied": ""} == expected_settings | {"obs_applied": ""}, "the edits")
    return trigger_ids


def check_documented_bot():
    script = (SOURCE_DIRECTORY / "docs/remote.md").read_text().partition("```python\n")[2].partition("```")[0]
    environment = dict(os.environ, OBS_PASSWORD=PASSWORD)
    subprocess.run([sys.executable, "-c", script, "lightning"], env=environment, check=True, timeout=120)
    result = subprocess.run([sys.executable, "-c", script, "kraken"], env=environment, capture_output=True, timeout=120)
    assert result.returncode == 1 and b"no preset named" in result.stderr


def run_first_session(obs):
    presets = subprocess.check_output([MODULE_PATH.parent.parent / "spectral-ocean", "presets"], text=True).split()
    scenes = [scene["sceneName"] for scene in obs.send_request("GetSceneList")["scenes"]]
    assert len(scenes) == len(presets) + 4
    assert len(obs.send_request("GetSceneItemList", sceneName="Starting soon")["sceneItems"]) == 2
    inputs = obs.send_request("GetInputList", inputKind="spectral_ocean")["inputs"]
    input_names = [entry["inputName"] for entry in inputs]
    scene_presets = [
        obs.send_request("GetInputSettings", inputName=name)["inputSettings"]["preset"] for name in input_names
    ]
    assert set(scene_presets) == set(presets)
    # Each source would render a cached frame, which takes minutes in total on a CPU driver.
    for name in input_names:
        if name != "Ocean: Open ocean":
            obs.send_request("RemoveInput", inputName=name)

    settings = {"preset": "trade-winds", "quality": "low", "time_scale": 0, "transition_s": 1}
    obs.send_request("CreateScene", sceneName="Show")
    obs.send_request(
        "CreateInput", sceneName="Show", inputName=INPUT_NAME, inputKind="spectral_ocean", inputSettings=settings
    )
    obs.send_request("SetCurrentProgramScene", sceneName="Show")
    images = [obs.wait_for_cli_image()]
    obs.update_input(wind_speed_mps=15)
    assert obs.get_settings()["wind_speed_mps"] == 15 and obs.get_settings()["cloud_cover"] == 0.2
    images.append(obs.wait_for_cli_image())
    obs.send_request("PressInputPropertiesButton", inputName=INPUT_NAME, propertyName="own.drop_tweaks")
    wait_until(lambda: obs.get_settings().get("wind_speed_mps", 15) != 15, "the preset's wind speed")

    check_remote_errors(obs)
    obs.send_request("SetStudioModeEnabled", studioModeEnabled=True)
    check_program_copy(obs)
    obs.update_input(preset="Abendrot ü", quality="medium")
    assert obs.get_settings()["wind_speed_mps"] == 7 and obs.get_settings()["width"] == WIDTH
    obs.update_input(haze=0.5)
    images.append(obs.wait_for_cli_image())
    assert len(set(images)) == 3

    status = wait_until(lambda: (status := obs.get_status())["frameMs"] > 0 and status, "a nonzero frameMs")
    assert [status[key] for key in ("tier", "sharing", "state", "faults")] == ["medium", "zero-copy", "drawing", 0]
    assert status["repeatedFrames"] >= 0
    status_events = obs.get_vendor_events("StatusChanged")
    assert {"low", "medium"} <= {status["tier"] for status in status_events if status["inputName"] == INPUT_NAME}

    obs.send_request("SetStudioModeEnabled", studioModeEnabled=False)
    obs.update_input(quality="low")
    send_random_triggers(obs, random.Random(1), 500)
    expected_image = obs.wait_for_cli_image()
    # OBS exits and saves during this one.
    assert "error" not in obs.call_vendor("Trigger", preset="storm", attackSeconds=0, holdSeconds=600)
    wait_until(lambda: obs.take_screenshot() != expected_image, "the trigger")
    return obs.get_settings(), expected_image


def run_second_session(obs):
    trigger_ids = send_random_triggers(obs, random.Random(2), 500)
    wait_until(lambda: obs.get_status()["triggerCount"] == 0, "the last trigger's end")
    obs.wait_for_cli_image()
    assert sorted(event["triggerId"] for event in obs.get_vendor_events("TriggerEnded")) == trigger_ids
    assert len(obs.get_vendor_events("TriggerStarted")) > 0.9 * len(trigger_ids)
    check_documented_bot()


with tempfile.TemporaryDirectory() as temporary_directory:
    config_home = Path(temporary_directory)
    install_plugin(config_home / "obs-studio")
    preset = config_home / "obs-studio/plugin_config/spectral-ocean/presets/Abendrot ü.json"
    write_file(preset, '{"preset": "golden-hour", "wind_speed_mps": 7}')
    with ObsSession(config_home) as obs:
        settings, expected_image = run_first_session(obs)
    preset.unlink()
    with ObsSession(config_home) as obs:
        assert obs.get_settings() == settings and settings["preset"] == "Abendrot ü"
        wait_until(lambda: obs.get_status()["state"] == "drawing", "the first frame")
        assert obs.wait_for_cli_image() == expected_image
        run_second_session(obs)
print("All OBS Studio checks passed.")
