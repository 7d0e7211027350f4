"""Builds the Python package for pip (PEP 517): Cubby's two shared libraries, and the module that ctypes calls them by.

The wheel holds no extension module, so it serves every Python 3 of its platform. CUBBY_BUILD_DIR may name a CMake build
folder of this checkout to use again.
"""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
VERSION = re.findall(r"project\(cubby VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0]
METADATA = f"""Metadata-Version: 2.1
Name: cubby
Version: {VERSION}
Summary: A level cooker for games, and its runtime: rays, sweeps, movers and paths
License: MIT
Requires-Python: >=3.10
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
"""


def build_libraries(folder: Path) -> dict[str, bytes]:
    """The shared libraries, by their names in the package."""
    if not (folder / "CMakeCache.txt").exists():
        unwanted = [f"-DCUBBY_{part}=OFF" for part in ("BUILD_TESTS", "BUILD_SAMPLES", "BUILD_BENCH", "INSTALL")]
        subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-DCMAKE_BUILD_TYPE=Release", *unwanted], check=True)
    targets = ["--target", "cubby_runtime_shared", "cubby_cook_shared"]
    subprocess.run(
        ["cmake", "--build", folder, "--config", "Release", "--parallel", str(os.cpu_count()), *targets], check=True
    )
    suffix = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
    return {
        f"cubby/lib{name}{suffix}": next((folder / "shared").rglob(f"*{name}{suffix}")).read_bytes()
        for name in ("cubby", "cubby_cook")
    }


def gather_package(work: Path) -> dict[str, bytes]:
    subprocess.run([sys.executable, "-B", HERE.parent / "generate" / "generate.py", "python", work], check=True)
    sources = [*sorted((HERE / "cubby").glob("*.py")), work / "_api.py"]
    files = {f"cubby/{path.name}": path.read_bytes() for path in sources}
    return files | {"cubby/py.typed": b""} | build_libraries(Path(os.environ.get("CUBBY_BUILD_DIR", work / "build")))


def record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    info = f"cubby-{VERSION}.dist-info"
    with tempfile.TemporaryDirectory() as work:
        files = gather_package(Path(work))
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: cubby\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files[f"{info}/RECORD"] = ("".join(map(record_line, files, files.values())) + f"{info}/RECORD,,\n").encode()
    name = f"cubby-{VERSION}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory) / name, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, contents in files.items():
            wheel.writestr(path, contents)
    return name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    top = f"cubby-{VERSION}"
    with tarfile.open(
        Path(sdist_directory) / f"{top}.tar.gz", "w:gz"
    ) as archive, tempfile.TemporaryDirectory() as work:
        for part in ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml", "cooker", "formats", "runtime"):
            archive.add(ROOT / part, f"{top}/{part}")
        (Path(work) / "PKG-INFO").write_text(METADATA, encoding="utf-8")
        archive.add(Path(work) / "PKG-INFO", f"{top}/PKG-INFO")
    return f"{top}.tar.gz"
