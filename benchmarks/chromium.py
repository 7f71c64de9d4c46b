"""How the tests, the benchmark and the pictures start Chromium."""

OFFLINE_FLAGS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# With these, an emulated graphics card draws the whole page, which is slow.
WEBGL_FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
