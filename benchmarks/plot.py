"""Plot accuracy against speed, from the figures of `make evaluate` and `make bench`.

python benchmarks/plot.py FIGURES_FOLDER OUTPUT.svg
"""

import json
import sys
from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

OURS = "webdate-spark"
SETS = {"dates_world": "32 languages", "dates_ja": "Japanese, with undated pages"}


def plot(folder: Path, output: str) -> None:
    held_out, timed = (json.loads((folder / f"{name}.json").read_text()) for name in ("dates", "speed"))
    rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": OURS, "axes.spines.top": False, "axes.spines.right": False}
    )
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    for axes, (name, title) in zip(figure.subplots(1, 2, sharey=True), SETS.items(), strict=True):
        for tool, run in timed[name].items():
            accuracy = held_out[f"dates.{name}.accuracy"] if tool == OURS else run["accuracy"]["all"]
            point = (1000 / run["ms"], accuracy)
            axes.plot(*point, "o", color="#b3261e" if tool == OURS else "#555555")
            below = tool.startswith("htmldate")
            axes.annotate(tool, point, xytext=(4, -12 if below else 5), textcoords="offset points", fontsize=9)
        axes.set(title=f"{name}: {title}", xlabel="pages a CPU second", ylim=(0.4, 1))
        axes.set_xlim(0, 1.25 * axes.get_xlim()[1])
    figure.axes[0].set_ylabel("pages right")
    figure.savefig(output, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    plot(Path(sys.argv[1]), sys.argv[2])
