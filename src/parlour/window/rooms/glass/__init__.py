"""The room of Stained Glass."""

from parlour.window.rooms.glass.room import GlassRoom

ROOM = GlassRoom
