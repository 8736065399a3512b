"""Keeps a Ray that is started on this machine to this machine."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock

# Ray has no public switch for loopback. It uses this one on laptops, where it makes every process bind there.
ENVIRONMENT = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


@contextmanager
def confined() -> Iterator[None]:
    """A Ray that is started inside listens on loopback and calls nobody. Its files are removed afterwards.

    The patches raise under a Ray that lacks their targets, so such a Ray is not started unconfined.
    """
    # Keeps out the machine's other users. Without one, Ray would leave its own in the home folder.
    token = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    with (
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        # Even with the dashboard and usage reporting off, this process asks the clouds' metadata services where it is.
        mock.patch("ray._private.node.Node.start_api_server", return_value=None),
        # Not in TMPDIR, which may be too long for the path of a socket.
        tempfile.TemporaryDirectory(prefix="ray-", dir="/tmp", ignore_cleanup_errors=True) as folder,
        mock.patch.dict(os.environ, ENVIRONMENT | token | {"RAY_TMPDIR": folder}),
    ):
        yield
