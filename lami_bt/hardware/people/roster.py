"""Keeps people's names: by a worn tag, else by the seat, else as a guest."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np
from scipy.optimize import linear_sum_assignment

from lami_bt.hardware.people.lifting import Body
from lami_bt.hardware.people.settings import PeopleSettings
from lami_bt.hardware.people.track import PersonTrack
from lami_bt.hardware.seats import Seat
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.persons import REACH_M, Person

GUEST = "Guest_{}"
SAME_PERSON_M, WORN_M = 0.5, 0.45
BIRTH_FRAMES = 2


class Roster:
    def __init__(self, settings: PeopleSettings, seats: Mapping[str, Seat]) -> None:
        self._settings, self._seats = settings, seats
        self.tracks: list[PersonTrack] = []

    def see(
        self, bodies: Sequence[Body], tags: Mapping[int, Vec3], now: float
    ) -> dict[str, Person]:
        new = self._follow(bodies, now)
        self.tracks = [
            track
            for track in self.tracks
            if now - track.seen_at <= (self._settings.remember_s if track.person.name else 0)
        ]
        for body in new:
            self.tracks.append(PersonTrack(body))
            self.tracks[-1].see(body, now)
        present = [t for t in self.tracks if t.seen_at == now and t.frames >= BIRTH_FRAMES]
        self._name_by_tags(present, tags)
        for track in present:
            if track.person.name not in self._seats:
                self._name(track, self._free_seat(track) or track.person.name or self._guest())
        return {track.person.name: track.person for track in self.tracks if track.person.name}

    def _follow(self, bodies: Sequence[Body], now: float) -> list[Body]:
        """Returns the bodies that are nobody known."""
        gaps = [[math.dist(b.neck[:2], t.person.at) for t in self.tracks] for b in bodies]
        gaps_m = np.minimum(np.reshape(gaps, (len(bodies), len(self.tracks))), SAME_PERSON_M)
        pairs = zip(*linear_sum_assignment(gaps_m), strict=True)
        known = {row: column for row, column in pairs if gaps_m[row, column] < SAME_PERSON_M}
        for row, column in known.items():
            self.tracks[column].see(bodies[row], now)
        return [body for row, body in enumerate(bodies) if row not in known]

    def _name_by_tags(self, present: Sequence[PersonTrack], tags: Mapping[int, Vec3]) -> None:
        for name, seat in self._seats.items():
            if present and seat.tag is not None and seat.tag in tags:
                gaps_m = [math.dist(track.body.neck, tags[seat.tag]) for track in present]
                wearer = present[int(np.argmin(gaps_m))]
                if min(gaps_m) < WORN_M and wearer.person.name != name:
                    for track in self.tracks:
                        if track.person.name == name:
                            self._name(track, "")
                    self._name(wearer, name)

    def _free_seat(self, track: PersonTrack) -> str | None:
        taken = {other.person.name for other in self.tracks}
        gaps_m = {n: math.dist(s.at, track.person.at) for n, s in self._seats.items()}
        near = (
            n for n, gap_m in gaps_m.items() if gap_m < self._settings.seat_m and n not in taken
        )
        return min(near, key=gaps_m.__getitem__, default=None)

    def _guest(self) -> str:
        taken = {*self._seats, *(track.person.name for track in self.tracks)}
        return next(name for name in map(GUEST.format, count(1)) if name not in taken)

    def _name(self, track: PersonTrack, name: str) -> None:
        if name != track.person.name:
            reach_m = self._seats[name].reach if name in self._seats else REACH_M
            track.person = replace(track.person, name=name, reach=reach_m)
