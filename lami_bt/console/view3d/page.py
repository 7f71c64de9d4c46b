"""Two small corrections to viser's page, made as it is served."""

from websockets.http11 import Response

# viser cancels the press that begins a drag, but from a passive listener: an error each time.
# Its orange notice about drawing without a GPU would cover the robot after every reload.
_CORRECTIONS = b"""
<script>
{
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    const active = type === "pointerdown" && options?.passive;
    return listen.call(this, type, listener, active ? { ...options, passive: false } : options);
  };
}
</script>
<style>.mantine-Notification-root[style*="orange"] { display: none; }</style>
"""
_ANCHOR = b'<meta charset="utf-8" />'


def correct(response: Response) -> None:
    """The response must not be compressed. Any but the page stays as it is."""
    if _ANCHOR in response.body:
        response.body = bytes(response.body).replace(_ANCHOR, _ANCHOR + _CORRECTIONS, 1)
        del response.headers["Content-Length"]
        response.headers["Content-Length"] = str(len(response.body))
