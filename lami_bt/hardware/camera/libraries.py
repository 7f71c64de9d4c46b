"""Loads the device libraries, which need more of the system than pip installs."""

from importlib import import_module

from lami_bt.errors import LamiError
from lami_bt.extras import require

MODULES = ("pyrealsense2", "cv2", "open3d")
DEBIAN_PACKAGES = "libegl1 libgl1 libgomp1 libudev1 libusb-1.0-0 libx11-6"


def require_libraries() -> None:
    """Imports nothing."""
    require("The camera", "camera", *MODULES)


def load_libraries() -> None:
    require_libraries()
    for module in MODULES:
        try:
            import_module(module)
        except (ImportError, OSError) as error:
            raise LamiError(
                f"{module} does not load ({error}). "
                f"On Debian or Ubuntu, run: sudo apt install {DEBIAN_PACKAGES}"
            ) from None
    # OpenCV's own threads would take the core that the tree needs.
    import_module("cv2").setNumThreads(1)
