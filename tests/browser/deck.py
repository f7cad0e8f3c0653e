"""Page through the open notebook as jupyterlab-deck slides."""

from tests.browser.lab import NOTEBOOK

ON_SCREEN = """() => {
    const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-onscreen')];
    const bottom = Math.max(...cells.map(cell => cell.getBoundingClientRect().bottom));
    const top = Math.min(...cells.map(cell => cell.getBoundingClientRect().top));
    const room = document.querySelector('.jp-Deck .jp-WindowedPanel-outer').clientHeight;
    return [cells[0].innerText.trim(), bottom - top - Math.min(room, innerHeight)];
}"""


def slides(lab):
    """Show each slide with all its fragments. Yields its text and the pixels that overflow."""
    kinds = lab.page.evaluate(
        f"{NOTEBOOK}.model.toJSON().cells.map(cell => cell.metadata.slideshow?.slide_type)"
    )
    last_cells = []
    for index, kind in enumerate(kinds):
        if kind in ("slide", "subslide"):
            last_cells.append(index)
        elif kind not in ("skip", "notes"):
            last_cells[-1] = index
    lab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 0")
    lab.command("deck:start")
    lab.page.wait_for_selector(".jp-deck-mod-onscreen")
    lab.page.wait_for_timeout(1000)
    for index in last_cells:
        lab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {index}")
        lab.page.wait_for_timeout(200)
        yield lab.page.evaluate(ON_SCREEN)
    lab.command("deck:stop")
