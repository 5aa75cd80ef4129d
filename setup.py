from pathlib import Path

from setuptools import find_packages, setup

ROOT = Path(__file__).parent


def requirements(name: str) -> list[str]:
    lines = (ROOT / "requirements" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


setup(
    name="webdate-spark",
    version="0.1.0",
    description="Publication dates, junk, page groups and subjects for web crawls",
    long_description=(ROOT / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    python_requires=">=3.11",
    packages=find_packages(include=["webdate_spark*"]),
    package_data={"": ["py.typed", "data/*", "shipped/*/*", "html/*"]},
    install_requires=requirements("run"),
    extras_require={"dev": requirements("dev")},
    entry_points={"console_scripts": ["webdate = webdate_spark.cli:main"]},
)
