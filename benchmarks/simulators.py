"""Time the simulators' responses in Chromium: `python benchmarks/simulators.py [BUILT_SITE]`.

A response lasts from the input event until the frame that shows its result has been drawn,
so it includes the wait for that frame (up to 17 ms at 60 Hz).
"""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

REPEATS = 21
SLOWDOWNS = (1, 4)  # the second stands in for a school's old computer

# The nth time: a slider goes to its nth position, and of several controls the nth is clicked.
RESPOND = """async ([selector, nth]) => {
    const controls = document.querySelectorAll(selector), control = controls[nth % controls.length];
    const drawn = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    control.scrollIntoView({block: "end"});
    await drawn();
    const start = performance.now();
    if (control.type === "range") {
        control.value = (nth * 13) % control.max;
        control.dispatchEvent(new Event("input"));
    } else control.click();
    await drawn();
    const time = performance.now() - start;
    document.getAnimations().forEach(animation => animation.finish());
    return time;
}"""
CONTROLS = {
    "Inflation: choose a partition": "#sim-inflation [type=radio]",
    "Inflation: turn the knob": "#sim-inflation .sim-controls [type=range]",
    "Inflation: switch ARI": "#sim-inflation [role=switch]",
    "Cuts: open a case": "#sim-cuts .sim-case",
    "Cuts: put a station under the lens": "#sim-cuts .sim-face",
    "Cuts: change the stage": "#sim-cuts .sim-inquiry > .sim-choices input",
    "Cuts: one step of the replay": "#sim-cuts [type=range]",
    "Cuts: unfold or fold the map": "#sim-cuts [role=switch]",
}


def main(site: Path) -> None:
    times: dict[str, list[str]] = {name: [] for name in CONTROLS}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell")
        )
        for slowdown in SLOWDOWNS:
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            page.goto((site / "chapters/lesson.html").resolve().as_uri())
            page.locator(".sim-suspects input").first.check()
            for simulator in page.locator(".simulator").all():
                simulator.get_by_role("button", name="예측 잠그기").click()
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            for name, selector in CONTROLS.items():
                if "replay" in name:
                    page.get_by_role("radio", name="재연").check()
                found = [page.evaluate(RESPOND, [selector, nth]) for nth in range(1, REPEATS + 1)]
                times[name].append(f"{statistics.median(found):.0f} ({max(found):.0f})")
            page.close()
    print("| Median (worst), ms |", " | ".join(f"CPU slowed {slowdown}x" for slowdown in SLOWDOWNS), "|")
    print("|---" * (len(SLOWDOWNS) + 1) + "|")
    for name, cells in times.items():
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "_book"))
