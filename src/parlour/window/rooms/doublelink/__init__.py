"""DoubleLink's room: an arcade cabinet with its own menu, played in real time."""

from parlour.window.rooms.doublelink.room import DoubleLinkRoom

ROOM = DoubleLinkRoom
