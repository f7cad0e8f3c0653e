"""Key press to new pixels, in Chromium and real JupyterLab."""

import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.measure import Row
from tests.browser.lab import running_lab
from tests.explorers.examples import ALL_EXAMPLES

SETUP = """import numpy as np, coursepkg as cp
from sklearn.datasets import make_blobs
def blobs(n): return make_blobs(n, centers=4, cluster_std=2.0, random_state=42)[0]
"""
PEER = """import matplotlib.pyplot as plt
from ipywidgets import interact
from sklearn.cluster import OPTICS
model = OPTICS(min_samples=15).fit(blobs(1000))
bars = model.reachability_[model.ordering_].clip(max=4)
@interact(cutoff=(0.5, 2.0, 0.01))
def draw(cutoff=1.29):
    plt.figure(figsize=(9, 3.5))
    plt.bar(range(len(bars)), bars, width=1, color=np.where(bars <= cutoff, "C0", "grey"))
    plt.axhline(cutoff)
    plt.show()
"""
FLOOR = """import os
explorer = cp.explorers.cutoff(cp.optics(blobs(1000)))
view, picture = explorer._redraw(), explorer._jpeg()
explorer._redraw, explorer._jpeg = lambda: view, lambda: picture + os.urandom(4)
explorer
"""
# Resolves at the first animation frame after a new picture has loaded.
WATCH = """cell => { window.latency = new Promise(resolve => {
    let pressed;
    const first = {capture: true, once: true};
    window.addEventListener('keydown', event => pressed = event.timeStamp, first);
    const done = () => requestAnimationFrame(() => resolve(performance.now() - pressed));
    cell.addEventListener('load', done, first);
    setTimeout(() => resolve(null), 5000);
}) }"""
TARGETS = {("cutoff", "cutoff"): 20, ("xi", "Xi"): 20, ("cutoff", "min_samples"): 10}
CITIES = "cp.datasets.world_cities()[['latitude', 'longitude']], metric='haversine'"
LARGE = {
    "cutoff, 100,000 points": "cp.explorers.cutoff(cp.optics(blobs(100_000)))",
    "cutoff, the cities": f"cp.explorers.cutoff(cp.optics({CITIES}))",
    "xi, the cities": f"cp.explorers.xi(cp.optics({CITIES}))",
}


def latency(lab, cell, handle, presses=21):
    """Median seconds. Each press moves the same way, to a value that no cache has seen."""
    low, now, high = (float(handle.get_attribute(f"aria-value{x}")) for x in ("min", "now", "max"))
    key = "ArrowRight" if high - now > now - low else "ArrowLeft"
    handle.focus()
    times = []
    for _ in range(presses):
        cell.evaluate(WATCH)
        lab.page.keyboard.press(key)
        if (elapsed := lab.page.evaluate("window.latency")) is not None:
            times.append(elapsed / 1000)
        lab.page.wait_for_timeout(50 + len(times) * 3)  # out of step with the screen's frames
        if float(handle.get_attribute("aria-valuenow")) in (low, high):
            break
    return statistics.median(times)


def sliders(lab, code):
    """Yield the name and latency of each slider, starting afresh for each."""
    _, cell = lab.run_cells(SETUP, code)
    cell.locator("img, canvas").first.wait_for()
    lab.page.wait_for_timeout(500)
    for number in range(cell.locator(".widget-slider:visible").count()):
        if number:
            cell.locator(".cm-content").click()
            lab.command("notebook:run-cell")
            lab.page.wait_for_timeout(500)
        slider = cell.locator(".widget-slider:visible").nth(number)
        name = slider.locator("label").inner_text()
        yield name, latency(lab, cell, slider.locator(".noUi-handle"))


def next_dot(lab):
    """The digits map has no slider, and answers a key in the browser alone."""
    _, cell = lab.run_cells(SETUP, ALL_EXAMPLES["digits_map"])
    cell.locator(".jp-OutputArea [tabindex='0']").last.focus()
    times = []
    for _ in range(11):
        cell.evaluate(WATCH.replace("'load'", "'keydown'"))
        lab.page.keyboard.press("ArrowRight")
        times.append(lab.page.evaluate("window.latency") / 1000)
    return statistics.median(times)


def rows(options):
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        peer, small = dict(sliders(lab, PEER))["cutoff"], {}
        note = "what Jupyter and the browser take by themselves"
        floor = next(sliders(lab, FLOOR))[1]
        yield Row("a slider that resends one picture", floor, "interact", peer, note=note)
        for explorer, code in ALL_EXAMPLES.items():
            for name, ours in sliders(lab, code):
                small[explorer, name] = ours
                target = TARGETS.get((explorer, name))
                yield Row(f"`{explorer}` explorer: {name}", ours, "interact", peer, target)
        yield Row("`digits_map`: the next dot", next_dot(lab), "interact", peer)
        for work, code in LARGE.items():
            name, ours = next(sliders(lab, code))
            note = f"{ours / small[work.split(',')[0], name]:.1f}x its time on 1,000 points"
            yield Row(work, ours, note=note)
