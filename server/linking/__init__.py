"""The routes by which other graphs find, mirror and follow this one."""
