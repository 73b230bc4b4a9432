"""The exported submarine in a simulator that shares no code with ours."""

import numpy as np
import onnxruntime

BEAMS = np.radians(np.arange(-50, 51, 10))
CORNERS = np.array([5 + 2j, 5 - 2j, -5 + 2j, -5 - 2j])


def draw_circles(random, start, goal):
    """Points are complex numbers. Returns the radii, and the centres as a function of time."""
    line, across = goal - start, 1j * (goal - start) / abs(goal - start)
    still = start + line * random.uniform(0.25, 0.8, 3) + across * random.uniform(-1, 1, 3) * [5, 35, 35]
    middles = start + line * random.uniform(0.3, 0.75, 2)
    tracks = across * np.exp(1j * np.radians(random.uniform(-30, 30, 2)))
    speeds, phases = random.uniform(0.4, 1, 2), random.uniform(0, 240, 2)

    def centres(time):
        return np.append(still, middles + tracks * (np.abs((phases + speeds * time) % 240 - 120) - 60))

    return np.append(random.uniform(8, 16, 3), [6, 6]), centres


def frame(place, yaw, goal, centres, radii):
    rays = np.exp(1j * (yaw + BEAMS))
    seen = (centres - place) / rays[:, None]
    chord = radii**2 - seen.imag**2
    hits = np.where((chord >= 0) & (seen.real > 0), seen.real - np.sqrt(np.abs(chord)), 60).min(1)
    east = (np.where(rays.real > 0, 300, 0) - place.real) / rays.real
    north = (np.where(rays.imag > 0, 200, 0) - place.imag) / rays.imag
    return np.append(np.minimum.reduce([hits, east, north]).clip(0, 60), np.angle((goal - place) / np.exp(1j * yaw)))


def touches(place, yaw, centres, radii):
    local = (centres - place) / np.exp(1j * yaw)
    gaps = np.hypot((np.abs(local.real) - 5).clip(0), (np.abs(local.imag) - 2).clip(0))
    corners = place + CORNERS * np.exp(1j * yaw)
    return (gaps < radii).any() or (np.abs(corners.real - 150) > 150).any() or (np.abs(corners.imag - 100) > 100).any()


def succeeds(session, random):
    place = complex(random.uniform(15, 35), random.uniform(40, 160))
    goal = complex(random.uniform(260, 285), random.uniform(40, 160))
    yaw = np.radians(random.uniform(-60, 60))
    radii, centres = draw_circles(random, place, goal)
    frames = [frame(place, yaw, goal, centres(0), radii)] * 4
    for time in range(999):
        [[action]] = session.run(None, {"obs": np.concatenate(frames[-4:], dtype=np.float32)[None]})
        yaw += np.radians(15 * (action - 2))
        for part in (0, 0.5, 1):
            if touches(place + 2 * part * np.exp(1j * yaw), yaw, centres(time + part), radii):
                return False
        place += 2 * np.exp(1j * yaw)
        if abs(goal - place) <= 8:
            return True
        frames.append(frame(place, yaw, goal, centres(time + 1), radii))
    return False


def test_it_still_succeeds(program, tmp_path):
    program("export", "uuv", "--out", tmp_path / "uuv.onnx")
    session = onnxruntime.InferenceSession(tmp_path / "uuv.onnx")
    random = np.random.default_rng(0)
    rate = np.mean([succeeds(session, random) for _ in range(400)])
    print(rate)
    assert rate >= 0.97
