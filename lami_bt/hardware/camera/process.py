"""The camera's process. It loads the libraries first, so that a missing one is put in words."""

from lami_bt.child import Parent
from lami_bt.hardware.camera.libraries import load_libraries
from lami_bt.hardware.camera.messages import Setup


def run(parent: Parent, setup: Setup) -> None:
    load_libraries()
    from lami_bt.hardware.camera.watching import watch

    watch(parent, setup)
