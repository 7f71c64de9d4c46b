"""Where the browsers' cameras go: over the table, or close to the robot's head."""

import math
from dataclasses import dataclass

import numpy as np
import viser

from lami_bt.motion.settings import RobotSettings
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import vec3

FIELD_OF_VIEW_RAD = math.radians(32)


@dataclass(frozen=True)
class Shot:
    position: Vec3
    look_at: Vec3

    def take(self, camera: viser.CameraHandle | viser.InitialCameraConfig) -> None:
        camera.position, camera.look_at = self.position, self.look_at


class Cameras:
    def __init__(self, server: viser.ViserServer, settings: RobotSettings) -> None:
        self._server = server
        # From a corner, so that the robot's face shows and those who sit at the sides hide little.
        back = max(1.0, max(settings.table.size) / 1.2)
        self._overview = Shot((1.7 * back, -1.5 * back, 1.42 * back), (-0.06, -0.06, 0.23))
        head, size = settings.column.head_at, settings.column.head_radius_m
        self._close_up = Shot(
            vec3(head + size * np.array([7.0, -1.8, 0.8])), vec3(np.add(head, (0, 0, size * 0.15)))
        )
        self._before: dict[int, Shot] | None = None  # each browser's own view, during a close-up
        server.initial_camera.fov = FIELD_OF_VIEW_RAD
        self._overview.take(server.initial_camera)
        server.on_client_connect(self._greet)

    def close_up(self, wanted: bool) -> None:
        before, clients = self._before, self._server.get_clients()
        if wanted and before is None:
            self._before = {
                number: Shot(vec3(client.camera.position), vec3(client.camera.look_at))
                for number, client in clients.items()
            }
            self.reset()
        elif not wanted and before is not None:
            self._before = None
            for number, client in clients.items():
                before.get(number, self._overview).take(client.camera)

    def reset(self) -> None:
        for client in self._server.get_clients().values():
            (self._overview if self._before is None else self._close_up).take(client.camera)

    def _greet(self, client: viser.ClientHandle) -> None:
        if self._before is not None:
            self._close_up.take(client.camera)
